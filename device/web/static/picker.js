// Writing on a sheet by tapping a box. The tap becomes the buzz and keys of any other entry, and the rules judge it.

import { byId, h, toast } from "./dom.js";

// All that two dice can make. Offering only the legal ones would do the player's sums for them.
const VALUES = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 15, 16, 18, 20, 24, 25, 30, 36];

export function makePicker(send, currentBoard, drawDice) {
  const dialog = byId("picker");
  const sheetOf = (seat) => currentBoard().sheets?.find((sheet) => sheet.seat === seat);

  function write(seat, column, value) {
    dialog.close();
    // Asked now, not at the tap: others may have written meanwhile.
    const sheet = sheetOf(seat);
    if (!sheet?.may_write) return toast("This sheet cannot be written on just now.");
    send(...sheet.before, ...[...String(value), column].map((key) => ({ key })));
  }

  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  dialog.addEventListener("close", () => document.activeElement.blur());

  return function pick(seat, column) {
    const board = currentBoard();
    if (board.entry?.seat === seat && board.entry.text && !board.question) return send({ key: column });
    const { name } = board.seats.find((player) => player.seat === seat);
    dialog.dataset.seat = seat;
    dialog.replaceChildren(
      h(
        ".card",
        h("h2", `${name}, what goes in “${column}”?`),
        drawDice(board),
        h(".values", VALUES.map((value) => h("button.chunky", { onclick: () => write(seat, column, value) }, value))),
        h("button.pill", { onclick: () => dialog.close(), autofocus: true }, "Not now"),
      ),
    );
    dialog.showModal();
  };
}
