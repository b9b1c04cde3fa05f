// Confetti for a point, and more for a win.

import { byId, h } from "./dom.js";

let before = null;

function shower(seat, pieces) {
  for (let i = 0; i < pieces; i++) {
    const piece = h("i", { "data-seat": i % 2 ? seat : 1 + (i % 8) / 2, onanimationend: () => piece.remove() });
    piece.style.left = `${Math.random() * 100}%`;
    piece.style.animationDelay = `${Math.random() * pieces * 12}ms`;
    piece.style.setProperty("--drift", `${Math.random() * 20 - 10}vw`);
    byId("confetti").append(piece);
  }
}

export function celebrate(board) {
  const was = before;
  if (!board.seats.length) return;
  before = board;
  // A hidden page runs no animations, so its confetti would pile up.
  if (!was || document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  board.seats.forEach((player, index) => {
    if (player.winner && board.over && !was.over) shower(player.seat, 90);
    else if (board.play.phase === "reveal" && was.play.phase !== "reveal" && player.score > was.seats[index]?.score) shower(player.seat, 30);
  });
}
