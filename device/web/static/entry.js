// Building a number or an equation, by tapping or typing. It stays on this page until it is sent whole.

import { die } from "./dice.js";
import { h } from "./dom.js";
import { colourOf } from "./parts.js";
import { typeset } from "./typeset.js";
import { withOneSign, withPlainDigits } from "./typing.js";

const LONGEST = 60;
const SIGNS = {
  "+": ["+", "plus"],
  "-": ["−", "minus"],
  "*": ["×", "times"],
  "/": ["÷", "divided by"],
  "^": [() => h("span", "□", h("sup", "□")), "to the power of"],
  root: [() => h("span", h("sup", "□"), "√□"), "root"],
};

/** The text that is being built for one purpose of one seat. */
function draftOf(view, { seat, purpose }) {
  const key = `${purpose} ${view.board.seats[seat - 1].buzzer}`;
  const drafts = (view.local.drafts ??= {});
  const set = (text) => {
    (view.local.drafts ??= {})[key] = withOneSign(withPlainDigits(text)).slice(0, LONGEST);
    view.refuse(null);
    view.update();
  };
  return { key, text: drafts[key] ?? "", set };
}

const tap = (look, face, name, onclick, disabled = false) => h(`button.tap${look}`, { "aria-label": name, onclick, disabled }, face);
const rubOut = (draft) => tap(".back", "⌫", "Rub out", () => draft.set(draft.text.replace(/(root|.)\s*$/u, "")));
const submit = (draft, label) => h("button.tap.send", { type: "submit", disabled: !draft.text.trim() }, label);
const digits = (draft, from) => [...from].map((digit) => tap(".digit", digit, null, () => draft.set(draft.text + digit)));

// The real input lies unseen over the typeset text. So dead keys, ² and pasting are the browser's business.
function form(view, options, draft, keys) {
  const toEnd = ({ target }) => target.selectionStart === target.selectionEnd && target.setSelectionRange(LONGEST, LONGEST);
  const input = h("input", {
    value: draft.text,
    "data-draft": draft.key,
    "aria-label": options.label,
    inputmode: "none",
    autocomplete: "off",
    spellcheck: "false",
    oninput: ({ target }) => draft.set(target.value.replace(/r(?:oot)?/gi, "√").replace(/√[ot]+/gi, "√").replaceAll("**", "^")),
    onkeydown: toEnd,
  });
  const send = (event) => {
    event.preventDefault();
    if (draft.text.trim()) view.move(options.seat, draft.text, draft.key);
  };
  return h(
    "form.pad",
    { "data-key": draft.key, "data-seat": colourOf(view.board, options.seat), onsubmit: send },
    h("p.prompt", options.label),
    h(".entry", h("span", { "aria-hidden": true }, typeset(draft.text, { typing: true })), input),
    h(".taps", keys),
    h(".row", options.beside, options.last ?? submit(draft, options.send ?? "OK")),
  );
}

function numberKeys(draft, fractions) {
  const bar = fractions ? tap(".sign", "/", "fraction bar", () => draft.set(`${draft.text}/`)) : h("span");
  return [digits(draft, "12345"), rubOut(draft), digits(draft, "67890"), bar];
}

/** `options` is {seat, purpose, label, send, beside, fractions}. `beside` is more buttons, such as Pass. */
export function numberPad(view, options) {
  const draft = draftOf(view, options);
  return form(view, options, draft, numberKeys(draft, options.fractions));
}

/** The same, with `dice` (their values) and `signs`. With `withResult`, the equation is followed by = and a number. */
export function equationPad(view, options) {
  const draft = draftOf(view, options);
  const add = (text) => () => draft.set(draft.text + text);
  if (options.withResult && draft.text.includes("=")) return form(view, options, draft, numberKeys(draft, options.fractions));

  const used = [...draft.text.normalize("NFKC").split("=")[0]];
  const dieKey = (value, at) => {
    const taken = used.includes(String(value)) && used.splice(used.indexOf(String(value)), 1);
    const attributes = { "data-key": `die ${at}`, "aria-label": String(value), disabled: Boolean(taken), onclick: add(value) };
    return h("button.tap.face", attributes, die({ kind: "d6", value }));
  };
  const signKey = (sign) => {
    const [face, name] = SIGNS[sign];
    return tap(".sign", typeof face === "function" ? face() : face, name, add(sign === "root" ? "√" : sign));
  };
  const brackets = [tap(".sign", "(", "open bracket", add("(")), tap(".sign", ")", "close bracket", add(")"))];
  const keys = [options.dice.map(dieKey), brackets, rubOut(draft), options.signs.map(signKey)];
  const last = options.withResult ? tap(".send", "= …", "equals", add("="), !draft.text) : null;
  return form(view, { ...options, last }, draft, keys);
}
