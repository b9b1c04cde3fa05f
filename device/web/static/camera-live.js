// @ts-check
// Keeps the phone watching: its camera open and its screen awake, again after each sleep and each restart of the box.

import { Frames } from "./camera-frames.js";
import { call, isDismissal, pause } from "./camera-line.js";

const CAMERA = { audio: false, video: { facingMode: { ideal: "environment" }, width: { ideal: 1280 }, height: { ideal: 960 }, frameRate: { ideal: 30 } } };
const FROZEN_MS = 4000; // With no new frame for this long, the camera is opened again.
const RETRY_MS = 1000;
const AIM_MS = 1000;
const GIVE_UP_MS = 10 * 60 * 1000; // The box has been switched off for the night, so the phone may sleep.

/** @typedef {"opening" | "watching" | "looking" | "resting" | "busy" | "forbidden" | "dismissed"} State */

export class LiveCamera {
  /** @param {HTMLVideoElement} video @param {() => void} changed */
  constructor(video, changed) {
    this.video = video;
    this.changed = changed;
    /** @type {State} */
    this.state = "opening";
    /** @type {Box.Aim | null} */
    this.aim = null;
    this.isStill = false;
    this.maySleep = false; // The browser will not keep the screen on.
    /** @type {WakeLockSentinel | null} */
    this.wakeLock = null;
    this.answeredAt = 0;
    this.aimAt = 0; // When to ask for advice next.
    // Safari may grant the lock only inside a tap.
    addEventListener("click", () => this.video.srcObject && this.stayAwake());
  }

  /** @param {Partial<LiveCamera>} news */
  tell(news) {
    const isNews = Object.entries(news).some(([name, value]) => Reflect.get(this, name) !== value);
    Object.assign(this, news);
    if (isNews) this.changed();
  }

  /** Until the table dismisses the phone, or its owner refuses the camera. */
  async run() {
    this.tell({ state: "opening" });
    while (this.state !== "dismissed" && this.state !== "forbidden") {
      if (document.hidden) await new Promise((woken) => document.addEventListener("visibilitychange", woken, { once: true }));
      else if (this.state === "resting") await this.listen();
      else await this.watch();
    }
  }

  async listen() {
    await pause(5 * RETRY_MS);
    await call("https").then(
      () => this.tell({ state: "opening" }),
      (error) => isDismissal(error) && this.tell({ state: "dismissed" }),
    );
  }

  async watch() {
    /** @type {MediaStream | undefined} */
    let stream;
    try {
      this.video.srcObject = stream = await navigator.mediaDevices.getUserMedia(CAMERA);
      this.tell({ state: "opening" });
      this.changed();
      this.video.play().catch(() => {}); // It shows as a camera that gives no frames.
      this.stayAwake();
      await this.send(stream.getVideoTracks()[0]);
    } catch (error) {
      this.tell({ state: error instanceof DOMException && error.name === "NotAllowedError" ? "forbidden" : "busy" });
    }
    stream?.getTracks().forEach((track) => track.stop());
    this.video.srcObject = this.aim = null;
    this.wakeLock?.release();
    this.changed();
    if (this.state === "busy") await pause(3 * RETRY_MS);
  }

  /** @param {MediaStreamTrack} track */
  async send(track) {
    let frames = new Frames();
    this.answeredAt = performance.now();
    while (await this.nextFrame(track)) {
      try {
        if (await frames.see(this.video, performance.now())) this.heard(frames.isStill);
      } catch (error) {
        if (isDismissal(error)) return this.tell({ state: "dismissed" });
        if (performance.now() - this.answeredAt > GIVE_UP_MS) return this.tell({ state: "resting" });
        this.tell({ state: "looking", aim: null });
        await pause(RETRY_MS);
        frames = new Frames(); // The box may have missed a change.
      }
    }
    this.tell({ state: document.hidden ? "opening" : "busy" });
  }

  /**
   * False if there is none. A frozen picture must not go to the box as a tray where nothing moves.
   * @param {MediaStreamTrack} track
   */
  async nextFrame(track) {
    const { video } = this;
    const isNew = await new Promise((resolve) => {
      const frozen = setTimeout(resolve, FROZEN_MS, false);
      const onFrame = () => {
        clearTimeout(frozen);
        resolve(true);
      };
      // Before 15.4 Safari cannot say when a frame comes.
      const wait = () => setTimeout(() => (video.paused || track.muted || !video.videoWidth ? video.srcObject && wait() : onFrame()), 33);
      if (video.requestVideoFrameCallback) video.requestVideoFrameCallback(onFrame);
      else wait();
    });
    return isNew && track.readyState === "live" && !document.hidden;
  }

  /** @param {boolean} isStill */
  heard(isStill) {
    this.answeredAt = performance.now();
    this.tell({ state: "watching", isStill });
    if (this.answeredAt < this.aimAt) return;
    this.aimAt = Infinity;
    call("aim")
      .then(({ said }) => this.tell({ aim: said }))
      .catch(() => {}) // The next frame finds out what is wrong.
      .finally(() => (this.aimAt = performance.now() + AIM_MS));
  }

  async stayAwake() {
    if (this.wakeLock && !this.wakeLock.released) return;
    this.wakeLock = (await navigator.wakeLock?.request("screen").catch(() => null)) ?? null;
    this.tell({ maySleep: !this.wakeLock });
  }
}
