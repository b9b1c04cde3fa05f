// The projector's page. It only listens.

import { h } from "./dom.js";
import { drawJoinCode } from "./join-code.js";
import { startPage } from "./page.js";
import { drawLineup } from "./seats.js";
import { drawGame, drawHeader, watchedScene } from "./stage.js";

startPage("scoreboard", (view) => {
  const { board, play } = view;
  if (board.choosing) return [drawHeader(view), h(".body", h("main.form.lineup", h(".sheet.card", h("h2", "Who is playing?"), drawLineup(board))))];
  return [drawHeader(view, h("p.headline", !board.paused && play.headline)), h(".body", drawGame(view, watchedScene(view))), drawJoinCode(view)];
});
