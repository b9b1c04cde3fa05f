// @ts-check
// Seeing and hearing: each device's own switches for speech, sounds and the large view.

import { h, recall, remember, svg } from "./dom.js";
import { isAloud, sayAgain, setAloud } from "./narration.js";
import { isSoundOn, toggleSound } from "./sound.js";
import { hasVoice } from "./voice.js";

export const SENSES = "Seeing and hearing";
const WAVES = { speaking: "M15 9q2.5 3 0 6M18 6q5 6 0 12", beeping: "M15 9q2.5 3 0 6", silent: "M15 9l6 6M21 9l-6 6" };
const page = document.documentElement;

export const setUpLargeView = () => page.classList.toggle("large", Boolean(recall("large", "localStorage")));

/** @param {View} view */
function drawSwitches(view) {
  /** @type {(title: string, summary: string, on: boolean, flip: () => void) => Element} */
  const toggle = (title, summary, on, flip) => {
    const attributes = { role: "switch", "aria-checked": on, "aria-label": title, onclick: () => (flip(), view.update()) };
    return h("button.option.switch", attributes, h("span", h("b", title), h("small", summary)), h("i", { "aria-hidden": true }, on ? "On" : "Off"));
  };
  const aloud = isAloud(view);
  const enlarge = () => remember("large", page.classList.toggle("large"), "localStorage");
  return [
    toggle("Large view", "Big, plain and still", page.classList.contains("large"), enlarge),
    hasVoice()
      ? toggle("Say it aloud", "What to do, and how it went", aloud, () => setAloud(view, !aloud))
      : h("p.soft", "This device has no English voice, so it cannot speak. You can add one in its own settings."),
    view.role === "table" && toggle("Sounds", "Beeps and tunes", isSoundOn(), toggleSound),
    h(
      ".row",
      hasVoice() && view.board.said.length > 0 && h("button.chunky.plain", { onclick: () => sayAgain(view) }, "Say it again"),
      h("button.chunky", { onclick: view.close }, "Done"),
    ),
  ];
}

/** @param {View} view */
export const openSenses = (view) => view.open(SENSES, drawSwitches, { lasts: true });

/** @param {View} view For a page's header. */
export function sensesButton(view) {
  const beeps = view.role === "table" && isSoundOn();
  const waves = isAloud(view) && hasVoice() ? WAVES.speaking : beeps ? WAVES.beeping : WAVES.silent;
  const icon = svg("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: `M3 9h4l5-4v14l-5-4H3z${waves}` }));
  return h("button.pill.senses", { "aria-label": SENSES, title: SENSES, onclick: () => openSenses(view) }, h("b", "Aa"), icon);
}
