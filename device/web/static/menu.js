// The pause screen, and the tools that it shares with the first screen.

import { h, recall, remember } from "./dom.js";
import { action } from "./parts.js";
import { openPhones } from "./phones.js";
import { openSenses, SENSES } from "./senses.js";
import { drawFaults, drawRefusal } from "./stage.js";

// Other pages of this site, as [address, words].
const LINKS = [
  ["/class", "Class, progress and worksheets"],
  ["/scoreboard", "Scoreboard for a projector"],
  ["/setup", "Camera and settings"],
];
const IN_PHONES = ["JOIN", "NETWORK"];
let boxShown = Boolean(recall("box"));

export const isBoxShown = () => boxShown;

export function toggleBox(view) {
  remember("box", (boxShown = !boxShown));
  view.update();
}

export function drawTools(view) {
  const { activities, can_switch_off } = view.board.lobby;
  const tool = (label, onclick) => h("button.tool", { onclick }, label);
  const off = () => view.confirm("Switch the box off?", "Switch off", () => view.ask("switch_off"));
  return h(
    ".tools",
    tool(SENSES, () => openSenses(view)),
    LINKS.map(([href, words]) => h("a.tool", { href, "data-key": href, target: href === "/scoreboard" && "_blank" }, words)),
    activities.filter(({ name }) => !IN_PHONES.includes(name)).map(({ name, summary }) => tool(summary, () => view.ask("begin", { name }))),
    tool(`${boxShown ? "Hide" : "Show"} the display and keypad`, () => toggleBox(view)),
    can_switch_off && tool("Switch the box off", off),
  );
}

export function drawPause(view, choose) {
  return h(
    "main.form.pause",
    h(
      ".sheet.card",
      h("h2", "The game is paused"),
      drawFaults(view.board),
      h(".row", action("New game or rules", choose, ".plain"), action("Phones", () => openPhones(view), ".plain"), view.game?.menu?.(view)),
      drawTools(view),
    ),
    drawRefusal(view),
    h(".row.foot", h("button.start.chunky", { onclick: () => view.ask("resume") }, "Go on with the game")),
  );
}
