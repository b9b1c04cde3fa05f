// @ts-check
// What every tab of the teacher's page is given: the box's lists, the class that is picked, and ways to act.

import { h, recall, remember, show } from "../dom.js";
import { SILENT } from "../live.js";

const inOrder = new Intl.Collator(undefined, { numeric: true }).compare;

/** @param {string} className */
export const called = (className) => className || "No class";

/** @param {string | null | void} [words] @param {"good" | "bad"} [tone] */
export function say(words, tone = "good") {
  const close = h("button.close", { "aria-label": "Close", onclick: () => say() }, "✕");
  const sentence = words && h(`p.${tone}`, h("span", tone === "good" ? "✓ " : "✗ ", words[0].toUpperCase() + words.slice(1)), close);
  show(document.getElementById("said"), sentence || null);
}

export class Desk {
  /** @param {() => void} draw */
  constructor(draw) {
    this.draw = draw;
    /** @type {Box.ClassLists} */
    this.lists = { players: [], plans: {}, usual_plan: { kind: "", drill: "", minutes: 0, targets: "", pairs: "" }, playing: false, seated: null, shows_code: null, network: false, saved: "" };
    /** @type {Box.ClassProgress | null} Of the class that is picked, while it is up to date. */
    this.progress = null;
    /** @type {Record<string, string>} */
    this.sheets = {};
    /** @type {string | null} The last that the teacher picked. */
    this.wanted = recall("class", "localStorage") ?? null;
    this.picked = this.wanted ?? "";
    this.busy = false;
  }

  async begin() {
    const [sheets] = await Promise.all([this.get("/tools/sheets"), this.reload()]);
    this.sheets = await sheets.json();
    if (this.teaching !== null && !location.hash.includes("/")) this.pick(this.teaching); // Unless it opens at one child.
  }

  /** The class whose lesson is in progress. Its first seat is no visitor's. */
  get teaching() {
    const { seated, shows_code } = this.lists;
    return (seated && shows_code !== null ? this.player(seated[0])?.class_name : null) ?? null;
  }

  /** Those who are in no class come last. */
  get classes() {
    return [...new Set(this.lists.players.map((one) => one.class_name))].sort((a, b) => Number(!a) - Number(!b) || inOrder(a, b));
  }

  /** Of the class that is picked. */
  get pupils() {
    return this.lists.players.filter((one) => one.class_name === this.picked);
  }

  get query() {
    return `class=${encodeURIComponent(this.picked)}`;
  }

  /** @param {number | null} id */
  player(id) {
    return this.lists.players.find((one) => one.id === id);
  }

  /** @param {string} className */
  pick(className) {
    remember("class", (this.wanted = className), "localStorage");
    this.turnTo(className);
  }

  /** @param {string} className */
  turnTo(className) {
    if (className !== this.picked) this.progress = null;
    this.picked = className;
  }

  async reload() {
    this.lists = await (await this.get("/class/players?progress=no")).json();
    this.lists.players.sort((a, b) => inOrder(a.name, b.name) || a.id - b.id);
    this.turnTo(this.classes.find((name) => name === this.wanted) ?? this.classes[0] ?? "");
    if (this.progress?.saved !== this.lists.saved) this.progress = null;
  }

  async refresh() {
    await this.reload();
    this.draw();
  }

  async readProgress() {
    const { picked } = this;
    const progress = await (await this.get(`/class/progress?${this.query}`)).json();
    if (picked === this.picked) this.progress = progress;
  }

  /** @param {string} path */
  async get(path) {
    const reply = await fetch(path).catch(() => {
      throw new Error(SILENT);
    });
    if (document.getElementById("said")?.textContent?.includes(SILENT)) say();
    if (!reply.ok) throw new Error(await reply.text());
    return reply;
  }

  /**
   * One thing at a time, so a double tap does nothing twice.
   * @param {() => Promise<string | null | void>} work It may return a sentence to show.
   */
  async act(work) {
    if (this.busy) return;
    this.busy = true;
    await this.report(work);
    this.busy = false;
  }

  /** @param {() => Promise<string | null | void>} work */
  async report(work) {
    try {
      say(await work());
    } catch (error) {
      say(/** @type {Error} */ (error).message, "bad");
    }
  }

  /** Another class's lesson is over when this one walks in, and its answers are saved. */
  mayLeaveGame() {
    const { playing, seated, shows_code } = this.lists;
    const anothers = shows_code !== null && !this.pupils.some(({ id }) => seated?.includes(id));
    return !playing || anothers || confirm("Leave the game in progress and start this?");
  }

  /** @param {string} path */
  async save(path) {
    const reply = await this.get(path);
    const name = reply.headers.get("Content-Disposition")?.split('"')[1];
    h("a", { href: URL.createObjectURL(await reply.blob()), download: name }).click();
    const warning = decodeURIComponent(reply.headers.get("Dicewise-Warning") ?? "");
    return `Your downloads now have ${name}. ${warning}`.trim();
  }
}

/** @param {Desk} desk */
export function drawPicker(desk) {
  /** @param {string} name */
  const offer = (name) => {
    const onclick = () => (desk.pick(name), desk.draw());
    return h("button.pill", { "aria-pressed": name === desk.picked, onclick }, called(name));
  };
  return desk.classes.some(Boolean) && h(".picker", { role: "group", "aria-label": "Class" }, desk.classes.map(offer));
}
