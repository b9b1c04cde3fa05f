"""The codes that let a phone or tablet on the network take the controls or a seat, or be the camera.

Only somebody at the box or at a table's page can ask for a code, and wrong tries spend it. So a guesser has five
chances in a million at the controls or the camera, and fifty in ten thousand at a seat, which the table can remove.
"""

import secrets
import threading
import unicodedata

from dicewise.device.storage.devices import Devices
from dicewise.game.errors import BadInput

TRIES = 5
CODE_LIFE_MS = 180_000
SEAT_TRIES = 50  # A whole class shares them.
SEAT_CODE_LIFE_MS = 900_000


class _Code:
    """Shared by the loop, which shows the code, and the server, which checks it."""

    def __init__(self, digits: int, tries: int, life_ms: float, *, for_another: str) -> None:
        self._digits, self._all_tries, self._life_ms, self._for_another = digits, tries, life_ms, for_another
        self._lock = threading.RLock()
        self._code: str | None = None
        self._ends = 0.0
        self._tries = 0

    def open(self, now: float) -> None:
        """Make a new code in place of any earlier one."""
        with self._lock:
            self._code = f"{secrets.randbelow(10**self._digits):0{self._digits}}"
            self._ends, self._tries = now + self._life_ms, self._all_tries

    def close(self) -> None:
        with self._lock:
            self._code = None

    def code(self, now: float) -> str | None:
        """The code to show, or None once it is closed, old or out of tries."""
        return self._code if now < self._ends and self._tries else None

    def check(self, typed: str, now: float) -> None:
        # A phone that is set to Arabic or Hindi types that script's digits.
        guess = "".join(str(unicodedata.decimal(sign, sign)) for sign in "".join(typed.split()).replace("-", ""))
        with self._lock:
            code = self.code(now)
            if code is None:
                raise BadInput(f"The box is not showing a code. {self._for_another}")
            if len(guess) != self._digits or not (guess.isascii() and guess.isdigit()):
                raise BadInput(f"The code has {self._digits} digits.")
            if not secrets.compare_digest(guess, code):
                self._tries -= 1
                if not self._tries:
                    raise BadInput(f"Too many wrong tries. {self._for_another}")
                raise BadInput(f"That is not the code. Tries left: {self._tries}.")


class Pairing(_Code):
    """Gives one device the controls."""

    def __init__(self, devices: Devices) -> None:
        super().__init__(6, TRIES, CODE_LIFE_MS, for_another="Choose PAIR in the box's menu for a new one.")
        self._devices = devices
        self.paired = False  # Whether the latest code was used.

    def open(self, now: float) -> None:
        super().open(now)
        self.paired = False

    def redeem(self, typed: str, now: float) -> str:
        """Trade the code for a token, once."""
        with self._lock:
            self.check(typed, now)
            self.close()
            self.paired = True
        return self._devices.pair()

    def forget_all(self) -> None:
        self._devices.unpair_all()


class SharedCode(_Code):
    def show(self, now: float) -> str:
        """The same code for as long as it works, so that showing it again spoils nobody's typing."""
        with self._lock:
            if self.code(now) is None:
                self.open(now)
            self._ends = now + self._life_ms
            return self._code or ""


class Invitation(SharedCode):
    """Lets any number of devices take a seat each."""

    def __init__(self) -> None:
        advice = "Choose Phones on the table, or JOIN in the box's menu, for a new one."
        super().__init__(4, SEAT_TRIES, SEAT_CODE_LIFE_MS, for_another=advice)


class CameraCode(SharedCode):
    """Lets a phone be the camera."""

    def __init__(self) -> None:
        super().__init__(6, TRIES, SEAT_CODE_LIFE_MS, for_another="Ask the table for a new one.")
