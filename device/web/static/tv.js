// @ts-check
// The box's own screen. It is played by buzzers and keys, so it has nothing to tap, and says which key does what.

import { detail, drawFindings, withCode } from "./activities.js";
import { die } from "./dice.js";
import { h } from "./dom.js";
import { startPage } from "./page.js";
import { drawPicture, keepLooking, look } from "./picture.js";
import { play, speakers } from "./sound.js";
import { drawFaults, drawGame, drawHeader, watchedScene } from "./stage.js";
import { drawMenu } from "./tv-menu.js";
import { follow } from "./tv-voice.js";
import { typeset } from "./typeset.js";
import { withNames } from "./who.js";

const CAMERA_PAUSE_MS = 400;
const KEY = /\b(Enter|Backspace|Num Lock|F12)\b/;
/** @type {any} */
let tray = null;

/** @param {string} sentence */
const withKeys = (sentence) => sentence.split(KEY).map((part, at) => (at % 2 ? h("kbd", part) : typeset(part)));

/** @param {View} view */
const showsTray = (view) => Boolean(view.board?.activity && (detail(view, "shows") === "tray" || detail(view, "wanted")));

/** @param {View} view */
function drawActivity(view) {
  const { board } = view;
  const wanted = detail(view, "wanted");
  const findings = (detail(view, "findings") ?? []).slice(-3);
  return h(
    "main.activity.card",
    h("h2", board.headline ?? board.activity?.summary),
    drawFaults(board),
    detail(view, "qr") ? withCode(view) : h("p.guide", withKeys(view.sent.prompt.guide)),
    h(".beside", wanted && h(".wanted", die(wanted), `Face ${wanted.step} of ${wanted.steps}`), showsTray(view) && drawPicture(tray), drawFindings(findings)),
  );
}

/** @param {Box.DiceQuestion} editor */
function drawDice({ dice, at, text }) {
  /** @type {(face: Box.Face, place: number) => Element} */
  const slot = (face, place) => h(`.asked${place === at ? ".now" : ""}`, die(place === at && text ? { ...face, value: Number(text), sure: true } : { ...face, sure: true }));
  return [h("h2", "Check the dice"), h(".dice.checking", dice.map(slot))];
}

/** @param {View} view */
function drawScreen(view) {
  const { board } = view;
  if (board.activity) return drawActivity(view);
  if (board.menu) return drawMenu(view, board.menu);
  if (board.question && !board.editor) return h("main.activity.card", h("h2", withNames(view, board.question, typeset)));
  return board.play && drawGame(view, board.editor ? drawDice(board.editor) : watchedScene(view), null);
}

/** @type {(board: Box.Board, prompt: Box.Prompt) => Element} */
function drawPrompt(board, { guide, keys }) {
  /** @param {Box.KeyHint} hint */
  const hint = ({ cap, does, held }) => h(held ? "li.held" : "li", held && "Hold ", h("kbd", cap), " ", does);
  return h("footer", h("p.prompt", !board.activity && withKeys(guide)), h("ul.keys", keys.map(hint)));
}

/** @param {View} view */
function heard({ board, sent }) {
  play(sent.tunes);
  if (sent.prompt.speaks) follow(board);
}

/** @param {View} view */
const draw = (view) => [drawHeader(view), h(".body", drawScreen(view)), drawPrompt(view.board, view.sent.prompt)];

speakers();
const view = /** @type {View} */ (/** @type {unknown} */ (startPage("scoreboard", draw, /** @type {() => void} */ (heard), "tv")));
keepLooking(async () => {
  if (!showsTray(view)) return;
  tray = await look();
  view.update();
}, CAMERA_PAUSE_MS);
