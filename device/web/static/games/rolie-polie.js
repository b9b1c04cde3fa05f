// Sent, and not yet shown: warnings pass_costs reviews gives_operation ending
// Rolie Polie: the dice, the advice, and the score sheets with each value beside the operation that made it.

import { h } from "../dom.js";
import { chips, drawEntry, group, nameOf, row } from "../parts.js";
import { typeset } from "../typeset.js";
import { pick } from "./rolie-picker.js";

export function drawStage(board, note) {
  const { play } = board;
  if (play.advice) return [drawAdvice(board), note];
  if (board.over) return [h("h2", play.headline), note];
  // Sheets leave the stage one line, and a question needs all of it.
  if (board.question) return note;
  return [drawDeal(play) ?? h("h2", play.headline), play.entry?.text && drawEntry(board), note];
}

export const progress = () => null;

export function seatParts(board, seat, table) {
  const sheet = board.play.sheets[seat - 1];
  const write = table && ((seat, column) => pick(table, seat, column, drawDeal));
  return { hint: table && sheet.may_write && "Tap a box", sheet, drawSheet: () => drawSheet(sheet, write) };
}

function drawDeal({ dice, phase }) {
  const pairs = [dice.slice(0, 2), dice.slice(2)].filter((pair) => pair.length);
  const caption = (i) => (phase === "roll-off" ? "" : i ? "The others" : "First two");
  const groups = pairs.map((pair, i) => group(caption(i), row(pair)));
  return dice.length ? h(`.deal${phase === "action1" ? ".first-two" : ""}`, groups) : null;
}

function drawAdvice(board) {
  const { seat, action, moves, at } = board.play.advice;
  const item = (move, index) =>
    h(
      "li",
      { "aria-current": index === at && "true" },
      index === 0 && "★ ",
      move.text,
      move.operation && h("small", " (", typeset(move.operation), ")"),
      move.loss > 0 && h("small.loss", `−${move.loss}`),
      move.played && h("b.played", "played"),
    );
  return [
    h("h2", `${nameOf(board, seat)}’s best move in action ${action} was “${moves[0].text}”`),
    chips("moves", "Each move, and the points it gives up", moves.map(item)),
  ];
}

const ARROWS = { rising: "↑", falling: "↓" };
const PENALTIES = 4;

function box(sheet, column, { value, operation, skipped, printed }, row, write) {
  const cells = [h("span.how", operation && typeset(operation)), h("span.value", value ?? printed)];
  const state = value != null ? "written" : skipped || column.locked ? "gone" : "free";
  if (state !== "free" || !write || !sheet.may_write) return h(`.box.${state}`, cells);
  const label = `Write in ${column.name}, row ${row + 1}`;
  return h("button.box.free", { "aria-label": label, onclick: () => write(sheet.seat, column.name) }, cells);
}

function drawColumn(sheet, column, write) {
  return h(
    `.column${column.locked ? ".locked" : ""}`,
    { "data-column": column.name },
    h("h3", `${column.name} ${ARROWS[column.direction] ?? "↕"}`),
    column.boxes.map((cell, row) => box(sheet, column, cell, row, write)),
    h("p.sum", column.locked && h("span.lock", column.own_lock ? "lock +1" : "locked"), h("b", column.points, h("small.soft", " pts"))),
  );
}

/** `write(seat, column)` is called when a free box is tapped. Without it the sheet is read-only. */
function drawSheet(sheet, write) {
  const crosses = Array.from({ length: PENALTIES }, (_, i) => h("span.penalty", i < sheet.penalties && "✗"));
  return h(
    ".sheet",
    h(".columns", sheet.columns.map((column) => drawColumn(sheet, column, write))),
    h("p.penalties", { role: "img", "aria-label": `${sheet.penalties} penalties` }, "Penalties, −5 each", crosses),
  );
}
