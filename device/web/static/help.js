// @ts-check
// Each game's help. On the table it stops the clock.

import { h } from "./dom.js";
import { moreButton } from "./fit.js";
import { GAMES } from "./games.js";
import { action, helpOf } from "./parts.js";

/** @type {Record<string, View["game"]>} */
const SCRIPTS = GAMES;

/** @param {NonNullable<View["game"]>} game */
const atTheTable = (game) => [
  "Rolling",
  `Dicewise can roll dice on the screen. With real dice, tap them in, take a photo or use a camera. If one is read wrongly, ${game.toCorrect ?? "tap it"}.`,
  "With a keyboard: Space rolls, Q, P, Z and M are the buzzers, Enter sends what you typed, and Esc pauses.",
];

/** @param {View} view */
export function helpButton(view) {
  const { board, role } = view;
  const game = SCRIPTS[(board.lobby && board.choosing ? board.lobby.game : board.game) ?? ""];
  if (!game) return null;
  const rolls = role === "table" && !game.dealsItself?.(view);
  const rules = () => h(".help", { tabindex: 0 }, game.help(view), rolls && helpOf(atTheTable(game)));
  const draw = () => [rules(), moreButton("More rules"), action("Got it", view.close)];
  return h("button.pill", { onclick: () => view.open("How to play", draw, { lasts: true, holds: true }) }, "Help");
}
