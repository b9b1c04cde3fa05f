// @ts-check
// The teacher's page: its tabs, and keeping what they show up to date.

import { h, show } from "../dom.js";
import { drawBackups } from "./backups.js";
import { Desk, say } from "./desk.js";
import { drawLesson } from "./lesson.js";
import { drawPlayers } from "./players.js";
import { drawProgress } from "./progress.js";
import { drawTools } from "./tools.js";

/** @type {Record<string, {label: string, draw: (desk: Desk, detail: number) => unknown, needsProgress?: boolean}>} */
const TABS = {
  players: { label: "Players", draw: drawPlayers },
  lesson: { label: "Lesson", draw: drawLesson },
  progress: { label: "Progress", draw: drawProgress, needsProgress: true },
  tools: { label: "Tools", draw: (desk) => [drawBackups(desk), drawTools(desk)], needsProgress: true },
};
const LOOK_AGAIN_MS = 2000;
const desk = new Desk(draw);
const part = /** @type {HTMLElement} */ (document.getElementById("part"));

function address() {
  const [asked, detail] = location.hash.slice(1).split("/");
  const open = Object.keys(TABS).includes(asked) ? asked : desk.lists.players.length ? "lesson" : "players";
  if (open !== asked) history.replaceState(null, "", `#${open}`);
  return { open, detail: Number(detail) };
}

/** @param {Element | null} control */
const nameOf = (control) => control && `${control.localName} ${control.getAttribute("aria-label") ?? control.getAttribute("name") ?? control.textContent}`;

function draw() {
  const { open, detail } = address();
  const tabs = Object.entries(TABS).map(([name, { label }]) => h("a.pill", { href: `#${name}`, "data-key": name, "aria-current": name === open ? "page" : null }, label));
  show(document.getElementById("tabs"), tabs);
  if (TABS[open].needsProgress && !desk.progress) {
    // A backup is needed most when the answers cannot be read.
    part.replaceChildren(...(open === "tools" ? [drawBackups(desk)] : []), h("p", "Reading the answers…"));
    desk.readProgress().then(draw, complain);
    return;
  }
  // A keyboard's place outlasts the redrawing.
  const focused = part.contains(document.activeElement) && nameOf(document.activeElement);
  part.replaceChildren(...h("div", TABS[open].draw(desk, detail)).childNodes);
  const controls = /** @type {NodeListOf<HTMLElement>} */ (part.querySelectorAll("button, input, select"));
  [...controls].find((control) => nameOf(control) === focused)?.focus({ preventScroll: true });
}

/** @param {Error} error */
const complain = (error) => say(error.message, "bad");

async function openTab() {
  const { lists } = desk;
  await desk.reload();
  if (!part.childNodes.length || differs(lists, desk.lists)) draw();
}

/** @param {object | null} one @param {object | null} other */
const differs = (one, other) => JSON.stringify({ ...one, saved: "" }) !== JSON.stringify({ ...other, saved: "" });

/** Progress follows the game. The longer it takes to read, the less often it is read. */
async function keepUp() {
  const began = Date.now();
  if (!document.hidden && address().open === "progress") {
    const shown = desk.progress;
    await desk.reload();
    if (!desk.progress) await desk.readProgress();
    if (address().open === "progress" && differs(shown, desk.progress)) draw();
  }
  return Math.max(LOOK_AGAIN_MS, 5 * (Date.now() - began));
}

function watch() {
  keepUp().then((wait) => setTimeout(watch, wait), () => setTimeout(watch, LOOK_AGAIN_MS));
}

addEventListener("hashchange", () => {
  say();
  part.replaceChildren();
  scrollTo(0, 0);
  openTab().catch(complain);
});
// The lesson may have begun or ended while the teacher was at the table's page.
document.addEventListener("visibilitychange", () => document.hidden || address().open !== "lesson" || openTab().catch(complain));
addEventListener("pageshow", (event) => event.persisted && openTab().catch(complain));
desk.begin().then(draw).then(watch, complain);
