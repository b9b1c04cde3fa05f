// @ts-check
// Plays the box's own voice: each sentence when it first appears, one after another, and none that no longer holds.

import { speakers } from "./sound.js";

/** @type {Set<string>} */
let told = new Set();
/** @type {string[]} The keys of what is still to be said. The first is being fetched or played. */
let waiting = [];
let cutOff = () => {};
let isBusy = false;

/** @param {string} key */
async function fetchSound(key) {
  const reply = await fetch(`/tv/voice?key=${encodeURIComponent(key)}`);
  return reply.status === 200 ? speakers().decodeAudioData(await reply.arrayBuffer()) : null;
}

/** @param {AudioBuffer} buffer */
function play(buffer) {
  const source = new AudioBufferSourceNode(speakers(), { buffer });
  source.connect(speakers().destination);
  source.start();
  return new Promise((ended) => {
    source.onended = ended;
    cutOff = () => ended(source.stop()); // With no sound card, it would never end by itself.
  });
}

async function sayAll() {
  isBusy = true;
  /** @type {Map<string, Promise<AudioBuffer | null>>} */
  const sounds = new Map();
  /** @param {string} key */
  const soundOf = (key) => (sounds.has(key) ? sounds : sounds.set(key, fetchSound(key).catch(() => null))).get(key);
  while (waiting.length) {
    const [key] = waiting;
    const sound = await soundOf(key);
    if (waiting.length > 1) soundOf(waiting[1]); // Piper works on the next while this one plays.
    if (sound && waiting[0] === key) await play(sound);
    cutOff = () => {};
    sounds.delete(key);
    waiting = waiting.filter((other) => other !== key);
  }
  isBusy = false;
}

/** @param {Box.Board} board */
export function follow({ said, stopped }) {
  const keys = said.map(({ key }) => key);
  const fresh = keys.filter((key) => !told.has(key));
  // After a question the game goes on where it was, and need not say it all again. A menu's item is said each time.
  told = new Set([...(stopped ? [...told].filter((key) => /^\d/.test(key)) : []), ...keys]);
  if (waiting.length && !keys.includes(waiting[0])) cutOff();
  waiting = [...waiting.filter((key) => keys.includes(key)), ...fresh];
  if (!isBusy) sayAll();
}
