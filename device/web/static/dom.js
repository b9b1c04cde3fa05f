// Pages are built from nodes and never from markup, so a name is always text.

const SVG = "http://www.w3.org/2000/svg";

export const byId = (id) => document.getElementById(id);

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function build(element, classes, children) {
  if (classes.length) element.classList.add(...classes);
  if (children[0]?.constructor === Object) {
    for (const [name, value] of Object.entries(children.shift())) {
      if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
      else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : value);
    }
  }
  element.append(...present(children));
  return element;
}

/** h("p.big", {title: "optional attributes"}, "text", child). Empty children are left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElement(tag || "div"), classes.filter(Boolean), children);
}

export function svg(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElementNS(SVG, tag), classes, children);
}

const drawn = new WeakMap();

/** Redraw `element` only when `data` has changed, so that focus, presses and animations survive other news. */
export function redraw(element, data, draw) {
  const key = JSON.stringify(data ?? null);
  if (drawn.get(element) === key) return false;
  drawn.set(element, key);
  element.replaceChildren(...present([draw()]));
  return true;
}

let toastTimer;

export function toast(text) {
  const note = byId("toast");
  note.textContent = text[0].toUpperCase() + text.slice(1);
  note.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (note.hidden = true), 5000);
}
