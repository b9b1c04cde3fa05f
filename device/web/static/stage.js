// A game on any page: the header, the players, the stage, the latest message, and room for the controls.

import { h } from "./dom.js";
import { moreButton } from "./fit.js";
import { drawSeats } from "./seats.js";
import { typeset } from "./typeset.js";
import { withNames } from "./who.js";

export { fitStage } from "./fit.js";

const MARKS = { good: "✓", bad: "✗" };

export function drawHeader(view, ...buttons) {
  const { board, game } = view;
  const playing = board.play && !board.choosing;
  const progress = playing && !board.over && game?.progress?.(view);
  const title = h("span.title", h(progress ? "span.with-progress" : "span", playing ? board.title : "Dicewise"), progress && h("small", progress));
  return h("header", h("h1", h("img", { src: "/static/icon.svg", alt: "" }), title), buttons);
}

/** The newest thing to say. Right and wrong differ in their sign as well as their colour. */
export function drawNote(view, { message, tone, reply } = view.board) {
  const refusal = view.refusal ?? reply;
  const isOnBanner = view.board.faults.some((fault) => `${fault}.` === message?.toUpperCase());
  const [text, kind] = refusal ? [refusal, "bad"] : [!isOnBanner && message, tone];
  const mark = MARKS[kind] && h("b.sign", { "aria-hidden": true }, MARKS[kind]);
  return h(".note", { role: "status" }, text && h(`p.message.${kind}`, mark, h("span", withNames(view, text, typeset))));
}

/** Only what this page was refused, for screens that are not the game. */
export const drawRefusal = (view) => drawNote(view, {});

export const drawFaults = ({ faults }) => faults.map((fault) => h("p.fault", { role: "alert" }, "⚠ ", fault));

/** A camera that is away troubles nobody in a drill, in the middle of a round, or once the game is over. */
const pressing = ({ faults, camera_fault, roll }) => ({ faults: faults.filter((fault) => roll || fault !== camera_fault) });

export function drawGame(view, scene, side) {
  const { board } = view;
  // It may have to scroll, so a keyboard must be able to reach it.
  const scroller = h(".scroller", { tabindex: 0, role: "group", "aria-label": "The game" }, h(".scene", scene));
  return h(
    `main.game${side ? "" : ".alone"}`,
    { "data-game": board.game, "data-phase": board.play.phase },
    h("p.unseen", { role: "status" }, board.play.headline),
    drawSeats(view),
    h(".stage.card", drawFaults(pressing(board)), scroller, view.role !== "scoreboard" && moreButton(), drawNote(view, view.game?.hidesMessage?.(view) ? { reply: board.reply } : board)),
    side && h("section.side", { "aria-label": "Controls" }, side),
  );
}

/** What a page that cannot touch the game's pause or questions shows. */
export function watchedScene(view) {
  const { board, game, play } = view;
  if (board.paused) return h("h2", board.headline ?? "The game is paused");
  if (board.editor) return h("h2", "The table is checking the dice");
  return game ? game.stage(view) : h("h2", play.headline);
}
