// What the box teaches: the best answer, the other ways, the steps, the best move and the recap.

import { die } from "./dice.js";
import { h } from "./dom.js";
import { colourOf } from "./seats.js";
import { typeset } from "./typeset.js";

const nameOf = (board, seat) => board.seats.find((player) => player.seat === seat)?.name;
const sum = ({ equation, value }) => [typeset(equation), h("span.maths", h("span.sign", "="), minus(value))];
const minus = (value) => String(value).replace("-", "−");

export const chips = (name, caption, items) => items?.length > 0 && h(`ul.chips.${name}`, h("li.caption", caption), items);

function proof(board, { seat, equation, right, makes, star }) {
  const shown = equation ? (makes == null ? typeset(equation) : sum({ equation, value: makes })) : "no proof";
  const mark = star ? "★" : right ? "✓" : "✗";
  return h("li", { "data-seat": colourOf(board, seat) }, `${mark} ${nameOf(board, seat)}: `, shown);
}

export function drawReveal(board) {
  const { best, next, proofs, steps, missed } = board.reveal;
  const others = best.flatMap(({ value, ways }) => ways.slice(1).map((equation) => ({ equation, value })));
  const list = (answers) => answers?.map((answer) => h("li", sum(answer)));
  return [
    h(".bests", best.map(({ value, ways }) => h("p.best", sum({ equation: ways[0], value })))),
    chips("steps", "Step by step", steps?.map((step) => h("li", typeset(step)))),
    chips("proofs", "", proofs?.map((entry) => proof(board, entry))),
    drawFound(board),
    chips("missed", "Missed", list(missed)),
    chips("ways", "Other ways", list(others)),
    chips("next", "Next closest", list(next)),
  ];
}

export const drawFound = (board) => chips("found", "Found", board.found?.map((answer) => h("li", sum(answer))));

export function drawAdvice({ advice }) {
  return [];
}

export function drawRecap(board) {
  const claim = ({ seat, value }) => h("li", { "data-seat": colourOf(board, seat), title: nameOf(board, seat) }, value);
  const line = (round) =>
    h(
      "tr",
      h("td", round.round),
      h("td", round.target),
      h("td", h(".dice", round.dice.map((value) => die({ kind: "d6", value })))),
      h("td", h("ul.chips", round.claims.map(claim))),
      h("td", sum(round.best)),
      h("td", round.winners.map((seat) => nameOf(board, seat)).join(", ")),
    );
  const heads = ["Round", "Target", "Dice", "Claims", "Best answer", "Point"];
  return h("table.recap", h("tr", heads.map((head) => h("th", head))), board.recap.map(line));
}
