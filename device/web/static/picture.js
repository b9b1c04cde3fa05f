// The tray's picture, with a label on each die that says what the models read.

import { h, svg } from "./dom.js";

/** The latest picture and its dice, or null if the box did not answer. */
export async function look(query = "") {
  const reply = await fetch(`/tray${query}`).catch(() => null);
  const tray = reply?.ok ? await reply.json().catch(() => null) : null;
  // Decoded before it is swapped in, or a live camera would flicker.
  if (tray?.picture) await h("img", { src: tray.picture }).decode().catch(() => {});
  return tray;
}

export function drawPicture(tray, dice = tray?.dice) {
  if (!tray?.picture) return h(".picture.empty");
  const { picture, width, height } = tray;
  const words = dice.map((die) => `${die.kind} ${label(die)}`).join(", ") || "no dice";
  const attributes = { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": `The tray: ${words}` };
  return h(".picture", svg("svg", attributes, svg("image", { href: picture, width, height }), marks(tray, dice)));
}

/** Only the labels, to lay over a live picture of that size. */
export const drawMarks = (size, dice) => svg("svg", { viewBox: `0 0 ${size.width} ${size.height}`, "aria-hidden": true }, marks(size, dice));

function marks({ width, height }, dice) {
  const size = Math.max(width / 20, Math.min(width, height) / 11);
  return dice.map((die) => mark(die, size, width));
}

const label = ({ value, sure }) => `${value ?? ""}${sure && value != null ? "" : "?"}`;

function mark(die, size, width) {
  const [x0, y0, x1, y1] = die.box;
  const text = label(die);
  const wide = size * (0.55 + 0.55 * text.length);
  // On the box's corner, where it hides neither this die's face nor a neighbour's.
  const [middle, top] = [Math.min(x1 + 0.1 * wide, width - wide / 2), Math.max(0, y0 - 0.45 * size)];
  return svg(
    `g.mark${die.sure && die.value != null ? "" : ".doubt"}`,
    svg("rect.outline", { x: x0, y: y0, width: x1 - x0, height: y1 - y0, rx: (x1 - x0) / 5 }),
    svg("rect.tag", { x: middle - wide / 2, y: top, width: wide, height: size, rx: size / 2.5 }),
    svg("text", { x: middle, y: top + 0.8 * size, "font-size": 0.85 * size }, text),
  );
}

/** Call `step` again and again, never two at once, and not while the page is hidden. */
export async function keepLooking(step, pauseMs) {
  for (;;) {
    if (!document.hidden) await step();
    await new Promise((resume) => setTimeout(resume, pauseMs));
  }
}
