// @ts-check
// A double tap must not press whatever has just appeared under the finger.
// Taps are timed by their own stamps, since a slow device may get round to one long after the finger landed.

const DOUBLE_TAP_MS = 750;
const DOUBLE_TAP_PX = 48;
const NOTICE_MS = 300; // Nobody sees a new button and taps it sooner than this.
const RESULT_MS = 1500;

/** @typedef {{at: number, x: number, y: number, button: HTMLElement, box: DOMRect, meaning: string, answeredAt?: number}} Tap */

/**
 * @param {() => string} moment Changes whenever the same button would mean something new.
 * @returns {(over: boolean) => void} To call each time that the page has been drawn.
 */
export function guardTaps(moment) {
  /** @type {Tap | null} */
  let last = null;
  /** @type {boolean | null} */
  let wasOver = null;
  let endedAt = -Infinity;

  /** @param {HTMLElement | null} button */
  function meaningOf(button) {
    const name = button?.dataset.key ?? button?.getAttribute("aria-label") ?? button?.textContent;
    // These are pressed twice on purpose, whatever else is going on.
    return button?.matches(".key, .pad .taps button") ? `${name}` : `${name} ${moment()}`;
  }

  /** @type {(event: MouseEvent, button: HTMLElement | null) => boolean} */
  function isEcho({ timeStamp, clientX: x, clientY: y }, button) {
    if (!last || Math.hypot(x - last.x, y - last.y) > DOUBLE_TAP_PX) return false;
    const { at, box, meaning, answeredAt = -Infinity } = last;
    const soon = timeStamp < Math.max(at + DOUBLE_TAP_MS, answeredAt + NOTICE_MS);
    return soon && x >= box.left && x <= box.right && y >= box.top && y <= box.bottom && meaning !== meaningOf(button);
  }

  /** @type {(event: MouseEvent, button: HTMLElement | null) => boolean} Anybody's finger may still be on its way as a game ends. */
  const wouldHideResult = ({ timeStamp }, button) => timeStamp < endedAt + RESULT_MS && Boolean(button?.closest(".controls"));

  /** @param {MouseEvent} event */
  function check(event) {
    const button = /** @type {HTMLElement | null} */ (/** @type {Element} */ (event.target).closest("button, a, select, .open"));
    // Keyboards and screen readers click without a pointer, and a buzzer has already acted as the finger landed.
    if (event.type === "click" ? event.detail === 0 || button?.onpointerdown : !button?.onpointerdown) return;
    if (isEcho(event, button) || wouldHideResult(event, button)) {
      event.preventDefault();
      event.stopPropagation();
    } else if (button) {
      last = { at: event.timeStamp, x: event.clientX, y: event.clientY, button, box: button.getBoundingClientRect(), meaning: meaningOf(button) };
    }
  }

  document.addEventListener("click", check, true);
  document.addEventListener("pointerdown", check, true);
  // A clicked button must not keep the focus, or the next Enter would press it again.
  document.addEventListener("mousedown", (event) => /** @type {Element} */ (event.target).closest("button") && event.preventDefault());
  document.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault(), true);

  return (over) => {
    const now = performance.now();
    if (over && wasOver === false) endedAt = now;
    wasOver = over;
    if (last && (!last.button.isConnected || last.meaning !== meaningOf(last.button))) last.answeredAt ??= now;
  };
}

/**
 * Attributes for a button that acts the moment a finger lands, since a race is on.
 * @param {(event: PointerEvent) => unknown} act
 */
export const atOnce = (act) => ({
  onpointerdown: (/** @type {PointerEvent} */ event) => event.button === 0 && act(event),
  onclick: (/** @type {PointerEvent} */ event) => void (event.detail === 0 && act(event)),
});
