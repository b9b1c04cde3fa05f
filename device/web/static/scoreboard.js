// The projector's page. It only listens.

import { h } from "./dom.js";
import { drawJoinCode } from "./join-code.js";
import { isolated } from "./names.js";
import { startPage } from "./page.js";
import { drawLineup } from "./seats.js";
import { drawGame, drawHeader, watchedScene } from "./stage.js";
import { withNames } from "./who.js";

startPage("scoreboard", (view) => {
  const { board, play } = view;
  if (board.choosing) return [drawHeader(view), h(".body", h("main.form.lineup", h(".sheet.card", h("h2", "Who is playing?"), drawLineup(board))))];
  const game = drawGame(view, watchedScene(view));
  const onStage = [...game.querySelectorAll("h2")].some(({ textContent }) => textContent === isolated(play.headline));
  return [drawHeader(view, h("p.headline", !board.paused && !onStage && withNames(view, play.headline))), h(".body", game), drawJoinCode(view)];
});
