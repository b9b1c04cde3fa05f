// @ts-check
// Fill the Stairs: one big number, and stairs whose steps are the buttons.

import { h } from "../dom.js";
import { action, drawEntry, fixDice, helpOf, liveRow, prompt, row, seatsOf } from "../parts.js";
import { who } from "../who.js";
import { bringToFront, drawResult, turnOf, waitingFor } from "./front.js";

export { hidesMessage, toCorrect } from "./front.js";

/** @typedef {View<Stairs.StairsPlay>} Shown */

const SIDE_BY_SIDE = 4;
const NOTES = { "to place": "To place", "no step": "No step", "not placed": "Not placed" };

export const rules = { stairs_dice: { first: true } };

export const help = () => [
  h(".stairs.example", { "data-seat": 2, role: "img", "aria-label": "Stairs with 8 at the bottom, 47 in the middle and 90 on top" }, drawSteps({ steps: [8, null, 47, null, 90], placed: 3, best: null })),
  helpOf(
    ["You need", "Two ten-sided dice, or two small dice if you choose those."],
    [
      "Small at the bottom, big at the top",
      "One die is the tens and one is the ones. Everybody taps a step for that number. If your stairs have no step for it, you miss that turn. The first to fill their stairs wins.",
    ],
    ["The star", "After each turn, a star shows the step that gave the best chance."],
    [
      "Our two house rules",
      "Leave room: every empty step must still have a number that fits it. So 99 can only go on top.",
      "Roll the dice one after the other: first the tens, and then the ones.",
      "A grown-up can set Rules to “As published”. You then roll both dice at once, with the red one as the tens, and you need not leave room. If no number fits anybody any more, the fullest stairs win.",
    ],
    ["Whose game is it?", "It is a classroom game, as Math for Love describes it. Dicewise is not connected with them."],
  ),
];

/** @param {Shown} view */
const awaited = (view) => seatsOf(view).filter((/** @type {number} */ seat) => view.play.doing[seat - 1] === "to place");
/** @param {Shown} view @param {number} seat */
const mayPlace = (view, seat) => view.mine(seat) && !view.board.stopped && view.play.staircases.some((each) => each.seat === seat && each.may_place);
/** @param {Shown} view */
const turn = (view) => turnOf(view, { marks: view.board.seats.map(({ score }) => score ?? 0), awaited: awaited(view) });

/** @param {Shown} view @param {number} seat */
export function card(view, seat) {
  const doing = view.play.doing[seat - 1];
  const note = doing && NOTES[doing];
  return view.role === "table" ? { note, onclick: bringToFront(view, seat, mayPlace(view, seat)), chosen: seat === turn(view).front } : { note };
}

/** The projector has the cards of the stairs that it draws. @param {Shown} view */
export const shownSeats = (view) => (view.role === "scoreboard" ? view.play.staircases.map(({ seat }) => seat) : null);

/** The two ends say which way the stairs go. @param {number} step @param {number} top */
const asking = (step, top) => (step === 1 || step === top ? h("small.end", step === 1 ? "small" : "big") : "?");

/**
 * Two flights. On a narrow screen the upper one turns back over the lower, so that each step stays wide.
 * @param {Pick<Stairs.ShownStairs, "steps" | "placed" | "best">} stairs @param {((step: number) => void) | false} place
 */
function drawSteps({ steps, placed, best }, place = false, look = "") {
  const half = Math.ceil(steps.length / 2);
  const drawn = steps.map((number, at) => {
    const [step, open] = [at + 1, number === null && place];
    // Spans share out the height, since the pages' policy allows no styles in the markup.
    const spacer = (/** @type {number} */ other) => h(`i.${other < at ? "riser" : "sky"}${other < half === at < half ? "" : ".far"}`);
    const content = [
      h("b.tread", number ?? (open && asking(step, steps.length)), step === best && h("b.best-step", { role: "img", "aria-label": "the best step" }, "★")),
      steps.map((_, other) => other !== at && spacer(other)),
    ];
    if (open) return h("button.step", { "aria-label": `Step ${step}`, onclick: () => open(step) }, content);
    return h(`.step${number === null ? "" : ".full"}${step === placed ? ".newest" : ""}`, content);
  });
  return h(`.flights${look}`, h(".flight", drawn.slice(0, half)), h(".flight.upper", drawn.slice(half), steps.length % 2 > 0 && h(".step.far-end")));
}

/** @param {Shown} view @param {Stairs.ShownStairs} stairs @param {number | null} front */
function drawStairs(view, stairs, front) {
  const { seat, verdict } = stairs;
  const place = mayPlace(view, seat) && ((/** @type {number} */ step) => view.move(seat, step));
  const look = `${front && seat !== front ? (verdict ? ".behind" : ".other.extra") : ""}${view.play.phase === "place" && view.play.doing[seat - 1] === "no step" ? ".missed" : ""}`;
  const attributes = { "data-key": seat, "data-seat": view.colour(seat), role: "group", "aria-label": `${view.name(seat)}’s stairs` };
  return h(`.stairs${look}`, attributes, h("p.climber", h("b", who(view.name(seat))), verdict && h("span.verdict", ` ${verdict}`)), drawSteps(stairs, place, look.includes(".behind") ? ".other.extra" : ""));
}

/** @param {Shown} view */
function drawNumber(view) {
  const { play, me } = view;
  if (!play.dice.length) return h("h2", play.headline);
  const number = play.number ?? (play.dice.length === 1 && play.dice[0].sure ? `${play.dice[0].value}_` : null);
  const asked = play.phase === "place" && (!me || awaited(view).includes(me));
  return [play.number === null ? liveRow(view, play.dice) : row(play.dice), number !== null && h(asked ? "h2.asking" : "p", asked && "Where does ", h("b.number", number), asked && " go?")];
}

/** @param {Shown} view */
export function stage(view) {
  const { board, play, role } = view;
  const front = role === "table" ? turn(view).front : null;
  const shown = play.staircases.filter(({ seat }, _, all) => !front || seat === front || all.length <= SIDE_BY_SIDE);
  const past = play.number !== null && play.phase !== "place";
  return [
    board.over ? drawResult(view) : h(`.rolled${past ? ".past" : ""}`, drawNumber(view), drawEntry(view)),
    h(".staircases", { "data-count": shown.length }, shown.map((stairs) => drawStairs(view, stairs, front))),
  ];
}

/** @param {Shown} view */
function nextTurn(view) {
  const { entry } = view.play;
  // A seat that has the box's keypad gives it up first, or the OK would land in its entry.
  const close = () => (entry ? view.press(...Array(entry.text.length + 1).fill({ key: "back" }), { key: "ok" }) : view.say("ok"));
  const seats = awaited(view);
  const late = seats.length > SIDE_BY_SIDE ? `${seats.length} players` : seats.map(view.name).join(", ");
  return action("Next turn", seats.length ? () => view.confirm("Go on without them?", "Go on", close, `Not placed yet: ${late}.`) : close, ".plain");
}

/** @param {Shown} view */
export function controls(view) {
  const { board, play, me } = view;
  if (board.over) return null;
  if (play.phase === "roll") return me ? prompt("Watch the dice.") : play.dice.length > 0 && prompt(play.headline);
  const { front, next, isLanding } = turn(view);
  const placing = mayPlace(view, front);
  const pass = placing && play.may_discard && action("Leave it out", () => view.move(front, "pass"), ".plain");
  const words = () => {
    if (me && placing) return "Tap a step.";
    if (next && (isLanding || next === front)) return ["Over to ", who(view.name(next)), ".", placing && " Tap a step."];
    if (placing) return [who(view.name(front)), ", tap a step."];
    return awaited(view).length ? waitingFor(view, awaited(view)) : `No step for ${play.number}.`;
  };
  return [prompt(words()), h(".row.brief", { "data-key": front }, pass, !me && [nextTurn(view), fixDice(view)])];
}
