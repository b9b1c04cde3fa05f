// What every game draws with.

import { die, dieName } from "./dice.js";
import { h } from "./dom.js";
import { atOnce } from "./taps.js";
import { typeset } from "./typeset.js";

const COLOURS = 8;
const SCRAMBLE_MS = 500;
// The keyboard's four corners, so that four hands fit.
export const BUZZER_KEYS = ["Q", "P", "Z", "M"];

export const playerColour = (player) => (player ? 1 + ((player - 1) % COLOURS) : "box");
/** For `data-seat`: the player's own colour, and for the box one that nobody else has. */
export const colourOf = (board, seat) => playerColour(board.seats[seat - 1].buzzer);
export const minus = (value) => String(value).replace("-", "−");
export const seatsOf = (view) => view.board.seats.map((card) => card.seat);

export const group = (caption, ...content) => h(".group", h("p.caption", caption), content);
export const row = (dice) => h(".dice", dice.map(die));
export const chips = (name, caption, items) => items.length > 0 && h(`ul.${name}.chips`, caption && h("li.caption", caption), items);
export const prompt = (...words) => h("p.prompt", words);

/** `look` is "" for the main one, ".plain", ".good" or ".bad". */
export const action = (label, onclick, look = "") => h(`button.chunky${look}`, { onclick }, label);

/** A die that the table may tap to correct. `at` is its place in `board.dice`. */
export function liveDie(view, face, at) {
  if (!view.correct || at >= view.board.dice.length) return die(face);
  const attributes = { "aria-label": `${dieName(face)}: correct it`, "data-key": `die ${at}`, onclick: () => view.correct(at) };
  return h("button.live", attributes, die(face));
}

export const liveRow = (view, faces, from = 0) => h(".dice", faces.map((face, at) => liveDie(view, face, from + at)));

/** For a game in which a child would tap a die to use it. */
export const fixDice = (view) => view.correct && action("Wrong dice?", () => view.correct(0), ".plain.fix-dice");

/** A button in a seat's colour. */
export function seatButton(view, seat, label, onclick) {
  return h("button.chunky.own", { "data-seat": colourOf(view.board, seat), onclick }, label);
}

let scramble = null;

/** Whether more fingers may be on their way to the buzzers. They must not land on whatever comes next. */
export const isScramble = () => scramble !== null;

function buzz(view, seat, { pointerType }) {
  view.buzz(seat);
  if (pointerType !== "touch") return;
  scramble ??= setTimeout(() => {
    scramble = null;
    view.update();
  }, SCRAMBLE_MS);
}

export function buzzer(view, seat, label, { disabled = false } = {}) {
  const key = view.role === "table" && BUZZER_KEYS[view.board.seats[seat - 1].buzzer - 1];
  const attributes = { "data-seat": colourOf(view.board, seat), "aria-keyshortcuts": key, disabled, ...atOnce((event) => disabled || buzz(view, seat, event)) };
  return h("button.buzzer.chunky.own", attributes, h("span", label), key && h("kbd", { "aria-hidden": true }, key));
}

/** What somebody is typing at the box's own keypad, if anything. */
export function drawEntry({ board, play: { entry } }) {
  if (!entry?.text) return null;
  return h("p.entry", { "data-seat": colourOf(board, entry.seat) }, entry.kind === "proof" ? typeset(entry.text, { typing: true }) : entry.text);
}

/** Help as [heading, ...paragraphs] for each part. */
export const helpOf = (...parts) => parts.map(([heading, ...texts]) => [h("h3", heading), texts.map((text) => h("p", text))]);
