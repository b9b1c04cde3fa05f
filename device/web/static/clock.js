// The round's clock. The box says how much is left, and the page counts down until it hears again.

import { h } from "./dom.js";

const HURRY_MS = 5000;
const fill = h("i");
const seconds = h("b");
export const clockFace = h(".clock", { role: "timer" }, h(".bar", fill), seconds);
let timer;

export function setClock(clock, running, ageMs) {
  clearInterval(timer);
  clockFace.hidden = !clock;
  if (!clock) return;
  const since = performance.now() - ageMs;
  const tick = () => {
    const left = Math.max(0, clock.left_ms - (running ? performance.now() - since : 0));
    fill.style.width = `${Math.min(100, (100 * left) / clock.total_ms)}%`;
    seconds.textContent = Math.ceil(left / 1000);
    clockFace.classList.toggle("hurry", left <= HURRY_MS);
  };
  clockFace.classList.toggle("stopped", !running);
  tick();
  if (running) timer = setInterval(tick, 100);
}
