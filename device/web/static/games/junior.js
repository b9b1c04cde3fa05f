// @ts-check
// MathDice Jr: sums are built from pictures of the dice, and the score is a track.

import { die, dieName } from "../dice.js";
import { h } from "../dom.js";
import { action, buzzer, drawEntry, fixDice, helpOf, liveRow, minus, prompt, seatsOf } from "../parts.js";
import { who, withNames } from "../who.js";
import { drawResult, playsHere } from "./front.js";

export { toCorrect } from "./front.js";

/** @typedef {View<Junior.JuniorPlay>} Shown */
/** @typedef {{seat: number, picks: {at: number, sign: number}[], sign: number}} Sum `sign` is 0 until the next is chosen. */

export const rules = { track: { first: true } };

export const help = () => [
  h(".scene", drawSum([6, -1]), drawSum([3, 2])),
  helpOf(
    ["You need", "One big die and five small dice. The MathDice bag has only three small ones, so borrow two more."],
    ["Make the big die’s number", "Add and take away with the small dice. One die alone counts too."],
    ["Keep the dice that you use", "Each one moves you a space. Then anybody may make the number again with the rest. A wrong try costs nothing."],
    ["The end", "A round ends when the dice that are left cannot make the number, or everybody passes. If somebody is then at the flag, the furthest wins."],
    ["Whose game is it?", "MathDice Jr is ThinkFun’s game. Dicewise is not connected with them."],
  ),
];

/** @param {number} term */
const signOf = (term) => (term < 0 ? "−" : "+");
/** @param {number[]} terms */
const inWords = (terms) => terms.map((term, at) => `${at || term < 0 ? ` ${signOf(term)} ` : ""}${Math.abs(term)}`).join("");
/** @param {number[]} terms */
const drawTerms = (terms) => terms.map((term, at) => [(at > 0 || term < 0) && h("b", signOf(term)), die({ kind: "d6", value: Math.abs(term) })]);

/** @param {number[]} terms @param {{look?: string, seat?: string | number, badge?: string}} how */
function drawSum(terms, { look = "", seat, badge } = {}) {
  const makes = `= ${minus(terms.reduce((sum, term) => sum + term, 0))}`;
  const picture = h("span.terms", { "aria-hidden": true }, badge && h("b.badge", badge), drawTerms(terms), h("b", makes));
  return h(`span.dice-sum${look}`, { "data-seat": seat }, h("span.unseen", `${inWords(terms)} ${makes}`), picture);
}

/** @param {Shown} view */
function drawTrack(view) {
  const { track } = view.play;
  const lanes = view.board.seats.map(({ seat, name, score }) => {
    const won = score ?? 0;
    const spaces = Array.from({ length: track }, (_, at) => h(`i${at < won ? ".won" : ""}`));
    const attributes = { "data-seat": view.colour(seat), role: "img", "aria-label": `${name}: ${won} of ${track} spaces` };
    return h(`.lane${won >= track ? ".home" : ""}`, attributes, h("span.runner.called", name), h("span.spaces", spaces), h("b.flag", "⚑"), h("b.beyond", won > track && `+${won - track}`));
  });
  return h(".track", lanes);
}

/** The sum that this page is building, for its own seat or for the one that has called at the table. @param {Shown} view @returns {Sum | null} */
function sumOf(view) {
  const { board, local, play } = view;
  if (play.phase !== "find" || board.stopped) return null;
  const seat = view.role === "table" ? play.entry?.seat : view.me;
  if (!seat) return (local.sum = null);
  if (local.sum?.seat !== seat || local.sum.picks.some((/** @type {{at: number}} */ { at }) => play.owners[at])) {
    const begun = firstDie(view);
    local.sum = begun === null ? { seat, picks: [], sign: 1 } : { seat, picks: [{ at: begun, sign: 1 }], sign: 0 };
    local.first = null;
  }
  return local.sum;
}

/** The die that was tapped at the table before anybody had called. @param {Shown} view @returns {number | null} */
const firstDie = ({ local, play }) => (local.first == null || play.owners[local.first] ? null : local.first);

/** @param {Shown} view @param {Sum} sum @param {number} at */
const isFree = (view, sum, at) => !view.play.owners[at] && !sum.picks.some((pick) => pick.at === at);

/** @param {Shown} view @param {Sum} sum @param {number} at @param {string} look */
function dieButton(view, sum, at, look) {
  const face = view.play.dice[at + 1];
  const pick = () => {
    Object.assign(sum, { picks: [...sum.picks, { at, sign: sum.sign }], sign: 0 });
    view.update();
  };
  return h(`button${look}`, { "data-key": `pick ${at}`, "aria-label": dieName(face), disabled: !sum.sign || !isFree(view, sum, at), onclick: pick }, die(face));
}

/** A tap on a die begins a sum. The table then asks whose it is, unless only one child plays there. @param {Shown} view @param {number} at */
function beginButton(view, at) {
  const face = view.play.dice[at + 1];
  const begin = () => {
    const here = seatsOf(view).filter((/** @type {number} */ seat) => playsHere(view, seat));
    view.local.first = at;
    if (here.length === 1) view.buzz(here[0]);
    view.update();
  };
  const attributes = { "data-key": `begin ${at}`, "aria-label": dieName(face), "aria-pressed": firstDie(view) === at, disabled: Boolean(view.play.owners[at]), onclick: begin };
  return h("button.live", attributes, die(face));
}

/** @param {Shown} view */
const isCalling = ({ role, play, board }) => role === "table" && play.phase === "find" && !play.entry && !board.stopped;

/** @param {Shown} view */
function drawDice(view) {
  const { dice, owners, phase } = view.play;
  if (!owners.length && dice.length) return h(".deal", liveRow(view, dice));
  if (!owners.length) return h(".junior-deal.awaited", h(".dice.goal", die({ kind: "d12" })), h(".dice", Array.from({ length: 5 }, () => die({ kind: "d6" }))));
  const sum = sumOf(view);
  const small = owners.map((owner, at) => {
    const drawn = sum ? dieButton(view, sum, at, ".live") : isCalling(view) ? beginButton(view, at) : die(dice[at + 1]);
    return h(`.held${owner ? ".kept" : ""}`, { "data-seat": owner && view.colour(owner) }, drawn);
  });
  return h(`.junior-deal${phase === "find" ? "" : ".past"}`, h(".dice.goal", die(dice[0])), h(".dice", small));
}

/** @param {Shown} view */
export function stage(view) {
  const { board, play } = view;
  const { best, kept, miss, standing } = play;
  // A child who found the best sum has the star on their own.
  const starred = best ? kept.findIndex(({ terms }) => terms.length === best.length) : -1;
  const sums = [
    kept.map(({ seat, terms }, at) => drawSum(terms, { look: ".right", seat: view.colour(seat), badge: at === starred ? "★" : "✓" })),
    miss && drawSum(miss.terms, { look: ".wrong", seat: view.colour(miss.seat), badge: "?" }),
    best && best.length > 0 && starred < 0 && h("span.most", h("span", "With the most dice: "), drawSum(best, { look: ".most", badge: "★" })),
  ];
  const task = (play.phase === "find" || !play.owners.length) && h("h2.task", play.headline);
  return [
    board.over ? drawResult(view) : [task, drawDice(view)],
    drawEntry(view),
    h("p.sums", sums),
    standing && h("p.standing", withNames(view, standing)),
    drawTrack(view),
  ];
}

/** "Tap your name" holds for the cards too. @param {Shown} view @param {number} seat */
export const card = (view, seat) => (isCalling(view) && view.mine(seat) ? { onclick: () => view.buzz(seat) } : {});

/** Taps alternate between a die and a sign, and only what may come next can be pressed. @param {Shown} view @param {Sum} sum */
function drawPad(view, sum) {
  const faces = view.play.dice.slice(1);
  const terms = sum.picks.map(({ at, sign }) => sign * (faces[at].value ?? 0));
  /** @param {() => unknown} act */
  const change = (act) => () => (act(), view.update());
  const mayJoin = terms.length > 0 && faces.some((_, at) => isFree(view, sum, at));
  /** @param {number} sign @param {string} label */
  const signKey = (sign, label) => h("button.tap", { "aria-label": label, disabled: !mayJoin, onclick: change(() => (sum.sign = sign)) }, signOf(sign));
  const back = change(() => (sum.sign = sum.sign ? 0 : (sum.picks.pop()?.sign ?? 1)));
  const send = change(() => {
    view.move(sum.seat, inWords(terms));
    view.local.sum = null;
  });
  const asking = h(`span.prompt${terms.length ? ".unseen" : ""}`, "Tap a die.");
  const onward = terms.length === 1 && !sum.sign && h("span.prompt", "Now tap +, − or ✓.");
  const building = [asking, drawTerms(terms), onward, terms.length > 0 && sum.sign !== 0 && h("b", signOf(sum.sign))];
  return h(
    ".pad.junior-pad",
    { "data-seat": view.colour(sum.seat) },
    h(".dice-sum.building", { role: "status", "aria-label": inWords(terms) || "Tap a die" }, building),
    h(".taps.five", faces.map((_, at) => dieButton(view, sum, at, ".tap.face"))),
    h(
      ".taps.four",
      signKey(1, "plus"),
      signKey(-1, "minus"),
      h("button.tap.back", { "aria-label": "Rub out", disabled: !terms.length, onclick: back }, "⌫"),
      h("button.tap.send", { "aria-label": "OK", disabled: !terms.length || Boolean(sum.sign), onclick: send }, "✓"),
    ),
  );
}

/** @param {Shown} view */
export function controls(view) {
  const { board, play, me } = view;
  if (board.over) return null;
  if (play.phase === "roll") return me ? prompt("Watch the dice.") : play.owners.length > 0 && prompt(play.headline);
  const sum = sumOf(view);
  if (sum) {
    const leave = () => view.press(...Array((play.entry?.text.length ?? 0) + 1).fill({ key: "back" }));
    const pass = me && play.statuses[me - 1] === "passed" ? prompt("You passed.") : action("Pass", () => view.move(sum.seat, "pass"), ".plain");
    return [drawPad(view, sum), h(".row.brief", !me && action(["Not ", who(view.name(sum.seat))], leave, ".plain"), pass)];
  }
  const callers = seatsOf(view).filter(view.mine).map((/** @type {number} */ seat) => buzzer(view, seat, view.name(seat)));
  return [
    prompt(firstDie(view) === null ? "Got it? Tap your name." : "Whose sum is it? Tap your name."),
    h(".callers", callers),
    h(".row.brief", action("We all pass", () => view.say("pass"), ".plain"), fixDice(view)),
  ];
}
