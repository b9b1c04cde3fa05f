// The round's clock. The box says how much is left, and the page counts down until it hears again.

import { h } from "./dom.js";

const HURRY_MS = 5000;
let leftMs = () => 0;
let totalMs = 1;

/** For a game to put wherever it wants the clock. */
export const clockFace = ({ clock }) =>
  clock && paint(h(".clock", { role: "timer", "aria-label": "Seconds left", "data-keep": true }, h(".bar", h("i")), h("b")));

function paint(face) {
  const left = leftMs();
  face.querySelector("i").style.width = `${Math.min(100, (100 * left) / totalMs)}%`;
  face.querySelector("b").textContent = Math.ceil(left / 1000);
  face.classList.toggle("hurry", left <= HURRY_MS);
  return face;
}

export function setClock(clock, running, ageMs) {
  if (!clock) return;
  const since = performance.now() - ageMs;
  totalMs = clock.total_ms;
  leftMs = () => Math.max(0, clock.left_ms - (running ? performance.now() - since : 0));
}

setInterval(() => document.querySelectorAll(".clock").forEach(paint), 100);
