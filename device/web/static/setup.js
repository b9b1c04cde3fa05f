// The live camera, what it reads, and whether size, focus and light will do.

import { die } from "./dice.js";
import { byId, h, show } from "./dom.js";
import { follow } from "./live.js";
import { drawPicture, keepLooking, look } from "./picture.js";

function verdict(tray) {
  if (!tray) return "The box does not answer.";
  if (!tray.picture) return "No picture yet. Check the camera's cable, or choose Use camera on the table.";
  if (!tray.dice.length) return "Put some dice in the tray.";
  if (!tray.checks.every((check) => check.ok)) return "Not quite: see below.";
  if (!tray.dice.every((read) => read.sure)) return "The picture is good, but a die is in doubt. Try Teach in the menu.";
  return "Ready to play!";
}

const row = ({ name, ok, advice }) =>
  h(`li.${ok ? "good" : "bad"}`, h("b", name), h("span", advice || (ok ? "Good" : "Not good")));

// Dice that are put down to aim by must not start a round.
let paused = false;
const line = follow("table", () => {
  if (!paused) line.ask("pause");
  paused = true;
}, () => {});

keepLooking(async () => {
  const tray = await look("?checks");
  const dice = (tray?.dice ?? []).map(({ kind, value, sure }) => ({ kind, value, sure }));
  show(byId("picture"), drawPicture(tray));
  show(byId("verdict"), verdict(tray));
  show(byId("checks"), (tray?.checks ?? []).map(row));
  show(byId("read"), dice.length ? dice.map(die) : "No dice.");
}, 250);
