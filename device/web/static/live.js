// The line to the box. It comes back by itself when the box restarts, the Wi-Fi drops or a phone wakes.

import { byId, recall, remember } from "./dom.js";

const RETRY_MS = 1000;
const ANSWER_MS = 4000;
const STILL_KNOWN = { table: "/pair", seat: "/seat", tv: "/pair" };
export const SILENT = "The box does not answer.";

const newId = () => Math.random().toString(36).slice(2, 12);

// A Pi has no clock of its own.
const tellTheDate = () => post("/date", { local_ms: Date.now() - 60000 * new Date().getTimezoneOffset() }).catch(() => {});

/** Calls `hear(message)` with each view, and `moved(move, refusal)` just before the view that answers a move. */
export function follow(role, hear, moved) {
  const waiting = new Map();
  let socket, retryTimer, answerTimer;
  // Kept until it is answered, and sent again on each new line. The box counts its id once.
  let move = recall(`${role} move`);

  const isOpen = () => socket.readyState === WebSocket.OPEN;

  function send(request) {
    socket.send(JSON.stringify(request));
    answerTimer ??= setTimeout(() => {
      byId("offline").hidden = false;
      connect();
    }, ANSWER_MS);
  }

  function connect() {
    hangUp();
    socket = new WebSocket(`ws://${location.host}/live/${role}`);
    socket.onopen = () => {
      if (move) send(move);
      if (role === "table") tellTheDate();
    };
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      byId("offline").hidden = true;
      message.answers?.forEach(settle);
      hear(message);
    };
    socket.onclose = () => {
      hangUp();
      byId("offline").hidden = false;
      retryTimer = setTimeout(retry, RETRY_MS);
    };
  }

  function hangUp() {
    clearTimeout(retryTimer);
    answerTimer = clearTimeout(answerTimer);
    for (const resolve of waiting.values()) resolve({ refusal: SILENT });
    waiting.clear();
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  function settle({ id, refusal, result }) {
    answerTimer = clearTimeout(answerTimer);
    waiting.get(id)?.({ refusal, result });
    waiting.delete(id);
    if (move?.id !== id) return;
    const answered = move;
    remember(`${role} move`, (move = null));
    moved(answered, refusal);
  }

  async function retry() {
    // For a device that the box no longer knows, reloading brings up the form that asks for a code.
    const reply = STILL_KNOWN[role] && (await fetch(STILL_KNOWN[role]).catch(() => null));
    if (reply?.status === 403) location.reload();
    else connect();
  }

  // A phone that wakes may still think that its old line is open.
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  addEventListener("online", connect);
  connect();

  return {
    /** Resolves to {refusal, result}. Nothing but a move is kept for later: it could land in another round. */
    ask(name, fields) {
      if (!isOpen()) return Promise.resolve({ refusal: SILENT });
      const id = newId();
      send({ ...fields, do: name, id });
      return new Promise((resolve) => waiting.set(id, resolve));
    },
    move(fields) {
      if (move) return;
      remember(`${role} move`, (move = { ...fields, do: "move", id: newId() }));
      if (isOpen()) send(move);
    },
    press: (...presses) => isOpen() && socket.send(JSON.stringify(presses)),
  };
}

export const get = (path) => call(path);

/** POST a file, text or an object. */
export const post = (path, body) => call(path, { method: "POST", body: body?.constructor === Object ? JSON.stringify(body) : body });

/** Throws the box's own words if it refuses. */
async function call(path, how) {
  const reply = await fetch(path, how).catch(() => {
    throw new Error(SILENT);
  });
  if (!reply.ok) throw new Error(await reply.text());
  return reply.status === 204 ? null : reply.json();
}
