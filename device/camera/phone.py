"""A phone as the camera. Its page sends a frame while something moves, and otherwise only says that nothing has."""

import io
import threading
from collections.abc import Callable
from pathlib import Path

from PIL import Image

from dicewise.device.camera.aiming import Aim, aim_at
from dicewise.device.camera.eyes import BoxEyes
from dicewise.device.camera.framing import Framing
from dicewise.device.camera.opening import PHONE
from dicewise.device.camera.source import CameraLost, Shot
from dicewise.device.ports import Clock
from dicewise.game.errors import BadInput
from dicewise.models.views import Picture
from dicewise.vision import load_picture

SHORTEST_SIDE, LONGEST_SIDE, MOST_PIXELS = 120, 2560, 1920 * 1080
SILENT_SECONDS = 5.0  # The page speaks four times a second, but Wi-Fi can pause for a few.
_AWAY_SECONDS = 30.0  # A `Feed` takes a much longer wait for a hang.


class PhoneAway(CameraLost):
    fault = "PHONE NOT WATCHING"
    needs_a_rest = False


class SentFrames:
    """A `Source` that another thread fills. Only the newest frame waits, so a slow reader is never behind."""

    def __init__(self, clock: Clock, on_change: Callable[[], None]) -> None:
        self.coming = True
        self._clock, self._on_change = clock, on_change
        self._news = threading.Condition()
        self._picture: Picture | None = None
        self._unread = self._woken = False
        self._at = self._heard_at = clock()
        self._stamp = float("inf")

    def put(self, picture: Picture | None, stamp: float) -> bool:
        """`None` is the last picture again, so that time passes for dice at rest. False if there is none to repeat.

        Nothing is repeated without the phone's word: a pause in the Wi-Fi would make a tumbling die look still.
        """
        with self._news:
            if picture is None and (self._picture is None or not self.coming):
                return False
            # The phone's own clock spaces the frames, unless it has slept or its page has started again.
            now, gap = self._clock(), stamp - self._stamp
            self._at += gap if 0 < gap < SILENT_SECONDS * 1000 else max(1, now - self._heard_at)
            self._stamp, self._heard_at, self._unread = stamp, now, True
            self._picture = self._picture if picture is None else picture
            self._tell(coming=True)
            self._news.notify()
        return True

    def read(self) -> Shot | None:
        with self._news:
            patience = SILENT_SECONDS if self.coming else _AWAY_SECONDS
            if not self._news.wait_for(lambda: self._unread or self._woken, patience):
                self._tell(coming=False)
                raise PhoneAway("the phone has stopped sending pictures")
            self._unread = False
            return None if self._woken or self._picture is None else (self._picture, self._at)

    def wake(self) -> None:
        with self._news:
            self._woken = True
            self._news.notify()

    def close(self) -> None:
        """It is read again when the phone is back."""

    def _tell(self, *, coming: bool) -> None:
        if coming != self.coming:
            self.coming = coming
            self._on_change()


class PhoneCamera:
    """Takes the place of the `usual` camera from `begin` to `end`, which are for the loop's thread."""

    def __init__(self, eyes: BoxEyes, clock: Clock, data: Path, usual: Callable[[], None]) -> None:
        self.on_change: Callable[[], None] = lambda: None  # Called on any thread.
        self._eyes, self._clock, self._data, self._usual = eyes, clock, data, usual
        self._frames: SentFrames | None = None

    @property
    def in_use(self) -> bool:
        return self._frames is not None

    @property
    def watching(self) -> bool:
        frames = self._frames
        return frames is not None and frames.coming

    def begin(self) -> None:
        frames = SentFrames(self._clock, lambda: self.on_change())
        self._eyes.follow(lambda: frames, Framing(self._data, PHONE), keep=False)
        self._frames = frames

    def end(self) -> None:
        if self._frames:
            self._frames = None
            self._usual()

    def forget_framing(self) -> None:
        """A phone that is propped up afresh has its tray somewhere else."""
        Framing(self._data, PHONE).forget()

    def decode(self, jpeg: bytes) -> Picture:
        """Its size is refused from its header, before any of it is unpacked."""
        try:
            width, height = Image.open(io.BytesIO(jpeg), formats=["JPEG"]).size
        except (OSError, Image.DecompressionBombError):
            raise BadInput("A frame must be a JPEG picture.") from None
        if (
            width * height > MOST_PIXELS
            or not SHORTEST_SIDE <= min(width, height) <= max(width, height) <= LONGEST_SIDE
        ):
            raise BadInput(
                f"A frame may have {MOST_PIXELS:,} pixels, and sides of {SHORTEST_SIDE} to {LONGEST_SIDE:,} pixels."
            )
        return load_picture(jpeg)

    def put(self, picture: Picture | None, stamp: float) -> bool:
        frames = self._frames
        return frames is not None and frames.put(picture, stamp)

    def aim(self) -> Aim | None:
        """Only ever about the phone's own picture."""
        return aim_at(self._eyes) if self.watching else None
