// Setting the box up from a phone, step by step. Each step gives a `body`, and may have `buttons`, a `note` and things to `load`.

import { drawActivity } from "./activities.js";
import { refreshLeds } from "./box.js";
import { h } from "./dom.js";
import { startPage } from "./page.js";
import { action } from "./parts.js";
import { aim, markTray, tryThrow, watchCamera } from "./setup-camera.js";
import { check } from "./setup-check.js";
import { settings } from "./setup-settings.js";
import { wifi } from "./setup-wifi.js";
import { drawFaults, drawNote } from "./stage.js";
import { hearTray, setUpTray } from "./tray.js";

const teach = {
  body: () =>
    h(
      ".words.single",
      h("h2", "Teach the box your dice"),
      h("p", "You need this only if it misreads your dice, or often asks about them. You show it each face in turn."),
      h("p", "It also learns from every die that you correct in a game."),
    ),
  buttons: (view) => action("Teach it", () => view.ask("begin", { name: "TEACH" }), ".plain"),
};
const STEPS = { aim, tray: markTray, throw: tryThrow, teach, settings, wifi, check };
const names = () => Object.keys(STEPS).filter((name) => STEPS[name].applies?.() ?? true);

const current = () => (names().includes(location.hash.slice(1)) ? location.hash.slice(1) : names()[0]);
const title = (name) => STEPS[name].title ?? name[0].toUpperCase() + name.slice(1);
let arrived = false;
let busy = null; // The activity that is open.
let faults = "";

const view = startPage("table", draw, () => {
  const open = view.board.activity?.name ?? null;
  // Dice that are put down to aim by must not start a round.
  if (!view.board.paused && (!arrived || view.board.choosing)) view.ask("pause");
  if (!arrived && open === "WELCOME") view.press({ key: "menu" });
  if (!open && (busy || !arrived)) STEPS[current()].load?.(view);
  else if (current() === "check" && faults !== view.board.faults.join()) check.load(view);
  [arrived, busy, faults] = [true, open, view.board.faults.join()];
  refreshLeds(view);
  hearTray(view);
});

function draw() {
  const header = h("header", h("h1", h("img", { src: "/static/icon.svg", alt: "" }), "Set-up"), h("a.pill", { href: "/" }, "To the game"));
  if (view.board.activity) return [header, h(".body", drawActivity(view))];
  const name = current();
  const step = STEPS[name];
  const next = names()[names().indexOf(name) + 1];
  const tab = (other) => h("a", { href: `#${other}`, "data-key": other, "aria-current": other === name }, title(other));
  const onward = step.holds?.() ? null : h("a.chunky", { href: next ? `#${next}` : "/", "data-key": name }, next ? "Next" : "Play");
  const sheet = h(".sheet.card", { "data-key": name }, drawFaults(view.board), step.body(view));
  return [
    header,
    h("nav.steps", { "aria-label": "Steps" }, names().map(tab)),
    h(".body", h("main.form.setup", sheet, drawNote(view, step.note?.() ?? {}), h(".row.foot", step.buttons?.(view), onward))),
  ];
}

addEventListener("hashchange", () => {
  view.refuse(null);
  STEPS[current()].load?.(view);
  view.update();
});
wifi.load(view);
setUpTray(view);
watchCamera(view, () => view.board && !view.board.activity && STEPS[current()].watches);
