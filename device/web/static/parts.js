// What every game draws with.

import { die } from "./dice.js";
import { h } from "./dom.js";
import { typeset } from "./typeset.js";

export const nameOf = (board, seat) => board.seats[seat - 1].name;
/** A seat's colour: its buzzer's, and for the box one that nobody else has. */
export const colourOf = (board, seat) => board.seats[seat - 1].buzzer ?? "box";

export const group = (caption, ...content) => h("div", h("p.caption", caption), content);
export const row = (dice) => h(".dice", dice.map(die));
export const chips = (name, caption, items) => items.length > 0 && h(`ul.chips.${name}`, h("li.caption", caption), items);

export function drawEntry(board) {
  const { seat, kind, text } = board.play.entry;
  const shown = kind === "proof" ? typeset(text, { typing: true }) : text;
  return h("p.entry", { "data-seat": colourOf(board, seat) }, shown);
}
