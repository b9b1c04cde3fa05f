// What the box teaches: the best answer, the other ways, the steps, the best move and the recap.

import { die } from "./dice.js";
import { h } from "./dom.js";
import { colourOf } from "./seats.js";
import { typeset } from "./typeset.js";

const nameOf = (board, seat) => board.seats.find((player) => player.seat === seat)?.name;
const sum = ({ equation, value }) => [typeset(equation), h("span.maths", h("span.sign", "="), minus(value))];
const minus = (value) => String(value).replace("-", "−");

export const chips = (name, caption, items) => items?.length > 0 && h(`ul.chips.${name}`, h("li.caption", caption), items);

const own = (board, seat, ...text) => h("li", { "data-seat": colourOf(board, seat) }, nameOf(board, seat), ": ", text);

function proof(board, { seat, claim, equation, right, makes, star }) {
  const value = right ? claim : makes;
  const working = value == null ? typeset(equation) : sum({ equation, value });
  const shown = equation ? [working, !right && `, not ${claim}`] : claim;
  return own(board, seat, shown, star ? " ★" : right ? " ✓" : " ✗");
}

export function drawReveal(board) {
  const { best, next, proofs, steps, found, missed, levels } = board.reveal;
  const others = best.flatMap(({ value, ways }) => ways.slice(1).map((equation) => ({ equation, value })));
  const list = (answers) => answers?.map((answer) => h("li", sum(answer)));
  // When the table plays together, most ways are already among those found or missed.
  const listed = new Set([...(found ?? []), ...(missed ?? [])].map((answer) => answer.equation));
  const rest = (answers) => list(answers?.filter((answer) => !listed.has(answer.equation)));
  return [
    h(".bests", best.map(({ value, ways }) => h("p.best", sum({ equation: ways[0], value })))),
    chips("steps", "Step by step", steps?.map((step) => h("li", typeset(step)))),
    chips("proofs", "", proofs?.map((entry) => proof(board, entry))),
    chips("levels", "Best at each level", levels?.map((way) => own(board, way.seat, sum(way)))),
    drawFound(found),
    chips("missed", "Missed", list(missed)),
    chips("ways", "Other ways", rest(others)),
    chips("next", "Next closest", rest(next)),
  ];
}

export const drawFound = (found) => chips("found", "Found", found?.map((answer) => h("li", sum(answer))));

export function drawAdvice(board) {
  const { seat, action, moves, played, at } = board.advice;
  const item = (move, index) =>
    h(
      "li",
      { "aria-current": index === at && "true" },
      index === 0 && "★ ",
      move.text,
      move.operation && h("small", " (", typeset(move.operation), ")"),
      move.loss > 0 && h("small.loss", `−${move.loss}`),
      move.text === played.text && h("b.played", "played"),
    );
  return [
    h("h2", `${nameOf(board, seat)}’s best move in action ${action} was “${moves[0].text}”`),
    chips("moves", "Each move, and the points it gives up", moves.map(item)),
  ];
}

export function drawRecap(board) {
  const claim = ({ seat, value }) => h("li", { "data-seat": colourOf(board, seat), title: nameOf(board, seat) }, value);
  const contest = board.recap.some((round) => round.claims.length);
  const result = ({ winners, stars }) => [
    contest ? winners.map((seat) => nameOf(board, seat)).join(", ") : winners.length > 0 && "✓",
    stars.length > 0 && " ★",
  ];
  const line = (round) =>
    h(
      "tr",
      h("td", round.round),
      h("td", round.target),
      h("td", h(".dice", round.dice.map((value) => die({ kind: "d6", value })))),
      contest && h("td", h("ul.chips", round.claims.map(claim))),
      h("td", sum(round.best)),
      h("td", result(round)),
    );
  const heads = ["Round", "Target", "Dice", contest && "Claims", "Best answer", contest ? "Point" : "Found"].filter(Boolean);
  return h("table.recap", h("tr", heads.map((head) => h("th", head))), board.recap.map(line));
}
