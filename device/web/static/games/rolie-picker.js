// Writing on a sheet by tapping a box. The tap becomes the buzz and keys of any other entry, and the rules judge it.

import { byId, h, toast } from "../dom.js";

// All that two dice can make. Offering only the legal ones would do the player's sums for them.
const VALUES = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 15, 16, 18, 20, 24, 25, 30, 36];

/** The presses that give this seat an empty entry, or null if it may not have one. */
function takeKeypad({ play, seats, question }, seat) {
  const { entry } = play;
  if (play.phase !== "action1" && play.phase !== "action2") return null;
  if (!play.sheets[seat - 1].may_write) return null;
  if (entry?.seat === seat) return Array(question ? 1 : entry.text.length).fill({ key: "back" });
  // A tap takes the keypad from a player who is only looking, but not from one who has begun to type.
  if (entry?.text) return null;
  return [...(entry ? [{ key: "pass" }] : []), { buzz: seats[seat - 1].buzzer }];
}

export function pick(table, seat, column, drawDeal) {
  const dialog = byId("picker");
  const board = table.board();
  if (board.play.entry?.seat === seat && board.play.entry.text && !board.question) return table.send({ key: column });

  function write(value) {
    dialog.close();
    // Asked now, not at the tap: others may have written meanwhile.
    const before = takeKeypad(table.board(), seat);
    if (!before) return toast("This sheet cannot be written on just now.");
    table.send(...before, ...[...String(value), column].map((key) => ({ key })));
  }

  dialog.onclick = (event) => {
    if (event.target === dialog) dialog.close();
  };
  dialog.onclose = () => document.activeElement.blur();
  dialog.dataset.seat = seat;
  dialog.replaceChildren(
    h(
      ".card",
      h("h2", `${board.seats[seat - 1].name}, what goes in “${column}”?`),
      drawDeal(board.play),
      h(".values", VALUES.map((value) => h("button.chunky", { onclick: () => write(value) }, value))),
      h("button.pill", { onclick: () => dialog.close(), autofocus: true }, "Not now"),
    ),
  );
  dialog.showModal();
}
