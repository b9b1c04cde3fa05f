// @ts-check
// What children need not meet: every rule, the camera, the box's parts and the other pages.

import { h, recall, remember } from "./dom.js";
import { openPhoneCamera, phoneCameraLabel } from "./phone-camera.js";
import { capital, drawRule, part } from "./rules-form.js";
import { drawFaults, drawRefusal } from "./stage.js";

export const GROWN_UPS = "For grown-ups";
// Other pages of this site, as [address, words].
const LINKS = [
  ["/class", "Class, progress and worksheets"],
  ["/scoreboard", "Scoreboard for a projector"],
  ["/setup", "Camera and settings"],
];
// The box's menu has these, and pages have their own way to each.
const ELSEWHERE = ["HELP", "JOIN", "NETWORK", "TEN"];
let boxShown = Boolean(recall("box"));

export const isBoxShown = () => boxShown;

/** @param {View} view */
export function toggleBox(view) {
  remember("box", (boxShown = !boxShown));
  view.update();
}

/** @type {(view: View, lobby: Box.Lobby) => Element} */
function drawTools(view, { activities, can_switch_off }) {
  /** @type {(label: string, onclick: () => unknown) => Element} */
  const tool = (label, onclick) => h("button.tool", { onclick }, label);
  const off = () => view.confirm("Switch the box off?", "Switch off", () => view.ask("switch_off"));
  return h(
    ".tools",
    LINKS.map(([href, words]) => h("a.tool", { href, "data-key": href, target: href === "/scoreboard" && "_blank" }, words)),
    tool(phoneCameraLabel(view), () => openPhoneCamera(view)),
    activities.filter(({ name }) => !ELSEWHERE.includes(name)).map(({ name, summary }) => tool(summary, () => view.ask("begin", { name }))),
    tool(`${boxShown ? "Hide" : "Show"} the display and keypad`, () => toggleBox(view)),
    can_switch_off && tool("Switch the box off", off),
  );
}

/** @type {(lobby: Box.Lobby) => unknown} The settings that do nothing just now, each reason once. */
function drawIdle(lobby) {
  const reasons = new Set(lobby.rules.map(({ idle }) => idle).filter(Boolean));
  const labels = (/** @type {string | null} */ reason) => lobby.rules.filter(({ idle }) => idle === reason).map(({ label, by_seat }) => (by_seat ? `Each player’s ${label}` : label));
  const line = (/** @type {string | null} */ reason) => h("li", h("b", labels(reason).map(capital).join(" · ")), h("span.soft", reason));
  return reasons.size > 0 && part("Not used in this game", h("ul.idle", [...reasons].map(line)));
}

/**
 * @param {View} view
 * @param {Box.Lobby} lobby
 * @param {() => void} back
 */
export function drawGrownUps(view, lobby, back) {
  const title = lobby.games.find(({ name }) => name === lobby.game)?.title;
  const fields = lobby.rules.filter(({ idle }) => !idle).map((rule) => drawRule(view, rule));
  const rules = h(".half", fields.length > 0 && part(`Rules of ${title}`, h(".fields", fields)), drawIdle(lobby));
  const tools = h(".half", part(GROWN_UPS, drawTools(view, lobby)));
  return h(
    "main.form.lobby",
    { "data-key": GROWN_UPS },
    h(".sheet.card", drawFaults(view.board), h(".halves", tools, rules)),
    drawRefusal(view),
    h(".row.foot", h("button.start.chunky", { onclick: back }, "Back")),
  );
}
