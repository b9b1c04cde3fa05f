// Each game's script, by its name. docs/pages.md says what a script exports.

import * as junior from "./games/junior.js";
import * as mathdice from "./games/mathdice.js";
import * as qwixx from "./games/qwixx.js";
import * as roliePolie from "./games/rolie-polie.js";
import * as stairs from "./games/stairs.js";

export const GAMES = {
  mathdice,
  "rolie-polie": roliePolie,
  junior,
  stairs,
  qwixx,
};

for (const name of ["actions", ...Object.keys(GAMES)]) {
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: `/static/games/${name}.css` }));
}
