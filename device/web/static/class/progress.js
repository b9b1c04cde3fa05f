// @ts-check
// What a class, or one child, has learnt, and what to teach next.

import { h } from "../dom.js";
import { post } from "../live.js";
import { withCommas } from "../names.js";
import { drawPicker } from "./desk.js";
import { card, DRILLS, field, form, plain, select, submit } from "./fields.js";
import { planStarter } from "./lesson.js";
import { day, drawPlots, percent } from "./plots.js";

/** @typedef {import("./desk.js").Desk} Desk */

/** @type {Record<string, string>} */
const OPERATIONS = { "+": "Adding", "-": "Subtracting", "*": "Multiplying", "/": "Dividing", "^": "Powers", root: "Roots" };
/** @type {Record<string, string>} */
const TOPICS = DRILLS;
const LEAST_ROUNDS = 8; // As in game/needs.py.
const LAST_LESSONS = 15;
let paper = "a4";
let ownChoice = "add"; // Of a drill. Like `paper`, it outlasts the redrawing.

/** @param {number} part @param {number} whole */
const share = (part, whole) => (whole ? `${percent(part, whole)}%` : "–");
/** @param {number | null} seconds */
const time = (seconds) => (seconds === null ? "–" : `${Math.round(seconds)} s`);
/** @param {Box.Progress} progress */
const unanswered = ({ passes, timed_out }) => passes + timed_out;
/** A round with no answer is a miss. @param {Box.Progress} progress */
const bestShare = (progress) => share(progress.best, progress.measured + unanswered(progress));
/** @param {Desk} desk @param {number[]} ids */
const names = (desk, ids) => withCommas(desk.pupils.filter(({ id }) => ids.includes(id)).map(({ label }) => label));
/** @param {Desk} desk @param {string} drill */
const worksheet = (desk, drill) => plain("Its worksheet", () => desk.act(() => desk.save(`/tools/worksheet.pdf?table=${drill}&paper=${paper}`)));

/** @param {Box.Progress} progress */
function drawOperations({ operations, right }) {
  /** @param {string} look @param {number} part @param {number} whole @param {string} words */
  const bar = (look, part, whole, words) => h("td", h(`meter.${look}`, { value: part, max: whole, "aria-hidden": true }), words);
  const lines = operations.map(({ sign, used, needed, missed }) => {
    const met = [used || (needed && right) ? bar("used", used, right, share(used, right)) : h("td", "–"), needed ? bar("missed", missed, needed, `${missed} of ${needed}`) : h("td.soft", "not met yet")];
    return h("tr", h("th", { scope: "row" }, OPERATIONS[sign]), met);
  });
  return card("Operations", h("table.operations", h("tr", h("th"), h("th", "Used in right answers"), h("th", "Missed when needed")), lines));
}

/** @param {string} title @param {Box.Progress} progress */
function drawFigures(title, progress) {
  const { rounds, right, seconds, hints, needed_help, operations } = progress;
  const facts = {
    answered: rounds,
    "of answers were right": share(right, rounds),
    "passed or timed out": unanswered(progress),
    "of rounds had the best answer": bestShare(progress),
    "usual time": time(seconds),
    [hints === 1 ? "hint" : "hints"]: hints,
  };
  const figures = [h("ul.facts", Object.entries(facts).map(([words, value]) => h("li", h("b", value), words))), drawPlots(progress)];
  const any = rounds + unanswered(progress) > 0;
  const helped = needed_help > 0 && h("p", `In starters you noted a need for help ${needed_help === 1 ? "once" : `${needed_help} times`}.`);
  return [card(title, any ? figures : h("p", "No answer has been given on a device yet."), helped), (any || operations.some(({ needed }) => needed)) && drawOperations(progress)];
}

/** A drill takes recent evidence and the level for it, so a long red bar may have none. @param {Box.Progress} progress @param {string} whom */
function whyNoDrill({ operations }, whom) {
  const enough = operations.filter(({ needed }) => needed >= LEAST_ROUNDS);
  if (!enough.length) return h("p", `It is too soon to say. An operation must have been needed in ${LEAST_ROUNDS} rounds.`);
  const [worst] = enough.filter(({ needed, missed }) => 2 * missed > needed).sort((a, b) => b.missed / b.needed - a.missed / a.needed);
  if (!worst) return h("p", `No operation stands out as weak for ${whom}.`);
  return h("p", "Keep an eye on ", h("b", OPERATIONS[worst.sign].toLowerCase()), `, missed ${worst.missed} times in ${worst.needed}. A drill is named only when the latest rounds leave no doubt, and never above the level.`);
}

/** @param {Desk} desk @param {Box.ClassProgress} learnt */
function drawTeachNext(desk, { everyone, needs }) {
  /** @param {string} drill */
  const offers = (drill) => h(".row", h("button.chunky", { onclick: () => planStarter(desk, drill) }, "Plan a starter on it"), worksheet(desk, drill));
  const { drill, operations } = everyone;
  const unmet = operations.filter(({ needed }) => needed < LEAST_ROUNDS).map(({ sign }) => OPERATIONS[sign].toLowerCase());
  return card(
    "What to teach next",
    drill ? [h("p", "The class as a whole most needs ", h("b", TOPICS[drill].toLowerCase()), "."), offers(drill)] : whyNoDrill(everyone, "the class as a whole"),
    !drill && unmet.length > 0 && unmet.length < operations.length && h("p", `There has been little of ${withCommas(unmet)} so far.`),
    needs.map((need) => h(".need", h("p", h("b", TOPICS[need.drill]), ` would help ${names(desk, need.ids)}.`), need.drill !== drill && offers(need.drill))),
  );
}

/** @param {Desk} desk @param {Box.ClassProgress} learnt */
function drawEveryone(desk, { own }) {
  const lines = desk.pupils.filter(({ id }) => own[id]).map(({ id, label }) => {
    const { rounds, seconds, drill } = own[id];
    const cells = [rounds, bestShare(own[id]), time(seconds), drill ? TOPICS[drill].split(" ")[0] : "–"];
    return h("tr", h("th", { scope: "row" }, h("a", { href: `#progress/${id}` }, label)), cells.map((cell) => h("td", cell)));
  });
  const heads = ["Name", "Answers", "Best", "Time", "Drill"].map((words) => h("th", words));
  return lines.length > 0 && card("Each player", h("table.everyone", h("tr", heads), lines));
}

/** @param {Desk} desk @param {Box.PastLesson[]} lessons */
function drawLessons(desk, lessons) {
  const lines = lessons.slice(-LAST_LESSONS).reverse().map(({ started, kind, drill, deals, had_it, turns, needed_help }) => {
    const what = `${kind[0].toUpperCase()}${kind.slice(1)}${drill ? `: ${TOPICS[drill].toLowerCase()}` : ""}`;
    const helped = needed_help.length > 0 && h("small.soft", `Needed help: ${names(desk, needed_help)}`);
    return h("tr", h("td", day(started)), h("td", what, helped), h("td", deals), h("td", share(had_it, turns)));
  });
  const heads = ["Day", "Lesson", "Deals", "Had it"].map((words) => h("th", words));
  const title = lessons.length > LAST_LESSONS ? `The last ${LAST_LESSONS} of ${lessons.length} lessons` : "Lessons";
  return lines.length > 0 && card(title, h("table.lessons", h("tr", heads), lines));
}

/** @param {Desk} desk @param {number} [id] */
function drawReports(desk, id) {
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = ({ target }) => (paper = target.value);
  const save = () => desk.save(`/class/report.pdf?${desk.query}&paper=${paper}&id=${id ?? ""}`);
  return card(
    "To take home",
    h("p", `A page${id ? "" : " for each child"}: then and now, an equation to be proud of, and a game to try.`),
    form(desk, save, field("Paper", select("paper", [["a4", "A4"], ["letter", "Letter"]], paper, { onchange })), submit(id ? "Make the report" : "Make the reports")),
  );
}

/** @param {Desk} desk @param {Box.ListedPlayer} child @param {Box.Progress} progress */
function drawChild(desk, { id, label }, progress) {
  const { drill } = progress;
  /** @param {string | null} chosen */
  const start = async (chosen) => {
    await desk.reload();
    if (!desk.mayLeaveGame()) return;
    await post("/class/drill", { drill: chosen, id });
    location.href = "/";
  };
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = ({ target }) => (ownChoice = target.value);
  const advice = drill
    ? [h("p", "The drill that would help most: ", h("b", TOPICS[drill]), "."), h(".row", h("button.chunky", { onclick: () => desk.act(() => start(drill)) }, "Start the drill"), worksheet(desk, drill))]
    : [whyNoDrill(progress, label), form(desk, () => start(ownChoice), field("Your choice", select("drill", Object.entries(TOPICS), ownChoice, { onchange })), submit("Start this drill"))];
  return [
    h("a.pill.back", { href: "#progress" }, `‹ ${desk.picked ? `All of ${desk.picked}` : "Everybody"}`),
    drawFigures(label, progress),
    card("What to practise", advice, h("p.soft", "A drill takes the place of any lesson. It shows on this screen and their device, and not on the projector’s page.")),
    drawReports(desk, id),
  ];
}

/** @param {Desk} desk @param {number} id Of one child, if any. */
export function drawProgress(desk, id) {
  const learnt = /** @type {Box.ClassProgress} */ (desk.progress);
  const damage = learnt.damaged > 0 && h("p.card.warning", "A part of what was saved is damaged, and is left out here.");
  const child = desk.player(id);
  if (child && learnt.own[id]) return [damage, drawChild(desk, child, learnt.own[id])];
  /** @param {string} label @param {string} path */
  const download = (label, path) => plain(label, () => desk.act(() => desk.save(path)));
  const own = desk.picked && download(`Answers of ${desk.picked}`, `/class/answers.csv?${desk.query}`);
  return [
    drawPicker(desk),
    damage,
    desk.pupils.length > 0 && drawTeachNext(desk, learnt),
    drawFigures(desk.picked ? `${desk.picked} so far` : "So far", learnt.everyone),
    drawEveryone(desk, learnt),
    drawLessons(desk, learnt.lessons),
    desk.pupils.length > 0 && drawReports(desk),
    card("For a spreadsheet", h(".row", own, download("Every answer", "/class/answers.csv"), download("Every game", "/class/games.csv"))),
  ];
}
