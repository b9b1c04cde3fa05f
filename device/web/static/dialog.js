// One dialog at a time, over the page. Safari has no <dialog> before 15.4.

import { byId, h, show } from "./dom.js";

let dialog = null;
let opener = null;
let changed = () => {};

export const isDialogOpen = () => dialog !== null;

/** `wanted` is {title, draw(view), onClose, moment}. With a `moment` it closes by itself when the game moves on. */
export function openDialog(wanted) {
  if (dialog) dialog.onClose?.();
  else opener = document.activeElement;
  dialog = wanted;
  changed();
  byId("dialog").querySelector("[role=dialog]").focus();
}

export function closeDialog() {
  const closing = dialog;
  if (!closing) return;
  dialog = null;
  closing.onClose?.();
  changed();
  if (opener?.isConnected) opener.focus({ preventScroll: true });
}

export function showDialog(view) {
  if (dialog?.moment && dialog.moment !== view.board.moment) return closeDialog();
  byId("app").toggleAttribute("inert", dialog !== null);
  byId("app").setAttribute("aria-hidden", dialog !== null);
  byId("dialog").hidden = !dialog;
  const attributes = { role: "dialog", "aria-modal": true, "aria-labelledby": "dialog-title", tabindex: -1 };
  show(
    byId("dialog"),
    dialog &&
      h(
        ".card.dialog",
        { ...attributes, "data-key": dialog.title },
        h(".top", h("h2", { id: "dialog-title" }, dialog.title), h("button.close", { "aria-label": "Close", onclick: closeDialog }, "✕")),
        dialog.draw(view),
      ),
  );
}

export function setUpDialogs(redraw) {
  changed = redraw;
  byId("dialog").addEventListener("click", (event) => event.target === byId("dialog") && closeDialog());
  document.addEventListener("focusin", (event) => {
    if (dialog && !byId("dialog").contains(event.target)) byId("dialog").querySelector("button")?.focus();
  });
  document.addEventListener("keydown", (event) => {
    if (!dialog || event.key !== "Escape") return;
    event.stopImmediatePropagation();
    closeDialog();
  });
}
