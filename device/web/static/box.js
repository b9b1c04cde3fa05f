// The box itself, for a maker: its LED display, its keypad and its buzzers, pressed key by key.

import { h } from "./dom.js";
import { drawFrame } from "./led.js";
import { atOnce } from "./taps.js";
import { withPlainDigits } from "./typing.js";

const PAD = "123A456B789C*0#D";
const HELD = { "*": "hold: undo", "#": "hold: menu" };
const FACES = { back: "⌫", ok: "OK", root: "√", x: "×", "*": "×", "/": "÷", "-": "−" };
const KEYS = {
  enter: "ok",
  backspace: "back",
  delete: "back",
  escape: "menu",
  arrowup: "up",
  arrowdown: "down",
  arrowright: "choice",
  c: "choice",
  r: "root",
  s: "pass",
  u: "undo",
  "*": "x",
};
let holdTimer = null;

function holdable(view, label) {
  const cancel = () => void (holdTimer = clearTimeout(holdTimer));
  const held = () => (cancel(), view.press({ pad: label, held: true }));
  return {
    onpointerdown: () => void (cancel(), (holdTimer = setTimeout(held, view.sent.hold_ms))),
    onpointerup: () => (holdTimer && view.press({ pad: label }), cancel()),
    onpointerleave: cancel,
    onclick: (event) => void (event.detail === 0 && view.press({ pad: label })),
    oncontextmenu: (event) => event.preventDefault(),
  };
}

/** Each key shows what it means just now, where the box's own keypad needs a sticker. */
function padKey(view, label) {
  const meaning = view.sent.keypad[label] ?? "";
  const acts = label in HELD ? holdable(view, label) : { onclick: () => view.press({ pad: label }) };
  const attributes = { "data-key": label, "data-meaning": meaning, "aria-label": meaning === label ? label : `${label}: ${meaning || "not in use"}` };
  const corner = meaning && meaning !== label && h("i", label);
  return h("button.key", { ...attributes, ...acts }, corner, h("span", FACES[meaning] ?? (meaning || label)), HELD[label] && h("small", HELD[label]));
}

export const drawKeypad = (view) => h(".keypad", { role: "group", "aria-label": "Keypad" }, [...PAD].map((label) => padKey(view, label)));

export function drawBuzzers(view) {
  const one = (lit, at) => {
    const attributes = { "data-seat": at + 1, "data-key": at, "aria-label": `Buzzer ${at + 1}${lit ? ", lit" : ""}` };
    return h(`button.lamp.chunky.own${lit ? ".lit" : ""}`, { ...attributes, ...atOnce(() => view.press({ buzz: at + 1 })) }, at + 1);
  };
  return h(".row", view.sent.lamps.map(one));
}

export const drawLeds = (view) => drawFrame(h("canvas.led", { role: "img", "aria-label": "The LED display", "data-keep": true }), view.sent.frame);

export const refreshLeds = (view) => document.querySelectorAll(".led").forEach((canvas) => drawFrame(canvas, view.sent.frame));

function drawMenu({ title, items, at, joined }) {
  return h("p.unseen", { role: "status" }, joined ? `Joined: ${joined.join(", ")}` : `${title}: ${items[at]}`);
}

export function drawBox(view, close) {
  const { board, sent } = view;
  const top = h(".top", h("p.guide", sent.guide), h("button.close", { "aria-label": "Hide the box", onclick: close }, "✕"));
  return h("aside.box-view", { "aria-label": "The box" }, drawLeds(view), top, board.menu && drawMenu(board.menu), drawKeypad(view), drawBuzzers(view));
}

/** The box's key that a key of the keyboard stands for, if any. */
export function boxKey({ key }) {
  const typed = withPlainDigits(key.toLowerCase());
  return KEYS[typed] ?? (/^[\d+\-x/^()=]$/.test(typed) ? typed : null);
}
