// The middle of both pages: the deal, the clock, what is being typed, or the menu.

import { setClock } from "./clock.js";
import { byId, h, redraw } from "./dom.js";
import { GAMES } from "./games.js";
import { row } from "./parts.js";
import { typeset } from "./typeset.js";

const SMALLEST_PX = 8;

function drawMenu({ title, items, at }, press) {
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

function drawQuestion(question, press) {
  const answer = (label, key) => press && h("button.chunky", { onclick: () => press(key) }, label);
  return h("p.message.question", question, answer("Yes", "ok"), answer("No", "back"));
}

function drawNote({ question, message, reply }, press) {
  const text = reply ?? message;
  return question ? drawQuestion(question, press) : text && h("p.message", typeset(text));
}

function drawScene(board, press) {
  const note = drawNote(board, press);
  if (board.menu?.joined) return [h("h2", "Press your buzzer to join"), note];
  if (board.menu) return [!board.question && drawMenu(board.menu, press), note];
  if (board.paused) return [h("h2", board.headline ?? "The game is paused"), note];
  if (board.editor) return [drawEditor(board.editor), note];
  return GAMES[board.game].drawStage(board, note);
}

export function showTitle({ game, title, play, over }) {
  const progress = play && !over && GAMES[game].progress(play);
  redraw(byId("title"), [title, progress], () => [title ?? "Dicewise", progress && h("small", progress)]);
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
  const clock = board.play?.clock;
  setClock(clock, !board.stopped, ageMs);
  const changed = redraw(byId("stage"), { ...board, play: { ...board.play, clock: Boolean(clock) } }, () =>
    h(".scene", drawScene(board, press), board.faults.map((fault) => h("p.message.fault", fault))),
  );
  if (changed) fit();
}

addEventListener("resize", fit);
document.fonts.ready.then(fit);
