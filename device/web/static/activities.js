// An activity from the box's menu, such as the self-test, as a page.

import { drawBuzzers, drawKeypad, drawLeds } from "./box.js";
import { die } from "./dice.js";
import { h } from "./dom.js";
import { drawJoiningHelp } from "./invitation.js";
import { action } from "./parts.js";
import { drawFaults, drawNote } from "./stage.js";
import { drawTray, photoButton, roll } from "./tray.js";

/** Details differ from step to step. */
export const detail = ({ board: { activity } }, name) => (name in activity.details ? activity.details[name] : null);

const withTray = (view) => [drawTray(view), !view.sent.tray.camera && h(".row", view.board.roll && action("Roll", () => roll(view)), photoButton())];

export function withCode(view) {
  if (detail(view, "wifi")) return withWifi(view);
  const [code, qr, address] = ["code", "qr", "address"].map((name) => detail(view, name));
  const help = drawJoiningHelp(view, detail(view, "others") ?? []);
  if (!qr) return code && [h("b.code", code), help];
  const how = h(".how", h("p", "On the other device, scan this or open"), h("b.address", address), h("p", "and type"), h("b.code", code));
  return [h(".invitation", h("img.qr", { src: qr, alt: "A QR code that opens the address below" }), how), help];
}

export function withWifi(view) {
  const [name, password, qr] = ["wifi", "password", "qr"].map((part) => detail(view, part));
  const how = h(".how", h("p", "Scan this, or choose"), h("b.address", name), h("p", "and type, with no spaces"), h("b.address.password", password?.match(/.{1,4}/g).map((four) => h("span", four))));
  const invitation = h(".invitation", h("img.qr", { src: qr, alt: "A QR code that joins this Wi-Fi" }), how);
  return qr && [h("p.guide", { role: "status" }, detail(view, "say")), invitation, detail(view, "then") && h("p.soft", detail(view, "then"))];
}

function teaching(view) {
  const wanted = detail(view, "wanted");
  if (!wanted) return null;
  const { kind, value, step, steps } = wanted;
  const progress = h("label", `Face ${step} of ${steps}`, h("progress", { max: steps, value: step - 1 }));
  return h(".teaching", h(".wanted", die({ kind, value }), progress), withTray(view));
}

export function drawFindings(findings) {
  const row = ({ part, ok, advice }) => h(`li.${ok ? "good" : "bad"}`, h("b", part), h("span", advice));
  return h("ul.findings", findings.map(row));
}

// A real box's keys and buzzers are not drawn: pressing those here would pass parts that do not work.
function selfTest(view) {
  const onPage = detail(view, "on_a_page");
  const shown = {
    display: () => [!onPage && h("p.soft", "Look at the box. It should show this:"), drawLeds(view)],
    buzzers: () => onPage && drawBuzzers(view),
    keypad: () => onPage && drawKeypad(view),
    tray: () => withTray(view),
  }[detail(view, "shows")];
  return [shown?.(), drawFindings([...detail(view, "findings")].reverse())];
}

function firstStart(view) {
  if (detail(view, "findings")) return selfTest(view);
  return detail(view, "paired") ? h("a.chunky.onward", { href: "/setup" }, "Set up the box") : withCode(view);
}

// What an activity shows between its guide and its buttons, by its label in the menu. It may use `activity.details`.
const BODIES = {
  TEACH: teaching,
  Doctor: selfTest,
  WELCOME: firstStart,
  PAIR: withCode,
  JOIN: withCode,
  NETWORK: () => null,
  HELP: () => null,
  "WI-FI": withWifi,
  CONSOLE: () => null,
};

/** The buttons that the box's panel offers just now. */
export function panelButtons({ buttons }, press) {
  return buttons.map(({ label, keys }, at) => action(label, () => press(keys), at ? ".plain" : ""));
}

export function drawActivity(view) {
  const { board, sent } = view;
  const { name, summary, raw_keypad } = board.activity;
  const press = (keys) => view.press(...keys.map((key) => ({ key })));
  const body = BODIES[name] ? BODIES[name](view) : [drawLeds(view), raw_keypad && [drawKeypad(view), drawBuzzers(view)]];
  return h(
    `main.form.activity${name === "TEACH" && detail(view, "wanted") ? ".teaches" : ""}`,
    h(
      ".sheet.card",
      h("h2", board.headline ?? summary),
      drawFaults(board),
      !detail(view, "qr") && h("p.guide", { role: "status" }, detail(view, "say") ?? sent.guide),
      body,
      drawNote(view, {}),
    ),
    h(".row.foot", panelButtons(board, press), action("Leave", () => press(["menu"]), ".plain")),
  );
}
