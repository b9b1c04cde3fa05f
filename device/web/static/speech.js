// Says things aloud for children who cannot read yet. Only voices on this device are used, so no name leaves it.

import { h, recall, remember, svg } from "./dom.js";
import { isSoundOn } from "./sound.js";

const SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split(" ");
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const speaker = window.speechSynthesis;
let chosen = recall("aloud", "localStorage");
let refused = null;

// Some browsers begin to list their voices only once they are asked.
speaker?.getVoices();

function voice() {
  const own = (speaker?.getVoices() ?? []).filter(({ localService, lang }) => localService && lang.startsWith("en"));
  return own.find((each) => each.default) ?? own.find(({ lang }) => lang === navigator.language) ?? own[0];
}

// A room of tablets must not all talk at once, so only the table begins with it on.
const isOn = (view) => chosen ?? (view.role === "table" && isSoundOn());

function inWords(digits) {
  const number = Number(digits);
  if (number >= 100) return digits;
  return SMALL[number] ?? TENS[Math.floor(number / 10) - 2] + (number % 10 ? `-${SMALL[number % 10]}` : "");
}

/** Voices read "5 − 3" as "five three", or as a range. */
const spoken = (text) => text.replace(/\d+/g, inWords).replaceAll("+", " plus ").replaceAll("−", " minus ").replace(/\s+/g, " ").trim();

function say(text) {
  speaker.cancel();
  speaker.speak(Object.assign(new SpeechSynthesisUtterance(spoken(text)), { voice: voice(), lang: voice().lang, rate: 0.9 }));
}

/** For a game's `heard`. `news(view, play)` gives the sentences for what has happened since that earlier play. */
export function narrate(view, before, news) {
  const { board } = view;
  view.narrated = board.game;
  const undone = board.message !== before?.message && board.message?.startsWith("Taken back");
  const refusal = view.refusal ?? board.reply;
  const fresh = refusal !== refused && refusal;
  refused = refusal;
  if (undone || (board.undo?.number ?? 0) < (before?.undo?.number ?? 0) || board.stopped) return speaker?.cancel();
  if (view.role === "scoreboard" || !isOn(view) || !voice() || before?.game !== board.game) return;
  const lines = [fresh, ...news(view, before.play), board.over && !before.over && board.play.headline].filter(Boolean);
  if (lines.length) say(lines.join(" "));
}

/** Switches speech on and off. There is none where the device has no voice of its own. */
export function speakerButton(view) {
  if (!voice()) return null;
  const on = isOn(view);
  const toggle = () => {
    remember("aloud", (chosen = !on), "localStorage");
    if (chosen) say(view.play.headline);
    else speaker.cancel();
    view.update();
  };
  const waves = on ? "M15 9q2.5 3 0 6M18 6q5 6 0 12" : "M15 9l6 6M21 9l-6 6";
  const icon = svg("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: `M3 9h4l5-4v14l-5-4H3z${waves}` }));
  return h("button.speaker.chunky.plain", { "aria-label": "Say it aloud", "aria-pressed": on, onclick: toggle }, icon);
}
