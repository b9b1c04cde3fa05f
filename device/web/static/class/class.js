// The teacher's page. It asks the box for the list afresh after each change, and keeps nothing.

import { byId, h, show } from "../dom.js";
import { drawLesson } from "./lesson.js";
import { drawPlayers } from "./players.js";
import { drawProgress } from "./progress.js";
import { drawTools } from "./tools.js";

const TABS = { players: ["Players", drawPlayers], lesson: ["Lesson", drawLesson], progress: ["Progress", drawProgress], tools: ["Tools", drawTools] };
let busy = false;

async function get(path) {
  const reply = await fetch(path).catch(() => {
    throw new Error("The box does not answer.");
  });
  if (!reply.ok) throw new Error(await reply.text());
  return reply;
}

/** All that a tab is given. */
const desk = {
  players: [],
  everyone: null,
  playing: false,
  seated: null, // The ids of those in the match in progress.
  sheets: {},
  get,
  /** One thing at a time, so a double tap does nothing twice. `work` may return a sentence to show. */
  async act(work) {
    if (busy) return;
    busy = true;
    try {
      say(await work(), "good");
    } catch (error) {
      say(error.message, "bad");
    }
    busy = false;
  },
  /** Only `withProgress` reads the answers, which takes longer the more there are. */
  async reload({ withProgress = false } = {}) {
    Object.assign(desk, await (await get(`/class/players${withProgress ? "" : "?progress=no"}`)).json());
    desk.players.sort((a, b) => a.name.localeCompare(b.name) || a.id - b.id);
  },
  draw,
  mayLeaveGame: () => !desk.playing || confirm("Leave the game in progress and start this?"),
  async save(path) {
    const reply = await get(path);
    const name = reply.headers.get("Content-Disposition").split('"')[1];
    h("a", { href: URL.createObjectURL(await reply.blob()), download: name }).click();
    return `${name} is in your downloads.`;
  },
};

function say(words, tone) {
  const close = h("button.close", { "aria-label": "Close", onclick: () => say() }, "✕");
  show(byId("said"), words && h(`p.${tone}`, h("span", tone === "good" ? "✓ " : "✗ ", words[0].toUpperCase(), words.slice(1)), close));
}

function draw() {
  const [asked, detail] = location.hash.slice(1).split("/");
  const open = Object.keys(TABS).includes(asked) ? asked : desk.players.length ? "lesson" : "players";
  if (open !== asked) history.replaceState(null, "", `#${open}`);
  const tab = ([name, [label]]) => h("a.pill", { href: `#${name}`, "data-key": name, "aria-current": name === open ? "page" : null }, label);
  show(byId("tabs"), Object.entries(TABS).map(tab));
  if (["progress", "tools"].includes(open) && !(desk.everyone && desk.players.every((one) => one.progress))) {
    return desk.reload({ withProgress: true }).then(draw, (error) => say(error.message, "bad"));
  }
  byId("part").replaceChildren(...[TABS[open][1](desk, Number(detail))].flat(Infinity).filter(Boolean));
}

addEventListener("hashchange", () => (say(), draw(), scrollTo(0, 0)));
desk.act(async () => {
  desk.sheets = await (await get("/tools/sheets")).json();
  await desk.reload({ withProgress: true });
  draw();
  if (desk.damaged) throw new Error("A part of what was saved is damaged, and is left out here.");
});
