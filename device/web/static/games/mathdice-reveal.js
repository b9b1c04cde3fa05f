// @ts-check
// What MathDice shows when a round or a game is over: the result with its reason, the best answer, and the recap.

import { die } from "../dice.js";
import { h } from "../dom.js";
import { withCommas } from "../names.js";
import { chips, minus, row } from "../parts.js";
import { typeset } from "../typeset.js";
import { who, withNames } from "../who.js";

/** @typedef {View<Mathdice.MathDicePlay>} MathDiceView */

const MOST_TALLIED = 8;
const MOST_OTHERS = 6;

/** @param {Mathdice.Sum} answer */
const sum = ({ equation, value }) => (equation ? typeset(`${equation} = ${value}`) : minus(value));
/** @param {Mathdice.Sum[]} answers */
const items = (answers) => answers.map((answer) => h("li", sum(answer)));
/** @param {Mathdice.Reveal} reveal */
const bests = ({ best }) => best.map(({ value, ways }) => ({ equation: ways[0], value }));
/** @param {number[]} values */
const smallDice = (values) => values.map((value) => ({ kind: "d6", value }));
/** @type {(view: MathDiceView, seat: number, ...text: unknown[]) => Element} */
const own = (view, seat, ...text) => h("li", { "data-seat": view.colour(seat) }, who(view.name(seat)), ": ", text);
/** @param {MathDiceView} view @param {string} headline @param {...(string | null | undefined)} reasons */
const outcome = (view, headline, ...reasons) => h(".outcome", h("h2", withNames(view, headline)), reasons.map((words) => words && h("p.caption", withNames(view, words))));

/** @param {Mathdice.Found[]} found @param {string} caption One that the last hint gave away gets no tick. */
export const drawFound = (found, caption) => [
  chips("found", caption, found.filter(({ shown }) => !shown).map((answer) => h("li", "✓ ", sum(answer)))),
  chips("hinted", "From a hint", items(found.filter(({ shown }) => shown))),
];

/** @param {Mathdice.LastRound} last */
export const drawOvertaken = ({ target, reveal }) => chips("overtaken", `Last round, the best for ${target} was`, items(bests(reveal)));

/** @param {MathDiceView} view @param {Mathdice.Judged} proof */
function drawProof(view, { seat, claim, equation, right, makes, star }) {
  const value = right ? claim : makes;
  const working = value == null ? typeset(equation) : sum({ equation, value });
  const shown = equation ? [working, !right && value !== claim && `, not ${claim}`] : claim;
  return own(view, seat, shown, star ? " ★" : right ? " ✓" : " ✗");
}

/** @param {MathDiceView} view @param {Mathdice.Counted} answer In a starter, most answers are on paper and so not counted. */
function drawCounted(view, { equation, value, makes, count }) {
  const wrong = equation !== "" && makes !== value;
  const working = wrong && makes === null ? typeset(equation) : sum({ equation, value: makes ?? value });
  return h("li", working, wrong && `, not ${value}`, h("span.count", ` (${count} ${view.play.is_starter ? "sent" : "of us"})`));
}

/** @param {MathDiceView} view @param {Mathdice.LastRound} last */
export function drawAnswer(view, { target, dice, reveal }) {
  const { best, next, proofs, steps, found, missed, levels, tally, slips } = reveal;
  const { is_class, drill, mode } = view.play;
  const others = best.flatMap(({ value, ways }) => ways.slice(1).map((equation) => ({ equation, value })));
  // Most ways may already be among those that were found or missed.
  const listed = new Set([...found, ...missed, ...(is_class ? tally : [])].map(({ equation }) => equation));
  /** @param {Mathdice.Sum[]} answers */
  const rest = (answers) => items(answers.filter(({ equation }) => !listed.has(equation)).slice(0, MOST_OTHERS));
  /** @param {Mathdice.Counted[]} answers */
  const counted = (answers) => answers.slice(0, MOST_TALLIED).map((answer) => drawCounted(view, answer));
  const isOnlyTheBest = mode === "practice" && found.length === 1 && found[0].equation === best[0].ways[0];
  return [
    h("p.caption.best-for", "The best for ", h("b", target), " with ", row(smallDice(dice))),
    h(".bests", bests(reveal).map((answer) => h("p.best", sum(answer)))),
    chips("proofs", "", proofs.filter(({ seat }) => !is_class || seat === view.me).map((proof) => drawProof(view, proof))),
    chips("levels", is_class ? "With your signs" : "Best with fewer signs", levels.map((way) => (is_class ? h("li", sum(way)) : own(view, way.seat, sum(way))))),
    is_class && [chips("found", "Right", counted(tally)), chips("slips", "Slips", counted(slips))],
    chips("steps", "Step by step", steps.map((step) => h("li", typeset(step)))),
    !isOnlyTheBest && drawFound(found, "You found"),
    chips("missed", "Missed", items(missed)),
    chips("ways", "Other ways", rest(others)),
    !(mode === "practice" && drill) && chips("next", "Next closest", rest(next)), // In a drill, close does not count.
  ];
}

/** @param {MathDiceView} view @param {Mathdice.LastRound} last */
export function drawReveal(view, last) {
  const { headline, reason } = last.reveal;
  return [!view.play.is_starter && outcome(view, headline, reason), drawAnswer(view, last), drawHadIt(view)];
}

/** @param {MathDiceView} view The table has the count among its controls. */
function drawHadIt({ play: { notes }, role }) {
  return role !== "table" && notes?.had_it && h("p.caption", `${notes.had_it} of us had it.`);
}

/** @param {MathDiceView} view @param {Mathdice.LastRound | null} last */
export function drawResult(view, last) {
  const { play, local } = view;
  const top = [outcome(view, play.headline, play.ending), play.ten && drawTen(play.ten)];
  const isKnown = play.ten && last?.reveal.best_found; // Then today's score may have the room.
  const lastAnswer = last && [!play.competitive && h("p.caption", `The last deal: ${lastVerdict(play, last.reveal)}`), !isKnown && drawAnswer(view, last), drawHadIt(view)];
  // What was said of the last answer is not to be written again under the recap.
  const recap = () => [drawRecap(view), h("p", { hidden: true }, view.board.said.map(({ text }) => text))];
  if (view.role === "scoreboard") return [top, play.reveal ? lastAnswer : recap()];
  const flip = () => ((local.recap = !local.recap), view.update());
  const back = isKnown ? "Hide the rounds" : "Show the last answer";
  return [top, h("button.more", { onclick: flip }, local.recap ? back : "Show every round"), local.recap ? recap() : lastAnswer];
}

/** @param {Mathdice.MathDicePlay} play @param {Mathdice.Reveal} reveal Together, a count does not say whether the best was found. */
const lastVerdict = ({ mode }, { headline, reason }) => (mode === "together" ? `${headline}. ${reason}` : headline);

/** @param {Mathdice.TenResult} ten */
function drawTen({ today, best, is_first, out_of, moved_up, next }) {
  /** @type {(label: string, score: number) => Element} */
  const line = (label, score) => {
    const dots = Array.from({ length: out_of }, (_, at) => h(at < score ? "i.won" : "i"));
    return h("p", h("span", label), h("span.dots", { "aria-hidden": true }, dots), h("b", score));
  };
  return [h(".ten", line("Today", today), !is_first && line("Best", best)), h(`p.up-next${moved_up ? ".moved-up" : ""}`, next)];
}

/** @param {MathDiceView} view */
function drawRecap(view) {
  const { recap, competitive, is_starter } = view.play;
  const claimed = recap.some(({ claims }) => claims.length);
  const scored = !is_starter || view.me !== null;
  /** @param {Mathdice.PastRound} round */
  function result({ winners, stars, best_found }) {
    const contest = competitive && !is_starter;
    const mark = (competitive ? winners.length > 0 : best_found) ? "✓" : "–";
    return [contest && winners.length ? withNames(view, withCommas(winners.map(view.name))) : mark, stars.length > 0 && " ★"];
  }
  /** @param {Mathdice.PastRound} round */
  const line = (round) =>
    h(
      "tr",
      h("td", round.target),
      h("td", h(".dice", smallDice(round.dice).map(die))),
      claimed && h("td.claims", h("ul.chips", round.claims.map(({ seat, value }) => own(view, seat, value)))),
      h("td", sum(round.best)),
      scored && h("td", result(round)),
      counted && h("td", round.count),
    );
  const counted = recap.some(({ count }) => count);
  const heads = [h("th", "Target"), h("th", "Dice"), claimed && h("th.claims", "Claims"), h("th", "Best answer")];
  return h("table.recap", h("tr", heads, scored && h("th", competitive && !is_starter ? "Point" : "Found"), counted && h("th", "Ways")), recap.map(line));
}
