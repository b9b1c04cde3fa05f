// @ts-check
// The offer to remember a guest, with the games that a guest of that name has played here.

import { h } from "./dom.js";
import { withCommas } from "./names.js";
import { action, minus } from "./parts.js";
import { drawRefusal } from "./stage.js";

const MOST_NAMED = 3;
let busy = false; // A second tap may come before the first is answered.

/** @param {Box.GameOfAGuest} game */
function drawGame({ day, title, others, score, won, finished }) {
  const date = new Date(`${day}T12:00`);
  const when = isNaN(date.getTime()) ? "" : date.toLocaleDateString("en-GB", { weekday: "short", day: "numeric", month: "short" });
  const company = others.length > MOST_NAMED ? `${others.length} others` : withCommas(others);
  const points = `${minus(score)} ${score === 1 ? "point" : "points"}`;
  return h("li", h("b", title, company && ` with ${company}`), h("span.soft", when, when && ": ", won ? `won with ${points}` : points, !finished && ", not finished"));
}

/**
 * Somebody who has not played here before is remembered at once.
 * @param {View} view
 * @param {string} name
 * @param {() => void} [done]
 */
export async function remember(view, name, done) {
  if (busy) return;
  busy = true;
  await offer(view, name, done).finally(() => (busy = false));
}

/**
 * @param {View} view
 * @param {string} name
 * @param {() => void} [done]
 */
async function offer(view, name, done) {
  /** @param {number} upTo */
  const answer = async (upTo) => {
    if (await view.ask("remember", { name, up_to: upTo })) return;
    view.close();
    done?.();
  };
  /** @type {Box.GamesOfAGuest | null} */
  const games = await view.query("guest_games", { name });
  if (!games) return;
  if (!games.count) return answer(0);
  const [one, older] = [games.count === 1, games.count - games.newest.length];
  const draw = () => [
    h("p", `Somebody called ${name} has played ${one ? "this game" : `these ${games.count} games`} here. Was that you?`),
    h("ul.past-games", { tabindex: 0, "aria-label": "Games" }, games.newest.map(drawGame), older > 0 && h("li", `And ${older} before those`)),
    drawRefusal(view),
    h(".row", action("No, start afresh", () => answer(0), ".plain"), action(one ? "Yes, keep it" : "Yes, keep them", () => answer(games.up_to))),
  ];
  view.open(`Remember ${name}`, draw, { lasts: true });
}

/** @param {View} view At the end of a game, which would otherwise be in nobody's record. */
export function drawOffer(view) {
  const { guests } = view.board;
  if (!guests.length) return null;
  const one = (/** @type {string} */ name) => action(`Remember ${name}`, () => remember(view, name), ".plain");
  const draw = () => [h("p", "Dicewise keeps the games of players whom it remembers, and shows how they get on."), view.board.guests.map(one), drawRefusal(view)];
  const open = () => (guests.length === 1 ? remember(view, guests[0]) : view.open("Who wants to be remembered?", draw));
  return h("button.small.offer", { onclick: open }, `Remember ${guests.length > 2 ? "the players" : withCommas(guests)}?`);
}
