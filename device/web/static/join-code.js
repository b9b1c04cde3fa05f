// @ts-check
// The code to join by, on the projector during a lesson. Only the table's own or a paired browser is given it,
// since anybody on the network may open the projector's page.

import { h } from "./dom.js";
import { post } from "./live.js";

const RENEW_MS = 60_000;
const RETRY_MS = 3000; // The network may be turned on at any moment.
/** @type {{qr: string, address: string, code: string} | null} */
let invitation = null;
let askedFor = "";
let timer = 0;

/** @param {View} view */
async function ask(view) {
  clearTimeout(timer);
  if (!view.board.shows_code) return;
  invitation = await post("/invite").catch(() => null);
  clearTimeout(timer);
  timer = setTimeout(() => ask(view), invitation ? RENEW_MS : RETRY_MS);
  view.update();
}

/** @param {View} view */
export function drawJoinCode(view) {
  const { shows_code, seats, paused, play } = view.board;
  // Removing a device changes the code. So does a restart, after which the game is paused.
  const occasion = `${shows_code} ${paused} ${seats.filter((card) => card.away).length}`;
  if (occasion !== askedFor) {
    askedFor = occasion;
    ask(view);
  }
  if (!(shows_code && invitation)) return null;
  const words = h("p", "To join, scan this or open ", h("b", invitation.address), " and type ", h("b.digits", invitation.code));
  const allAreJoining = play && "round" in play && play.round === 1 && !play.dice.length;
  return h(allAreJoining ? ".join-code.first" : ".join-code", h("img", { src: invitation.qr, alt: "A QR code that opens this address" }), words);
}
