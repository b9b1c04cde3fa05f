// MathDice: the deal and the round.

import { clockFace } from "../clock.js";
import { h } from "../dom.js";
import { withCommas } from "../names.js";
import { action, chips, drawEntry, group, liveDie, liveRow, row } from "../parts.js";
import { typeset } from "../typeset.js";
import { drawAnswer, drawFound, drawOvertaken, drawResult, drawReveal } from "./mathdice-reveal.js";

export { controls } from "./mathdice-controls.js";
export { help, rules } from "./mathdice-words.js";

const LEVELS = { all: "All signs", basic: "+ − × ÷", add: "+ and −" };

export function stage(view) {
  const { board, play } = view;
  if (board.over) return drawResult(view, play.last);
  if (play.reveal) return drawReveal(view, play.last);
  if (play.phase === "target") return [drawDeal(view), h("h2", play.headline), drawEntry(view)];
  if (play.phase === "shout") return [drawDeal(view), clockFace(play), play.overtaken && drawOvertaken(play.last)];
  if (play.target == null || (board.roll && !board.roll.optional)) {
    const awaited = board.roll && h(".deal.awaited", row(board.roll.dice.map((kind) => ({ kind }))));
    return drawDeal(view) ?? [h("h2", play.headline), awaited];
  }
  const hints = chips("hints", "Hints", play.hints.map((hint) => h("li", typeset(hint))));
  const found = drawFound(play.found, play.goal > 1 ? `${play.found.length} of ${play.goal} found` : "Found");
  const none = play.goal > 1 && !play.drill && !play.found.length && h("p.caption", `There are ${play.goal} ways to find.`);
  return [drawDeal(view), play.drill && h("p.caption", play.drill), clockFace(play), drawAnswered(view), found, none, hints, drawEntry(view)];
}

export const dealsItself = ({ board, play }) => !board.choosing && Boolean(play.drill);

export const hidesMessage = ({ board }) => board.staged;

export function progress({ play: { round, points, rounds, minutes_left, is_ten } }) {
  if (points) return `Round ${round}, first to ${points}`;
  if (rounds) return `${is_ten ? "Today’s ten:" : "Deal"} ${round} of ${rounds}`;
  return minutes_left ? `Deal ${round}, ${minutes_left} ${minutes_left === 1 ? "minute" : "minutes"} left` : "The last deal";
}

/** In a class a pupil sees their own card, the projector the leaders, and the teacher first those yet to answer. */
export function shownSeats({ board, play, role, me }) {
  if (play.phase === "shout" && role === "table" && !board.stopped) return []; // There the names to tap are the only ones.
  if (!play.is_class) return null;
  if (play.is_starter) return []; // Nobody wins one, and its table may be on the projector.
  if (role !== "table") return me ? [me] : play.leaders;
  const seats = play.statuses.map((_, at) => at + 1);
  const settled = (seat) => Boolean(play.statuses[seat - 1] || board.seats[seat - 1].away);
  return seats.sort((a, b) => settled(a) - settled(b));
}

function drawAnswered({ me, board, play: { is_class, is_starter, phase, statuses } }) {
  if (!is_class || me || phase !== "claim") return null;
  const here = statuses.filter((status, at) => status || !board.seats[at].away);
  const done = statuses.filter((status) => status === "done").length;
  if (is_starter) return done > 0 && h("p.caption", `${done} answered on a device`);
  return h("p.caption", `${done} of ${here.length} have answered`);
}

export function card({ board, play }, seat) {
  const mixed = new Set(play.levels.filter(Boolean)).size > 1;
  const isFirst = board.seats.every(({ score }) => (score ?? 0) <= board.seats[seat - 1].score);
  const note = play.is_class && play.leaders.includes(seat) ? (isFirst ? "Leading" : "Near the top") : mixed && LEVELS[play.levels[seat - 1]];
  return { stars: play.stars[seat - 1], claim: play.claims[seat - 1], note, hideWinner: !play.competitive };
}

export const correcting = ({ play }) => !["roll", "shout"].includes(play.phase) && !play.reveal && "If anybody has answered, changing a die ends this round with no point.";

export function menu(view) {
  const { last } = view.play;
  const open = () => view.open("The last answer", () => h(".scene", drawAnswer(view, last)), { lasts: true });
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
  const { aim, target, picked, dice, phase } = view.play;
  const [big, small] = ["d12", "d6"].map((kind) => dice.filter((face) => face.kind === kind));
  if (target == null && !big.length && !small.length) return null;
  const first = view.board.dice.filter((face) => face.kind === "d12").length;
  const goal = h(".making", h("b.target", target), !picked && making(view, big, target));
  // Each of these two holds its spoken sentence whole, so that it is not written a second time.
  const values = h("span", { hidden: true }, ": ", withCommas(small.map(({ value }) => value)));
  return [
    h(
      ".deal",
      target == null || phase === "roll" ? big.length > 0 && group("Target", goal) : h("p.group", h("span.caption", aim), goal),
      small.length > 0 && h("p.group", h("span.caption", "Your dice"), values, liveRow(view, small, first)),
    ),
    picked && h("p.caption.extra", "Dicewise chose this target for these dice."),
  ];
}
