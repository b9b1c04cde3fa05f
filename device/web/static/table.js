// The browser table. It holds no rules: it draws what the box sends, and sends back presses.

import { celebrate } from "./confetti.js";
import { buildKeypad, labelKeypad, listenToKeyboard } from "./controls.js";
import { byId, h, redraw } from "./dom.js";
import { drawFrame } from "./led.js";
import { follow } from "./live.js";
import { showSeats } from "./seats.js";
import { play, setUpSound } from "./sound.js";
import { showStage, showTitle } from "./stage.js";
import { roll, setUpTray, showTray } from "./tray.js";

let board;

const send = follow("table", (view) => {
  board = view.board;
  drawFrame(byId("led"), view.frame);
  showTitle(board);
  redraw(byId("guide"), view.guide, () => view.guide);
  labelKeypad(view.keypad, view.hold_ms);
  showTray(view.tray, board);
  showSeats(board, { send, board: () => board, lamps: view.lamps });
  const buttons = (!board.question && board.buttons) || []; // A question has its own two.
  redraw(byId("buttons"), buttons, () => buttons.map(action));
  showStage(board, view.age_ms, press);
  play(view.tunes);
  celebrate(board);
});

const press = (...keys) => send(...keys.map((key) => ({ key })));
const action = ({ label, keys }) => h("button.chunky", { onclick: () => press(...keys) }, label);

buildKeypad(send);
listenToKeyboard(send, roll);
setUpTray();
setUpSound();
byId("undo").addEventListener("click", () => press("undo"));
byId("menu").addEventListener("click", () => press("menu"));
byId("ask-help").addEventListener("click", () => byId("help").showModal());
byId("help").addEventListener("close", () => document.activeElement.blur());
