// @ts-check
// Start a class's next lesson, and step in while it runs.

import { h } from "../dom.js";
import { drawCode } from "../invitation.js";
import { post } from "../live.js";
import { drawPicker } from "./desk.js";
import { card, dealFields, DRILLS, field, form, LEVELS, plain, select, submit } from "./fields.js";

/** @typedef {import("./desk.js").Desk} Desk */

const MINUTES = [1, 2, 3, 5, 8, 10, 12, 15, 20, 25, 30, 40, 50, 60];
const CHOICES = {
  kind: [["starter", "Starter: no devices needed"], ["match", "Match: on their devices"]],
  drill: [["", "Rolled dice"], ...Object.entries(DRILLS)],
  targets: [["fair", "Fair to every level"], ["off", "As they are rolled"], ...Object.entries(LEVELS).map(([level, words]) => [level, `In reach of ${words.toLowerCase()}`])],
  pairs: [["chosen", "Alone, unless paired"], ["all", "Everybody in pairs"], ["none", "Everybody alone"]],
};

/** @type {Map<string, Partial<Box.LessonPlan>>} What has been changed since each class's last lesson. */
const changes = new Map();
/** @type {Set<number>} Ids. Who is away today is not kept for tomorrow. */
const away = new Set();

/** @param {Desk} desk @returns {Box.LessonPlan} */
function planOf({ lists, picked }) {
  const last = new Map(Object.entries(lists.plans)).get(picked);
  const plan = { ...lists.usual_plan, ...last, ...changes.get(picked) };
  return plan.kind === "starter" && !plan.minutes ? { ...plan, minutes: lists.usual_plan.minutes } : plan;
}

/** @param {Desk} desk @param {string} drill */
export function planStarter(desk, drill) {
  changes.set(desk.picked, { ...changes.get(desk.picked), kind: "starter", drill });
  location.hash = "lesson";
}

/** @param {Desk} desk */
function drawPlan(desk) {
  const plan = planOf(desk);
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = ({ target: { name, value } }) => {
    changes.set(desk.picked, { ...changes.get(desk.picked), [name]: name === "minutes" ? Number(value) : value });
    desk.draw();
  };
  /** @param {string} label @param {keyof typeof CHOICES} name */
  const choice = (label, name) => field(label, select(name, CHOICES[name], plan[name], { onchange }));
  const minutes = [...new Set([...MINUTES, plan.minutes || 1])].sort((a, b) => a - b).map((each) => [each, each === 1 ? "1 minute" : `${each} minutes`]);
  const start = async () => {
    await desk.reload();
    if (!desk.mayLeaveGame()) return;
    await post("/class/lesson", { ...plan, ids: desk.pupils.map(({ id }) => id).filter((id) => !away.has(id)) });
    location.href = plan.kind === "match" ? "/#phones" : "/";
  };
  return card(
    desk.picked ? `The next lesson of ${desk.picked}` : "The next lesson",
    form(
      desk,
      start,
      choice("Kind", "kind"),
      choice("Topic", "drill"),
      !plan.drill && choice("Targets", "targets"),
      field("Length", select("minutes", plan.kind === "match" ? [...minutes, [0, "Until somebody wins"]] : minutes, plan.minutes, { onchange })),
      choice("Seats", "pairs"),
      submit(plan.kind === "match" ? "Start the match" : "Start the starter"),
    ),
    h("a", { href: "/scoreboard", target: "_blank" }, "Open the projector’s page"),
  );
}

/** @param {Desk} desk */
function drawRegister(desk) {
  /** @param {number[]} ids @param {boolean} here */
  const mark = (ids, here) => ids.forEach((id) => (here ? away.delete(id) : away.add(id)));
  /** @param {boolean} here */
  const markAll = (here) => () => (mark(desk.pupils.map(({ id }) => id), here), desk.draw());
  const ticks = desk.pupils.map(({ id, label }) => {
    /** @param {{target: HTMLInputElement}} event */
    const onchange = ({ target }) => mark([id], target.checked);
    return h("label.tick", h("input", { type: "checkbox", checked: !away.has(id), onchange }), h("span", label));
  });
  return card("Who is here?", h(".ticks", ticks), h(".row", plain("Everyone", markAll(true)), plain("Nobody", markAll(false))));
}

/** @param {Desk} desk */
function drawPairs(desk) {
  /** @param {number[]} ids */
  const pair = async (ids) => {
    if (ids[0] === ids[1]) throw new Error("Choose two different pupils.");
    await post("/class/pair", { ids });
    await desk.refresh();
  };
  const { pupils } = desk;
  const pairs = pupils.filter(({ partner }, at) => pupils.slice(at).some(({ id }) => id === partner));
  /** @param {Box.ListedPlayer} one */
  const drawPair = ({ id, label, partner }) => {
    const both = `${label} and ${desk.player(partner)?.label}`;
    return h("li.top", h("span", both), h("button.link", { "aria-label": `Part ${both}`, onclick: () => desk.act(() => pair([id])) }, "Part them"));
  };
  const single = pupils.filter(({ partner }) => partner === null).map(({ id, label }) => [id, label]);
  const who = ["One of a pair", "The other of a pair"].map((label, at) => single.length > 1 && select("id", single, single[at][0], { "aria-label": label }));
  return card(
    "Pairs",
    h("p.soft", "A pair shares a seat and a device, in every lesson until you part them."),
    pairs.length > 0 && h("ul.pairs", pairs.map(drawPair)),
    single.length > 1 && form(desk, (/** @type {URLSearchParams} */ filled) => pair(filled.getAll("id").map(Number)), h(".row", who, h("button.chunky.plain", { type: "submit" }, "Pair them"))),
  );
}

/** Whether the lesson in progress is not that of the class that is picked. @param {Desk} desk */
const isAnothers = ({ teaching, picked }) => teaching !== null && teaching !== picked;

/** Nothing here pauses the lesson. @param {Desk} desk @param {number[]} seated */
function drawJoining(desk, seated) {
  const { network, shows_code } = desk.lists;
  /** @param {string} path @param {object} body */
  const change = (path, body) => () => desk.act(() => post(path, body).then(() => desk.refresh()));
  const code = h("div");
  if (network) post("/invite").then((invitation) => code.append(drawCode(invitation)), (error) => code.append(error.message));
  /** @param {URLSearchParams} filled */
  const seat = async (filled) => {
    await post("/class/late", { id: Number(filled.get("id")) });
    await desk.refresh();
    return "Seated.";
  };
  const late = desk.pupils.filter(({ id }) => !seated.includes(id)).map(({ id, label }) => [id, label]);
  return card(
    desk.teaching ? `The lesson of ${desk.teaching}, in progress` : "The lesson in progress",
    network ? code : h("p", "For pupils to answer on their own devices, those must be able to reach Dicewise. Anybody on your Wi-Fi can then watch the projector’s page."),
    h(
      ".row",
      !network && plain("Turn the network on", change("/network", { on: true })),
      network && shows_code !== null && plain(shows_code ? "Take the code off the projector" : "Show the code on the projector", change("/class/code", { on: !shows_code })),
    ),
    late.length > 0 && form(desk, seat, field(isAnothers(desk) ? "A visitor" : "A latecomer", select("id", late)), submit("Seat")),
  );
}

/** @param {Desk} desk */
function drawDeal(desk) {
  /** @param {URLSearchParams} filled */
  const set = async (filled) => {
    await post("/class/deal", { target: Number(filled.get("target")), dice: filled.getAll("die").map(Number) });
    return "That is the next deal.";
  };
  return card("Set the next deal", form(desk, set, dealFields(), submit("Set the deal")));
}

/** @param {Desk} desk */
export function drawLesson(desk) {
  const { seated } = desk.lists;
  const next = desk.pupils.length ? [drawPlan(desk), drawRegister(desk), desk.pupils.length > 1 && drawPairs(desk)] : card("A lesson", h("p", "First ", h("a", { href: "#players" }, "add the players"), "."));
  const theirs = seated && !isAnothers(desk) && desk.pupils.some(({ id }) => seated.includes(id));
  return [drawPicker(desk), theirs ? [drawJoining(desk, seated), drawDeal(desk), next] : [next, seated && drawJoining(desk, seated), drawDeal(desk)]];
}
