// @ts-check
// The pause screen.

import { h } from "./dom.js";
import { GROWN_UPS } from "./grown-ups.js";
import { action } from "./parts.js";
import { openPhoneCamera, phoneCameraLabel, phoneState } from "./phone-camera.js";
import { openPhones } from "./phones.js";
import { openSenses, SENSES } from "./senses.js";
import { drawFaults, drawRefusal } from "./stage.js";

/**
 * @param {View} view
 * @param {() => void} toLobby
 * @param {() => void} toGrownUps
 */
export function drawPause(view, toLobby, toGrownUps) {
  return h(
    "main.form.pause",
    h(
      ".sheet.card",
      h("h2", "The game is paused"),
      drawFaults(view.board),
      h(
        ".tools",
        action("New game", toLobby, ".plain"),
        view.game?.menu?.(view),
        action(SENSES, () => openSenses(view), ".plain"),
        action("Phones", () => openPhones(view), ".plain"),
        phoneState(view) !== "off" && action(phoneCameraLabel(view), () => openPhoneCamera(view), ".plain"),
      ),
      h("button.more.grown-ups", { onclick: toGrownUps }, GROWN_UPS),
    ),
    drawRefusal(view),
    h(".row.foot", h("button.start.chunky", { onclick: () => view.ask("resume") }, "Go on with the game")),
  );
}
