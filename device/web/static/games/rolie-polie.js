// Rolie Polie: the dice, whose move it is, and the advice.

import { h } from "../dom.js";
import { chips, drawEntry, group, helpOf, liveRow, prompt, row, seatsOf } from "../parts.js";
import { drawRefusal } from "../stage.js";
import { typeset } from "../typeset.js";
import { actionControls, chosen, mayWrite, rollOff, sheetOf, whoRolls } from "./actions.js";
import { columnTitle, drawSheet } from "./rolie-sheet.js";

export { card } from "./actions.js";

// All that two dice can make. Offering only the legal ones would do the player's sums for them.
const VALUES = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 15, 16, 18, 20, 24, 25, 30, 36];
const SIGNS = { "+": "+", "-": "−", "*": "×", "/": "÷" };
const SIDE_BY_SIDE = 4;

export const rules = {
  rows: { label: "Rows in a column" },
  operation_by: { label: "The sum is given by", values: { box: "The box", players: "The players" } },
  end: { label: "The game ends when", values: { "one-player": "One player has two locks", "any-two": "Any two columns are locked" } },
};

export const help = () =>
  helpOf(
    ["The idea", "Make a number from two dice with +, −, × or ÷, and write it in a column. Long columns score the most: 1, 3, 6, 10, 15 points and so on."],
    [
      "A turn",
      "The first to roll a 6 starts. On your turn roll two dice, and then two more.",
      "Action 1: everybody may write one number made from the first two dice.",
      "Action 2: whoever rolled may write one more, from one of the first two dice and one of the others. If they write nothing in either action, they lose 5 points.",
    ],
    [
      "The columns",
      "Numbers rise in Up and fall in Down, and none comes twice. Choice rises if its first number is below 12, and falls if it is above.",
      "Every column must pass through 12. Writing it early gives up the rows above it.",
      "The last row is 36, or 0 in a falling column, and needs six filled boxes before it. It locks that column for everybody, and counts as one box more.",
    ],
    ["The end", "The game ends on a player’s fourth penalty, or when one player has locked two columns, or all three are locked. In the short game any two locks end it. The highest score wins."],
  );

export function stage(view) {
  const { board, play, role } = view;
  if (play.advice) return drawAdvice(view, play.advice);
  if (play.phase === "roll-off") return [h("h2", play.headline), h(`.deal${play.dice.length ? "" : ".awaited"}`, row(play.dice.length ? play.dice : [{ kind: "d6" }]))];
  const front = role === "scoreboard" ? null : chosen(view);
  const alone = front && (role === "seat" || board.seats.length > SIDE_BY_SIDE);
  const one = (seat) => drawSheet(view, sheetOf(view, seat), seat === front, mayWrite(view, seat) && ((column) => openPicker(view, seat, column)));
  const top = board.over ? [h("h2", play.headline), h("p.caption", play.ending)] : (drawDeal(view, liveRow) ?? h("h2", play.headline));
  return [h(".turn", top, drawEntry(view)), h(`.sheets${front ? ".one-in-front" : ""}`, (alone ? [front] : seatsOf(view)).map(one))];
}

function drawDeal(view, drawRow) {
  const { dice, phase } = view.play;
  const pairs = [dice.slice(0, 2), dice.slice(2)].filter((pair) => pair.length);
  const caption = (i) => (i ? "Other two" : "First two");
  const groups = pairs.map((pair, i) => group(caption(i), drawRow(view, pair, 2 * i)));
  return dice.length ? h(`.deal.pairs${phase === "action1" ? ".first-two" : ""}`, groups) : null;
}

function openPicker(view, seat, name) {
  const made = [];
  const write = (value) => () => {
    const warning = sheetOf(view, seat).columns.find((column) => column.name === name).warnings.find((each) => each.value === value);
    const send = () => view.move(seat, `${made.length ? `${made.join("")}=` : ""}${value} ${name}`);
    if (warning) return view.confirm(warning.question, `Write ${value}`, send);
    send();
    view.close();
  };
  const draw = () => {
    const column = sheetOf(view, seat).columns.find((each) => each.name === name);
    const written = column.boxes.filter((box) => box.value != null).map((box) => box.value);
    return [
      h(".scene.picking", drawDeal(view, (_, pair) => row(pair)), h("p.caption", written.length ? `So far: ${written.join(", ")}` : "This column is empty.")),
      view.play.gives_operation && h("p.entry", { "data-seat": view.colour(seat) }, typeset(`${made.join("")}${made.length === 3 ? "=" : ""}`)),
      view.play.gives_operation && made.length < 3 ? sumKeys(view, made) : h(".taps.values", VALUES.map((value) => h("button.tap.digit", { onclick: write(value) }, value))),
      drawRefusal(view),
    ];
  };
  view.open(`${view.name(seat)}, what goes in ${columnTitle({ name })}?`, draw);
}

/** A die, a sign and a die, for players who say how their number is made. */
function sumKeys(view, made) {
  const { dice, phase } = view.play;
  const values = new Set(dice.slice(0, phase === "action1" ? 2 : 4).map((face) => face.value));
  const keys = made.length === 1 ? Object.entries(SIGNS) : [...values].map((value) => [value, value]);
  return h(".row", keys.map(([text, face]) => h("button.tap.digit", { onclick: () => (made.push(text), view.update()) }, face)));
}

export function controls(view) {
  const { play } = view;
  if (play.phase === "roll-off") return rollOff(view);
  const advice = play.reviews.some(({ seat }) => view.mine(seat)) && h("button.small", { onclick: () => openAdvice(view) }, "Best move?");
  const roll = view.board.roll?.fresh ? "two dice" : "the other two";
  if (!play.phase.startsWith("action")) return h(".between", play.phase === "roll" && prompt(whoRolls(view, roll)), advice);
  const write = (seat) => (column) => h("button.chunky.own", { disabled: column.locked, onclick: () => openPicker(view, seat, column.name) }, columnTitle(column));
  const dice = play.phase === "action1" ? "the first two dice" : "one die of each pair";
  return actionControls(view, `write a number made from ${dice}.`, (seat) => sheetOf(view, seat).columns.map(write(seat)));
}

function openAdvice(view) {
  const draw = () => h(".scene", view.play.reviews.filter(({ seat }) => view.mine(seat)).map((advice) => drawAdvice(view, advice)));
  view.open("The best moves", draw);
}

function drawAdvice(view, { seat, action: number, moves, at }) {
  const worthShowing = (_, index) => index < 3 || index === at || moves[index].played;
  const item = (move, index) =>
    h(
      "li",
      { "aria-current": index === at ? "true" : null },
      index === 0 && "★ ",
      move.text,
      move.operation && h("small", " (", typeset(move.operation), ")"),
      move.loss > 0 && h("small.loss", `−${move.loss}`),
      move.played && h("b.played", "played"),
    );
  return [h("h3", `${view.name(seat)}, action ${number}: “${moves[0].text}” was best`), chips("moves", "With the points that each gives up", moves.map(item).filter(worthShowing))];
}
