// Each game's help. On the table it stops the clock.

import { h } from "./dom.js";
import { GAMES } from "./games.js";
import { action, helpOf } from "./parts.js";

const AT_THE_TABLE = [
  "The dice",
  "Roll throws dice on the screen. With real dice, tap them in, take a photo or use a camera. If one is read wrongly, tap it.",
  "With a keyboard: Space rolls, Q, P, Z and M are the buzzers, Enter sends what you typed, and Esc pauses.",
];

export function helpButton(view) {
  const { board, role } = view;
  const name = board.lobby && board.choosing ? board.lobby.game : board.game;
  if (!GAMES[name]) return null;
  const draw = () => [h(".help", { tabindex: 0 }, GAMES[name].help(view), role === "table" && helpOf(AT_THE_TABLE)), action("Got it", view.close)];
  return h("button.pill", { onclick: () => view.open("How to play", draw, { lasts: true, holds: true }) }, "Help");
}
