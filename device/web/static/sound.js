// Plays the very notes that the box's piezo would.

import { recall, remember } from "./dom.js";

const VOLUME = 0.12;
let audio = null;
let on = recall("sound on", "localStorage") ?? true;

export const isSoundOn = () => on;
export const toggleSound = () => remember("sound on", (on = !on), "localStorage");

/** One for all that a page plays, since a Pi's HDMI takes only one stream. */
export const speakers = () => (audio ??= new AudioContext());

export function setUpSound() {
  // Browsers allow sound only after a touch or a key.
  const wake = () => speakers().resume().catch(() => {});
  for (const kind of ["pointerup", "keydown"]) document.addEventListener(kind, wake);
}

/** Each tune is a list of [hertz, milliseconds]. */
export function play(tunes) {
  if (!on || audio?.state !== "running") return;
  let at = audio.currentTime;
  for (const [hertz, ms] of tunes.flat()) {
    const end = at + ms / 1000;
    if (hertz) {
      const voice = new OscillatorNode(audio, { type: "triangle", frequency: hertz });
      const fader = new GainNode(audio, { gain: 0 });
      fader.gain.setValueAtTime(0, at).linearRampToValueAtTime(VOLUME, at + 0.004);
      fader.gain.setTargetAtTime(0, end - 0.01, 0.008);
      voice.connect(fader).connect(audio.destination);
      voice.start(at);
      voice.stop(end + 0.05);
    }
    at = end;
  }
}
