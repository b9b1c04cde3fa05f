// @ts-check
// How the phone that is the camera speaks to the box. Its token is in the page's address, after the #.

export const token = () => new URLSearchParams(location.hash.slice(1)).get("token");

/** The box answered, and said no. */
export class Refusal extends Error {
  /** @param {string} message @param {number} status */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** @param {unknown} error */
export const isDismissal = (error) => error instanceof Refusal && error.status === 403;

/** @param {number} ms */
export const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));

/**
 * With a `body`, even an empty one, it posts. Throws a `Refusal`, or else an error if there is no answer in time.
 * @param {string} path
 * @param {Blob | ArrayBuffer | string} [body]
 */
export async function call(path, body, seconds = 5) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), seconds * 1000);
  const how = { method: body === undefined ? "GET" : "POST", body, headers: { Authorization: `Bearer ${token()}` }, signal: giveUp.signal };
  try {
    const reply = await fetch(`/phone/${path}`, how);
    const text = await reply.text();
    if (!reply.ok) throw new Refusal(text, reply.status);
    return { status: reply.status, said: text ? JSON.parse(text) : null };
  } finally {
    clearTimeout(timer);
  }
}
