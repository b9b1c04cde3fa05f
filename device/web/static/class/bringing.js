// @ts-check
// Bringing a list of players. It shows what was understood, and adds nobody until the teacher agrees.

import { h } from "../dom.js";
import { post } from "../live.js";
import { called } from "./desk.js";
import { card, field, form, plain, select, submit } from "./fields.js";

/**
 * @typedef {import("./desk.js").Desk} Desk
 * @typedef {{columns: string, heading_line: number | null, class_name: string, without: number[], keeping: number[], moved: number[]}} Told
 * @typedef {{file: string, told: Told, as_new: boolean}} Brought
 */

const KINDS = { "-": "Not used", name: "Whole name", first: "First name", last: "Surname", class: "Class", id: "School’s id", level: "Level", extra: "Extra time", role: "Role" };
const NAMING = ["name", "first", "last"];
const MOST_BYTES = 1_000_000;
const HEADING_LINES = 12;

/** @type {{brought: Brought, seen: Box.ListPreview} | null} */
let waiting = null;
let typed = "";
let looking = Promise.resolve();

export const isBringing = () => waiting !== null;

/** @param {Blob} blob @returns {Promise<string>} */
const inBase64 = (blob) =>
  new Promise((done, failed) => {
    const reader = new FileReader();
    reader.onload = () => done(String(reader.result).split(";base64,")[1] ?? "");
    reader.onerror = () => failed(new Error("That file cannot be read."));
    reader.readAsDataURL(blob);
  });

/** @param {Brought} brought */
async function look(brought) {
  waiting = { brought, seen: await post("/class/list/look", brought) };
}

/** Names that are typed with no class go into the one that is picked. @param {Desk} desk @param {Blob} list */
async function begin(desk, list) {
  if (list.size > MOST_BYTES) throw new Error("That is too long for a list of players.");
  const told = { columns: "", heading_line: null, class_name: "", without: [], keeping: [], moved: [] };
  const brought = { file: await inBase64(list), told, as_new: false };
  await look(brought);
  const isTyped = !(list instanceof File) && !waiting?.seen.columns.includes("class");
  if (isTyped && desk.picked) await look({ ...brought, told: { ...told, class_name: desk.picked } });
  desk.draw();
}

/** Changes wait for each other, so that quick taps all count. @param {Desk} desk @param {(now: Brought) => Brought} change */
function lookAgain(desk, change) {
  const again = async () => {
    if (!waiting) return;
    const scrolled = document.querySelector(".wide")?.scrollLeft ?? 0;
    try {
      await look(change(waiting.brought));
    } finally {
      desk.draw();
      document.querySelector(".wide")?.scrollTo(scrolled, 0);
    }
  };
  looking = looking.then(() => desk.report(again));
}

/** @param {Desk} desk @param {(now: Told) => Partial<Told>} change */
const tell = (desk, change) => lookAgain(desk, (now) => ({ ...now, told: { ...now.told, ...change(now.told) } }));

/** @param {number[]} rows @param {number} row @param {boolean} on */
const marked = (rows, row, on) => [...rows.filter((each) => each !== row), ...(on ? [row] : [])];

/** @param {Desk} desk */
async function keep(desk) {
  await looking;
  if (!waiting) return null;
  const { added, known } = await post("/class/list/keep", waiting.brought);
  const first = waiting.seen.lines.flatMap((line) => line.players)[0];
  [waiting, typed] = [null, ""];
  await desk.reload();
  const theirs = desk.classes.find((name) => name.toLowerCase() === first.class_name.toLowerCase());
  if (theirs !== undefined) desk.pick(theirs);
  desk.draw();
  scrollTo(0, 0);
  return `Added ${added}.${known ? ` ${known} ${known === 1 ? "was" : "were"} on the list already.` : ""}${askForInitials(desk)}`;
}

/** @param {Desk} desk */
function askForInitials(desk) {
  const names = [...new Set(desk.lists.players.filter(({ name, label }) => name !== label).map(({ name }) => name))];
  return names.length ? ` More than one player is called ${names.length > 3 ? "the same" : names.join(" or ")}: add an initial to tell them apart.` : "";
}

/** @param {Box.Newcomer} one */
function whatBecomesOf({ known, class_name, was_in }) {
  if (!known) return class_name ? `new in ${class_name}` : "new, in no class";
  return was_in === null ? "on the list already" : `moves from ${was_in || "no class"} to ${class_name}`;
}

/** @param {Desk} desk @param {Box.ListLine} line @param {number} at @param {string[]} columns */
function drawLine(desk, { number, cells, players, skipped, problem }, at, columns) {
  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target: { checked } }) => tell(desk, ({ without, keeping }) => ({ without: marked(without, at, !checked), keeping: marked(keeping, at, checked) }));
  const tick = h("input", { type: "checkbox", checked: !skipped, disabled: skipped === "the heading", "aria-label": `Use line ${number}: ${cells.join(" ")}`, onchange });
  const hasMoved = () => tell(desk, ({ moved }) => ({ moved: marked(moved, at, true) }));
  /** @param {Box.Newcomer} one */
  const drawNewcomer = (one) => [
    h("p", h("b", one.name), " ", h(`small.${one.known ? "soft" : "new"}`, whatBecomesOf(one))),
    one.namesake_in !== null && h("button.link", { onclick: hasMoved }, `The same ${one.name} as in ${called(one.namesake_in)}? Move them`),
  ];
  const outcome = [players.map(drawNewcomer), skipped && h("small", skipped === "the heading" ? "The heading" : `Left out: ${skipped}`), problem && h("p.problem", problem)];
  return h(`tr.${skipped ? "skipped" : "used"}`, h("td", h("label.tick", tick)), h("td.outcome", outcome), columns.map((kind, place) => h(`td.${kind ? "read" : "soft"}`, cells[place])));
}

/** @param {Desk} desk @param {Box.ListPreview} seen */
function drawLines(desk, { columns, lines }) {
  /** Only names may fill several columns. @param {number} at @param {string} kind */
  const choose = (at, kind) => columns.map((old, place) => (place === at ? kind : old === kind && !NAMING.includes(kind) ? "" : old));
  const heads = columns.map((kind, at) => {
    /** @param {{target: HTMLSelectElement}} event */
    const onchange = ({ target: { value } }) => tell(desk, () => ({ columns: choose(at, value).map((each) => each || "-").join() }));
    return h("th", select("column", Object.entries(KINDS), kind || "-", { "aria-label": `Column ${at + 1}`, onchange }));
  });
  const table = h("table.brought", h("tr", h("th", "Use"), h("th", "Understood as"), heads), lines.map((line, at) => drawLine(desk, line, at, columns)));
  return h(".wide", { tabindex: 0, role: "group", "aria-label": "The lines of the list" }, table);
}

/** @param {Box.ListPreview} seen */
function summary({ lines }) {
  const players = lines.flatMap((line) => line.players);
  const known = players.filter((one) => one.known).length;
  const leftOut = lines.filter(({ skipped }) => skipped && skipped !== "the heading").length;
  return [`${players.length - known} new`, known && `${known} on the list already`, leftOut && `${leftOut} ${leftOut === 1 ? "line" : "lines"} left out`].filter(Boolean).join(", ");
}

/** @param {Desk} desk @param {Brought} brought @param {Box.ListPreview} seen */
function drawPreview(desk, brought, seen) {
  const { lines, doubt, columns } = seen;
  const problems = lines.filter((line) => line.problem);
  const headings = lines.filter(({ number }, at) => (at < HEADING_LINES || number === seen.heading) && number > (lines[at - 1]?.number ?? 0));
  /** @param {{target: HTMLSelectElement}} event */
  const newHeading = ({ target: { value } }) => tell(desk, () => ({ heading_line: Number(value), columns: "", without: [], keeping: [], moved: [] }));
  /** @param {{target: HTMLInputElement}} event */
  const newClass = ({ target: { value } }) => tell(desk, () => ({ class_name: value }));
  /** @param {{target: HTMLInputElement}} event */
  const allNew = ({ target: { checked } }) => lookAgain(desk, (now) => ({ ...now, as_new: checked }));
  const apart = () => tell(desk, () => ({ columns: columns.map((kind) => (NAMING.includes(kind) ? "name" : kind || "-")).join() }));
  const ready = !problems.length && lines.some((line) => line.players.length);
  const cancel = () => ((waiting = null), desk.draw());
  return card(
    "Check the list",
    h("p", "Nobody is added yet. Say what each column holds, and untick any line that is not a pupil."),
    doubt && h("p.warning", "This is a guess. See ", doubt, " ", doubt.includes("several") && h("button.link", { onclick: apart }, "They are several")),
    seen.check_letters && h("p.warning", "Check the accents. If any is wrong, save the list as “CSV UTF-8” or .xlsx, and bring it again."),
    problems.length > 0 && h("p.warning", `Line ${problems[0].number}${problems.length > 1 ? ` and ${problems.length - 1} more` : ""} cannot be used. Change a column, or untick the line.`),
    h(
      ".fields",
      field("Class", h("input", { name: "class_name", value: brought.told.class_name, maxlength: 60, placeholder: columns.includes("class") ? "As the list says" : "Such as 5B", onchange: newClass })),
      field("Heading", select("heading", [[0, "There is none"], ...headings.map(({ number, cells }) => [number, `Line ${number}: ${cells.join(", ").slice(0, 40)}`])], seen.heading, { onchange: newHeading })),
    ),
    drawLines(desk, seen),
    (brought.as_new || lines.some((line) => line.players.some((one) => one.known))) &&
      h("label.tick", h("input", { type: "checkbox", name: "namesakes", checked: brought.as_new, onchange: allNew }), "These are new, even if the name is on the list"),
    h(".agree", h("p", { role: "status" }, summary(seen)), h(".row", plain("Cancel", cancel), h("button.chunky", { disabled: !ready, onclick: () => desk.act(() => keep(desk)) }, "Add them"))),
  );
}

/** @param {Desk} desk */
export function drawBringing(desk) {
  if (waiting) return drawPreview(desk, waiting.brought, waiting.seen);
  /** @param {{target: HTMLInputElement}} event */
  const chosen = ({ target }) => {
    const file = target.files?.[0];
    if (file) desk.act(() => begin(desk, file).finally(() => (target.value = "")));
  };
  /** @param {{target: HTMLTextAreaElement}} event */
  const oninput = ({ target }) => (typed = target.value);
  const input = h("input", { type: "file", accept: ".xlsx,.csv,.tsv,.txt,text/*", hidden: true, "aria-label": "A list of players", onchange: chosen });
  return card(
    "Add players",
    form(
      desk,
      () => begin(desk, new Blob([typed])),
      h("textarea", { name: "names", rows: 3, required: true, "aria-label": "Names", placeholder: "Type or paste names, one to a line. Write a pair as Ada & Bo.", oninput }, typed),
      h(".row", submit("Next"), plain("Bring a spreadsheet", () => input.click())),
    ),
    input,
  );
}
