// Where the table's dice come from: the Roll button, taps, a photo or a camera.

import { openDiceForm } from "./dice-form.js";
import { byId, h } from "./dom.js";
import { post } from "./live.js";
import { action, prompt } from "./parts.js";
import { openPhoneCamera, phoneState, stopUsingPhone } from "./phone-camera.js";
import { drawPicture, keepLooking, look } from "./picture.js";
import { saidRealDice } from "./which-dice.js";

const CAMERA_PAUSE_MS = 400;
let seen = null;
let pictures = 0;
let busy = false;

async function lookAgain(view) {
  seen = await look();
  view.update();
}

async function shake(view, path, body) {
  if (busy) return false;
  busy = true;
  view.refuse(null);
  view.update();
  const thrown = await post(path, body).then(() => true, (refusal) => view.refuse(refusal.message));
  busy = false;
  view.update();
  return thrown;
}

const wantsDice = ({ board }) => Boolean(board.roll) && !board.choosing;

const mayRoll = (view) => wantsDice(view) && !view.sent.tray.camera && !view.board.editor;
const rollOnScreen = (view) => mayRoll(view) && shake(view, "/roll");
// A roll-off has no dice to tap in: the players tap its winner.
const mayTapIn = ({ board }) => board.dice.length > 0;

/** What the biggest button and Space do. */
export function roll(view) {
  if (!saidRealDice()) rollOnScreen(view);
  else if (mayRoll(view) && mayTapIn(view)) openDiceForm(view);
}

async function sendPhoto(view, file) {
  const limit = view.sent.tray.max_bytes;
  if (!file) return;
  if (!wantsDice(view) && !view.board.activity) return view.refuse("The game is not waiting for dice just now, so the photo was not used.");
  // The box would refuse it too, but a browser may not read the answer until it has sent everything.
  if (file.size > limit) return view.refuse(`That file is over the limit of ${Math.floor(limit / 1e6)} MB.`);
  await shake(view, "/photo", file);
}

/** Labels as the game has the dice, which players may have corrected. One that it does not have gets none. */
function agreed(read, held) {
  const spare = [...held];
  const take = (wanted) => spare.splice(spare.findIndex(wanted) >>> 0, 1)[0];
  const same = read.map((die) => take((face) => face.kind === die.kind && face.value === die.value));
  const odd = read.filter((_, at) => !same[at]);
  return read.flatMap((die, at) => {
    const alone = odd.filter((other) => other.kind === die.kind).length === 1;
    const face = same[at] ?? (alone && take((other) => other.kind === die.kind));
    return face ? { ...die, value: face.value, sure: face.sure } : [];
  });
}

export function drawTray(view) {
  const { board, play, sent } = view;
  if (board.activity) return drawPicture(seen);
  const live = sent.tray.camera;
  const shown = seen?.picture && (live || board.pictured) ? seen : null;
  if (!shown && !board.roll) return null;
  const held = play.dice.filter((face) => face.value != null);
  // While a deal is incomplete, what was read explains why.
  const asRead = board.editor || (board.roll && (live || shown?.dice.length !== held.length));
  return h(`.tray${busy ? ".shaking" : ""}${live ? ".live" : ""}`, drawPicture(shown, shown && (asRead ? shown.dice : agreed(shown.dice, held))));
}

export const photoButton = () => action("Take a photo", () => byId("photo").click(), ".plain");

const CALLED = { d6: "small", d10: "ten-sided", d12: "big" };

/** Once some dice of a throw have been read, those that it still needs. */
function stillWanted({ dice }) {
  const missing = dice.filter((face) => face.value == null).map((face) => face.kind);
  if (missing.length === dice.length) return "";
  const counted = [...new Set(missing)].map((kind) => [missing.filter((other) => other === kind).length, CALLED[kind]]);
  return counted.map(([count, called]) => (count > 1 ? `${count} ${called} dice` : `a ${called} die`)).join(" and ");
}

function cameraPrompt(view) {
  const phone = phoneState(view);
  const wanted = stillWanted(view.board);
  if (phone === "away") return "Wake the phone, and open its Dicewise page.";
  if (phone === "watching") return `The phone is watching. ${wanted ? `It is waiting for ${wanted}.` : "Throw the dice."}`;
  if (seen?.picture && !seen.trouble) return wanted ? `The camera is waiting for ${wanted}.` : "Throw the dice under the camera.";
  return `${seen?.trouble ?? "The camera has no picture yet."} You can tap the dice in.`;
}

export function drawRollControls(view) {
  const { camera, webcam } = view.sent.tray;
  const byPhone = ["watching", "away"].includes(phoneState(view));
  const turn = () => post("/camera", { on: !camera }).then(() => view.refuse(null), (refusal) => view.refuse(refusal.message));
  // The camera is the one on the machine that runs the game.
  const here = ["127.0.0.1", "localhost"].includes(location.hostname);
  const byPhotos = !camera && phoneState(view) === "photos";
  const byHand = !camera && !byPhotos && saidRealDice();
  const biggest = (label) => h("button.roll.chunky", { onclick: () => roll(view), "aria-keyshortcuts": "Space" }, label, h("kbd", { "aria-hidden": true }, "Space"));
  const rollButton = byHand ? mayTapIn(view) && biggest("Tap dice in") : biggest("Roll");
  return [
    camera ? prompt(cameraPrompt(view)) : byPhotos ? prompt("Throw the dice, and take a photo with the phone.") : rollButton,
    h(
      camera || byPhotos || byHand ? ".row.real" : ".row.real.extra",
      { role: "group", "aria-label": "Real dice" },
      !byHand && mayTapIn(view) && action("Tap dice in", () => openDiceForm(view), ".plain"),
      !camera && !byPhotos && photoButton(),
      webcam && !byPhone && !byPhotos && (here || camera) && action(camera ? "Camera off" : "Use camera", turn, ".plain"),
      (byPhone || byPhotos) && action("Stop using the phone", () => stopUsingPhone(view), ".plain"),
      phoneState(view) === "away" && action("Show its code", () => openPhoneCamera(view), ".plain"),
      !byPhone && !byPhotos && !(camera && seen?.picture && !seen.trouble) && action("Use my phone", () => openPhoneCamera(view), ".plain"),
      byHand && action("Roll for me", () => rollOnScreen(view), ".plain"),
    ),
  ];
}

// A phone has no room for the picture, and needs it only for the dice that are coming.
const wantsPicture = ({ board }) => board.roll || board.activity || document.querySelector(".tray")?.offsetParent;

export function hearTray(view) {
  if (view.sent.tray.pictures !== pictures) lookAgain(view);
  pictures = view.sent.tray.pictures;
}

export function setUpTray(view) {
  byId("photo").addEventListener("change", (event) => {
    sendPhoto(view, event.target.files[0]);
    event.target.value = ""; // So that the same file can be chosen again.
  });
  for (const kind of ["dragover", "drop"]) {
    document.addEventListener(kind, (event) => {
      event.preventDefault();
      if (kind === "drop") sendPhoto(view, event.dataTransfer.files[0]);
    });
  }
  keepLooking(() => view.sent?.tray.camera && wantsPicture(view) && lookAgain(view), CAMERA_PAUSE_MS);
}
