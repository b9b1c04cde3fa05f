// @ts-check
// The box's menu on the television.

import { h } from "./dom.js";
import { playerColour } from "./parts.js";
import { drawLineup } from "./seats.js";
import { drawFaults, drawNote } from "./stage.js";

const ROWS = 7;
const BUZZERS = [1, 2, 3, 4];

/** @param {number[]} joined */
function drawJoining(joined) {
  /** @param {number} buzzer */
  const tile = (buzzer) => h(`li${joined.includes(buzzer) ? ".in" : ""}`, { "data-seat": playerColour(buzzer), "data-key": buzzer }, h("b", buzzer), joined.includes(buzzer) ? "Playing ✓" : "Not playing");
  return [h("h2", "Who is playing?"), h("ul.buzzed", BUZZERS.map(tile))];
}

/**
 * @param {Box.MenuPage} menu The chosen item stays in the middle of those that fit.
 * @param {number} faults Each takes the room of a row.
 */
function drawItems({ items, at }, faults) {
  const rows = Math.max(ROWS - faults, 1);
  const first = Math.max(0, Math.min(at - Math.floor(rows / 2), items.length - rows));
  /** @type {(item: string, row: number) => Element} */
  const row = (item, row) => {
    const [, name, value] = item.match(/^(.*?)(?:: (.*))?$/s) ?? [];
    return h("li", { "data-key": first + row, "aria-current": first + row === at }, h("span", name), value && h("b", value));
  };
  const more = (/** @type {boolean} */ there, /** @type {string} */ sign) => h("p.beyond", { "data-key": sign }, there && sign);
  return h(".list", more(first > 0, "▲"), h("ul.items", items.slice(first, first + rows).map(row)), more(first + rows < items.length, "▼"));
}

/** @param {Box.Board} board */
function drawNextGame(board) {
  const game = board.lobby?.games.find(({ name }) => name === board.lobby?.game);
  return (
    game &&
    h(
      "section.coming",
      h("p.caption", board.choosing ? "The game" : "A new game would be"),
      h("h2", game.title),
      h("p", game.summary),
      drawLineup(board),
      h("p.soft", board.lobby?.problem ?? `You need: ${board.lobby?.dice_needed}`),
    )
  );
}

/** @type {(view: View, menu: Box.MenuPage) => Element} */
export function drawMenu(view, menu) {
  const { board } = view;
  const body = menu.joined ? drawJoining(menu.joined) : board.question ? h("h2", board.question) : h(".both", drawItems(menu, board.faults.length), drawNextGame(board));
  // What the game last said is no news of the menu's.
  return h("main.menu.card", drawFaults(board), body, board.tone === "bad" && board.choosing && drawNote(view));
}
