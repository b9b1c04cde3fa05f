// A card for each player. On the table it is also their buzzer.

import { BUZZER_KEYS, onPress } from "./controls.js";
import { byId, h, redraw } from "./dom.js";
import { GAMES } from "./games.js";

const STATUS = {
  leading: "In the lead",
  typing: "Typing…",
  proving: "Proving…",
  passed: "Passed",
  out: "Out of this round",
  barred: "Wait a moment",
  active: "Your turn",
  done: "Done",
  joined: "Joined!",
};
const BUZZING = ["claim", "roll-off"];
const RESTING = ["passed", "out", "barred"];
const BUSY = ["leading", "typing", "proving", "active", "joined"];

function face(player, onTable, hint) {
  const stars = player.stars > 4 ? `★ ${player.stars}` : "★".repeat(player.stars ?? 0);
  const key = onTable && player.buzzer && h("kbd", BUZZER_KEYS[player.buzzer - 1].toUpperCase());
  const status = player.winner ? "Winner!" : (STATUS[player.status] ?? hint);
  return [
    h("span.who", h("span.name", player.name), h("span.status", key, " ", stars && `${stars} `, status)),
    player.claim != null && h("span.claim", { title: "Claim" }, player.claim),
    h("span.score", { title: "Score" }, String(player.score ?? "").replace("-", "−")),
  ];
}

// While players join, and in the self-test, every buzzer is there to press.
function playersOf(board, table) {
  if (!board.play || board.menu?.joined || (board.paused && !board.menu)) {
    return [1, 2, 3, 4].map((buzzer) => {
      return { buzzer, name: `Player ${buzzer}`, status: board.menu?.joined?.includes(buzzer) && "joined" };
    });
  }
  return board.seats.map((card, index) => {
    const parts = GAMES[board.game].seatParts(board, card.seat, table);
    return { ...card, status: board.play.statuses[index], ...parts, ...(board.paused && { sheet: null, hint: null }) };
  });
}

/** `table` is {send, board, lamps}, or undefined for the read-only scoreboard. */
export function showSeats(board, table) {
  const players = playersOf(board, table);
  document.body.classList.toggle("sheets", players.some((player) => player.sheet));
  const buzzing = Boolean(table && (board.menu ? board.menu.joined : BUZZING.includes(board.play?.phase)));
  // The buttons themselves last, so that news never takes one from under a finger.
  redraw(byId("seats"), players.map((player) => player.buzzer), () =>
    players.map(({ buzzer }) => {
      const top = table && buzzer ? onPress(h("button.player"), () => table.send({ buzz: buzzer })) : h(".player");
      return h(".seat", { "data-seat": buzzer ?? "box" }, top, h("div"));
    }),
  );
  players.forEach((player, index) => {
    const card = byId("seats").children[index];
    const lit = table?.lamps[player.buzzer - 1] || player.winner || BUSY.includes(player.status);
    card.classList.toggle("lit", Boolean(lit));
    card.classList.toggle("resting", RESTING.includes(player.status));
    const hint = player.hint || (buzzing && player.buzzer && "Buzz!");
    redraw(card.firstChild, [player, hint], () => face(player, table, hint));
    redraw(card.lastChild, player.sheet, () => player.sheet && player.drawSheet());
  });
}
