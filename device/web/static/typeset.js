// Sets equations as a school book does: raised powers, root signs, × and ÷. Words and unfinished equations pass through.

import { h, svg } from "./dom.js";
import { RIGHT_TO_LEFT } from "./names.js";

const TOKEN = new RegExp(`${RIGHT_TO_LEFT.source}|${/\d+(?:\.\d+)?|[\p{L}][\p{L}'’-]*[\p{L}]|\s+|[^]/u.source}`, "gu");
const SIGNS = { "+": "+", "-": "−", "*": "×", x: "×", "/": "÷", "=": "=", "~": "≈", "≈": "≈" };
const plain = (text) =>
  String(text)
    .replaceAll("√", " root ")
    .replaceAll("**", "^")
    .replace(/[⁰¹²³⁴-⁹]+/g, (raised) => `^${raised.normalize("NFKC")}`);
const spoken = (text) => plain(text).replaceAll("^", " to the power of ").replaceAll("*", " × ").replace(/ +/g, " ");
const isNumber = (token) => /^\d/.test(token ?? "");

/** With `typing`, every bracket stays, so that players see each key that they pressed. */
export function typeset(text, { typing = false } = {}) {
  const tokens = plain(text).match(TOKEN) ?? [];
  let at = 0;

  const blank = (index) => /^\s/.test(tokens[index] ?? "");
  const next = () => (blank(at) ? at + 1 : at);

  // An operand is {nodes}, and also {inner} if it is a closed pair of brackets.
  function atom() {
    const token = tokens[next()];
    if (token !== "(" && !isNumber(token)) return { nodes: [h("span.gap")] };
    at = next() + 1;
    if (token !== "(") return { nodes: [token] };
    const inner = run(true);
    if (tokens[at] !== ")") return { nodes: ["(", inner] };
    at += 1;
    return { nodes: ["(", inner, ")"], inner };
  }

  const bare = (operand) => (typing ? operand.nodes : (operand.inner ?? operand.nodes));

  // A root's bar already holds it together.
  const isLoneRoot = ({ inner }) => inner?.length === 1 && inner[0].length === 1 && inner[0][0].className === "root";

  // ^ and root group from the right.
  function chain() {
    const left = atom();
    const sign = tokens[next()];
    if (sign !== "^" && sign !== "root") return isLoneRoot(left) ? { ...left, nodes: bare(left) } : left;
    at = next() + 1;
    const right = chain();
    if (sign === "^") return { nodes: [left.nodes, h("sup", bare(right))] };
    return { nodes: [radical(bare(left), bare(right))] };
  }

  function run(inBrackets) {
    const nodes = [];
    let afterOperand = false;
    while (at < tokens.length && !(inBrackets && tokens[at] === ")")) {
      const token = tokens[next()];
      if (afterOperand && Object.keys(SIGNS).includes(token)) {
        nodes.push(h("span.sign", SIGNS[token]));
        at = next() + 1;
        at = next();
        afterOperand = false;
      } else if (tokens[at] === "(" || isNumber(tokens[at])) {
        nodes.push(chain().nodes);
        afterOperand = true;
      } else {
        nodes.push(tokens[at] === "-" ? "−" : tokens[at]);
        afterOperand &&= blank(at);
        at += 1;
      }
    }
    return nodes;
  }

  // A screen reader would run a raised number into the one before it.
  const maths = h("span.maths", /\^|root/.test(plain(text)) ? { role: "math", "aria-label": spoken(text) } : {}, run(false));
  // A small ÷ is too like a small +.
  for (const sign of maths.querySelectorAll(":is(sup, .index) .sign")) sign.textContent = sign.textContent.replace("÷", "/");
  return maths;
}

function radical(index, radicand) {
  const tick = svg(
    "svg",
    { viewBox: "0 0 10 20", preserveAspectRatio: "none", "aria-hidden": "true" },
    svg("path", { d: "M0 13 2 11.5 5 19.5 10 0.7" }),
  );
  const under = h("span.radicand", tick, radicand);
  under.classList.toggle("tall", Boolean(under.querySelector("sup, .root")));
  return h("span.root", h("span.index", index), under);
}
