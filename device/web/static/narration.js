// @ts-check
// The board's sentences: said aloud by the device that speaks, and written on every page.

import { h, recall, remember } from "./dom.js";
import { isSoundOn } from "./sound.js";
import { typeset } from "./typeset.js";
import { keepOnly, say } from "./voice.js";
import { withNames } from "./who.js";

/** @type {boolean | null} Null until somebody has chosen for this device. */
let chosen = recall("aloud", "localStorage");
/** @type {Set<string>} */
let told = new Set();

/** @param {View} view A room of tablets must not all talk at once, so unless asked only the table that the box names does. */
export const isAloud = (view) => view.role !== "scoreboard" && (chosen ?? Boolean(view.sent.speaks && isSoundOn()));

/**
 * @param {View} view
 * @returns {Box.Sentence[]} The board's, after whatever this page alone was refused.
 */
function sentences({ board, refusal, sent }) {
  const own = refusal && !board.choosing && !board.said.some(({ text }) => text === refusal);
  const aloud = sent.answers?.find((/** @type {{refusal: string}} */ answer) => answer.refusal === refusal)?.aloud;
  return own ? [{ key: refusal, text: refusal, aloud: aloud ?? refusal }, ...board.said] : board.said;
}

/** @param {View} view Says what is new, and drops what no longer holds. */
export function narrate(view) {
  const current = sentences(view);
  const fresh = current.filter(({ key }) => !told.has(key));
  // After a pause or a question the game goes on where it was, and need not say it all again.
  told = new Set([...(view.board.stopped ? told : []), ...current.map(({ key }) => key)]);
  keepOnly(isAloud(view) ? current : []);
  if (isAloud(view)) say(fresh);
}

/** @param {View} view */
export function sayAgain(view) {
  keepOnly([]);
  say(sentences(view));
}

/**
 * @param {View} view
 * @param {boolean} on
 */
export function setAloud(view, on) {
  remember("aloud", (chosen = on), "localStorage");
  keepOnly([]);
  if (on) say(view.board.said.length ? view.board.said : [{ key: "on", text: "", aloud: "I will say it aloud." }]);
}

/** @param {string | null} text As it is compared: an equation is the same however it is typeset. */
const gist = (text) => (text ?? "").toLowerCase().replace(/root|[^\p{L}\p{N}]/gu, "");

/**
 * Adds to a game's page each sentence that it does not show yet, so that all that is said is also written, and once.
 * @param {View} view
 * @param {unknown} page
 */
export function withCaptions(view, page) {
  const parts = [page].flat(Infinity).filter((part) => part instanceof Element);
  const all = (/** @type {string} */ selector) => parts.flatMap((part) => [...part.querySelectorAll(selector)]);
  const shown = all(".scene :is(h2, h3, p, li), .note, .prompt, .headline").map(({ textContent }) => gist(textContent));
  const missing = view.board.said.filter(({ text }) => text !== view.board.message && !shown.some((words) => words.includes(gist(text))));
  const words = missing.map(({ text }) => (/[.!?…]$/.test(text) || missing.length === 1 ? text : `${text}.`));
  if (words.length) all(".stage .note")[0]?.append(h("p.said", withNames(view, words.join(" "), typeset)));
  return page;
}
