// Where the table's dice come from: the Roll button, a dropped photo or a camera.

import { byId, toast } from "./dom.js";
import { post } from "./live.js";
import { keepLooking, look } from "./picture.js";

const CAMERA_PAUSE_MS = 400;
let pictures = 0;
let camera = false;
let busy = false;

async function shake(path, body) {
  if (busy) return;
  busy = true;
  byId("picture").classList.add("shaking");
  await post(path, body).catch((refusal) => toast(refusal.message));
  byId("picture").classList.remove("shaking");
  busy = false;
}

export function roll() {
  if (!byId("roll").disabled) shake("/roll");
}

function sendPhoto(file) {
  const limit = Number(byId("photo").dataset.limit);
  if (!file) return;
  // The box would refuse it too, but a browser may not read the answer until it has sent everything.
  if (file.size > limit) toast(`That file is over the limit of ${Math.floor(limit / 1e6)} MB.`);
  else shake("/photo", file);
}

export function showTray(tray, board) {
  camera = tray.camera;
  byId("photo").dataset.limit = tray.max_bytes;
  byId("roll").hidden = camera;
  byId("roll").disabled = camera || !board.roll;
  document.body.classList.toggle("rolling", Boolean(board.roll) && !camera && !board.editor);
  document.body.classList.toggle("checking", Boolean(board.editor));
  document.body.classList.toggle("revealing", board.play?.phase === "reveal");
  if (tray.pictures !== pictures) look(byId("picture"));
  pictures = tray.pictures;
}

export function setUpTray() {
  byId("roll").addEventListener("click", roll);
  byId("picture").addEventListener("click", roll);
  byId("choose-photo").addEventListener("click", () => byId("photo").click());
  byId("photo").addEventListener("change", (event) => {
    sendPhoto(event.target.files[0]);
    event.target.value = ""; // So that the same file can be chosen again.
  });
  for (const kind of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(kind, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dropping", kind === "dragover");
      if (kind === "drop") sendPhoto(event.dataTransfer.files[0]);
    });
  }
  keepLooking(() => camera && byId("picture").offsetParent && look(byId("picture")), CAMERA_PAUSE_MS);
}
