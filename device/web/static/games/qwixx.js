// Qwixx: the dice by colour, the sheets, and the advice.

import { h } from "../dom.js";
import { chips, drawEntry, helpOf, liveDie, prompt, row, seatsOf } from "../parts.js";
import { drawRefusal } from "../stage.js";
import { actionControls, chosen, mayWrite, rollOff, sheetOf, whoRolls } from "./actions.js";

export { card } from "./actions.js";

const LAST_PENALTY = 4;
const SIDE_BY_SIDE = 4;

export const help = () =>
  helpOf(
    ["The idea", "Cross numbers from left to right in four rows. Numbers that you skip are lost. Long rows score the most: 1, 3, 6, 10, 15 points and so on."],
    [
      "A turn",
      "The first to roll a 6 starts. On your turn roll all the dice.",
      "First, everybody may cross the sum of the two white dice in any one row.",
      "Then whoever rolled may cross the sum of one white and one coloured die, in that colour’s row. If they cross nothing either time, they lose 5 points.",
    ],
    ["Locks", "A row’s last number needs five crosses before it. It locks that row for everybody, counts as one cross more, and its die leaves the game."],
    ["The end", "The game ends on a player’s fourth penalty, or when two rows are locked. The highest score wins."],
    ["Whose game is it?", "Qwixx is Steffen Benndorf’s game. Dicewise is not connected with him or with its publishers."],
  );

const capital = (word) => word[0].toUpperCase() + word.slice(1);

function cross(view, seat, colour, { number, question }) {
  const send = () => view.move(seat, `${number} ${colour}`);
  if (question) return view.confirm(question, `Cross ${number}`, send);
  send();
  view.close();
}

// Every free number can be tapped. Offering only the legal ones would do the player's sums for them.
function drawRow(view, seat, { colour, cells, locked, own_lock, points }) {
  const open = mayWrite(view, seat) && !locked;
  const cell = (each) => {
    const { number, mark } = each;
    if (open && !mark) return h("button.cell", { "aria-label": `${number} ${colour}`, onclick: () => cross(view, seat, colour, each) }, number);
    return h(`.cell.${mark ?? ""}`, number, mark && h("span.unseen", ` ${mark}`));
  };
  const lock = h(`.cell.padlock${own_lock ? ".crossed" : locked ? ".lost" : ""}`, { role: "img", "aria-label": locked ? "locked" : "not locked" }, h("i"));
  const attributes = { "data-row": colour, role: "group", "aria-label": `The ${colour} row` };
  return h(".colour-row", attributes, h("b.letter", { "aria-hidden": true }, capital(colour)[0]), cells.map(cell), lock, h("b.row-points", points));
}

function drawSheet(view, seat, front) {
  const { rows, penalties } = sheetOf(view, seat);
  const boxes = Array.from({ length: LAST_PENALTY }, (_, at) => h("span.penalty", at < penalties && "✗"));
  return h(
    `.score-sheet.rows${seat === front ? ".front" : ""}`,
    { "data-key": seat, "data-seat": view.colour(seat), role: "group", "aria-label": `${view.name(seat)}’s sheet` },
    h(".owner", h("b", view.name(seat)), h(".penalties", { role: "img", "aria-label": `${penalties} penalties` }, boxes)),
    rows.map((each) => drawRow(view, seat, each)),
  );
}

function drawDice(view) {
  const { board, play } = view;
  // A die whose row has just been locked is no longer shown, but can still be among those to correct.
  const place = (face, at) => (at < 2 ? at : board.dice.findIndex(({ colour }) => colour === face.colour));
  const dice = play.dice.map((face, at) => liveDie(view, face, place(face, at)));
  if (play.phase === "roll-off") return dice.length ? h(".six", row(play.dice)) : null;
  return dice.length ? h(`.six${play.phase === "action1" ? ".whites" : ""}`, h(".dice", dice.slice(0, 2)), h(".dice", dice.slice(2))) : null;
}

/** After each turn: the moves that were better than those played, with the points that they were worth. */
function drawAdvice(view) {
  const reviews = view.play.reviews.filter(({ seat }) => view.mine(seat));
  const better = ({ seat, best, played, loss }) => h("li", { "data-seat": view.colour(seat) }, `★ ${view.me ? "" : `${view.name(seat)}: `}${best}`, h("small", `, not ${played} (+${loss})`));
  const items = reviews.filter(({ loss }) => loss > 0).sort((one, other) => one.action - other.action).map(better);
  return reviews.length > 0 && chips("reviews", items.length > 0 && "Better:", items.length ? items : [h("li", "★ There was no better move")]);
}

export function stage(view) {
  const { board, play, role } = view;
  const front = role === "scoreboard" ? null : chosen(view);
  const seats = front && (role === "seat" || board.seats.length > SIDE_BY_SIDE) ? [front] : seatsOf(view);
  const top = board.over ? [h("h2", play.headline), h("p.caption", play.ending)] : (drawDice(view) ?? h("h2", play.headline));
  const sheets = h(`.row-sheets${front ? ".one-in-front" : ""}`, { "data-count": seats.length }, seats.map((seat) => drawSheet(view, seat, front)));
  return [h(".turn", top, drawEntry(view)), sheets, !play.phase.startsWith("action") && drawAdvice(view)];
}

/** A sheet's cells are small on a phone, so each row also opens as large keys. */
function openRow(view, seat, colour) {
  const key = (cell) => h("button.tap.digit", { disabled: Boolean(cell.mark), onclick: () => cross(view, seat, colour, cell) }, cell.number);
  const draw = () => {
    const dice = view.play.dice.filter((face) => face.colour === "white" || (view.play.phase === "action2" && face.colour === colour));
    const { cells } = sheetOf(view, seat).rows.find((each) => each.colour === colour);
    return [h(".scene", h(".six", row(dice))), h(".taps", cells.map(key)), drawRefusal(view)];
  };
  view.open(`${view.name(seat)}, which ${colour} number?`, draw);
}

export function controls(view) {
  const { board, play } = view;
  if (play.phase === "roll-off") return rollOff(view);
  if (!play.phase.startsWith("action")) return board.roll && prompt(whoRolls(view, `${board.roll.dice.length} dice`));
  const one = (seat) => ({ colour, locked }) => h("button.chunky", { "data-row": colour, disabled: locked, onclick: () => openRow(view, seat, colour) }, capital(colour));
  const task = play.phase === "action1" ? "cross white + white." : "cross white + a colour.";
  return actionControls(view, task, (seat) => sheetOf(view, seat).rows.map(one(seat)));
}
