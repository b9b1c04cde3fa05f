// @ts-check
// For a device that the box does not know: four digits take a seat, and six take the table's controls.

import { byId, h, show } from "./dom.js";
import { post, SILENT } from "./live.js";
import { playerColour } from "./parts.js";
import { withPlainDigits } from "./typing.js";

const PAIRING_DIGITS = 6;
const MOST_OFFERED = 60; // Of a longer list, typing brings up the rest.
let busy = false;
/** @type {Box.Player[]} */
let offers = [];

/** @param {string} id */
const element = (id) => /** @type {HTMLInputElement} */ (byId(id));
const typedCode = () => withPlainDigits(element("code").value.normalize("NFKC")).replace(/[\s-]/g, "");
/** @param {string} name */
const letters = (name) => name.normalize("NFD").replace(/[^\p{L}\p{N}]/gu, "").toLowerCase();

/** @param {() => Promise<unknown>} act */
async function attempt(act) {
  if (busy) return;
  busy = true;
  element("refusal").textContent = "";
  await act().catch((refusal) => {
    element("refusal").textContent = refusal.message;
    element("refusal").scrollIntoView({ block: "nearest" });
  });
  busy = false;
}

/** @param {string} step */
function goTo(step) {
  for (const id of ["pair", "join", "doubt"]) element(id).hidden = id !== step;
}

/**
 * Removing a device changes the code, even while a child is choosing their name.
 * @param {string} query @param {object} [more] @returns {Promise<Box.Player[]>}
 */
const askSeats = (query, more) =>
  post(`/join/seats${query}`, { code: typedCode(), ...more }).catch((refusal) => {
    if (!element("pair").hidden || refusal.message === SILENT) throw refusal;
    goTo("pair");
    element("code").value = "";
    element("code").focus();
    throw new Error("The code has changed. Type the new one, or scan it again.");
  });

/**
 * A refusal may mean that the seats have changed since they were offered.
 * @param {object} choice
 */
async function join(choice) {
  await post("/join", { code: typedCode(), ...choice }).catch((refusal) => fetchOffers().then(() => Promise.reject(refusal)));
  history.replaceState(null, "", "/join"); // Or going there would only drop the #.
  location.replace("/join");
}

/** @param {Box.Player} offer */
const pick = ({ player, name }) => attempt(() => join({ player, shown: name }));

/** @param {Box.Player} offer */
function pickButton(offer) {
  const attributes = { "data-seat": playerColour(offer.player), "data-key": `${offer.player} ${offer.name}`, onclick: () => pick(offer) };
  return h("button.chunky.own", attributes, offer.name.replace("(no. ", "(no.\u00a0"));
}

function drawOffers() {
  const typed = letters(element("name").value);
  const shown = offers.filter(({ name }) => letters(name).includes(typed)).slice(0, MOST_OFFERED);
  show(element("free"), shown.length > 0 && [h("p", "Or tap your name:"), h(".row", shown.map(pickButton))]);
}

async function fetchOffers() {
  offers = await askSeats("");
  drawOffers();
}

async function useName() {
  const name = element("name").value.trim();
  const doubts = await askSeats("?doubts", { name });
  if (!doubts.length) return join({ name });
  const one = doubts.length === 1;
  show(
    element("doubt"),
    h("h2", one ? ["Are you ", h("bdi", doubts[0].name), "?"] : "Which one are you?"),
    one && h("button.chunky", { onclick: () => pick(doubts[0]) }, "Yes, that is me"),
    !one && [h(".row", doubts.map(pickButton)), h("p.soft", "Ask your teacher if you are not sure.")],
    h("button.chunky.plain", { onclick: () => attempt(() => join({ name, new: true })) }, one ? "No, I am somebody else" : "I am somebody else"),
    h("button.chunky.plain", { onclick: () => attempt(async () => goTo("join")) }, "Back"),
  );
  goTo("doubt");
}

async function useCode() {
  const code = typedCode();
  if (code.length === PAIRING_DIGITS) {
    await post("/pair", code);
    return location.pathname === "/join" ? location.assign("/") : location.reload();
  }
  await fetchOffers();
  goTo("join");
  element("name").focus();
}

/** @type {(id: string, act: () => Promise<unknown>) => void} */
const onSubmit = (id, act) => element(id).addEventListener("submit", (event) => (event.preventDefault(), attempt(act)));
onSubmit("pair", useCode);
onSubmit("join", useName);
element("name").addEventListener("input", drawOffers);

// The QR code carries the code after a #, which is never sent as part of the address.
function useScanned() {
  if (!/^#\d+$/.test(location.hash)) return; // Another page's own, such as /setup#check, is no code.
  element("code").value = location.hash.slice(1);
  attempt(useCode);
}
addEventListener("hashchange", useScanned);
useScanned();
