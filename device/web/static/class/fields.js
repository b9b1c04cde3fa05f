// The parts that the teacher's forms are made of.

import { h } from "../dom.js";

export const LEVELS = { add: "+ −", basic: "+ − × ÷", all: "Powers, roots" };
export const DRILLS = {
  add: "Adding and subtracting",
  multiply: "Multiplying",
  divide: "Dividing",
  powers: "Powers",
  roots: "Roots",
  ways1: "Two ways",
  ways2: "Three ways",
  ways3: "Four ways",
};
const FACES = [1, 2, 3, 4, 5, 6].map((face) => [face, face]);

export const card = (title, ...content) => h("section.card.part", h("h2", title), content);
export const field = (label, control) => h("label.field", h("span", label), control);
export const submit = (label) => h("button.chunky", { type: "submit" }, label);
export const plain = (label, onclick) => h("button.chunky.plain", { onclick }, label);

/** `choices` is a list of [value, words]. */
export const select = (name, choices, value = choices[0][0], more = {}) =>
  h("select", { name, value, ...more }, choices.map(([choice, words]) => h("option", { value: choice }, words)));

/** `work` is given what was filled in, as URLSearchParams. */
export function form(desk, work, ...content) {
  const onsubmit = (event) => {
    event.preventDefault();
    const filled = new URLSearchParams(new FormData(event.target));
    desk.act(() => work(filled));
  };
  return h("form.fields", { onsubmit }, content);
}

export const dealFields = () => [
  field("Target", h("input", { name: "target", type: "number", min: 1, max: 9999, required: true })),
  h(".field", h("span", "Dice"), h(".row", [1, 2, 3].map((at) => select("die", FACES, at, { "aria-label": `Die ${at}` })))),
];
