// The line to the box. It comes back by itself when the box restarts or the Wi-Fi drops.

import { byId } from "./dom.js";

/** Calls `show` with each view. Returns a function that sends presses. */
export function follow(page, show) {
  let socket;

  function connect() {
    socket = new WebSocket(`ws://${location.host}/live/${page}`);
    socket.onmessage = (message) => {
      byId("offline").hidden = true;
      show(JSON.parse(message.data));
    };
    socket.onclose = () => {
      byId("offline").hidden = false;
      setTimeout(retry, 1000);
    };
  }

  async function retry() {
    // A box that has restarted has forgotten this device, and reloading brings up the pairing form.
    const reply = page === "table" && (await fetch("/pair").catch(() => null));
    if (reply?.status === 403) location.reload();
    else connect();
  }

  connect();
  // A press made while offline is dropped: played late, it could buzz in another round.
  return (...presses) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(presses));
}

/** POST, and throw the box's own words if it refuses. */
export async function post(path, body) {
  const reply = await fetch(path, { method: "POST", body }).catch(() => {
    throw new Error("The box does not answer.");
  });
  if (!reply.ok) throw new Error(await reply.text());
}
