// For a device that the box does not know: four digits take a seat, and six take the table's controls.

import { byId, h, show } from "./dom.js";
import { post } from "./live.js";
import { playerColour } from "./parts.js";

const PAIRING_DIGITS = 6;
let busy = false;

const typedCode = () => byId("code").value.normalize("NFKC").replace(/[\s-]/g, "");

async function attempt(act) {
  if (busy) return;
  busy = true;
  byId("refusal").textContent = "";
  await act().catch((refusal) => (byId("refusal").textContent = refusal.message));
  busy = false;
}

async function join(choice) {
  await post("/join", { code: typedCode(), ...choice });
  history.replaceState(null, "", "/join");
  location.reload();
}

async function useCode() {
  const code = typedCode();
  if (code.length === PAIRING_DIGITS) {
    await post("/pair", code);
    return location.pathname === "/join" ? location.assign("/") : location.reload();
  }
  const free = await post("/join/seats", { code });
  const seat = ({ player, name }) => h("button.chunky.own", { "data-seat": playerColour(player), onclick: () => attempt(() => join({ player })) }, name);
  show(byId("free"), free.length > 0 && [h("p", "Or take a seat that is there:"), h(".row", free.map(seat))]);
  byId("pair").hidden = true;
  byId("join").hidden = false;
  byId("name").focus();
}

const onSubmit = (id, act) => byId(id).addEventListener("submit", (event) => (event.preventDefault(), attempt(act)));
onSubmit("pair", useCode);
onSubmit("join", () => join({ name: byId("name").value }));

// The QR code carries the code after a #, which is never sent as part of the address.
function useScanned() {
  if (!location.hash) return;
  byId("code").value = location.hash.slice(1);
  attempt(useCode);
}
addEventListener("hashchange", useScanned);
useScanned();
