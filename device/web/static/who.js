// @ts-check
// A name inside a sentence. A very long one is cut short there, as it is on its card.

import { h } from "./dom.js";
import { drawName } from "./seats.js";

const LONG = 14;

/** @param {string} name */
export const who = (name) => (name.length > LONG ? h("span.who", drawName(name)) : name);

/**
 * `draw` is given each run of words between the long names.
 * @param {View} view @param {string} text @param {(words: string) => unknown} draw @returns {unknown[]}
 */
export function withNames(view, text, draw = (words) => words) {
  const names = view.board.seats.map(({ name }) => name).filter((name) => name.length > LONG && text.includes(name));
  const [name] = names.sort((one, other) => other.length - one.length);
  if (!name) return [draw(text)];
  return text.split(name).flatMap((words, at) => [at > 0 && who(name), ...withNames(view, words, draw)]);
}
