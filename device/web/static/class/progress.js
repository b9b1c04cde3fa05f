// What the class, or one child, has learnt.

import { h, svg } from "../dom.js";
import { post } from "../live.js";
import { card, DRILLS, plain } from "./fields.js";

const OPERATIONS = { "+": "Adding", "-": "Subtracting", "*": "Multiplying", "/": "Dividing", "^": "Powers", root: "Roots" };
const [LEFT, RIGHT, TOP, BOTTOM] = [44, 310, 10, 120];

const percent = (part, whole) => Math.round((100 * part) / whole);
const share = (part, whole) => (whole ? `${percent(part, whole)}%` : "–");
const time = (seconds) => (seconds === null ? "–" : `${Math.round(seconds)} s`);
const day = (date) => new Date(`${date}T12:00`).toLocaleDateString(undefined, { day: "numeric", month: "short" });

/** `points` is a list of {until, value}, oldest first. */
function plot(title, points, most, unit) {
  if (!points.length) return null;
  const x = (at) => (points.length === 1 ? (LEFT + RIGHT) / 2 : LEFT + ((RIGHT - LEFT) * at) / (points.length - 1));
  const y = (value) => BOTTOM - ((BOTTOM - TOP) * value) / most;
  const grid = (value) => [svg("path.grid", { d: `M${LEFT} ${y(value)}H${RIGHT}` }), svg("text.end", { x: LEFT - 8, y: y(value) + 4 }, `${value}${unit}`)];
  const words = `${title}, oldest first: ${points.map(({ value }) => `${value}${unit}`).join(", ")}`;
  return h(
    "figure",
    h("figcaption", title),
    svg(
      "svg.plot",
      { viewBox: "0 0 320 142", role: "img", "aria-label": words },
      [0, most / 2, most].map(grid),
      svg("polyline", { points: points.map(({ value }, at) => `${x(at)},${y(value)}`).join(" ") }),
      points.map(({ until, value }, at) => svg("circle", { cx: x(at), cy: y(value), r: 3.5 }, svg("title", `${day(until)}: ${value}${unit}`))),
      svg("text", { x: LEFT, y: 138 }, day(points[0].until)),
      svg("text.end", { x: RIGHT, y: 138 }, day(points[points.length - 1].until)),
    ),
  );
}

function drawPlots({ history }) {
  const best = history.map((stretch) => ({ until: stretch.until, value: percent(stretch.best, stretch.rounds) }));
  const times = history.filter(({ seconds }) => seconds !== null).map(({ until, seconds }) => ({ until, value: Math.round(seconds) }));
  const longest = 10 * Math.max(1, ...times.map(({ value }) => Math.ceil(value / 10)));
  return h(".plots", plot("Reached the best answer", best, 100, "%"), plot("Usual time to answer", times, longest, " s"));
}

const bar = (look, part, whole, words) => h("td", h(`meter.${look}`, { value: part, max: whole || 1, "aria-hidden": true }), words);

function drawOperations({ operations, right }) {
  const line = ({ sign, used, needed, missed }) =>
    h("tr", h("th", { scope: "row" }, OPERATIONS[sign]), bar("used", used, right, share(used, right)), bar("missed", missed, needed, needed ? `${missed} of ${needed}` : "–"));
  return h("table.operations", h("tr", h("th"), h("th", "Used in right answers"), h("th", "Missed when needed")), operations.map(line));
}

function drawAdvice(desk, { drill }, id) {
  if (!drill) return h("p", "No operation has been missed lately.");
  const start = async () => {
    if (!desk.mayLeaveGame()) return;
    await post("/class/drill", { drill, id });
    location.href = "/";
  };
  return [
    h("p", "The drill that would help most: ", h("b", DRILLS[drill]), "."),
    h(".row", h("button.chunky", { onclick: () => desk.act(start) }, "Start the drill"), plain("Its worksheet", () => desk.act(() => desk.save(`/tools/worksheet.pdf?table=${drill}`)))),
  ];
}

function drawOne(desk, title, progress, id = null) {
  const { rounds, right, best, seconds, tries, hints } = progress;
  if (!rounds) return card(title, h("p", "No answers yet. They show here after a round of any game but Rolie Polie."));
  const facts = { answered: rounds, right: share(right, rounds), "the best": share(best, rounds), usually: time(seconds), "tries each": (tries / rounds).toFixed(1), hints };
  return [
    card(title, h("ul.facts", Object.entries(facts).map(([words, value]) => h("li", h("b", value), words))), drawPlots(progress)),
    card("Operations", drawOperations(progress), drawAdvice(desk, progress, id)),
  ];
}

function drawEveryone({ players }) {
  const line = ({ id, label, progress: { rounds, best, seconds, drill } }) =>
    h("tr", h("th", { scope: "row" }, h("a", { href: `#progress/${id}` }, label)), [rounds, share(best, rounds), time(seconds), DRILLS[drill]?.split(" ")[0] ?? "–"].map((cell) => h("td", cell)));
  const heads = ["Name", "Answers", "Best", "Time", "Drill"].map((words) => h("th", words));
  return players.length > 0 && card("Each player", h("table.everyone", h("tr", heads), players.map(line)));
}

export function drawProgress(desk, id) {
  const one = desk.players.find((player) => player.id === id);
  if (one) return drawOne(desk, one.label, one.progress, id);
  const save = (name) => () => desk.act(() => desk.save(`/class/${name}.csv`));
  const downloads = card("For a spreadsheet", h(".row", plain("Every answer", save("answers")), plain("Every game", save("games"))));
  return [drawOne(desk, "The class", desk.everyone), drawEveryone(desk), downloads];
}
