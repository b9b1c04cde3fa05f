// @ts-check
// The verdict on a turn of Qwixx or Rolie Polie, and the whole of a better one.

import { die } from "../dice.js";
import { h } from "../dom.js";
import { moreButton } from "../fit.js";
import { action } from "../parts.js";
import { withNames } from "../who.js";

/** @type {Record<string, string>} */
export const SIGNS = { "+": "+", "-": "−", "*": "×", "/": "÷" };

export const ADVICE_HELP = [
  "The best move",
  "After each turn, Dicewise looks for a better move. “Worth about 7 points more” means that, on average, you would finish 7 points better off against the others. The dice may still prove it wrong.",
];

/** @param {Box.ShownMove} move */
function drawMove({ action: number, dice, sign, words }) {
  const working = dice.length > 0 && [die(dice[0]), SIGNS[sign], die(dice[1]), "="];
  return h("li", h("span.soft", `Action ${number}: `), working, h("b", words));
}

/** @param {View} view @param {Box.Advice} advice */
export function drawAdvice(view, { verdict, praise, better, played }) {
  const plan = better.length > 0 && h(".plan", h("ul.moves", better.map(drawMove)), h("p.soft", `Played: ${played}.`));
  return h(".reviews", h("p.verdict", praise && h("b.star", { "aria-hidden": true }, "★ "), withNames(view, verdict)), plan);
}

/** Every player's verdict in full, since the stage may have room for only a line of one. @param {View<Box.ActionPlay>} view */
export function adviceButton(view) {
  const one = (/** @type {Box.Advice} */ advice) => h(".reviewed", { "data-seat": view.colour(advice.seat) }, drawAdvice(view, advice));
  const draw = () => [h(".help", { tabindex: 0 }, view.play.reviews.map(one), h("p.soft", ADVICE_HELP[1])), moreButton(), action("Got it", view.close)];
  return view.play.reviews.length > 0 && h("button.small", { onclick: () => view.open("The best moves", draw) }, "Best move?");
}
