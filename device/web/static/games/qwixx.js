// @ts-check
// Qwixx: the dice by colour, and the four rows of a sheet.

import { h } from "../dom.js";
import { drawEntry, helpOf, row } from "../parts.js";
import { drawRefusal } from "../stage.js";
import { actionControls, actionStage, askFirst, mayWrite } from "./actions.js";
import { ADVICE_HELP } from "./advice.js";

export { card } from "./actions.js";
export { hidesMessage, toCorrect } from "./front.js";

/** @typedef {View<Qwixx.QwixxPlay>} Shown */

const FINGER_PX = 40;

export const help = () =>
  helpOf(
    ["You need", "Six small dice: two white, a red, a yellow, a green and a blue."],
    ["The idea", "Cross numbers from left to right in four rows. Numbers that you skip are lost. Long rows score the most: 1, 3, 6, 10, 15 points and so on."],
    [
      "A turn",
      "The first to roll a 6 starts. On your turn roll all the dice.",
      "Action 1: everybody may cross the sum of the two white dice in any one row.",
      "Action 2: whoever rolled may cross the sum of one white and one coloured die, in that colour’s row. If they cross nothing in either action, they lose 5 points.",
    ],
    ["Locks", "A row’s last number needs five crosses before it. It locks that row for everybody, counts as one cross more, and its die leaves the game."],
    ["The end", "The game ends on a player’s fourth penalty, or when two rows are locked. The highest score wins."],
    ADVICE_HELP,
    ["Whose game is it?", "Qwixx is Steffen Benndorf’s game. Dicewise is not connected with him or with its publishers."],
  );

/** @param {string} word */
const capital = (word) => word[0].toUpperCase() + word.slice(1);

/** @param {Shown} view @param {number} seat @param {string} colour @param {Qwixx.Cell} cell */
const cross = (view, seat, colour, { number, question }) => askFirst(view, question, `Cross ${number}`, () => view.move(seat, `${number} ${colour}`));

/**
 * A finger covers more than one cell of a small sheet. Unless it can mean only one cross, the row opens as large keys.
 * @param {Shown} view @param {number} seat @param {number} line @param {number} at @param {HTMLElement} button
 */
function tapCell(view, seat, line, at, { offsetWidth, offsetHeight }) {
  const { rows } = view.play.sheets[seat - 1];
  const { colour, cells } = rows[line];
  const beside = offsetWidth < FINGER_PX ? [cells[at - 1], cells[at + 1]] : [];
  const overOrUnder = offsetHeight < FINGER_PX ? [rows[line - 1]?.cells[at], rows[line + 1]?.cells[at]] : [];
  const near = [...beside, ...overOrUnder];
  const unsure = near.length > 0 && (!cells[at].fits || near.some((cell) => cell?.fits));
  if (unsure && matchMedia("(pointer: coarse)").matches) openRow(view, seat, line);
  else cross(view, seat, colour, cells[at]);
}

// Every free number can be tapped. Offering only the legal ones would do the player's sums for them.
/** @param {Shown} view @param {number} seat */
const drawRows = (view, seat) =>
  view.play.sheets[seat - 1].rows.map(({ colour, cells, locked, own_lock, points }, line) => {
    const open = mayWrite(view, seat) && !locked;
    const drawn = cells.map(({ number, mark, newest }, at) => {
      const onclick = (/** @type {{currentTarget: HTMLElement}} */ event) => tapCell(view, seat, line, at, event.currentTarget);
      if (open && !mark) return h("button.cell", { "aria-label": `${number} ${colour}`, onclick }, number);
      return h(`.cell.${mark ?? ""}${newest ? ".newest" : ""}`, number, mark && h("span.unseen", ` ${mark}`));
    });
    const lock = h(`.cell.padlock${own_lock ? ".crossed" : locked ? ".lost" : ""}`, { role: "img", "aria-label": locked ? "locked" : "not locked" }, h("i"));
    const attributes = { "data-row": colour, role: "group", "aria-label": `The ${colour} row` };
    return h(".colour-row", attributes, h("b.letter", { "aria-hidden": true }, capital(colour)[0]), drawn, lock, h("b.row-points", points));
  });

/** @param {Shown} view */
export function stage(view) {
  const { dice, phase } = view.play;
  const six = dice.length > 0 && h(`.six${phase === "action1" ? ".whites" : ""}`, row(dice.slice(0, 2)), row(dice.slice(2)));
  return actionStage(view, [six, drawEntry(view)], (seat) => drawRows(view, seat));
}

/** @param {Shown} view @param {number} seat @param {number} line */
function openRow(view, seat, line) {
  const rowOf = () => view.play.sheets[seat - 1].rows[line];
  const { colour } = rowOf();
  const key = (/** @type {Qwixx.Cell} */ cell) => h("button.tap.digit", { disabled: Boolean(cell.mark), onclick: () => cross(view, seat, colour, cell) }, cell.number);
  const draw = () => {
    const dice = view.play.dice.filter((face) => face.colour === "white" || (view.play.phase === "action2" && face.colour === colour));
    return [h(".scene", h(".six", row(dice))), h(".taps", rowOf().cells.map(key)), drawRefusal(view)];
  };
  view.open(`${view.name(seat)}, which ${colour} number?`, draw);
}

/** @param {Shown} view */
export const controls = (view) =>
  actionControls(view, (seat, disabled) =>
    view.play.sheets[seat - 1].rows.map(({ colour, locked }, line) => {
      const attributes = { "data-row": colour, disabled: disabled || locked, onclick: () => openRow(view, seat, line) };
      return h("button.chunky", attributes, capital(colour));
    }),
  );
