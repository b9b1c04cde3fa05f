// Sent, and not yet shown: last ending mode competitive is_class leaders spoken_claims spoken_proofs fractions wants signs answer goal next_hint drill best_found tally slips count
// MathDice: the deal, the round, the reveal and the recap.

import { clockFace } from "../clock.js";
import { die } from "../dice.js";
import { h } from "../dom.js";
import { chips, colourOf, drawEntry, group, nameOf, row } from "../parts.js";
import { typeset } from "../typeset.js";

export function drawStage(board, note) {
  const { play, roll } = board;
  if (play.reveal) return [drawDeal(play), drawReveal(board), note];
  if (board.over) return [h("h2", play.headline), drawRecap(board), note];
  if (play.target == null || roll) {
    const awaited = roll && h(".deal.awaited", row(roll.dice.map((kind) => ({ kind }))));
    return [drawDeal(play) ?? [h("h2", play.headline), awaited], note];
  }
  const hints = chips("hints", "Hints", play.hints.map((hint) => h("li", typeset(hint))));
  return [drawDeal(play), clockFace, drawFound(play.found), hints, h(".slot", play.entry && drawEntry(board), note)];
}

export const progress = ({ round, points, rounds }) =>
  points ? `Round ${round}, first to ${points}` : `Deal ${round} of ${rounds}`;

export const seatParts = ({ play }, seat) => ({ stars: play.stars[seat - 1], claim: play.claims[seat - 1] });

// The target's dice as a sum, where they make one: 7 × 4 =
function making(big, target) {
  if (target == null) return row(big);
  const [a, b] = big.map(({ value }) => value);
  const sign = a * b === target ? "×" : a + b === target && "+";
  return sign && h(".dice", die(big[0]), h("span", sign), die(big[1]), h("span", "="));
}

function drawDeal({ target, dice, reveal }) {
  const [big, small] = ["d12", "d6"].map((kind) => dice.filter((die) => die.kind === kind));
  if (target == null && !big.length && !small.length) return null;
  return h(
    `.deal${reveal ? ".small" : ""}`,
    (target != null || big.length > 0) && group("Target", h(".making", making(big, target), h("b.target", target))),
    small.length > 0 && group("Your dice", row(small)),
  );
}

const sum = ({ equation, value }) => [typeset(equation), h("span.maths", h("span.sign", "="), minus(value))];
const minus = (value) => String(value).replace("-", "−");

const own = (board, seat, ...text) => h("li", { "data-seat": colourOf(board, seat) }, nameOf(board, seat), ": ", text);

function proof(board, { seat, claim, equation, right, makes, star }) {
  const value = right ? claim : makes;
  const working = value == null ? typeset(equation) : sum({ equation, value });
  const shown = equation ? [working, !right && `, not ${claim}`] : claim;
  return own(board, seat, shown, star ? " ★" : right ? " ✓" : " ✗");
}

function drawReveal(board) {
  const { best, next, proofs, steps, found, missed, levels } = board.play.reveal;
  const others = best.flatMap(({ value, ways }) => ways.slice(1).map((equation) => ({ equation, value })));
  const list = (answers) => answers.map((answer) => h("li", sum(answer)));
  // When the table plays together, most ways are already among those found or missed.
  const listed = new Set([...found, ...missed].map((answer) => answer.equation));
  const rest = (answers) => list(answers.filter((answer) => !listed.has(answer.equation)));
  return [
    h(".bests", best.map(({ value, ways }) => h("p.best", sum({ equation: ways[0], value })))),
    chips("steps", "Step by step", steps.map((step) => h("li", typeset(step)))),
    chips("proofs", "", proofs.map((entry) => proof(board, entry))),
    chips("levels", "Best at each level", levels.map((way) => own(board, way.seat, sum(way)))),
    drawFound(found),
    chips("missed", "Missed", list(missed)),
    chips("ways", "Other ways", rest(others)),
    chips("next", "Next closest", rest(next)),
  ];
}

const drawFound = (found) => chips("found", "Found", found.map((answer) => h("li", sum(answer))));

function drawRecap(board) {
  const claim = ({ seat, value }) => h("li", { "data-seat": colourOf(board, seat), title: nameOf(board, seat) }, value);
  const contest = board.play.recap.some((round) => round.claims.length);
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
  return h("table.recap", h("tr", heads.map((head) => h("th", head))), board.play.recap.map(line));
}
