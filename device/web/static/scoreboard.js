// The projector's page. It only listens.

import { celebrate } from "./confetti.js";
import { byId } from "./dom.js";
import { follow } from "./live.js";
import { showSeats } from "./seats.js";
import { showStage } from "./stage.js";

follow("scoreboard", ({ board, age_ms }) => {
  byId("title").textContent = board.title ?? "Dicewise";
  byId("headline").textContent = board.headline ?? "";
  showSeats(board);
  showStage(board, age_ms);
  celebrate(board);
});
