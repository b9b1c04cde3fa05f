// Rolie Polie score sheets in full, each value beside the operation that made it.

import { h } from "./dom.js";
import { typeset } from "./typeset.js";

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
export function drawSheet(sheet, write) {
  const crosses = Array.from({ length: PENALTIES }, (_, i) => h("span.penalty", i < sheet.penalties && "✗"));
  return h(
    ".sheet",
    h(".columns", sheet.columns.map((column) => drawColumn(sheet, column, write))),
    h("p.penalties", { role: "img", "aria-label": `${sheet.penalties} penalties` }, "Penalties, −5 each", crosses),
  );
}
