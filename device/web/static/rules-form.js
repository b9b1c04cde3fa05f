// @ts-check
// A game's settings as fields.

import { h } from "./dom.js";
import { GAMES } from "./games.js";
import { playerName } from "./seats.js";

/**
 * What a game's script gives as `rules[name]`. Only the presets have `values`.
 * @typedef {{values?: Record<string, string>, when?: (values: Record<string, string>) => boolean, first?: boolean}} Words
 */

/** @param {string} text */
export const capital = (text) => text[0].toUpperCase() + text.slice(1).replaceAll("_", " ");

/** @type {(title: string, ...content: unknown[]) => Element} */
export const part = (title, ...content) => h("section.part", { "data-key": title, "aria-label": title }, h("h2", title), content);

/** @type {(lobby: Box.Lobby, name: string) => Words} */
export const wordsFor = (lobby, name) => /** @type {Record<string, any>} */ (GAMES)[lobby.game]?.rules?.[name] ?? {};

/**
 * @param {string} label
 * @param {string} value
 * @param {[string, string][]} choices Each value, and its words.
 * @param {(value: string) => unknown} choose
 */
export function drawSelect(label, value, choices, choose, waits = false) {
  const options = choices.map(([choice, words]) => h("option", { value: choice, "data-key": choice }, words));
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => choose(target.value);
  return h("label.field", { "data-key": label }, h("span", label, waits && h("small.waits", "from the next game")), h("select", { value, onchange }, options));
}

/**
 * @param {View} view
 * @param {Box.Rule} rule
 */
export function drawRule(view, { name, label, by_seat, values, choices, waits }) {
  /** @type {[string, string][]} */
  const worded = choices.map(({ value, title }) => [value, title]);
  const choose = (/** @type {string} */ value) => view.ask("choose", { name, value });
  if (!by_seat) return drawSelect(label, values[0], worded, choose, waits);
  return view.board.lineup.map((one, at) => {
    const own = (/** @type {string} */ value) => choose(values.map((other, place) => (place === at ? value : other)).join(","));
    return drawSelect(`${playerName(one)}: ${label}`, values[at], worded, own, waits);
  });
}
