// The projector's page. It only listens.

import { celebrate } from "./confetti.js";
import { byId } from "./dom.js";
import { follow } from "./live.js";
import { showSeats } from "./seats.js";
import { showStage, showTitle } from "./stage.js";

follow("scoreboard", ({ board, age_ms }) => {
  showTitle(board);
  byId("headline").textContent = board.headline ?? board.play?.headline ?? "";
  showSeats(board);
  showStage(board, age_ms);
  celebrate(board);
});
