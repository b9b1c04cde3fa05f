// @ts-check
// A QR code with its address and digits, and what to try when no phone arrives.

import { h } from "./dom.js";

/** @typedef {{address: string, code: string, qr: string, others: string[]}} Invitation */

const TIPS = [
  "Put the phone on the same Wi-Fi as this computer. Mobile data and a guest network will not do.",
  "Turn off any VPN, on the phone and on this computer.",
  "If this computer asks whether Python may accept connections, allow it.",
  "Some school and hotel networks keep devices apart. Join both to a phone’s hotspot instead.",
];
let helping = false;

/**
 * @param {View} view
 * @param {string[]} others This computer's other addresses.
 * @param {(address: string) => unknown} [choose] Without it they are only listed.
 */
export function drawJoiningHelp(view, others, choose) {
  const toggle = () => {
    helping = !helping;
    view.update();
    document.querySelector(".tips")?.scrollIntoView({ block: "nearest" });
  };
  /** @param {string} address */
  const offer = (address) => (choose ? h("button.tool", { onclick: () => choose(address) }, address) : h("b", address));
  const elsewhere = others.length > 0 && h("li", "Try another address of this computer:", h(".others", others.map(offer)));
  return [
    h("button.more", { onclick: toggle, "aria-expanded": helping }, "The phone cannot open it?"),
    helping && h("ul.tips", TIPS.map((tip) => h("li", tip)), elsewhere),
  ];
}

/** @param {Omit<Invitation, "others">} invitation */
export const drawCode = ({ qr, address, code }) =>
  h(
    ".invitation",
    h("img.qr", { src: qr, alt: "A QR code that opens the address below" }),
    h(".how", h("p", "Scan this, or open"), h("b.address", address), h("p", "and type"), h("b.code", code)),
  );
