// The middle of both pages: the deal, the clock, what is being typed, or the menu.

import { clockFace, setClock } from "./clock.js";
import { die } from "./dice.js";
import { byId, h, redraw } from "./dom.js";
import { chips, drawAdvice, drawFound, drawRecap, drawReveal } from "./reveal.js";
import { colourOf } from "./seats.js";
import { typeset } from "./typeset.js";

const MIN_FIT = 0.55;

const group = (caption, ...content) => h("div", h("p.caption", caption), content);
const row = (dice) => h(".dice", dice.map(die));

export function drawDeal({ target, dice = [], sheets, reveal }) {
  if (sheets) {
    const pairs = [dice.slice(0, 2), dice.slice(2)].filter((pair) => pair.length);
    return pairs.length > 0 && h(".deal", pairs.map((pair, i) => group(i ? "The others" : "First two", row(pair))));
  }
  const [big, small] = ["d12", "d6"].map((kind) => dice.filter((die) => die.kind === kind));
  if (target == null && !dice.length) return null;
  return h(
    `.deal${reveal ? ".small" : ""}`,
    (target != null || big.length > 0) && group("Target", h(".making", row(big), h("b.target", target))),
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

function drawGame(board, press) {
  if (board.menu) return drawMenu(board.menu, press);
  if (board.editor) return drawEditor(board.editor);
  if (board.recap?.length && !board.reveal) return [h("h2", board.headline), drawRecap(board)];
  if (board.advice) return drawAdvice(board);
  const deal = drawDeal(board);
  return [
    (!deal || board.over) && h("h2", board.headline),
    !board.over || board.reveal ? deal : null,
    board.paused && h("p.message", "Paused"),
    board.reveal ? drawReveal(board) : drawFound(board),
    chips("hints", "Hints", board.hints?.map((hint) => h("li", typeset(hint)))),
    board.entry && drawEntry(board),
    clockFace,
  ];
}

// A projector cannot scroll, so a long reveal shrinks until it fits.
function fit() {
  const stage = byId("stage");
  for (let scale = 1; scale >= MIN_FIT; scale -= 0.05) {
    stage.style.setProperty("--fit", scale);
    if (stage.scrollHeight <= stage.clientHeight + 1) break;
  }
}

/** `press(...keys)` makes menus and questions tappable. The scoreboard leaves it out. */
export function showStage(board, ageMs, press) {
  setClock(board.clock, ageMs);
  redraw(byId("stage"), { ...board, clock: Boolean(board.clock) }, () =>
    h(
      ".scene",
      drawGame(board, press),
      board.question ? drawQuestion(board.question, press) : board.message && h("p.message", typeset(board.message)),
      board.faults?.map((fault) => h("p.message.fault", fault)),
    ),
  );
  fit();
}

addEventListener("resize", fit);
document.fonts.ready.then(fit);
