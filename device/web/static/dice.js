// Dice as the game holds them, drawn large.

import { svg } from "./dom.js";

// Places on a three-by-three grid, counted in reading order.
const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };

const corner = (turns, radius) => [
  (50 + radius * Math.sin(turns * 2 * Math.PI)).toFixed(1),
  (50 - radius * Math.cos(turns * 2 * Math.PI)).toFixed(1),
];
const polygon = (sides, radius) => Array.from({ length: sides }, (_, i) => corner(i / sides, radius)).join(" ");
const numeral = (value) => svg("text", { x: 50, y: 65 }, value ?? "?");

function d6(value) {
  const pip = (place) => svg("circle", { cx: 27 + 23 * (place % 3), cy: 27 + 23 * Math.floor(place / 3), r: 8.5 });
  return [svg("rect", { x: 5, y: 5, width: 90, height: 90, rx: 20 }), PIPS[value]?.map(pip) ?? numeral(null)];
}

function d12(value) {
  const edge = (i) => svg("polyline", { points: [corner(i / 5, 36), corner(i / 5, 49)].join(" ") });
  return [
    svg("polygon.body", { points: polygon(10, 49) }),
    svg("polygon.face", { points: polygon(5, 36) }),
    [0, 1, 2, 3, 4].map(edge),
    numeral(value),
  ];
}

export function die({ kind, value, sure = true }) {
  const label = `${kind} showing ${value ?? "nothing yet"}${sure ? "" : ", unsure"}`;
  const attributes = { viewBox: "0 0 100 100", role: "img", "aria-label": label };
  return svg(`svg.die.${kind}${sure ? "" : ".unsure"}`, attributes, kind === "d12" ? d12(value) : d6(value));
}
