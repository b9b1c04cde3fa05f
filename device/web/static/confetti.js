// Confetti for a point, and more for a win.

import { byId, h } from "./dom.js";
import { colourOf } from "./parts.js";

function shower(colour, pieces) {
  for (let i = 0; i < pieces; i++) {
    const piece = h("i", { "data-seat": i % 2 ? colour : 1 + (i % 8) / 2, onanimationend: () => piece.remove() });
    piece.style.left = `${Math.random() * 100}%`;
    piece.style.animationDelay = `${Math.random() * pieces * 12}ms`;
    piece.style.setProperty("--drift", `${Math.random() * 20 - 10}vw`);
    byId("confetti").append(piece);
  }
}

export function celebrate(was, board) {
  // A hidden page runs no animations, so its confetti would pile up.
  if (!was?.play || !board.play || document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const revealed = board.play.phase === "reveal" && was.play.phase !== "reveal";
  const winner = board.over && !was.over && board.seats.find((card) => card.winner);
  const scorer = revealed && board.seats.find((card, at) => card.score > was.seats[at]?.score);
  if (winner || scorer) shower(colourOf(board, (winner || scorer).seat), winner ? 90 : 30);
}
