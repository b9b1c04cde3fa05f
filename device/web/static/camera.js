// @ts-check
// The page of a phone that is the camera. Over HTTPS it watches. Over HTTP it leads there, or takes photos.

import { frameSize } from "./camera-frames.js";
import { call, isDismissal, Refusal, token } from "./camera-line.js";
import { LiveCamera } from "./camera-live.js";
import { drawWarning } from "./camera-warning.js";
import { byId, h, recall, remember, show } from "./dom.js";
import { drawMarks } from "./picture.js";

/** @typedef {"waiting" | "code" | "warning" | "photos" | "live"} Step */
/** @typedef {{words: string, tone: string} | null} News */

const PHOTO_SECONDS = 120;
const MOST_PHOTO_BYTES = 30e6; // The box would refuse more too, but a browser may not listen until it has sent it all.
const SILENT = "Dicewise does not answer. Is it running, and is this phone on the same Wi-Fi?";
const DISMISSED = "This phone is not the camera now.";
/** @type {Record<string, string>} */
const TROUBLES = {
  opening: "Starting the camera… If the phone asks, allow it.",
  looking: "Looking for Dicewise… It goes on by itself once that is running.",
  resting: "Dicewise has stopped, so the camera is off. It goes on by itself while this page is open.",
  busy: "The camera gives no picture. Close any other app that uses it.",
  forbidden: "This page may not use the camera. Allow it in the browser’s settings for this site, and try again.",
};

const video = /** @type {HTMLVideoElement} */ (byId("video"));
const picker = /** @type {HTMLInputElement} */ (byId("photo"));
const live = new LiveCamera(video, draw);
/** @type {Step} */
let step = "waiting";
/** @type {number | null} */
let securePort = null;
/** @type {News} */
let news = null;
let sending = false;

/** @param {string} words */
const said = (words, tone = "") => h(`p.said.${tone}`, { role: "status" }, words);
const drawNews = () => news && said(news.words, news.tone);

/** @param {Step} next @param {News} [saying] */
function goTo(next, saying = null) {
  [step, news] = [next, saying];
  draw();
}

/** @param {unknown} error */
function complain(error) {
  if (isDismissal(error)) return goTo("code", { words: DISMISSED, tone: "" });
  goTo(step, { words: error instanceof Refusal ? error.message : SILENT, tone: "bad" });
}

function drawCodeForm() {
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    join(/** @type {HTMLInputElement} */ (byId("code")).value).catch(complain);
  };
  return h(
    "form",
    { onsubmit },
    drawNews(),
    h("label", { for: "code" }, "At the table, choose ", h("b", "Use my phone as the camera"), ". Scan its code, or type its six digits here."),
    h("input", { id: "code", inputmode: "numeric", autocomplete: "off", maxlength: 12, required: true }),
    h("button.chunky", { type: "submit" }, "Go"),
  );
}

function secureAddress() {
  return Object.assign(new URL(location.href), { protocol: "https:", port: securePort }).href;
}

const photoButton = (/** @type {string} */ label, look = "") => h(`button.chunky${look}`, { onclick: () => picker.click(), disabled: sending }, label);

function drawPhotos() {
  const watch = () => {
    remember("photos", false);
    begin();
  };
  return [
    h("p", "Throw the dice, and photograph them from above."),
    photoButton(sending ? "Reading the dice…" : "Take a photo", ".shutter"),
    drawNews(),
    securePort || isSecureContext
      ? h("button.more", { onclick: watch }, "Watch the table instead, with no taps")
      : h("small", "This phone cannot watch the table by itself, because Dicewise could not set that up on its computer."),
  ];
}

function drawLive() {
  const { state, aim, maySleep } = live;
  if (state === "forbidden") return [said(TROUBLES[state], "bad"), h("button.chunky", { onclick: begin }, "Try again"), photoButton("Take a photo instead", ".plain")];
  if (state !== "watching") return said(TROUBLES[state] ?? "", state === "opening" ? "" : "bad");
  return [
    said(aim?.advice ?? "Looking at the table…", aim?.ready ? "good" : ""),
    !aim?.ready && h("small", "Prop the phone about a hand’s span above the table, on a pile of books or a tall jar."),
    maySleep && h("small", "Tap here to keep the screen on. If this stays, set the phone’s screen never to lock."),
  ];
}

function draw() {
  const isFilming = step === "live" && Boolean(video.srcObject);
  const body = {
    waiting: () => [drawNews(), news && h("button.chunky", { onclick: begin }, "Try again")],
    code: drawCodeForm,
    warning: () => [drawWarning(), h("a.chunky", { href: secureAddress() }, "Go on"), photoButton("Take a photo instead", ".plain")],
    photos: drawPhotos,
    live: drawLive,
  }[step];
  /** @type {HTMLElement} */ (byId("finder")).hidden = !isFilming;
  show(byId("words"), !isFilming && h("h1", h("img", { src: "/static/icon.svg", alt: "" }), "Dicewise camera"), body());
  show(byId("marks"), isFilming && live.isStill && live.aim && drawMarks(frameSize(video), live.aim.dice));
}

/** @param {string} code */
async function join(code) {
  goTo("code");
  const { said } = await call("join", code);
  history.replaceState(null, "", `#token=${said.token}`);
  remember("photos", false);
  await begin();
}

async function begin() {
  const scanned = location.hash.slice(1);
  try {
    if (!token()) return await (scanned ? join(scanned) : goTo("code"));
    if (isSecureContext && !recall("photos")) return await watch();
    securePort = (await call("https", undefined, 20)).said.port;
    goTo(securePort && !recall("photos") ? "warning" : "photos");
  } catch (error) {
    complain(error);
  }
}

async function watch() {
  goTo("live");
  await live.run();
  if (live.state === "dismissed") goTo("code", { words: DISMISSED, tone: "" });
}

async function sendPhoto() {
  const file = picker.files?.[0];
  if (!file) return;
  remember("photos", true); // A phone that is short of memory reloads the page while its camera is open.
  sending = true;
  goTo("photos");
  try {
    if (file.size > MOST_PHOTO_BYTES) throw new Refusal(`That file is over the limit of ${MOST_PHOTO_BYTES / 1e6} MB.`, 413);
    const { dice } = (await call("photo", file, PHOTO_SECONDS)).said;
    news = { words: `${dice === 1 ? "One die was" : `${dice} dice were`} found. Look at the table.`, tone: "good" };
  } catch (error) {
    complain(error);
  }
  [sending, picker.value] = [false, ""];
  draw();
}

picker.addEventListener("change", sendPhoto);
addEventListener("hashchange", () => location.reload()); // A new code was scanned into this tab.
begin();
