// @ts-check
// The table's side of a phone as the camera: the code to scan, whether it is watching, and how to stop.

import { h } from "./dom.js";
import { drawCode, drawJoiningHelp } from "./invitation.js";
import { post } from "./live.js";
import { action } from "./parts.js";
import { drawRefusal } from "./stage.js";

const TITLE = "Use my phone as the camera";
const NETWORK =
  "Prop a phone over the table, and Dicewise reads your real dice as they land. For that, devices on your Wi-Fi must be able to reach this computer. Anybody on it can then watch the scoreboard, with the players’ names.";
/** @type {Record<string, string[]>} What the dialog says of each state of the phone, and what to do about it. */
const WORDS = {
  known: ["", "The phone that you used before needs no code: open its Dicewise page again."],
  arrived: ["The phone is here, but is not watching yet.", "Follow the steps on its screen."],
  photos: ["The phone sends photos.", "Throw the dice, and tap Take a photo on the phone."],
  watching: ["The phone is watching.", "Its screen helps you to aim. Dice are read as they land, and no picture is kept."],
  away: ["The phone is not watching.", "Wake it, and open its Dicewise page. If that does not bring it back, scan the code."],
};
const NEEDING_A_CODE = ["off", "known", "away"];

/**
 * @param {View} view
 * @returns {"off" | "known" | "arrived" | "photos" | "watching" | "away"}
 */
export const phoneState = (view) => view.sent.tray.phone ?? "off";

/**
 * Whether a camera of any kind, or a phone's photos, bring the dice.
 * @param {View} view
 */
export const readsRealDice = (view) => Boolean(view.sent.tray.camera) || phoneState(view) === "photos";

/**
 * For a button that opens the dialog.
 * @param {View} view
 */
export const phoneCameraLabel = (view) => WORDS[phoneState(view)]?.[0].replace(/\.$/, "") || TITLE;

/** @param {View} view */
export const stopUsingPhone = (view) => post("/phone/stop").catch((refusal) => view.refuse(refusal.message));

/**
 * How to stop whatever brings real dice, and what to ask first. Null if the box's settings chose the camera.
 * @param {View} view
 * @returns {{question: string, stop: () => unknown} | null}
 */
export function wayToStop(view) {
  if (["photos", "watching", "away"].includes(phoneState(view))) return { question: "Stop using the phone?", stop: () => stopUsingPhone(view) };
  const stop = () => post("/camera", { on: false }).catch((refusal) => view.refuse(refusal.message));
  return view.sent.tray.webcam ? { question: "Stop using the camera?", stop } : null;
}

/** @param {View} view */
export function openPhoneCamera(view) {
  /** @type {import("./invitation.js").Invitation | null} */
  let invitation = null;
  /** @type {number | null} How many phones had come when the code was asked for. The next one uses it up. */
  let askedAt = null;

  /** @param {string} [address] */
  async function invite(address) {
    askedAt = view.sent.tray.phones;
    invitation = await post("/phone/invite", { address }).catch((refusal) => view.refuse(refusal.message));
    view.update();
  }

  const turnOn = () => post("/network", { on: true }).catch((refusal) => view.refuse(refusal.message));
  const stop = () => stopUsingPhone(view).then(() => view.refusal || view.close());
  let before = phoneState(view);

  function draw() {
    if (!view.sent.network) return [h("p", NETWORK), drawRefusal(view), action("Turn the network on", turnOn)];
    const state = phoneState(view);
    const cameBack = state === "watching" && before !== state;
    before = state;
    if (askedAt !== view.sent.tray.phones || cameBack) [invitation, askedAt] = [null, null];
    if (askedAt === null && NEEDING_A_CODE.includes(state)) invite();
    const [status, advice] = WORDS[state] ?? [];
    return [
      status && h(`p.phone-status.${state}`, { role: "status" }, status),
      advice && h("p", advice),
      invitation ? [drawCode(invitation), drawJoiningHelp(view, invitation.others, invite)] : h("button.more", { onclick: () => invite() }, "Show a new code"),
      drawRefusal(view),
      h(".row", state !== "off" && action(state === "known" ? "Forget that phone" : "Stop using the phone", stop, ".plain"), action("Done", view.close)),
    ];
  }

  // Dice that are put down to aim by must not start a game that nobody chose.
  if (view.board.choosing && !view.board.paused) view.ask("pause");
  view.open(TITLE, draw, { lasts: true, holds: !view.board.choosing });
}
