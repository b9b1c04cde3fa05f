// @ts-check
// Tapping or typing dice in, and correcting them.

import { isDialogOpen } from "./dialog.js";
import { die, dieName, VALUES } from "./dice.js";
import { h } from "./dom.js";
import { drawRefusal } from "./stage.js";
import { isShortcut, withPlainDigits } from "./typing.js";

/**
 * @typedef {object} Form
 * @property {(number | null)[]} values What has been given so far.
 * @property {number | null} at The die that the next tap sets.
 * @property {number | null} [typedAt] The die that the last key set, which a second digit may make 10, 11 or 12.
 */

/** @type {((key: string) => boolean) | null} For the form that was drawn last. It says whether the key was its own. */
let press = null;

/** @type {(face: Box.Face) => number[]} */
const valuesOf = (face) => VALUES[/** @type {keyof typeof VALUES} */ (face.kind)];
/** @type {(faces: Box.Face[]) => number} */
const firstDoubt = (faces) => faces.findIndex((face) => face.value == null || !face.sure);

/**
 * @param {View} view
 * @param {Box.Face[]} faces
 * @param {Form} form
 * @param {() => unknown} done
 */
function drawForm(view, faces, form, done) {
  const shown = faces.map((face, at) => (form.values[at] == null ? face : { ...face, value: form.values[at], sure: true }));
  const at = form.at ?? Math.max(firstDoubt(shown), 0);
  /** @type {(place: number, typedAt?: number | null) => void} */
  const pick = (place, typedAt = null) => {
    Object.assign(form, { at: place, typedAt });
    view.update();
  };
  /** @type {(value: number, typedAt?: number) => void} */
  const set = (value, typedAt) => {
    form.values[at] = value;
    const next = shown.findIndex((face, place) => place !== at && (face.value == null ? faces[at].value == null : !face.sure));
    pick(next < 0 ? at : next, typedAt);
  };
  // Dice that are yet to be thrown may stay blank while those that lie there are corrected.
  const known = shown.filter((face) => face.value != null);
  const whole = known.length > 0 && shown.every((face, place) => (face.value != null) === place < known.length);
  const ready = whole && (known.length === faces.length || known.length === faces.filter((face) => face.value != null).length);
  const send = async () => (await view.ask("dice", { values: known.map((face) => face.value) })) || done();

  /** @param {number} digit */
  function type(digit) {
    const before = form.typedAt ?? -1;
    if (form.values[before] === 1 && valuesOf(faces[before]).includes(10 + digit)) {
      form.values[before] = 10 + digit;
      pick(at);
    } else if (valuesOf(faces[at]).includes(digit)) set(digit, at);
  }

  function rubOut() {
    const place = form.values[at] == null ? Math.max(at - 1, 0) : at;
    form.values[place] = null;
    pick(place);
  }

  press = (key) => {
    if (/^\d$/.test(key)) type(Number(key));
    else if (key === "Backspace") rubOut();
    else if (key === " " || key === ",") pick(at);
    else if (key === "ArrowLeft" || key === "ArrowRight") pick((at + faces.length + (key === "ArrowLeft" ? -1 : 1)) % faces.length);
    else if (key !== "Enter") return false;
    else if (ready) send();
    return true;
  };

  /** @type {(face: Box.Face, place: number) => Element} */
  const slot = (face, place) =>
    h("button.slot", { "data-key": `slot ${place}`, "aria-label": dieName(face), "aria-pressed": place === at, onclick: () => pick(place) }, die(face));
  /** @type {(value: number) => Element} */
  const choice = (value) => h("button.tap.digit", { "aria-pressed": value === shown[at].value, onclick: () => set(value) }, value);
  // A dialog keeps room for the die with the most faces, so that no key moves between two taps.
  const spare = Array.from({ length: Math.max(...faces.map((face) => valuesOf(face).length)) - valuesOf(shown[at]).length }, () => h("span.tap.spare"));
  return [
    h(".dice.slots", shown.map(slot)),
    h(".taps.faces", { role: "group", "aria-label": `What the ${dieName(shown[at]).replace(/(,| showing).*/, "")} shows` }, valuesOf(shown[at]).map(choice), spare),
    h("button.chunky.good", { disabled: !ready, onclick: send }, form.values.some((value) => value != null) || !ready ? "Use these dice" : "That is right"),
  ];
}

/**
 * Gives a key to the form, if that is on show. Returns whether it took it.
 * @param {KeyboardEvent} event
 */
export function typeDice(event) {
  const onShow = document.querySelector(`${isDialogOpen() ? "#dialog" : "#app"} .slots`);
  const pressesButton = /** @type {Element} */ (event.target).matches("button") && [" ", "Enter"].includes(event.key);
  return Boolean(onShow && !pressesButton && !isShortcut(event) && press?.(withPlainDigits(event.key)));
}

/**
 * @param {View} view
 * @param {number | null} at
 */
export function openDiceForm(view, at = null) {
  const form = { values: [], at };
  const warning = view.game?.correcting?.(view);
  const draw = () => [warning && h("p.soft", warning), drawForm(view, view.board.dice, form, view.close), drawRefusal(view)];
  view.open(at === null ? "Tap what each die shows" : "Correct the dice", draw, { holds: true });
}

/**
 * The box's own question, when the camera is unsure.
 * @param {View} view
 */
export function drawDiceQuestion(view) {
  const { dice, at, text } = /** @type {Box.DiceQuestion} */ (view.board.editor);
  const faces = dice.map((face, place) => (place === at && text ? { ...face, value: Number(text) } : face));
  const doubts = dice.filter((face) => !face.sure).length;
  const form = (view.local.diceForm ??= { values: [], at: null });
  return [h("p.prompt", doubts > 1 ? "Are the ringed dice right? If not, tap their numbers." : "Is the ringed die right? If not, tap its number."), drawForm(view, faces, form, () => delete view.local.diceForm)];
}
