// Tapping dice in, and correcting them.

import { die, dieName, VALUES } from "./dice.js";
import { h } from "./dom.js";
import { drawRefusal } from "./stage.js";

const firstDoubt = (faces) => faces.findIndex((face) => face.value == null || !face.sure);

/** `form` is {values, at}: what has been tapped so far, and the die that the next tap sets. */
function drawForm(view, faces, form, done) {
  const shown = faces.map((face, at) => (form.values[at] == null ? face : { ...face, value: form.values[at], sure: true }));
  const at = form.at ?? Math.max(firstDoubt(shown), 0);
  const pick = (place) => () => {
    form.at = place;
    view.update();
  };
  const set = (value) => () => {
    form.values[at] = value;
    const next = shown.findIndex((face, place) => place !== at && (face.value == null ? faces[at].value == null : !face.sure));
    pick(next < 0 ? at : next)();
  };
  // Dice that are yet to be thrown may stay blank while those that lie there are corrected.
  const known = shown.filter((face) => face.value != null);
  const whole = known.length > 0 && shown.every((face, place) => (face.value != null) === place < known.length);
  const ready = whole && (known.length === faces.length || known.length === faces.filter((face) => face.value != null).length);
  const send = async () => (await view.ask("dice", { values: known.map((face) => face.value) })) || done();
  const slot = (face, place) =>
    h("button.slot", { "data-key": `slot ${place}`, "aria-label": dieName(face), "aria-pressed": place === at, onclick: pick(place) }, die(face));
  const choice = (value) => h("button.tap.digit", { "aria-pressed": value === shown[at].value, onclick: set(value) }, value);
  return [
    h(".dice.slots", shown.map(slot)),
    h(".taps.faces", { role: "group", "aria-label": `What the ${dieName(shown[at]).replace(/(,| showing).*/, "")} shows` }, VALUES[shown[at].kind].map(choice)),
    h("button.chunky.good", { disabled: !ready, onclick: send }, form.values.length ? "Use these dice" : "That is right"),
  ];
}

export function openDiceForm(view, at = null) {
  const form = { values: [], at };
  const warning = view.game?.correcting?.(view);
  const draw = () => [warning && h("p.soft", warning), drawForm(view, view.board.dice, form, view.close), drawRefusal(view)];
  view.open(at === null ? "Tap what each die shows" : "Correct the dice", draw, { holds: true });
}

/** The box's own question, when the camera is unsure. */
export function drawDiceQuestion(view) {
  const { dice, at, text } = view.board.editor;
  const faces = dice.map((face, place) => (place === at && text ? { ...face, value: Number(text) } : face));
  const form = (view.local.diceForm ??= { values: [], at: null });
  return [h("p.prompt", "Is the ringed die right? If not, tap its number."), drawForm(view, faces, form, () => delete view.local.diceForm)];
}
