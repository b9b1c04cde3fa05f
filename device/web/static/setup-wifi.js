// @ts-check
// The set-up's step for giving the box a new Wi-Fi. The phone loses the box meanwhile, so it is told first what will happen.

import { h } from "./dom.js";
import { get, post } from "./live.js";
import { action } from "./parts.js";

const LOOK_MS = 2000;
/** @type {Box.WifiState | null} Null too where the Wi-Fi is not the box's to change. */
let state = null;
const typed = { name: "", password: "" };
let trying = "";
let timer = 0;

/** @param {View} view */
async function load(view) {
  clearTimeout(timer);
  const fresh = await get("/setup/wifi").catch(() => undefined);
  if (fresh !== undefined) state = fresh;
  if (fresh && !fresh.moving) {
    if (trying && fresh.name === trying) Object.assign(typed, { name: "", password: "" });
    trying = "";
  }
  if (state && location.hash === "#wifi") timer = setTimeout(() => load(view), LOOK_MS);
  view.update();
}

/** @param {View} view */
async function join(view) {
  try {
    await post("/setup/wifi", { ...typed });
    trying = typed.name;
    view.refuse(null);
  } catch (refusal) {
    view.refuse(/** @type {Error} */ (refusal).message);
  }
  view.update();
}

/** @param {Box.WifiState} now */
const drawTrying = ({ name, box }) => [
  h("h2", `The box is trying “${trying}”`),
  h("p", "This page loses the box meanwhile. Wait two minutes."),
  h("p", h("b", "If it works: "), `put this phone on “${trying}” too. Choose PAIR in the box’s menu for its new address, or try ${box}.`),
  name && h("p", h("b", "If it fails: "), `the box goes back to “${name}”. Join that again, and this page will say why.`),
];

/** @type {(view: View, now: Box.WifiState) => unknown} */
function drawForm(view, { on, name, in_reach }) {
  /** @type {(label: string, part: "name" | "password") => Element} */
  const field = (label, part) => {
    const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => ((typed[part] = target.value), view.refuse(null), view.update());
    const attributes = { value: typed[part], oninput, autocapitalize: "off", autocorrect: "off", autocomplete: "off", spellcheck: "false", maxlength: 64 };
    return h("label.field", { "data-key": part }, label, h("input", attributes));
  };
  const tile = (/** @type {string} */ other) => h("button.option", { "aria-pressed": other === typed.name, onclick: () => ((typed.name = other), view.update()) }, h("b", other));
  const where = { known: `The box is on “${name}”`, own: "The box is on its own Wi-Fi" }[String(on)] ?? "The box is on no Wi-Fi";
  return [
    h("h2", where),
    h("p", "To give it another, choose one or type its name. A Wi-Fi that asks for a user name will not do."),
    h(".options.networks", in_reach.filter((other) => other !== name).map(tile)),
    h(".fields", field("Name", "name"), field("Password", "password")),
  ];
}

const isReady = () => Boolean(state?.on && state.on !== "off" && !state.moving && !trying);

export const wifi = {
  title: "Wi-Fi",
  load,
  applies: () => state !== null,
  holds: () => Boolean(trying || typed.name),
  note: () => (trying || state?.moving ? {} : { message: state?.trouble, tone: "bad" }),
  /** @param {View} view */
  body(view) {
    if (state && trying) return h(".words.single", drawTrying(state));
    if (state && isReady()) return h(".words.single", drawForm(view, state));
    return h("h2", state?.on === "off" ? "The box cannot use its Wi-Fi" : "One moment…");
  },
  /** @param {View} view */
  buttons: (view) => isReady() && typed.name && action("Join it", () => join(view), ".good"),
};
