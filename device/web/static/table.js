// The table: the page that chooses the game, throws the dice and may play any seat.

import { drawActivity, panelButtons } from "./activities.js";
import { boxKey, drawBox, refreshLeds } from "./box.js";
import { isDialogOpen } from "./dialog.js";
import { drawDiceQuestion, openDiceForm, typeDice } from "./dice-form.js";
import { h } from "./dom.js";
import { drawGrownUps, isBoxShown, toggleBox } from "./grown-ups.js";
import { helpButton } from "./help.js";
import { drawLobby } from "./lobby.js";
import { drawPause } from "./menu.js";
import { startPage } from "./page.js";
import { action, BUZZER_KEYS, prompt } from "./parts.js";
import { openPhones } from "./phones.js";
import { drawOffer } from "./remembering.js";
import { sensesButton } from "./senses.js";
import { play, setUpSound } from "./sound.js";
import { drawGame, drawHeader } from "./stage.js";
import { drawRollControls, drawTray, hearTray, roll, setUpTray } from "./tray.js";

const YES_OR_NO = [
  { label: "Yes", keys: ["ok"] },
  { label: "No", keys: ["back"] },
];
let changing = false; // From the pause screen, this page has gone on to the next game's form.
let grownUps = false;

const view = startPage("table", draw, () => {
  changing &&= view.board.paused;
  grownUps &&= view.board.paused || view.board.choosing;
  refreshLeds(view);
  hearTray(view);
  play(view.sent.tunes);
  // The teacher's page has just seated a class, which now needs the code.
  if (location.hash === "#phones") (history.replaceState(null, "", "/"), openPhones(view));
});
view.correct = (at) => openDiceForm(view, at);

function draw() {
  const { board } = view;
  const playing = !board.choosing && !board.activity;
  const undo = playing && board.undo && h("button.pill", { onclick: openUndo }, "Undo");
  const menu = playing && !board.paused && h("button.pill", { onclick: () => view.ask("pause") }, "Menu");
  const box = (isBoxShown() || (playing && !board.paused && !view.game)) && drawBox(view, () => toggleBox(view));
  return [drawHeader(view, undo, menu, sensesButton(view), helpButton(view)), h(`.body${box ? ".with-box" : ""}`, drawScreen(), box)];
}

function drawScreen() {
  const { board } = view;
  const change = (on) => () => ((changing = on), view.update());
  const showGrownUps = (on) => () => ((grownUps = on), view.refuse(null), view.update());
  const lobby = (back) => drawLobby(view, board.lobby, back, showGrownUps(true));
  if (board.activity) return drawActivity(view);
  if (grownUps) return drawGrownUps(view, board.lobby, showGrownUps(false));
  if (board.choosing) return lobby(board.over && action("Last result", () => view.ask("resume"), ".plain"));
  if (board.paused && !view.holding) return changing ? lobby(action("Back", change(false), ".plain")) : drawPause(view, change(true), showGrownUps(true));
  if (board.editor) return drawGame(view, drawTray(view) ?? h("h2", "Check the dice"), h(".controls", drawDiceQuestion(view)));
  return drawGame(view, view.game?.stage(view) ?? h("h2", board.play.headline), [drawTray(view), h(".controls", drawControls())]);
}

function drawControls() {
  const { board, game } = view;
  const { question } = board;
  if (question) {
    const buttons = board.buttons.length ? board.buttons : YES_OR_NO;
    return [prompt(question), h(".row", panelButtons({ buttons }, (keys) => view.ask("answer", { question, keys })))];
  }
  const again = board.over && h(".row", action("Change game", () => view.ask("pause"), ".plain"), action("Play again", () => view.ask("start")));
  return [game?.controls(view), board.roll && drawRollControls(view), board.over && drawOffer(view), again];
}

function openUndo() {
  const { number, takes_back } = view.board.undo;
  const undo = async () => {
    await view.ask("undo", { number });
    view.close();
  };
  const body = () => [
    h("ul.takes-back", takes_back.map((line) => h("li", line))),
    h(".row", action("Keep it", view.close, ".plain"), action("Take it back", undo)),
  ];
  view.open("Take this back?", body, { holds: true });
}

/** By its letter, or on a keyboard without Latin letters, by its place. */
function buzzerOf({ key, code }) {
  const letter = /^[a-z]$/i.test(key) ? key.toUpperCase() : code.replace("Key", "");
  return BUZZER_KEYS.indexOf(letter) + 1;
}

function actOn(event) {
  const { board } = view;
  const onControl = event.target.matches("button, a, select");
  const buzzer = buzzerOf(event);
  // A held key must not win the next round.
  if (buzzer) return () => event.repeat || (board.paused && !board.activity && !isBoxShown()) || board.choosing || view.press({ buzz: buzzer });
  if (event.key === " " && !onControl && board.roll) return () => event.repeat || roll(view);
  if (isBoxShown() && boxKey(event) && !(onControl && event.key === "Enter")) return () => view.press({ key: boxKey(event) });
  if (event.key === "Escape" && !board.choosing && !board.activity) return () => view.ask(board.paused ? "resume" : "pause");
  return null;
}

document.addEventListener("keydown", (event) => {
  if ((isDialogOpen() || !isBoxShown()) && typeDice(event)) return event.preventDefault();
  // AltGr, which some layouts need for brackets, arrives as Ctrl and Alt.
  const shortcut = event.metaKey || event.ctrlKey || event.altKey || event.getModifierState("AltGraph");
  if (!view.board || isDialogOpen() || shortcut || event.target.matches("select, input:not([data-draft])")) return;
  const act = actOn(event);
  if (!act) return;
  event.preventDefault();
  act();
});

setUpTray(view);
setUpSound();
