// @ts-check
// The list of players, a class at a time: change it, and delete from it.

import { h, show } from "../dom.js";
import { post } from "../live.js";
import { drawBackups } from "./backups.js";
import { drawBringing, isBringing } from "./bringing.js";
import { called, drawPicker } from "./desk.js";
import { card, LEVELS, plain, select } from "./fields.js";

/** @typedef {import("./desk.js").Desk} Desk */

const ANOTHER = "\n"; // No class can have this name.

/** @param {Desk} desk @param {number} id */
function drawNotes(desk, id) {
  const one = desk.player(id);
  const partner = one && desk.player(one.partner);
  const other = one && desk.lists.players.find((each) => each.id !== id && each.name.toLowerCase() === one.name.toLowerCase());
  const where = other?.class_name && other.class_name !== one?.class_name ? ` ${other.class_name} has another ${other.name}.` : "";
  return [one && one.name !== one.label && h("p.namesake", `Shown as ${one.label} until you add an initial.${where}`), partner && h("p", `Shares a seat with ${partner.label}.`)];
}

/** @param {Desk} desk @param {number} id @param {string} chosen */
async function move(desk, id, chosen) {
  const name = chosen === ANOTHER ? prompt("What is the new class called?") : chosen;
  try {
    if (name !== null) await post("/class/move", { ids: [id], class_name: name });
  } finally {
    await desk.refresh();
  }
  const one = desk.player(id);
  return name !== null && one ? `${one.label} is now in ${one.class_name || "no class"}.` : null;
}

/** The rows are not drawn again, since the teacher may be typing in the next. @param {Desk} desk @param {number} id @param {HTMLFormElement} row @param {string} changed */
async function change(desk, id, row, changed) {
  const filled = new FormData(row);
  if (!String(filled.get("name")).trim()) throw new Error("Type a name. To delete a pupil, choose ✕.");
  await post("/class/change", { id, name: filled.get("name"), level: filled.get("level"), extra_seconds: filled.get("extra_seconds") });
  await desk.reload();
  for (const notes of document.querySelectorAll(".pupil .notes")) show(notes, drawNotes(desk, Number(notes.getAttribute("data-id"))));
  return desk.lists.playing && changed !== "name" ? "Saved. It holds from the next round." : "Saved.";
}

/** @param {Desk} desk @param {Box.ListedPlayer} player */
function drawPlayer(desk, { id, name, label, level, extra_seconds, class_name }) {
  // Not through `desk.act`, which would drop a second quick change.
  /** @param {{currentTarget: HTMLFormElement, target: HTMLInputElement}} event */
  const onchange = ({ currentTarget, target }) => desk.report(() => (target.name === "class" ? move(desk, id, target.value) : change(desk, id, currentTarget, target.name)));
  const remove = async () => {
    const now = desk.player(id)?.label;
    if (!confirm(`Delete ${now} with all their answers? This cannot be undone.`)) return null;
    await post("/class/delete", { id });
    await desk.refresh();
    return `${now} is deleted.`;
  };
  const classes = [...desk.classes.filter(Boolean), ""].map((each) => [each, called(each)]);
  return h(
    "form.pupil",
    { onchange, onsubmit: (/** @type {Event} */ event) => event.preventDefault() },
    h("input", { name: "name", value: name, maxlength: 60, "aria-label": `Name of ${label}` }),
    select("class", [...classes, [ANOTHER, "A new class…"]], class_name, { "aria-label": `Class of ${label}` }),
    select("level", [["", "As the game"], ...Object.entries(LEVELS)], level, { "aria-label": `Level of ${label}` }),
    h("input", { name: "extra_seconds", type: "number", min: 0, max: 600, value: extra_seconds, "aria-label": `Extra seconds for ${label}` }),
    h("button.close", { "aria-label": `Delete ${label}`, onclick: () => desk.act(remove) }, "✕"),
    h(".notes", { "data-id": id }, drawNotes(desk, id)),
  );
}

/** @param {Desk} desk */
function drawClass(desk) {
  const { picked, pupils } = desk;
  const rename = async () => {
    const to = prompt(picked ? `What is ${picked} to be called?` : "What is their class called?", picked);
    if (to === null) return;
    await (picked ? post("/class/rename", { class_name: picked, to }) : post("/class/move", { ids: pupils.map(({ id }) => id), class_name: to }));
    await desk.reload();
    desk.pick(desk.player(pupils[0].id)?.class_name ?? "");
    desk.draw();
  };
  const removeAll = async () => {
    if (!confirm(`Delete all ${pupils.length} of ${picked} with all their answers? This cannot be undone.`)) return null;
    try {
      for (const { id } of pupils) await post("/class/delete", { id });
    } finally {
      await desk.refresh();
    }
    return `${picked} is deleted.`;
  };
  return card(
    picked ? `${picked}: ${pupils.length} ${pupils.length === 1 ? "pupil" : "pupils"}` : `In no class: ${pupils.length}`,
    h(".pupil.soft", { "aria-hidden": true }, ["Name", "Class", "Level", "Extra seconds"].map((words) => h("span", words))),
    pupils.map((one) => drawPlayer(desk, one)),
    h(".row.after", plain(picked ? "Rename the class" : "Make them a class", () => desk.act(rename)), picked && plain("Delete the class", () => desk.act(removeAll))),
  );
}

/** @param {Desk} desk */
export function drawPlayers(desk) {
  if (isBringing()) return drawBringing(desk);
  const forget = async () => {
    if (!confirm("Delete the names and answers of everyone who is not a listed player? This cannot be undone.")) return null;
    await post("/class/delete-guests", {});
    return "The guests are deleted.";
  };
  return [
    drawBringing(desk),
    desk.pupils.length ? [drawPicker(desk), drawClass(desk)] : drawBackups(desk),
    card(
      "What is kept",
      h("p", "Names, levels and answers stay on the computer that runs Dicewise. Guests need no entry, but the names that they type stay with their games."),
      h(".row", plain("Delete all guests", () => desk.act(forget))),
    ),
  ];
}
