// @ts-check
// Making a backup, and putting one back.

import { h } from "../dom.js";
import { post } from "../live.js";
import { say } from "./desk.js";
import { card, plain } from "./fields.js";

/** @typedef {import("./desk.js").Desk} Desk */

const WAIT_MS = 500;
const MOST_WAITS = 240;

/** @param {Desk} desk @returns {Promise<Box.Restored>} */
const lastRestore = async (desk) => (await desk.get("/class/restore")).json();

/** The box stops and starts again, so for a moment it does not answer. @param {Desk} desk @param {File} file */
async function restore(desk, file) {
  if (!confirm(`Put ${file.name} in place of all players and games? What is here now is set aside, and not deleted.`)) return null;
  const { attempts } = await lastRestore(desk);
  say("Checking the backup…");
  await post("/class/restore", file);
  for (let waits = 0; waits < MOST_WAITS; waits++) {
    await new Promise((done) => setTimeout(done, WAIT_MS));
    const last = await lastRestore(desk).catch(() => null);
    if (!last || last.attempts === attempts) continue;
    if (last.failed) throw new Error(last.outcome);
    await desk.refresh();
    return last.outcome;
  }
  throw new Error("The box has not come back at this address. If the backup names another port, open that.");
}

/** @param {Desk} desk */
export function drawBackups(desk) {
  /** @param {{target: HTMLInputElement}} event */
  const chosen = ({ target }) => {
    const file = target.files?.[0];
    if (file) desk.act(() => restore(desk, file).finally(() => (target.value = "")));
  };
  const input = h("input", { type: "file", accept: ".zip", hidden: true, "aria-label": "A backup", onchange: chosen });
  return card(
    "Backups",
    h("p", "One file holds every class, game and answer, the taught dice and the settings. Keep it as you would a mark book."),
    h(".row", plain("Make a backup", () => desk.act(() => desk.save("/class/backup.zip"))), plain("Restore a backup", () => input.click())),
    input,
  );
}
