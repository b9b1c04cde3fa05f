// @ts-check
// The turn that Qwixx and Rolie Polie share: a sheet's frame, the roll-off, passing and going on.

import { h } from "../dom.js";
import { action, buzzer, fixDice, minus, prompt, row, seatsOf } from "../parts.js";
import { drawName } from "../seats.js";
import { who } from "../who.js";
import { adviceButton, drawAdvice } from "./advice.js";
import { bringToFront, drawResult, turnOf, waitingFor } from "./front.js";

/** @typedef {View<Box.ActionPlay & {sheets: Box.SheetFrame[]}>} Shown */

const LAST_PENALTY = 4;
const SIDE_BY_SIDE = 4;

/** @param {Shown} view @param {number} seat */
export const mayWrite = (view, seat) => view.mine(seat) && view.play.sheets[seat - 1].may_write && !view.board.stopped;
/** @param {Shown} view */
const activeSeat = ({ play }) => play.statuses.indexOf("active") + 1 || undefined;

/** Until the next dice land, the sheet in front is the one that the advice is about. @param {Shown} view */
function turn(view) {
  const { sheets, awaited, reviews } = view.play;
  return turnOf(view, { marks: sheets.map(({ marks }) => marks), awaited, otherwise: reviews[0]?.seat ?? awaited[0] ?? activeSeat(view) });
}

/** @param {Shown} view @param {number} seat */
const starts = (view, seat) => () => (view.mine(seat) ? view.buzz(seat) : view.say("ok"));

/** @param {Shown} view @param {number} seat */
export function card(view, seat) {
  const { role, play } = view;
  // No sheet is on show yet, so a card does what its name's button does.
  if (play.phase === "roll-off") return role === "table" ? { onclick: starts(view, seat) } : {};
  const note = play.sheets[seat - 1].may_write && "To write";
  return role === "scoreboard" ? { note } : { note, onclick: bringToFront(view, seat, play.awaited.includes(seat)), chosen: seat === turn(view).front };
}

/** Its first sentence is the title. @param {Shown} view @param {string | null | undefined} question @param {string} yes @param {() => void} act */
export function askFirst(view, question, yes, act) {
  if (!question) return (act(), view.close());
  const [title, more] = question.split("?");
  view.confirm(`${title}?`, yes, act, more.trim());
}

/** @param {Shown} view @param {number} seat @param {string} look @param {unknown} body */
function drawSheet(view, seat, look, body) {
  const { penalties } = view.play.sheets[seat - 1];
  const review = view.play.reviews.find((each) => each.seat === seat);
  const boxes = Array.from({ length: LAST_PENALTY }, (_, at) => h("span.penalty", at < penalties && "✗"));
  const owner = [
    h("b", drawName(view.name(seat))),
    h("span.penalties", { role: "img", "aria-label": `${penalties} penalties` }, h("span.word", "Penalties"), boxes),
    h("b.total", minus(view.board.seats[seat - 1].score)),
  ];
  const attributes = { "data-key": seat, "data-seat": view.colour(seat), role: "group", "aria-label": `${view.name(seat)}’s sheet` };
  return h(`.score-sheet${look}`, attributes, h(".owner", owner), body, review && drawAdvice(view, review));
}

/** `body(seat)` is what is inside the frame of that seat's sheet. @param {Shown} view @param {unknown} dice @param {(seat: number) => unknown} body */
export function actionStage(view, dice, body) {
  const { board, play, role } = view;
  if (play.phase === "roll-off") return [h("h2", play.headline), h(`.deal${play.dice.length ? "" : ".awaited"}`, row(play.dice.length ? play.dice : [{ kind: "d6" }]))];
  const front = role === "scoreboard" ? null : turn(view).front;
  /** @type {number[]} */
  const seats = front && (role === "seat" || board.seats.length > SIDE_BY_SIDE) ? [front] : seatsOf(view);
  const look = (/** @type {number} */ seat) => (!front ? "" : seat === front ? ".front" : ".other.extra");
  return [h(".turn", board.over ? drawResult(view) : dice), h(".sheets", { "data-count": seats.length }, seats.map((seat) => drawSheet(view, seat, look(seat), body(seat))))];
}

/** @param {Shown} view */
function rollOff(view) {
  if (view.me) return [prompt("Take turns to roll one die."), buzzer(view, view.me, "I rolled the first 6")];
  const one = (/** @type {number} */ seat) => (view.mine(seat) ? buzzer(view, seat, view.name(seat)) : action("The box", starts(view, seat), ".plain"));
  const drawLots = () => starts(view, 1 + Math.floor(Math.random() * view.board.seats.length))();
  return [prompt("Take turns to roll. Tap whoever gets the first 6."), h(".starters", seatsOf(view).map(one), action("Pick for us", drawLots, ".plain"))];
}

/** @param {Shown} view */
function whoRolls(view) {
  const seat = activeSeat(view) ?? 1;
  const task = (view.play.task ?? "").toLowerCase();
  if (view.me) return prompt(who(view.name(seat)), "’s turn", view.me === seat ? ": roll at the table." : ".");
  return prompt(who(view.name(seat)), "’s turn: ", task, !view.mine(seat) && " Somebody must roll for it.");
}

/** @param {Shown} view */
function everyoneIsDone(view) {
  const { awaited } = view.play;
  const close = () => view.say("ok");
  const ask = () => view.confirm("Go on without them?", "Go on", close, `Not written yet: ${awaited.map(view.name).join(", ")}.`);
  return action("Everyone is done", awaited.length ? ask : close, ".plain");
}

/** `buttons(seat, disabled)` are the ways to write. @param {Shown} view @param {(seat: number, disabled: boolean) => unknown} buttons */
export function actionControls(view, buttons) {
  const { board, play, me, local } = view;
  if (play.phase === "roll-off") return rollOff(view);
  if (!play.phase.startsWith("action")) return h(".between", !board.over && whoRolls(view), adviceButton(view));
  const { front, next, isLanding } = turn(view);
  const tables = !me && [play.phase === "action1" && everyoneIsDone(view), fixDice(view)];
  // One who has passed may still change their mind, but nobody waits for that.
  const writing = mayWrite(view, front) && (play.awaited.includes(front) || local.looking === front);
  if (!writing && !isLanding) {
    const back = me && mayWrite(view, me) && action(front === me ? "Write after all" : "Back to my sheet", bringToFront(view, me, play.awaited.includes(me)), ".plain");
    return [prompt(play.awaited.length ? waitingFor(view, play.awaited) : "Everybody has written."), h(".row.brief", back, tables)];
  }
  // While a move lands, the next player's buttons are in place but do nothing yet.
  const seat = isLanding && next ? next : front;
  const pass = () => askFirst(view, play.sheets[seat - 1].pass_costs, "Pass", () => view.move(seat, "pass"));
  const name = () => who(view.name(seat));
  return [
    prompt(!me && [seat === next && play.phase === "action1" && "Over to ", name(), ". "], play.task),
    h(".row.whose", { "data-key": seat, "data-seat": view.colour(seat) }, buttons(seat, isLanding)),
    h(".row.brief", { "data-key": seat }, h("button.chunky.plain", { onclick: pass, disabled: isLanding }, me ? "Pass" : [name(), " passes"]), tables),
  ];
}
