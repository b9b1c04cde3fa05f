// @ts-check
// What a keyboard types, and where it goes.

import { isDialogOpen } from "./dialog.js";

const DIGIT = /\p{Nd}/u;
const SIGN = "[-+*/^√x×÷−]";
const TWO_SIGNS = new RegExp(`${SIGN}\\s*(${SIGN})$`);

/** @param {string} digit Unicode keeps the digits of each script together, from 0 to 9. */
function valueOf(digit) {
  const code = digit.codePointAt(0) ?? 0;
  let before = 0;
  while (DIGIT.test(String.fromCodePoint(code - before - 1))) before += 1;
  return before % 10;
}

/** @param {string} text An Arabic keyboard types ٢٨ for 28. */
export const withPlainDigits = (text) => text.replace(/\p{Nd}/gu, (digit) => String(valueOf(digit))).replaceAll("\u066b", ".");

/** @param {string} text As on a calculator, a sign straight after another takes its place. */
export const withOneSign = (text) => text.replace(TWO_SIGNS, "$1");

/** @param {KeyboardEvent} event AltGr, which some layouts need for brackets, arrives as Ctrl and Alt. */
export const isShortcut = (event) => event.metaKey || (event.ctrlKey && !event.altKey);

/** Whatever was clicked last, keys go to the number or equation that is being built. */
export function keepTyping() {
  /** @param {KeyboardEvent} event */
  const redirect = (event) => {
    const target = /** @type {Element} */ (event.target);
    const types = /^(\S|Backspace|Dead|Process)$/u.test(event.key) || (event.key === "Enter" && !target.matches("button, a"));
    const input = /** @type {HTMLInputElement | null} */ (document.querySelector("[data-draft]"));
    if (!input || !types || isShortcut(event) || isDialogOpen() || target.matches("input, select, textarea")) return;
    input.focus({ preventScroll: true });
    input.setSelectionRange(input.value.length, input.value.length);
  };
  document.addEventListener("keydown", redirect, true);
}
