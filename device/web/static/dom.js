// Pages are built from nodes and never from markup, so a name is always text.

import { isolated } from "./names.js";

const SVG = "http://www.w3.org/2000/svg";
const EVENTS = ["click", "input", "change", "submit", "keydown", "pointerdown", "pointerup", "pointerleave", "contextmenu"];

export const byId = (id) => document.getElementById(id);

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function build(element, classes, children) {
  if (classes.length) element.classList.add(...classes);
  if (children[0]?.constructor === Object) {
    for (const [name, value] of Object.entries(children.shift())) {
      if (name.startsWith("on")) element[name] = value || null;
      else if (name.startsWith("aria-") && typeof value === "boolean") element.setAttribute(name, value);
      else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : value);
    }
  }
  element.append(...present(children).map((child) => (typeof child === "string" && element.localName !== "textarea" ? isolated(child) : child)));
  if (element.localName === "select") element.value = element.getAttribute("value");
  if (element.localName === "button" && !element.hasAttribute("type")) element.type = "button";
  return element;
}

/** h("p.big", {title: "optional attributes"}, "text", child). Empty children are left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElement(tag || "div"), classes.filter(Boolean), children);
}

export function svg(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElementNS(SVG, tag), classes.filter(Boolean), children);
}

// A button never turns into another under a finger: one that says something else is a new one.
function keyOf(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return "";
  const label = node.localName === "button" ? (node.getAttribute("aria-label") ?? node.textContent) : "";
  return `${node.localName} ${node.classList[0]} ${node.dataset.key ?? label}`;
}

/**
 * Make `parent` hold `content`, keeping each node that is still wanted, so that focus, presses and animations survive.
 * Nodes are matched by tag, first class and `data-key`. One with `data-keep` is left as it is.
 */
export function show(parent, ...content) {
  const spare = new Map();
  for (const node of parent.childNodes) {
    const key = keyOf(node);
    if (!spare.has(key)) spare.set(key, []);
    spare.get(key).push(node);
  }
  const nodes = present(content).map((child) => {
    const wanted = child instanceof Node ? child : document.createTextNode(isolated(String(child)));
    const old = spare.get(keyOf(wanted))?.shift();
    return old ? update(old, wanted) : wanted;
  });
  for (const node of [...spare.values()].flat()) node.remove();
  nodes.forEach((node, at) => parent.childNodes[at] === node || parent.insertBefore(node, parent.childNodes[at] ?? null));
}

function update(old, wanted) {
  if (old.nodeType === Node.TEXT_NODE) {
    if (old.data !== wanted.data) old.data = wanted.data;
    return old;
  }
  if (old === wanted || wanted.hasAttribute("data-keep")) return old;
  // Styles are set by scripts on the nodes that are on show.
  for (const name of old.getAttributeNames()) if (name !== "style" && !wanted.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of wanted.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  for (const kind of EVENTS) old[`on${kind}`] = wanted[`on${kind}`];
  show(old, ...wanted.childNodes);
  const typing = old === document.activeElement && old.localName === "input" && !old.hasAttribute("data-draft");
  const value = wanted.getAttribute("value");
  if (value !== null && !typing && old.value !== value) old.value = value;
  return old;
}

/** What a tab keeps through a reload, unless storage is switched off in this browser. */
export function recall(name, storage = "sessionStorage") {
  try {
    return JSON.parse(window[storage].getItem(name));
  } catch {
    return null;
  }
}

export function remember(name, value, storage = "sessionStorage") {
  try {
    window[storage].setItem(name, JSON.stringify(value));
  } catch {
    // It then lasts until the page is closed.
  }
}
