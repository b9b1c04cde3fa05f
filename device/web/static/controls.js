// The keypad and the keyboard.

import { byId, h } from "./dom.js";

const PAD = "123A456B789C*0#D";
const HELD = { "*": "hold: undo", "#": "hold: menu" };
const NAMES = { "^": "power", root: "root" };
const FACES = { back: "⌫", ok: "OK", root: "√", x: "×", "*": "×", "/": "÷", "-": "−" };

// The keyboard's four corners, so that four hands fit.
export const BUZZER_KEYS = ["q", "p", "z", "m"];
const KEYS = {
  enter: "ok",
  "=": "ok",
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
  "×": "x",
  "÷": "/",
  ":": "/",
};

/** Act the moment a finger lands, since a race is on. The keyboard and screen readers still click. */
export function onPress(button, act) {
  button.addEventListener("pointerdown", (event) => event.button === 0 && act());
  button.addEventListener("click", (event) => event.detail === 0 && act());
  return button;
}

let holdMs;

function padKey(label, send) {
  const key = h("button.key", { "data-label": label }, h("span.meaning", label), h("small"));
  if (!(label in HELD)) return onPress(key, () => send({ pad: label }));
  let timer = null;
  const cancel = () => (timer = clearTimeout(timer));
  key.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    cancel();
    timer = setTimeout(() => {
      timer = null;
      send({ pad: label, held: true });
    }, holdMs);
  });
  key.addEventListener("pointerup", () => {
    if (timer) send({ pad: label });
    cancel();
  });
  key.addEventListener("pointerleave", cancel);
  key.addEventListener("click", (event) => event.detail === 0 && send({ pad: label }));
  key.addEventListener("contextmenu", (event) => event.preventDefault());
  return key;
}

export function buildKeypad(send) {
  byId("keypad").append(...[...PAD].map((label) => padKey(label, send)));
}

/** Each key shows what it means just now, where the box's own keypad needs a sticker. */
export function labelKeypad(meanings, hold) {
  holdMs = hold;
  for (const key of byId("keypad").children) {
    const meaning = meanings[key.dataset.label] ?? "";
    const face = FACES[meaning] ?? meaning.replace(/^./, (letter) => letter.toUpperCase());
    if (key.dataset.meaning === meaning) continue;
    key.dataset.meaning = meaning;
    key.dataset.sort = /^\d$/.test(meaning) ? "digit" : face.length > 2 || meaning === "up" ? "word" : "sign";
    key.firstChild.textContent = face || key.dataset.label;
    key.lastChild.textContent = HELD[key.dataset.label] ?? NAMES[meaning] ?? "";
    key.setAttribute("aria-label", meaning || `${key.dataset.label}, not in use`);
  }
}

/** Keys in the middle of a dialog, and Enter or Space on a button reached by Tab, are the browser's. */
function isForBrowser(event) {
  if (document.querySelector("dialog[open]")) return true;
  // AltGr, which some layouts need for brackets, arrives as Ctrl and Alt.
  if (event.metaKey || (event.ctrlKey !== event.altKey && !event.getModifierState("AltGraph"))) return true;
  return ["Enter", " "].includes(event.key) && event.target.matches("button, a");
}

export function listenToKeyboard(send, roll) {
  // A clicked button must not keep the focus, or the next Enter would press it again.
  document.addEventListener("mousedown", (event) => event.target.closest("button") && event.preventDefault());
  document.addEventListener("keydown", (event) => {
    if (isForBrowser(event)) return;
    const typed = event.key === "Dead" ? "^" : event.key.toLowerCase();
    const key = Object.hasOwn(KEYS, typed) ? KEYS[typed] : /^[\d+\-x/^()]$/.test(typed) && typed;
    const buzzer = BUZZER_KEYS.indexOf(typed) + 1;
    if (!key && !buzzer && typed !== " ") return;
    event.preventDefault();
    // A held key must not win the next round.
    if (event.repeat && key !== "back") return;
    if (key) send({ key });
    else if (buzzer) send({ buzz: buzzer });
    else roll();
  });
}
