"""Turns a switch's raw edges into presses.

The libraries' own debouncing stamps a press with its *last* bounce, so a worn button loses a race that it won, and it
swallows short taps. Here a press keeps the time of its first edge.
"""

from dataclasses import dataclass

CONTACT_MS = 1.5  # Closed for less than this in all, it was electrical noise.
BOUNCE_MS = 10  # Bounces are closer together than this.
RELEASE_MS = 30  # Open for this long, it has been let go.
STUCK_MS = 10_000
STUCK_AT_START_MS = 2000
UNSTUCK_MS = 1000


@dataclass
class _Touch:
    began: float
    contact: float = 0.0
    counted: bool = False


class Switch:
    """Feed it edges and the passing of time, in order. Each call returns the time of a new press, if there is one."""

    def __init__(self, *, closed: bool, at: float) -> None:
        self.closed, self.stuck = closed, False
        self.changed_at = at
        # Nobody can have buzzed before the box was on.
        self._touch = _Touch(at + STUCK_AT_START_MS - STUCK_MS, counted=True) if closed else None

    @property
    def deciding(self) -> bool:
        """Whether a touch has begun that is not yet known to be a press."""
        return self._touch is not None and not self._touch.counted

    @property
    def idle(self) -> bool:
        return self._touch is None

    def edge(self, closed: bool, at: float) -> float | None:
        press = self.advance(at)
        if closed != self.closed:
            if self._touch is None:
                self._touch = _Touch(at)
            elif self.closed:
                self._touch.contact += at - self.changed_at
            self.closed, self.changed_at = closed, at
        return press

    def advance(self, now: float) -> float | None:
        touch, steady, press = self._touch, now - self.changed_at, None
        if touch is None:
            return None
        if not touch.counted and touch.contact + steady * self.closed >= CONTACT_MS:
            touch.counted, press = True, touch.began
        patience = UNSTUCK_MS if self.stuck else RELEASE_MS if touch.counted else BOUNCE_MS
        if not self.closed and steady >= patience:
            self._touch, self.stuck = None, False
        elif now - touch.began >= STUCK_MS:
            self.stuck = True
        return press
