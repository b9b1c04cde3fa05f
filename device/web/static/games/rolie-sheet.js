// A Rolie Polie score sheet, with each value beside the operation that made it.

import { h } from "../dom.js";
import { typeset } from "../typeset.js";

const ARROWS = { rising: "↑", falling: "↓" };
const PENALTIES = 4;

export const columnTitle = ({ name, direction }) => `${name[0].toUpperCase()}${name.slice(1)} ${ARROWS[direction] ?? ""}`.trim();

function drawBox(column, { value, operation, skipped, printed }) {
  const state = value != null ? "written" : skipped || column.locked ? "gone" : "free";
  return h(`span.box.${state}`, h("span.how", operation && typeset(operation)), h("span.value", value ?? printed));
}

function drawColumn(column, write) {
  const written = column.boxes.filter((box) => box.value != null).map((box) => box.value);
  const words = `${column.name}: ${written.join(", ") || "empty"}${column.locked ? ", locked" : ""}, ${column.points} points`;
  // For a finger or a mouse. Keyboards and screen readers have the buttons among the controls.
  const onclick = write && !column.locked && (() => write(column.name));
  return h(
    `.column${onclick ? ".open" : ""}`,
    { "data-column": column.name, role: "img", "aria-label": words, onclick },
    h("b.head", column.locked ? [h("span.lock", column.own_lock ? "Locked +1" : "Locked")] : columnTitle(column)),
    column.boxes.map((box) => drawBox(column, box)),
    h("b.sum", column.points, h("small.soft", " pts")),
  );
}

/** `write(column)` is called when a column is tapped. Without it the sheet is read-only. */
export function drawSheet(view, sheet, inFront, write) {
  const { seat, penalties, columns } = sheet;
  const crosses = Array.from({ length: PENALTIES }, (_, i) => h("span.penalty", i < penalties && "✗"));
  return h(
    `section.score-sheet${inFront ? ".front" : ""}`,
    { "data-key": seat, "data-seat": view.colour(seat), "aria-label": `${view.name(seat)}’s sheet` },
    h(".owner", h("b", view.name(seat)), h("span.penalties", { role: "img", "aria-label": `${penalties} penalties` }, h("small", "Penalty"), crosses)),
    h(".columns", columns.map((column) => drawColumn(column, write))),
  );
}
