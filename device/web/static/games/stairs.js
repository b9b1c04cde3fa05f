// Fill the Stairs: one big number, and stairs whose steps are the buttons.

import { h } from "../dom.js";
import { action, drawEntry, helpOf, liveRow, prompt, row } from "../parts.js";
import { narrate, speakerButton } from "../speech.js";

const SIDE_BY_SIDE = 4;

export const rules = {
  stairs_dice: { label: "Dice", first: true, values: { d10: ["Two ten-sided", "0 to 99"], d6: ["Two ordinary", "11 to 66"] } },
  steps: { label: "Steps" },
  discards: { label: "A number that fits", values: { unusable: "Must be used", any: "May be left out" } },
  tens_die: { label: "The tens die is", values: { first: "The one thrown first" } },
};

const EXAMPLE = { steps: [8, null, 47, null, 90], placed: 3, best: null };

export const help = () => [
  h(".stairs.example", { "data-seat": 2, role: "img", "aria-label": "Stairs with 8 at the bottom, 47 in the middle and 90 on top" }, drawSteps(EXAMPLE)),
  helpOf(
    ["Small at the bottom, big at the top", "Roll the tens, and then the ones. Everybody taps a step for that number. The first to fill their stairs wins."],
    ["Leave room", "Every empty step must still have a number that fits it. If your stairs have no step for a number, you miss that turn."],
    ["The star", "After each turn, a star shows the step that gave the best chance."],
    ["Whose game is it?", "It is a classroom game, as Math for Love describes it. Dicewise is not connected with them."],
  ),
];

const waiting = (view) => view.board.seats.filter(({ seat, buzzer }) => buzzer && view.play.phase === "place" && !["done", "passed"].includes(view.play.statuses[seat - 1]));
const stairsOf = (view, seat) => view.play.staircases.find((each) => each.seat === seat);
const mayPlace = (view, seat) => view.mine(seat) && stairsOf(view, seat)?.may_place && !view.board.stopped;

/** Whose stairs are in front: those that were tapped, or else the next that this page has to fill. */
function chosen(view) {
  const { local, board } = view;
  if (local.toPlace && !mayPlace(view, local.looking)) local.looking = null;
  const next = waiting(view).find(({ seat }) => !view.onDevice(seat)) ?? board.seats.find((card) => card.winner);
  return view.me ?? local.looking ?? next?.seat ?? 1;
}

export function card(view, seat) {
  const look = () => {
    Object.assign(view.local, { looking: seat, toPlace: mayPlace(view, seat) });
    view.update();
  };
  const note = waiting(view).some((each) => each.seat === seat) && "To place";
  return view.role === "table" ? { note, onclick: look, chosen: seat === chosen(view) } : { note };
}

function drawSteps({ steps, placed, best }, place) {
  return steps.map((number, at) => {
    const [step, open] = [at + 1, Boolean(place) && number === null];
    const look = `${number === null ? "" : ".full"}${step === placed ? ".newest" : ""}`;
    const content = [
      h("i.air", step === best && h("b.best-step", { role: "img", "aria-label": "the best step" }, "★")),
      h("b.tread", number ?? (open && "?")),
      // Spans share out the height, since the pages' policy allows no styles in the markup.
      Array.from({ length: at }, () => h("i.riser")),
      Array.from({ length: steps.length - step }, () => h("i.sky")),
    ];
    return open ? h("button.step", { "aria-label": `Step ${step}`, onclick: () => place(step) }, content) : h(`.step${look}`, content);
  });
}

function drawStairs(view, stairs, front) {
  const { seat } = stairs;
  const place = mayPlace(view, seat) && ((step) => view.move(seat, step));
  const missed = view.play.statuses[seat - 1] === "passed";
  const attributes = { "data-key": seat, "data-seat": view.colour(seat), role: "group", "aria-label": `${view.name(seat)}’s stairs` };
  return h(`.stairs${seat === front ? ".front" : ""}${missed ? ".missed" : ""}`, attributes, h("b.climber", view.name(seat)), drawSteps(stairs, place));
}

export function stage(view) {
  const { board, play, role } = view;
  const front = role === "scoreboard" ? null : chosen(view);
  const shown = front && play.staircases.length > SIDE_BY_SIDE ? [stairsOf(view, front)] : play.staircases;
  const past = play.number !== null && play.phase !== "place";
  const dice = past ? row(play.dice) : liveRow(view, play.dice);
  const number = play.number ?? (play.dice.length === 1 && play.dice[0].sure ? `${play.dice[0].value}_` : null);
  const top = board.over || !play.dice.length ? h("h2", play.headline) : [dice, number !== null && h("b.number", number)];
  return [
    h(`.rolled${past && !board.over ? ".past" : ""}`, top, drawEntry(view)),
    h(`.staircases${front ? ".one-in-front" : ""}`, { "data-count": shown.length }, shown.map((stairs) => drawStairs(view, stairs, front))),
  ];
}

export function controls(view) {
  const { board, play, role } = view;
  const line = (words, ...buttons) => h(".row.spoken", speakerButton(view), prompt(words), buttons);
  const best = stairsOf(view, chosen(view))?.best && "★ was the best step. ";
  if (play.phase !== "place") return line([best, !board.over && (role === "table" ? play.headline : "Watch the dice.")]);
  const seat = chosen(view);
  const names = waiting(view).map(({ name }) => name);
  const others = names.length > 3 ? `${names.length} players` : names.join(", ");
  const end = () => view.say("ok");
  // A seat that has the box's keypad gives it up first, or the OK would land in its entry.
  const close = () => (play.entry ? view.press(...Array(play.entry.text.length + 1).fill({ key: "back" }), { key: "ok" }) : end());
  const goOn = role === "table" && action("Next turn", names.length ? () => view.confirm("Go on without them?", "Go on", close, `Not placed yet: ${others}.`) : end, ".plain");
  if (mayPlace(view, seat)) {
    const pass = play.may_discard && action("Leave it out", () => view.move(seat, "pass"), ".plain");
    return [line(view.me ? "Tap a step." : `${view.name(seat)}, tap a step.`), h(".row", { "data-key": seat }, pass, goOn)];
  }
  const missed = !names.length || (view.me && play.statuses[seat - 1] === "passed");
  return [line(missed ? `No step for ${play.number}.` : `Waiting for ${others}.`), h(".row", goOn)];
}

function news(view, before) {
  const { board, play, me } = view;
  const moved = play.turn !== before.turn || play.number !== before.number || play.phase !== before.phase;
  if (board.question) return before.dice.length !== play.dice.length ? [board.question] : [];
  if (!moved || play.number === null) return [];
  if (play.phase === "place") return [`${play.number}.`, me && play.statuses[me - 1] === "passed" && "You have no step for it."];
  if (before.phase !== "place") return [`There is no step for ${play.number}.`];
  const verdict = ({ seat, best, placed }) => best && (me ? "" : `${view.name(seat)}: `) + (best === placed ? "The best step!" : `Step ${best} was best.`);
  return play.staircases.length > SIDE_BY_SIDE ? [] : play.staircases.map(verdict);
}

export const heard = (view, before) => narrate(view, before, news);
