// The set-up's steps with the live picture: aim the camera, mark the tray, and try a throw.

import { drawFindings } from "./activities.js";
import { die } from "./dice.js";
import { h, svg } from "./dom.js";
import { get, post } from "./live.js";
import { action } from "./parts.js";
import { openPhoneCamera, phoneState } from "./phone-camera.js";
import { drawPicture, keepLooking, look } from "./picture.js";

const WHOLE = [0, 0, 1, 1];
const LEAST = 0.2;
const NUDGES = { ArrowLeft: [-0.01, 0], ArrowRight: [0.01, 0], ArrowUp: [0, -0.01], ArrowDown: [0, 0.01] };
// Each corner by its two places in [left, top, right, bottom].
const CORNERS = { "Top left": [0, 1], "Top right": [2, 1], "Bottom left": [0, 3], "Bottom right": [2, 3] };

let tray; // The picture: undefined until the first look, and null if the box did not answer.
let known = { edges: WHOLE, throw: null, trouble: null };
let draft = null; // Edges that are not saved yet.
let held = null;
let throws = { before: undefined, count: 0, last: null };

export function watchCamera(view, wanted) {
  keepLooking(async () => {
    const what = wanted();
    if (!what) return;
    [tray, known] = await Promise.all([look(what === "checks" ? "?checks" : ""), get("/setup/tray").catch(() => known)]);
    countThrow(known.throw);
    view.update();
  }, 250);
  document.addEventListener("pointermove", (event) => held && moveCorner(view, held, placeOf(event)));
  for (const kind of ["pointerup", "pointercancel"]) document.addEventListener(kind, () => (held = null));
}

function countThrow(thrown) {
  const number = thrown?.number ?? 0;
  if (throws.before === undefined) throws.before = number;
  if (number > throws.before) throws = { before: number, count: throws.count + 1, last: thrown.dice };
}

// A photo, a roll on the screen or a film's last frame is a picture too, but says nothing of a camera.
const isLive = (view) => Boolean(view.sent.tray.camera && tray?.picture && !tray.trouble);

/** A heading, and what to do. */
function whyNoPicture(view) {
  if (tray === undefined) return ["Looking…"];
  if (!tray) return ["The box does not answer."];
  if (!view.sent.tray.camera) return ["There is no camera yet.", "Choose one below."];
  return ["No picture yet.", phoneState(view) === "away" ? "Wake the phone, and open its Dicewise page." : (tray.trouble ?? "A camera takes a few seconds to start.")];
}

function cameraButton(view) {
  const { webcam, camera } = view.sent.tray;
  const turnOn = () => post("/camera", { on: true }).catch((refusal) => view.refuse(refusal.message));
  return [webcam && !camera && action("Use camera", turnOn, ".plain"), tray && !isLive(view) && action("Use my phone", () => openPhoneCamera(view), ".plain")];
}

/** With all that the box ignores in shade. */
function drawTray(view, edges, more = () => []) {
  const picture = drawPicture(isLive(view) ? tray : null);
  if (isLive(view)) {
    const { width, height } = tray;
    const place = edges.map((edge, at) => edge * (at % 2 ? height : width));
    const inside = `M${place[0]} ${place[1]}H${place[2]}V${place[3]}H${place[0]}Z`;
    picture.querySelector("svg").append(svg("path.ignored", { d: `M0 0H${width}V${height}H0Z${inside}` }), ...more(place, inside));
  }
  return picture;
}

const sideBySide = (picture, heading, ...words) => h(".beside", h("div", { id: "picture" }, picture), h(".words", h("h2", { role: "status" }, heading), words));

function beside(view, picture, heading, ...words) {
  const [why, advice] = isLive(view) ? [] : whyNoPicture(view);
  return sideBySide(picture, why ?? heading, why ? advice && h("p", advice) : words);
}

function verdict() {
  if (!tray?.dice.length) return "Put some dice in the tray.";
  if (!tray.checks.every((check) => check.ok)) return "Not quite: see below.";
  return tray.dice.every((read) => read.sure) ? "The camera is ready." : "The picture is good, but a die is in doubt.";
}

const drawChecks = () => tray?.dice.length > 0 && h("div", { id: "checks" }, drawFindings(tray.checks.map(({ name, ok, advice }) => ({ part: name, ok, advice }))));

/** Whoever plays by photos can still learn from the last one how to take better ones. */
const drawLastPicture = () => sideBySide(drawPicture(tray), "There is no camera yet.", h("p.soft", "This is the last picture that was read."), drawChecks());

export const aim = {
  watches: "checks",
  body(view) {
    if (tray?.picture && !view.sent.tray.camera) return drawLastPicture();
    return beside(
      view,
      drawTray(view, known.edges),
      verdict(),
      h("p.soft", "Point the camera straight down, with the whole tray in view. A die in each corner should get a green label with its number."),
      drawChecks(),
      tray?.dice.length === 0 && drawFindings(tray.checks.filter(({ name, ok }) => name === "light" && !ok).map(({ name, advice }) => ({ part: name, advice }))),
    );
  },
  buttons: cameraButton,
};

function placeOf({ clientX, clientY }) {
  const image = document.querySelector("#picture image")?.getBoundingClientRect();
  return image && [(clientX - image.left) / image.width, (clientY - image.top) / image.height];
}

function moveCorner(view, corner, place) {
  if (!place) return;
  draft = [...(draft ?? known.edges)];
  corner.forEach((side, axis) => {
    const [least, most] = side < 2 ? [0, draft[side + 2] - LEAST] : [draft[side - 2] + LEAST, 1];
    draft[side] = Math.max(0, Math.min(1, Math.max(least, Math.min(most, place[axis]))));
  });
  view.update();
}

// A touch anywhere takes the nearest corner, so that a finger need not be exact.
function takeCorner(view, event) {
  const place = placeOf(event);
  if (!place) return;
  const edges = draft ?? known.edges;
  const far = ([x, y]) => Math.hypot(edges[x] - place[0], edges[y] - place[1]);
  held = Object.values(CORNERS).sort((one, other) => far(one) - far(other))[0];
  event.preventDefault();
  moveCorner(view, held, place);
}

function drawCorners(view, place, inside) {
  const handle = ([name, corner]) => {
    const onkeydown = (event) => {
      const nudge = NUDGES[event.key];
      if (!nudge) return;
      event.preventDefault();
      moveCorner(view, corner, corner.map((side, axis) => (draft ?? known.edges)[side] + nudge[axis]));
    };
    const attributes = { cx: place[corner[0]], cy: place[corner[1]], r: tray.width / 32, tabindex: 0, role: "button", "aria-label": `${name} corner` };
    return svg("circle.corner", { ...attributes, "data-key": name, onkeydown });
  };
  return [svg("path.edges", { d: inside }), ...Object.entries(CORNERS).map(handle)];
}

async function saveEdges(view, edges) {
  try {
    const { saved } = await post("/setup/tray", { edges });
    [known, draft] = [{ ...known, edges }, null];
    view.refuse(saved ? null : "That could not be saved, and holds until the box is switched off.");
  } catch (refusal) {
    view.refuse(refusal.message);
  }
  view.update();
}

const isMarked = () => String(known.edges) !== String(WHOLE);

export const markTray = {
  watches: "picture",
  load: () => (draft = null),
  holds: () => draft,
  body(view) {
    const picture = drawTray(view, draft ?? known.edges, (place, inside) => drawCorners(view, place, inside));
    picture.querySelector("svg")?.setAttribute("role", "group");
    return beside(
      view,
      h(".marking", { onpointerdown: (event) => takeCorner(view, event) }, picture),
      isMarked() && !draft ? "The tray is marked." : "Mark the tray.",
      h("p.soft", "Drag the corners to the outside of the tray’s walls. The box then ignores all that is in shade, such as spare dice and hands."),
      h("p.soft", "Mark it again if you move the camera."),
    );
  },
  buttons(view) {
    if (draft) return [action("Cancel", () => ((draft = null), view.update()), ".plain"), action("Save the tray", () => saveEdges(view, draft))];
    return [cameraButton(view), isMarked() && action("Use the whole picture", () => saveEdges(view, WHOLE), ".plain")];
  },
};

export const tryThrow = {
  watches: "picture",
  load: () => (throws = { before: undefined, count: 0, last: null }),
  body(view) {
    const { count, last } = throws;
    const dice = last?.filter((face) => face.kind !== "other") ?? [];
    const advice = dice.every((face) => face.sure) ? "Do your dice show these? If not, teach it in the next step." : "In a game it would ask about a die on yellow. If that is often, teach it in the next step.";
    return beside(
      view,
      drawTray(view, known.edges),
      count ? `Throw ${count} was caught.` : "Throw your dice into the tray.",
      known.trouble && h("p.message.bad", known.trouble),
      last ? [h(".dice", dice.map(die)), h("p.soft", advice)] : h("p.soft", "Take your hand away, as in a game. What the box reads appears here."),
    );
  },
  buttons: cameraButton,
};
