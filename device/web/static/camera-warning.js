// @ts-check
// What a browser is about to say of the box's own certificate, in that browser's words, and how to go on.

import { h } from "./dom.js";

const SAFARI = { title: "This Connection Is Not Private", taps: ["Show Details", "visit this website", "Visit Website"] };
const FIREFOX = { title: "Secure Connection Failed", taps: ["Advanced", "Accept the Risk and Continue"] };
const CHROME = { title: "Your connection is not private", taps: ["Advanced", `Proceed to ${location.hostname} (unsafe)`] };

export function drawWarning() {
  const agent = navigator.userAgent;
  const { title, taps } = /Firefox|FxiOS/.test(agent) ? FIREFOX : /Chrome|CriOS|Edg/.test(agent) ? CHROME : SAFARI;
  return [
    h("p", "The first time, your phone will show a warning much like this one."),
    h(".warning", h("h3", `⚠ ${title}`), h("ol", taps.map((words) => h("li", "Tap ", h("b", words))), h("li", "Allow the camera"))),
    h("small", "It warns because it has never met the computer that runs Dicewise. Pictures go only there, and none is kept. Do not pass such a warning for any other site."),
  ];
}
