// @ts-check
// The three columns of a Rolie Polie sheet, with each value beside the operation that made it.

import { h } from "../dom.js";
import { typeset } from "../typeset.js";

const ARROWS = { rising: " ↑", falling: " ↓" };
const UP_TO_12 = 6;

/** @param {Pick<Rolie.Column, "name" | "direction">} column */
export const columnTitle = ({ name, direction }) => `${name[0].toUpperCase()}${name.slice(1)}${direction ? ARROWS[direction] : ""}`;

/** @param {Rolie.Column} column */
export const writtenIn = ({ boxes }) => boxes.flatMap(({ value }) => value ?? []).join(", ");

/** `write(name)` is called when a column is tapped. Without it the sheet is read-only. @param {Rolie.ShownSheet} sheet @param {((name: Rolie.Column["name"]) => void) | false} write */
export function drawColumns({ columns }, write) {
  const drawn = columns.map((column) => {
    const { name, locked, own_lock, points } = column;
    const boxes = column.boxes.map(({ value, operation, skipped, printed, newest }) => {
      const state = value !== null ? "written" : skipped || locked ? "gone" : "free";
      return h(`span.box.${state}${newest ? ".newest" : ""}`, h("span.how", operation && typeset(operation)), h("span.value", value ?? printed));
    });
    const words = `${name}: ${writtenIn(column) || "empty"}${locked ? ", locked" : ""}, ${points} ${points === 1 ? "point" : "points"}`;
    // For a finger or a mouse. Keyboards and screen readers have the buttons among the controls.
    const onclick = write && !locked && (() => write(name));
    return h(
      `.column${onclick ? ".open" : ""}`,
      { "data-column": name, role: "img", "aria-label": words, onclick },
      h("b.head", locked ? h("span.lock", own_lock ? "Lock +1" : "Locked") : columnTitle(column)),
      h(".boxes", h(".stretch", boxes.slice(0, UP_TO_12)), h(".stretch", boxes.slice(UP_TO_12))),
      h("b.sum", points, h("span.soft", points === 1 ? " pt" : " pts")),
    );
  });
  return h(".columns", drawn);
}
