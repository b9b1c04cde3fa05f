// Dice as the game holds them, drawn large.

import { h, svg } from "./dom.js";

const upTo = (first, last) => Array.from({ length: last - first + 1 }, (_, at) => first + at);
export const VALUES = { d6: upTo(1, 6), d10: upTo(0, 9), d12: upTo(1, 12) };
const SIDES = { d6: "six-sided", d10: "ten-sided", d12: "twelve-sided" };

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

const d10 = (value) => [
  svg("polygon.body", { points: "50,2 97,42 95,64 50,98 5,64 3,42" }),
  svg("polygon.face", { points: "50,2 82,64 50,82 18,64" }),
  numeral(value),
];

function d12(value) {
  const edge = (i) => svg("polyline", { points: [corner(i / 5, 36), corner(i / 5, 49)].join(" ") });
  return [
    svg("polygon.body", { points: polygon(10, 49) }),
    svg("polygon.face", { points: polygon(5, 36) }),
    [0, 1, 2, 3, 4].map(edge),
    numeral(value),
  ];
}

export function dieName({ kind, value, sure = true, colour }) {
  const name = [colour, SIDES[kind], "die"].filter(Boolean).join(" ");
  return value == null ? `${name}, not known yet` : `${name} showing ${value}${sure ? "" : ", unsure"}`;
}

export function die(face) {
  const { kind, value, sure = true, colour } = face;
  const attributes = { viewBox: "0 0 100 100", role: "img", "aria-label": dieName(face), "data-colour": colour };
  const picture = svg(`svg.die.${kind}${sure ? "" : ".unsure"}`, attributes, ({ d10, d12 }[kind] ?? d6)(value));
  // For those who cannot tell the colours apart. On the die itself it would pass for a pip.
  return colour ? h("span.named-die", picture, h("span.colour-name", { "aria-hidden": true }, colour)) : picture;
}
