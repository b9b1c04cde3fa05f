// @ts-check
// Fits the stage to its room. It shrinks, but no text goes under --least. If that is not enough, it gives up the things
// that the game lists in --tight, in order. Only then does it scroll, with a sign that there is more.

import { h } from "./dom.js";

const LOWEST = 0.5;
const HALVINGS = 5;
let fitted = "";

/** In the large view the whole game may scroll, in place of its stage. @param {Element} area */
const scrolling = (area) => (getComputedStyle(area).overflowY === "visible" && area.closest(".game")) || area;

/** It shows only while the element before it has more below. */
export function moreButton(label = "More") {
  /** @param {{currentTarget: HTMLElement}} event */
  const further = ({ currentTarget: { previousElementSibling: before } }) => {
    const area = before && scrolling(before);
    area?.scrollBy(0, 0.8 * area.clientHeight);
  };
  return h("button.further", { onclick: further }, `${label} ↓`);
}

function markMore() {
  for (const area of document.querySelectorAll(".scroller, .help, .crowd")) {
    const { scrollTop, clientHeight, scrollHeight } = scrolling(area);
    area.toggleAttribute("data-more", scrollTop + clientHeight < scrollHeight - 2);
  }
}

/** The sizes of all the text in view. Only a die's numeral needs the page to be laid out, which is slow. @param {Element} element @returns {number[]} */
function textSizes(element) {
  const style = getComputedStyle(element);
  if (style.display === "none" || element.matches(".unseen, .picture")) return [];
  const sizes = [...element.children].flatMap(textSizes);
  if (![...element.childNodes].some((node) => node instanceof Text && node.data.trim())) return sizes;
  const scale = element instanceof SVGTextElement ? (element.getScreenCTM()?.a ?? 1) : 1;
  return [...sizes, scale * parseFloat(style.fontSize)];
}

/** Says whether it fits. @param {HTMLElement} app @param {HTMLElement} scroller @param {HTMLElement} scene */
function fit(app, scroller, scene) {
  const style = getComputedStyle(scroller);
  const least = parseFloat(style.fontSize) * 1.005; // The scroller's own size is --least.
  const largest = Number(style.getPropertyValue("--largest"));

  /** @param {number} scale */
  function fitsAt(scale) {
    scene.style.setProperty("--fit", String(scale));
    return scroller.scrollHeight <= scroller.clientHeight + 1 && scroller.scrollWidth <= scroller.clientWidth + 1;
  }

  let smallest = 1;
  /** @param {string[]} given */
  function fitsWithout(given) {
    app.dataset.tight = given.join(" ");
    scene.style.setProperty("--fit", String(LOWEST));
    // Text that keeps itself at --least does not hold the rest back.
    const sizes = textSizes(scene).filter((size) => size > 0 && size < 0.99 * least);
    smallest = (LOWEST * least) / Math.min(least, ...sizes);
    // Cards that move aside take their room from the controls.
    const controls = given.includes("aside") && app.querySelector(".controls");
    return fitsAt(smallest) && !(controls && controls.scrollHeight > controls.clientHeight + 1);
  }

  const order = style.getPropertyValue("--tight").split(" ").filter(Boolean);
  let given = order.slice(0, 0);
  let fits = fitsWithout(given);
  while (!fits && given.length < order.length) fits = fitsWithout((given = order.slice(0, given.length + 1)));
  if (!fits) return false;
  // The last thing to go may have made room for some of those before it.
  for (const name of given.slice(0, -1).reverse()) {
    const fewer = given.filter((other) => other !== name);
    if (fitsWithout(fewer)) given = fewer;
  }
  if (given.length) fitsWithout(given);

  let [low, high] = [smallest, Math.max(largest, smallest)];
  if (fitsAt(high)) return true;
  for (let step = 0; step < HALVINGS; step++) {
    const middle = (low + high) / 2;
    [low, high] = fitsAt(middle) ? [middle, high] : [low, middle];
  }
  return fitsAt(low);
}

/** What the fit depends on. @param {HTMLElement} scroller @param {HTMLElement} scene */
function shapeOf(scroller, scene) {
  const clock = /** @type {HTMLElement | null} */ (scene.querySelector(".clock"));
  const words = scene.innerText.length - (clock?.innerText.length ?? 0);
  const { offsetWidth, offsetHeight, scrollWidth, scrollHeight } = scroller;
  return [words, scene.querySelectorAll("*").length, offsetWidth, offsetHeight, scrollWidth, scrollHeight, scene.offsetHeight, getComputedStyle(scene).fontSize].join();
}

export function fitStage() {
  const app = document.getElementById("app");
  const scene = /** @type {HTMLElement | null} */ (document.querySelector(".scroller > .scene"));
  const scroller = scene?.parentElement;
  if (app && scene && scroller && (shapeOf(scroller, scene) !== fitted || !scene.style.length)) {
    // A scroll bar takes width, so one that came while trying would keep the stage from ever fitting.
    scroller.style.overflow = "hidden";
    if (!fit(app, scroller, scene)) scroller.style.overflow = "";
    fitted = shapeOf(scroller, scene);
  }
  markMore();
}

function fitAfresh() {
  fitted = "";
  fitStage();
}

addEventListener("resize", fitAfresh);
document.fonts.addEventListener?.("loadingdone", fitAfresh);
document.addEventListener("load", (event) => event.target instanceof HTMLLinkElement && fitAfresh(), true);
document.addEventListener("scroll", markMore, true);
