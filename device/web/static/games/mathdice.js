// MathDice: the deal, the round, the reveal and the recap.

import { clockFace } from "../clock.js";
import { die } from "../dice.js";
import { h } from "../dom.js";
import { action, chips, colourOf, drawEntry, group, liveDie, liveRow, minus, row } from "../parts.js";
import { typeset } from "../typeset.js";

export { controls } from "./mathdice-controls.js";
export { help, rules } from "./mathdice-words.js";

const LEVELS = { all: "All signs", basic: "+ − × ÷", add: "+ and −" };

export function stage(view) {
  const { board, play } = view;
  if (board.over) return drawResult(view);
  if (play.reveal) return [h("h2", play.headline), drawReveal(view, play.last)];
  if (play.phase === "target") return [drawDeal(view), h("h2", play.headline), drawEntry(view)];
  if (play.phase === "shout") return [drawDeal(view), clockFace(play), play.overtaken && drawOvertaken(play.last)];
  if (play.target == null || board.roll) {
    const awaited = board.roll && h(".deal.awaited", row(board.roll.dice.map((kind) => ({ kind }))));
    return drawDeal(view) ?? [h("h2", play.headline), awaited];
  }
  const hints = chips("hints", "Hints", play.hints.map((hint) => h("li", typeset(hint))));
  const found = drawFound(play.found, play.goal > 1 ? `${play.found.length} of ${play.goal} found` : "Found");
  const none = play.goal > 1 && !play.found.length && h("p.caption", `There are ${play.goal} ways to find.`);
  return [drawDeal(view), clockFace(play), drawAnswered(view), play.drill && h("p.caption", play.drill), found, none, hints, drawEntry(view)];
}

export const progress = ({ play: { round, points, rounds } }) => (points ? `Round ${round}, first to ${points}` : `Deal ${round} of ${rounds}`);

/** In a class a pupil sees their own card, the projector the leaders, and the teacher first those yet to answer. */
export function shownSeats({ board, play, role, me }) {
  if (play.phase === "shout" && role === "table" && !board.stopped) return []; // There the names to tap are the only ones.
  if (!play.is_class) return null;
  if (role !== "table") return me ? [me] : play.leaders;
  const seats = play.statuses.map((_, at) => at + 1);
  const settled = (seat) => Boolean(play.statuses[seat - 1] || board.seats[seat - 1].away);
  return seats.sort((a, b) => settled(a) - settled(b));
}

function drawAnswered({ me, board, play: { is_class, phase, statuses } }) {
  const here = statuses.filter((status, at) => status || !board.seats[at].away);
  return is_class && !me && phase === "claim" && h("p.caption", `${statuses.filter((status) => status === "done").length} of ${here.length} have answered`);
}

export function card({ play }, seat) {
  const mixed = new Set(play.levels.filter(Boolean)).size > 1;
  const note = play.is_class && play.leaders.includes(seat) ? "Leading" : mixed && LEVELS[play.levels[seat - 1]];
  return { stars: play.stars[seat - 1], claim: play.claims[seat - 1], note, hideWinner: !play.competitive };
}

export const correcting = ({ play }) => !["roll", "shout"].includes(play.phase) && !play.reveal && "If anybody has answered, changing a die ends this round with no point.";

export function menu(view) {
  const { last } = view.play;
  const open = () => view.open("The last answer", () => h(".scene", drawReveal(view, last)), { lasts: true });
  return last && action("Last answer", open, ".plain");
}

// The target's dice as a sum, where they make one: 7 × 4 =
function making(view, big, target) {
  if (target == null) return liveRow(view, big);
  const [a, b] = big.map(({ value }) => value);
  if (big.length === 1) return h(".dice", liveDie(view, big[0], 0), h("span", "="));
  const sign = a * b === target ? "×" : a + b === target && "+";
  return sign && h(".dice", liveDie(view, big[0], 0), h("span", sign), liveDie(view, big[1], 1), h("span", "="));
}

function drawDeal(view) {
  const { target, dice } = view.play;
  const [big, small] = ["d12", "d6"].map((kind) => dice.filter((face) => face.kind === kind));
  if (target == null && !big.length && !small.length) return null;
  const first = view.board.dice.filter((face) => face.kind === "d12").length;
  return h(
    ".deal",
    (target != null || big.length > 0) && group("Target", h(".making", making(view, big, target), h("b.target", target))),
    small.length > 0 && group("Your dice", liveRow(view, small, first)),
  );
}

const sum = ({ equation, value }) => (equation ? typeset(`${equation} = ${value}`) : minus(value));
const own = (view, seat, ...text) => h("li", { "data-seat": colourOf(view.board, seat) }, view.name(seat), ": ", text);
const drawFound = (found, caption) => chips("found", caption, found.map((answer) => h("li", "✓ ", sum(answer))));

const drawOvertaken = ({ target, reveal }) =>
  chips("overtaken", `Last round, the best for ${target} was`, reveal.best.map(({ value, ways }) => h("li", sum({ equation: ways[0], value }))));

function proof(view, { seat, claim, equation, right, makes, star }) {
  const value = right ? claim : makes;
  const working = value == null ? typeset(equation) : sum({ equation, value });
  const shown = equation ? [working, !right && value !== claim && `, not ${claim}`] : claim;
  return own(view, seat, shown, star ? " ★" : right ? " ✓" : " ✗");
}

function drawReveal(view, { target, dice, reveal }) {
  const { best, next, proofs, steps, found, missed, levels, goal, best_found, tally, slips } = reveal;
  const { competitive, is_class } = view.play;
  const counted = (answers) => answers.map((one) => h("li", sum({ ...one, value: one.makes ?? one.value }), one.makes !== one.value && `, not ${one.value}`, h("small", ` (${one.count} of us)`)));
  const others = best.flatMap(({ value, ways }) => ways.slice(1).map((equation) => ({ equation, value })));
  const list = (answers) => answers.map((answer) => h("li", sum(answer)));
  // When the table plays together, most ways are already among those found or missed.
  const listed = new Set([...found, ...missed, ...(is_class ? tally : [])].map((answer) => answer.equation));
  const rest = (answers) => list(answers.filter((answer) => !listed.has(answer.equation)).slice(0, 6));
  return [
    h("p.caption.best-for", "The best for ", h("b", target), " with ", row(dice.map((value) => ({ kind: "d6", value })))),
    h(".bests", best.map(({ value, ways }) => h("p.best", sum({ equation: ways[0], value })))),
    !competitive && h("p.caption", best_found ? "✓ You found the best number." : "The best number was not found."),
    chips("proofs", "", proofs.filter(({ seat }) => !is_class || seat === view.me).map((entry) => proof(view, entry))),
    is_class && [chips("found", "Found", counted(tally.slice(0, 8))), chips("slips", "Slips", counted(slips))],
    chips("steps", "Step by step", steps.map((step) => h("li", typeset(step)))),
    chips("levels", "Best at each level", levels.map((way) => own(view, way.seat, sum(way)))),
    drawFound(found, goal ?? "Found"),
    chips("missed", "Missed", list(missed)),
    chips("ways", "Other ways", rest(others)),
    chips("next", "Next closest", rest(next)),
  ];
}

function drawResult(view) {
  const { play, local } = view;
  const top = [h("h2", play.headline), h("p.caption", play.ending)];
  if (view.role === "scoreboard") return [top, play.reveal ? drawReveal(view, play.last) : drawRecap(view)];
  const flip = () => ((local.recap = !local.recap), view.update());
  return [top, h("button.more", { onclick: flip }, local.recap ? "Show the last answer" : "Show every round"), local.recap ? drawRecap(view) : drawReveal(view, play.last)];
}

function drawRecap(view) {
  const { recap } = view.play;
  const claim = ({ seat, value }) => own(view, seat, value);
  const contest = view.play.competitive;
  const claimed = recap.some((round) => round.claims.length);
  const result = ({ winners, stars }) => [contest ? winners.map(view.name).join(", ") : winners.length > 0 ? "✓" : "–", stars.length > 0 && " ★"];
  const line = (round) =>
    h(
      "tr",
      h("td", round.target),
      h("td", h(".dice", round.dice.map((value) => die({ kind: "d6", value })))),
      claimed && h("td.claims", h("ul.chips", round.claims.map(claim))),
      h("td", sum(round.best)),
      h("td", result(round)),
    );
  const heads = [h("th", "Target"), h("th", "Dice"), claimed && h("th.claims", "Claims"), h("th", "Best answer"), h("th", contest ? "Point" : "Found")];
  return h("table.recap", h("tr", heads), recap.map(line));
}
