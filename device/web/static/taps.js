// A double tap must not press whatever has just appeared under the finger.

const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PX = 48;
let last = { at: -Infinity };

/** `moment()` changes whenever the same button would mean something new. */
export function guardTaps(moment) {
  function isEcho(event, button) {
    const { at, box, spot, meaning } = last;
    const [x, y] = [event.clientX, event.clientY];
    if (performance.now() - at > DOUBLE_TAP_MS || Math.hypot(x - spot.x, y - spot.y) > DOUBLE_TAP_PX) return false;
    return x >= box.left && x <= box.right && y >= box.top && y <= box.bottom && meaning !== meaningOf(button);
  }

  function meaningOf(button) {
    const name = button?.dataset.key ?? button?.getAttribute("aria-label") ?? button?.textContent;
    // These are pressed twice on purpose, whatever else is going on.
    return button?.matches(".key, .pad .taps button") ? name : `${name} ${moment()}`;
  }

  function check(event) {
    const button = event.target.closest("button, a, select, .open");
    // Keyboards and screen readers click without a pointer, and a buzzer has already acted as the finger landed.
    if (event.type === "click" ? event.detail === 0 || button?.onpointerdown : !button?.onpointerdown) return;
    if (isEcho(event, button)) {
      event.preventDefault();
      event.stopPropagation();
    } else if (button) {
      last = { at: performance.now(), box: button.getBoundingClientRect(), spot: { x: event.clientX, y: event.clientY }, meaning: meaningOf(button) };
    }
  }

  for (const kind of ["click", "pointerdown"]) document.addEventListener(kind, check, true);
  // A clicked button must not keep the focus, or the next Enter would press it again.
  document.addEventListener("mousedown", (event) => event.target.closest("button") && event.preventDefault());
  document.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault(), true);
}

/** Attributes for a button that acts the moment a finger lands, since a race is on. */
export const atOnce = (act) => ({
  onpointerdown: (event) => event.button === 0 && act(event),
  onclick: (event) => void (event.detail === 0 && act(event)),
});
