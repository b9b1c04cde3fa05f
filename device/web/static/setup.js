// The live camera, what it reads, and whether size, focus and light will do.

import { die } from "./dice.js";
import { byId, h, redraw } from "./dom.js";
import { keepLooking, look } from "./picture.js";

function verdict(tray) {
  if (!tray) return "The box does not answer.";
  if (!tray.picture) return "No picture yet. Check the camera's cable, or start the game with --camera.";
  if (!tray.dice.length) return "Put some dice in the tray.";
  if (!tray.checks.every((check) => check.ok)) return "Not quite: see below.";
  if (!tray.dice.every((read) => read.sure)) return "The picture is good, but a die is in doubt. Try Teach in the menu.";
  return "Ready to play!";
}

const row = ({ name, ok, advice }) =>
  h(`li.${ok ? "good" : "bad"}`, h("b", name), h("span", advice || (ok ? "Good" : "Not good")));

keepLooking(async () => {
  const tray = await look(byId("picture"), "?checks");
  const checks = tray?.checks ?? [];
  const dice = (tray?.dice ?? []).map(({ kind, value, sure }) => ({ kind, value, sure }));
  redraw(byId("verdict"), verdict(tray), () => verdict(tray));
  redraw(byId("checks"), checks, () => checks.map(row));
  redraw(byId("read"), dice, () => (dice.length ? dice.map(die) : "No dice."));
}, 250);
