// One player's own device: their controls, and what they may know.

import { h } from "./dom.js";
import { helpButton } from "./help.js";
import { startPage } from "./page.js";
import { playerColour, prompt } from "./parts.js";
import { drawLineup, drawName } from "./seats.js";
import { sensesButton } from "./senses.js";
import { drawGame, drawHeader, watchedScene } from "./stage.js";

function drawControls(view) {
  const { board, game, me } = view;
  if (!me) return prompt("You play from the next game on.");
  if (board.stopped) return prompt("Wait for the table.");
  return game?.controls(view) || prompt(board.over ? "The table can start another game." : board.roll ? "The dice are rolled at the table." : "Watch the table.");
}

startPage("seat", (view) => {
  const { board, sent } = view;
  const coming = board.lineup.find(({ player }) => player === sent.player);
  const name = board.own_name;
  const header = drawHeader(view, h("span.pill.me", { "data-seat": playerColour(sent.player) }, drawName(name)), sensesButton(view), !board.choosing && helpButton(view));
  if (!board.choosing) return [header, h(".body", drawGame(view, watchedScene(view), h(".controls", drawControls(view))))];
  const words = coming ? [h("h2", `You are in, ${name}!`), h("p", "The table starts the game.")] : h("h2", "You have no seat in the next game");
  return [header, h(".body", h("main.form.lineup", h(".sheet.card", { role: "status" }, words, drawLineup(board))))];
});
