// A card for each player. On the table it is also their buzzer.

import { BUZZER_KEYS, onPress } from "./controls.js";
import { byId, h, redraw } from "./dom.js";
import { drawSheet } from "./sheets.js";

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
  const status = player.winner ? "Winner!" : (STATUS[player.status] ?? (player.status || hint));
  return [
    h("span.who", h("span.name", player.name), h("span.status", key, " ", stars && `${stars} `, status)),
    player.claim != null && h("span.claim", { title: "Claim" }, player.claim),
    h("span.score", { title: "Score" }, String(player.score ?? "").replace("-", "−")),
  ];
}

/** A seat's colour: its buzzer's, and for the box one that nobody else has. */
export function colourOf(board, seat) {
  const player = board.seats?.find((player) => player.seat === seat);
  return player && (player.buzzer ?? "box");
}

// While players join, and in the self-test, every buzzer is there to press.
function playersOf(board) {
  if (board.seats?.length && !board.menu?.joining && !(board.paused && !board.menu)) return board.seats;
  return [1, 2, 3, 4].map((buzzer) => {
    return { buzzer, name: `Player ${buzzer}`, status: board.menu?.joined?.includes(buzzer) && "joined" };
  });
}

/** `table` is {send, write, lamps}, or undefined for the read-only scoreboard. */
export function showSeats(board, table) {
  const players = playersOf(board);
  const sheets = (!board.paused && board.sheets) || [];
  document.body.classList.toggle("sheets", sheets.length > 0);
  const buzzing = Boolean(table) && (board.menu ? board.menu.joining : BUZZING.includes(board.phase));
  // The buttons themselves last, so that news never takes one from under a finger.
  redraw(byId("seats"), players.map((player) => player.buzzer), () =>
    players.map(({ buzzer }) => {
      const top = table && buzzer ? onPress(h("button.player"), () => table.send({ buzz: buzzer })) : h(".player");
      return h(".seat", { "data-seat": buzzer ?? "box" }, top, h("div"));
    }),
  );
  players.forEach((player, index) => {
    const card = byId("seats").children[index];
    const sheet = sheets.find((sheet) => sheet.seat === player.seat);
    const lit = table?.lamps[player.buzzer - 1] || player.winner || BUSY.includes(player.status);
    card.classList.toggle("lit", Boolean(lit));
    card.classList.toggle("resting", RESTING.includes(player.status));
    const hint = table && sheet?.may_write ? "Tap a box" : buzzing && player.buzzer && "Buzz!";
    redraw(card.firstChild, [player, hint], () => face(player, table, hint));
    redraw(card.lastChild, sheet, () => sheet && drawSheet(sheet, table?.write));
  });
}
