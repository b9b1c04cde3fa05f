// @ts-check
// How a class's answers, or a child's, have changed over time.

import { h, svg } from "../dom.js";

const [LEFT, RIGHT, TOP, BOTTOM] = [44, 310, 10, 120];

/** @param {number} part @param {number} whole */
export const percent = (part, whole) => Math.round((100 * part) / whole);
/** @param {string} stored A date, and perhaps a time. */
export const day = (stored) => new Date(`${stored.slice(0, 10)}T12:00`).toLocaleDateString(undefined, { day: "numeric", month: "short" });

/** @param {string} title @param {{until: string, value: number}[]} points Oldest first. @param {number} most @param {string} unit */
function plot(title, points, most, unit) {
  if (points.length < 2) return null; // One point shows no change.
  /** @param {number} at */
  const x = (at) => LEFT + ((RIGHT - LEFT) * at) / (points.length - 1);
  /** @param {number} value */
  const y = (value) => BOTTOM - ((BOTTOM - TOP) * value) / most;
  /** @param {number} value */
  const grid = (value) => [svg("path.grid", { d: `M${LEFT} ${y(value)}H${RIGHT}` }), svg("text.end", { x: LEFT - 8, y: y(value) + 4 }, `${value}${unit}`)];
  const words = `${title}, oldest first: ${points.map(({ value }) => `${value}${unit}`).join(", ")}`;
  return h(
    "figure",
    h("figcaption", title),
    svg(
      "svg.plot",
      { viewBox: "0 0 320 142", role: "img", "aria-label": words },
      [0, most / 2, most].map(grid),
      svg("polyline", { points: points.map(({ value }, at) => `${x(at)},${y(value)}`).join(" ") }),
      points.map(({ until, value }, at) => svg("circle", { cx: x(at), cy: y(value), r: 3.5 }, svg("title", `${day(until)}: ${value}${unit}`))),
      svg("text", { x: LEFT, y: 138 }, day(points[0].until)),
      svg("text.end", { x: RIGHT, y: 138 }, day(points[points.length - 1].until)),
    ),
  );
}

/** @param {Box.Progress} progress */
export function drawPlots({ history }) {
  const best = history.map((stretch) => ({ until: stretch.until, value: percent(stretch.best, stretch.rounds) }));
  const times = history.flatMap(({ until, seconds }) => (seconds === null ? [] : [{ until, value: Math.round(seconds) }]));
  const longest = 10 * Math.max(1, ...times.map(({ value }) => Math.ceil(value / 10)));
  return h(".plots", plot("Answers that were the best", best, 100, "%"), plot("Usual time to answer", times, longest, " s"));
}
