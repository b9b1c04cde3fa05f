// The set-up's step for settings. The box says which there are.

import { h } from "./dom.js";
import { get, post } from "./live.js";
import { action } from "./parts.js";

const LABELS = {
  camera: ["Camera"],
  sound: ["The box’s sounds"],
  port: ["Port of the pages", "off is 8000"],
  seed: ["Fixed luck", "A number, or off"],
  display: ["Display", "tv and dots are for a television"],
  voice: ["The television’s voice"],
  brightness: ["LED brightness", "0 to 15"],
  keypad: ["Keypad", "A USB numpad works with any"],
  mains_hz: ["Mains, in Hz", "60 in North America"],
};
const CAMERAS = { off: "the usual", pi: "the Pi’s", 0: "webcam 0", 1: "webcam 1", 2: "webcam 2" };
const NOTES = {
  box: "The box starts again to take these up. The game is kept.",
  pins: "BCM numbers with commas between them, or off. The box starts again to take these up.",
};
const RESTART_TRIES = 90;

let form = null;
let group = "box";
let edits = {};
let news = null;
let saving = false;

async function load(view) {
  form = await get("/setup/settings").catch(() => form);
  view.update();
}

async function restarted(before, port) {
  for (let tries = 0; tries < RESTART_TRIES; tries++) {
    await new Promise((resume) => setTimeout(resume, 500));
    const fresh = await get("/setup/settings").catch(() => null);
    if (fresh && fresh.starts !== before) return;
    // The page may not ask another port whether the box is there yet, so it gives it ten seconds.
    if (port && tries > 20) location.port = port;
  }
  throw new Error("The box has not come back. Switch it off and on.");
}

async function save(view) {
  if (saving) return;
  [saving, news] = [true, null];
  view.refuse(null);
  view.update();
  try {
    const { restarts } = await post("/setup/settings", { settings: edits });
    if (restarts) await restarted(form.starts, "port" in edits && (Number(edits.port) || 8000));
    await load(view);
    edits = {};
    news = restarts ? !form.trouble && "Saved." : "Saved, for the next game.";
  } catch (refusal) {
    view.refuse(refusal.message);
  }
  saving = false;
  view.update();
}

function drawField(view, { name, value, choices, fixed, rule }) {
  const plain = name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
  const [label, hint] = LABELS[name] ?? [rule?.label ?? plain, rule && name];
  const words = (name === "camera" ? CAMERAS : rule?.values) ?? {};
  const edit = ({ target }) => {
    edits[name] = target.value;
    if (target.value === value) delete edits[name];
    news = null;
    view.update();
  };
  const attributes = { name, value: edits[name] ?? value, disabled: fixed || saving, oninput: edit };
  const control = choices.length
    ? h("select", attributes, choices.map((choice) => h("option", { value: choice }, words[choice] ?? choice)))
    : h("input", { ...attributes, autocapitalize: "off", autocomplete: "off", maxlength: 200 });
  const small = fixed ? "Set on the command line" : hint;
  return h("label.field", { "data-key": name }, h("span", label, small && h("small", small)), control);
}

const isEdited = () => Object.keys(edits).length > 0;

export const settings = {
  load,
  holds: isEdited,
  note: () => (form?.trouble && !isEdited() && !news ? { message: form.trouble, tone: "bad" } : { message: news, tone: "good" }),
  body(view) {
    if (!form) return h("h2", "Looking…");
    const choose = ({ target }) => ((group = target.value), view.update());
    const groups = h("select", { value: group, oninput: choose }, form.groups.map(({ name, title }) => h("option", { value: name }, title)));
    return h(
      ".words.single",
      h("label.field.group-of", h("h2", "Settings of"), groups),
      h("p.soft", NOTES[group] ?? "These hold from the next game. The players are on the game’s first screen."),
      h(".fields", form.groups.find(({ name }) => name === group).fields.map((field) => drawField(view, field))),
    );
  },
  buttons(view) {
    if (saving) return h("button.chunky", { disabled: true }, "Saving…");
    const cancel = () => ((edits = {}), view.refuse(null), view.update());
    return isEdited() && [action("Cancel", cancel, ".plain"), action("Save", () => save(view))];
  },
};
