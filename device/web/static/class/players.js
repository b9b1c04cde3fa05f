// The list of players: bring it, change it, delete from it.

import { h, show } from "../dom.js";
import { post } from "../live.js";
import { card, form, LEVELS, plain, select, submit } from "./fields.js";

async function bring(desk, body, query = "") {
  const { added, known } = await post(`/class/bring${query}`, body);
  await desk.reload();
  desk.draw();
  return `Added ${added}.${known ? ` ${known} ${known === 1 ? "was" : "were"} on the list already.` : ""}${askForInitials(desk)}`;
}

const isNamesake = ({ name, label }) => name !== label;

function askForInitials(desk) {
  const names = [...new Set(desk.players.filter(isNamesake).map(({ name }) => name))];
  return names.length ? ` More than one player is called ${names.length > 3 ? "the same" : names.join(" or ")}: add an initial to tell them apart.` : "";
}

function drawNotes(desk, id) {
  const one = desk.players.find((each) => each.id === id);
  const partner = desk.players.find((each) => each.id === one?.partner);
  const part = async () => {
    await post("/class/pair", { ids: [id] });
    await desk.reload();
    desk.draw();
    return "Each has a seat of their own from the next match.";
  };
  return [
    one && isNamesake(one) && h("p.namesake", `Shown as ${one.label} until you add an initial.`),
    partner && h("p", `Shares a seat with ${partner.label}. `, h("button.link", { "aria-label": `Part ${one.label} and ${partner.label}`, onclick: () => desk.act(part) }, "Part them")),
  ];
}

function drawAdding(desk) {
  const chosen = ({ target }) => {
    const [file] = target.files;
    if (file) desk.act(() => bring(desk, file).finally(() => (target.value = "")));
  };
  const file = h("input", { type: "file", accept: ".csv,.tsv,.txt,text/*", hidden: true, onchange: chosen });
  return card(
    "Add players",
    form(
      desk,
      (filled) => bring(desk, filled.get("names"), filled.has("namesakes") ? "?namesakes" : ""),
      h("textarea", { name: "names", rows: 3, required: true, "aria-label": "Names", placeholder: "Type or paste names, one to a line. Write a pair as Ada & Bo." }),
      h("label.tick", h("input", { type: "checkbox", name: "namesakes" }), "These are new, even if the name is on the list"),
      h(".row", submit("Add"), plain("Bring a CSV file", () => file.click())),
    ),
    file,
  );
}

function drawPlayer(desk, { id, name, label, level, extra_seconds }) {
  // Not through `desk.act` until it is done, or a second quick change would be dropped.
  const change = ({ currentTarget, target }) => {
    const saving = post("/class/change", { id, ...Object.fromEntries(new FormData(currentTarget)) }).then(() => desk.reload());
    const saved = () => {
      for (const notes of document.querySelectorAll(".pupil .notes")) show(notes, drawNotes(desk, Number(notes.dataset.id)));
      const waits = desk.playing && target.name !== "name";
      return `Saved.${waits ? " It holds from the next round." : ""}${target.name === "name" ? askForInitials(desk) : ""}`;
    };
    saving.then(() => desk.act(saved), (error) => desk.act(() => Promise.reject(error)));
  };
  const remove = async () => {
    const now = desk.players.find((one) => one.id === id).label;
    if (!confirm(`Delete ${now} with all their answers? This cannot be undone.`)) return null;
    await post("/class/delete", { id });
    await desk.reload();
    desk.draw();
    return `${now} is deleted.`;
  };
  return h(
    "form.pupil",
    { onchange: change, onsubmit: (event) => event.preventDefault() },
    h("input", { name: "name", value: name, maxlength: 60, "aria-label": `Name of ${label}` }),
    select("level", [["", "As the game"], ...Object.entries(LEVELS)], level, { "aria-label": `Level of ${label}` }),
    h("input", { name: "extra_seconds", type: "number", min: 0, max: 600, value: extra_seconds, "aria-label": `Extra seconds for ${label}` }),
    h("button.close", { "aria-label": `Delete ${label}`, onclick: () => desk.act(remove) }, "✕"),
    h(".notes", { "data-id": id }, drawNotes(desk, id)),
  );
}

export function drawPlayers(desk) {
  const forget = async () => {
    if (!confirm("Delete the names and answers of everyone who is not on this list? This cannot be undone.")) return null;
    await post("/class/delete-guests", {});
    return "The guests are deleted.";
  };
  const heads = h(".pupil.soft", { "aria-hidden": true }, h("span", "Name"), h("span", "Level"), h("span", "Extra seconds"));
  return [
    drawAdding(desk),
    desk.players.length > 0 && card(`On the list: ${desk.players.length}`, heads, desk.players.map((one) => drawPlayer(desk, one))),
    card(
      "What is kept",
      h("p", "Names, levels and answers stay on this box. Guests need no entry, but the names that they type stay with their games."),
      h(".row", plain("Delete all guests", () => desk.act(forget))),
    ),
  ];
}
