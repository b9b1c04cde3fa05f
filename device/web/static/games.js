// Each game's script, by its name. A script exports:
//   drawStage(board, note)         the middle of the page, with `note` (a message or a question) placed in it
//   progress(play)                 a few words beside the title, if any
//   seatParts(board, seat, table)  {stars, claim, hint, sheet, drawSheet} for a player's card, each if the game has it

import * as mathdice from "./games/mathdice.js";
import * as roliePolie from "./games/rolie-polie.js";

export const GAMES = { mathdice, "rolie-polie": roliePolie };
