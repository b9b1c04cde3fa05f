// The middle of both pages: the deal, the clock, what is being typed, or the menu.

import { clockFace, setClock } from "./clock.js";
import { die } from "./dice.js";
import { byId, h, redraw } from "./dom.js";
import { chips, drawAdvice, drawFound, drawRecap, drawReveal } from "./reveal.js";
import { colourOf } from "./seats.js";
import { typeset } from "./typeset.js";

const SMALLEST_PX = 8;

const group = (caption, ...content) => h("div", h("p.caption", caption), content);
const row = (dice) => h(".dice", dice.map(die));

// The target's dice as a sum, where they make one: 7 × 4 =
function making(big, target) {
  if (target == null) return row(big);
  const [a, b] = big.map(({ value }) => value);
  const sign = a * b === target ? "×" : a + b === target && "+";
  return sign && h(".dice", die(big[0]), h("span", sign), die(big[1]), h("span", "="));
}

export function drawDeal({ target, dice = [], sheets, reveal, phase }) {
  if (sheets) {
    const pairs = [dice.slice(0, 2), dice.slice(2)].filter((pair) => pair.length);
    const caption = (i) => (phase === "roll-off" ? "" : i ? "The others" : "First two");
    return dice.length ? h(`.deal${phase === "action1" ? ".first-two" : ""}`, pairs.map((pair, i) => group(caption(i), row(pair)))) : null;
  }
  const [big, small] = ["d12", "d6"].map((kind) => dice.filter((die) => die.kind === kind));
  if (target == null && !big.length && !small.length) return null;
  return h(
    `.deal${reveal ? ".small" : ""}`,
    (target != null || big.length > 0) && group("Target", h(".making", making(big, target), h("b.target", target))),
    small.length > 0 && group("Your dice", row(small)),
  );
}

function drawMenu({ title, items = [], at }, press) {
  const item = (text, index) => {
    const moves = Array(Math.abs(index - at)).fill(index > at ? "down" : "up");
    const choose = press && (() => press(...moves, "ok"));
    return h(press ? "button" : "span", { "aria-current": index === at && "true", onclick: choose }, text);
  };
  return [h("h2", title), h(".menu", items.map(item))];
}

function drawEditor({ dice, at, text }) {
  const shown = dice.map((one, i) => ({ ...one, value: i === at && text ? Number(text) : one.value, sure: i !== at }));
  return [h("h2", "Check the dice"), h(".deal", row(shown))];
}

function drawEntry(board) {
  const { seat, kind, text } = board.entry;
  const shown = kind === "proof" ? typeset(text ?? "", { typing: true }) : text;
  return h("p.entry", { "data-seat": colourOf(board, seat) }, shown);
}

function drawQuestion(question, press) {
  const answer = (label, key) => press && h("button.chunky", { onclick: () => press(key) }, label);
  return h("p.message.question", question, answer("Yes", "ok"), answer("No", "back"));
}

function drawNote({ question, message }, press) {
  return question ? drawQuestion(question, press) : message && h("p.message", typeset(message));
}

function drawRound(board, note) {
  return [
    drawDeal(board),
    clockFace,
    drawFound(board.found),
    chips("hints", "Hints", board.hints?.map((hint) => h("li", typeset(hint)))),
    h(".slot", board.entry && drawEntry(board), note),
  ];
}

function drawOther(board, press) {
  if (board.menu?.joining) return h("h2", "Press your buzzer to join");
  if (board.menu) return !board.question && drawMenu(board.menu, press);
  if (board.paused) return h("h2", "The game is paused");
  if (board.editor) return drawEditor(board.editor);
  if (board.recap?.length && !board.reveal) return [h("h2", board.headline), drawRecap(board)];
  if (board.advice) return drawAdvice(board);
  if (board.reveal) return [drawDeal(board), drawReveal(board)];
  if (board.over) return h("h2", board.headline);
  const awaited = !board.sheets && board.roll && h(".deal.awaited", row(board.roll.dice.map((kind) => ({ kind }))));
  const deal = drawDeal(board) ?? [h("h2", board.headline), awaited];
  // Sheets leave the stage one line, and a question needs all of it.
  return !(board.sheets && board.question) && [deal, board.entry?.text && drawEntry(board)];
}

export function showTitle({ title = "Dicewise", round, points, rounds, over }) {
  const progress = points ? `Round ${round}, first to ${points}` : rounds && `Deal ${round} of ${rounds}`;
  redraw(byId("title"), [title, progress, over], () => [title, !over && progress && h("small", progress)]);
}

// A projector cannot scroll, so a long reveal shrinks until it fits.
function fit() {
  const stage = byId("stage");
  const style = getComputedStyle(stage);
  const smallest = SMALLEST_PX / parseFloat(style.fontSize);
  for (let scale = Number(style.getPropertyValue("--largest")); scale >= smallest; scale *= 0.94) {
    stage.style.setProperty("--fit", scale);
    if (stage.scrollHeight <= stage.clientHeight + 1 && stage.scrollWidth <= stage.clientWidth + 1) break;
  }
}

/** `press(...keys)` makes menus and questions tappable. The scoreboard leaves it out. */
export function showStage(board, ageMs, press) {
  setClock(board.clock, ageMs);
  const inRound = board.target != null && !(board.roll || board.reveal || board.paused || board.editor);
  const changed = redraw(byId("stage"), { ...board, clock: Boolean(board.clock) }, () => {
    const note = drawNote(board, press);
    const faults = board.faults?.map((fault) => h("p.message.fault", fault));
    return h(".scene", inRound ? drawRound(board, note) : [drawOther(board, press), note], faults);
  });
  if (changed) fit();
}

addEventListener("resize", fit);
document.fonts.ready.then(fit);
