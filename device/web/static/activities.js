// An activity from the box's menu, such as the self-test, as a page.

import { drawBuzzers, drawKeypad, drawLeds } from "./box.js";
import { h } from "./dom.js";
import { action } from "./parts.js";
import { drawFaults, drawNote } from "./stage.js";
import { drawTray, photoButton } from "./tray.js";

const withTray = (view) => [drawTray(view), !view.sent.tray.camera && photoButton()];
const withCode = ({ board: { activity } }) => "code" in activity.details && h("b.code", activity.details.code);

// What an activity shows between its guide and its buttons, by its label in the menu. It may use `activity.details`.
const BODIES = {
  TEACH: withTray,
  PAIR: withCode,
  JOIN: withCode,
  NETWORK: () => null,
};

/** The buttons that the box's panel offers just now. */
export function panelButtons({ buttons }, press) {
  return buttons.map(({ label, keys }, at) => action(label, () => press(keys), at ? ".plain" : ""));
}

export function drawActivity(view) {
  const { board, sent } = view;
  const { name, summary, raw_keypad } = board.activity;
  const press = (keys) => view.press(...keys.map((key) => ({ key })));
  const body = (BODIES[name] ?? drawLeds)(view);
  return h(
    "main.form.activity",
    h(
      ".sheet.card",
      h("h2", board.headline ?? summary),
      drawFaults(board),
      h("p.guide", { role: "status" }, sent.guide),
      body,
      raw_keypad && [drawKeypad(view), drawBuzzers(view)],
      drawNote(view, {}),
    ),
    h(".row.foot", panelButtons(board, press), action("Leave", () => press(["menu"]), ".plain")),
  );
}
