"""The code that lets a phone or tablet on the network take the controls.

A code exists only while the box shows it, and only somebody at the box can ask for another.
So a guesser gets five tries at one chance in a million, and can never cover the display.
"""

import secrets
import threading
from collections import deque

from dicewise.game.errors import BadInput

DIGITS = 6
TRIES = 5
CODE_LIFE_MS = 180_000
MAX_PAIRED = 64


class Pairing:
    """Shared by the loop, which shows the code, and the server, which checks it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._code: str | None = None
        self._ends = 0.0
        self._tries = 0
        self._tokens: deque[str] = deque(maxlen=MAX_PAIRED)
        self.paired = False  # Whether the latest code was used.

    def open(self, now: float) -> None:
        """Make a new code in place of any earlier one."""
        with self._lock:
            self._code = f"{secrets.randbelow(10**DIGITS):0{DIGITS}}"
            self._ends, self._tries, self.paired = now + CODE_LIFE_MS, TRIES, False

    def close(self) -> None:
        with self._lock:
            self._code = None

    def code(self, now: float) -> str | None:
        """The code to show, or None once it is used, closed, old or out of tries."""
        return self._code if now < self._ends and self._tries else None

    def redeem(self, typed: str, now: float) -> str:
        """Trade the code for a token, once."""
        guess = "".join(typed.split()).replace("-", "")
        with self._lock:
            code = self.code(now)
            if code is None:
                raise BadInput("The box is not showing a code. Choose PAIR in its menu.")
            if len(guess) != DIGITS or not (guess.isascii() and guess.isdigit()):
                raise BadInput(f"The code has {DIGITS} digits.")
            if not secrets.compare_digest(guess, code):
                self._tries -= 1
                if not self._tries:
                    raise BadInput("Too many wrong tries. Choose PAIR in the box's menu for a new code.")
                raise BadInput(f"That is not the code. Tries left: {self._tries}.")
            self._code, self.paired = None, True
            self._tokens.append(secrets.token_urlsafe(24))
            return self._tokens[-1]

    def knows(self, token: str) -> bool:
        with self._lock:
            return token.isascii() and any(secrets.compare_digest(token, known) for known in self._tokens)

    def forget_all(self) -> None:
        with self._lock:
            self._tokens.clear()
