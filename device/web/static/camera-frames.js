// @ts-check
// Chooses which of the camera's frames go to the box, and sends them one at a time, so that none can queue up.

import { call } from "./camera-line.js";
import { glance, hasChanged } from "./camera-motion.js";

const FRAME_MS = 60; // Every second frame of 30 a second.
// The box needs real frames of dice that have stopped, to be sure that they have.
const AFTERWARDS_MS = 800;
// The lens and the exposure may go on settling after that, too gently to count as a change.
const SETTLING_MS = 4000;
const SELDOM_MS = 1000;
const UNCHANGED_MS = 240; // Between requests that say only that nothing has changed.
const MOST_PIXELS = 1280 * 960;
const QUALITY = 0.8;
const WANTS_A_PICTURE = 205;

/** @param {HTMLVideoElement} video */
export function frameSize({ videoWidth, videoHeight }) {
  const scale = Math.min(1, Math.sqrt(MOST_PIXELS / (videoWidth * videoHeight)));
  return { width: Math.round(videoWidth * scale), height: Math.round(videoHeight * scale) };
}

export class Frames {
  constructor() {
    this.canvas = document.createElement("canvas");
    /** @type {Float32Array[] | null} A glance at the frame that last counted as a change, so that a slow slide adds up. */
    this.known = null;
    this.lookedAt = -Infinity;
    this.changedAt = -Infinity;
    this.sentAt = -Infinity;
    this.spokeAt = -Infinity;
  }

  get isStill() {
    return this.lookedAt - this.changedAt > AFTERWARDS_MS;
  }

  /**
   * For each new frame. Says whether the box was spoken to, and throws what `call` does.
   * @param {HTMLVideoElement} video
   * @param {number} at
   */
  async see(video, at) {
    if (at - this.lookedAt < FRAME_MS) return false;
    this.lookedAt = at;
    const now = glance(video);
    if (!this.known || hasChanged(now, this.known)) [this.known, this.changedAt] = [now, at];
    const isWorthSending = !this.isStill || (at - this.changedAt < SETTLING_MS && at - this.sentAt >= SELDOM_MS);
    if (!isWorthSending && at - this.spokeAt < UNCHANGED_MS) return false;
    this.spokeAt = at;
    if (isWorthSending) this.sentAt = at;
    const { status } = await call(`frame?at=${Math.round(at)}`, isWorthSending ? this.jpeg(video) : "");
    if (status === WANTS_A_PICTURE) this.known = null;
    return true;
  }

  /** @param {HTMLVideoElement} video */
  jpeg(video) {
    const { canvas } = this;
    const { width, height } = frameSize(video);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    canvas.getContext("2d", { alpha: false })?.drawImage(video, 0, 0, width, height);
    // Not toBlob, which Chromium puts off until the page is idle.
    const text = atob(canvas.toDataURL("image/jpeg", QUALITY).split(",")[1]);
    const bytes = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
    return bytes.buffer;
  }
}
