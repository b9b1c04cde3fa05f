"""The display's dots and the guide on an HDMI screen, through Linux's framebuffer, so that it needs no desktop."""

import fcntl
import textwrap
from collections.abc import Callable
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from dicewise.device.display.screen import Frame
from dicewise.device.hardware.driver import Driver
from dicewise.device.ports import Clock, Eyes

_DEVICE, _FACTS = Path("/dev/fb0"), Path("/sys/class/graphics/fb0")
_REFRESH_MS = 2000  # The login prompt shares the screen, and a television may be plugged in late.
_PICTURE_MS = 250
_LIT, _UNLIT, _WORDS = (255, 70, 40), (36, 14, 12), (255, 225, 120)
_SAFE = 0.9  # Many televisions cut off the picture's edges.
_LINES, _LETTERS = 4, 60
_GET_MODE, _SET_MODE, _MODE_BYTES = 0x4600, 0x4601, 160  # FBIOGET_VSCREENINFO and FBIOPUT_VSCREENINFO.


class _Screen(NamedTuple):
    width: int
    height: int
    depth: int  # Bytes in a pixel.
    stride: int  # Bytes in a row.


class Television(Driver):
    """With no screen plugged in it waits for one, since a phone will do as well."""

    name = "television"

    def __init__(self, shape: tuple[int, int], clock: Clock) -> None:
        super().__init__()
        self._clock, self._refresh_at = clock, clock()
        self._wanted: tuple[Frame, str, Eyes | None] = np.zeros(shape, bool), "", None
        self._frame: Frame | None = None
        self._guide: str | None = None
        self.lent = self._was_lent = False  # To the login prompt.
        self.is_hidden: Callable[[], bool] = lambda: False  # By the game's page, so that drawing would be wasted.

    @property
    def size(self) -> tuple[int, int] | None:
        """Of the screen that is plugged in, if any."""
        screen = _screen()
        return screen[:2] if screen else None

    def show(self, frame: Frame, guide: str, eyes: Eyes | None = None) -> None:
        """With `eyes`, their live picture takes the place of the dots, so that a box with no network can be aimed."""
        self._wanted = frame, guide, eyes
        self.wake.set()

    def step(self) -> float:
        now, (frame, guide, eyes) = self._clock(), self._wanted
        if self.lent and not self._was_lent:
            self.close()
        self._was_lent = self.lent
        if self._was_lent or self.is_hidden():
            self._refresh_at = now
            return _PICTURE_MS
        if now >= self._refresh_at:
            self._frame, self._guide, self._refresh_at = None, None, now + _REFRESH_MS
        if screen := _screen():
            split = screen.height * 62 // 100
            if latest := eyes and eyes.latest():
                _write(screen, 0, _picture(latest[0], [die.box for die in latest[1]], screen, split))
            elif self._frame is None or not np.array_equal(frame, self._frame):
                _write(screen, 0, _dots(frame, screen, split))
            if guide != self._guide:
                _write(screen, split, _words(guide, screen, screen.height - split))
            self._frame, self._guide = None if latest else frame, guide
        return _PICTURE_MS if eyes else self._refresh_at - now

    def close(self) -> None:
        if screen := _screen():
            with suppress(OSError):
                _write(screen, 0, _blank(screen, screen.height))
                with _DEVICE.open(
                    "r+b"
                ) as device:  # Setting the mode that it has makes the console draw its text again.
                    fcntl.ioctl(device, _SET_MODE, fcntl.ioctl(device, _GET_MODE, bytes(_MODE_BYTES)))


def _screen() -> _Screen | None:
    try:
        size, bits, stride = ((_FACTS / name).read_text() for name in ("virtual_size", "bits_per_pixel", "stride"))
    except FileNotFoundError:
        return None
    width, height = map(int, size.split(","))
    return _Screen(width, height, int(bits) // 8, int(stride))


def _packed(colours: Any, screen: _Screen) -> NDArray[np.uint8]:
    """Red, green and blue as the framebuffer's bytes: 5, 6 and 5 bits on a Pi, or a byte each."""
    red, green, blue = np.asarray(colours, np.uint32).T
    pixels = (
        red >> 3 << 11 | green >> 2 << 5 | blue >> 3 if screen.depth == 2 else 255 << 24 | red << 16 | green << 8 | blue
    )
    return np.asarray(pixels, "<u4").view(np.uint8).reshape(-1, 4)[:, : screen.depth]


def _blank(screen: _Screen, rows: int) -> NDArray[np.uint8]:
    return np.zeros((rows, screen.stride), np.uint8)


def _dots(frame: Frame, screen: _Screen, rows: int) -> NDArray[np.uint8]:
    pitch = max(1, int(_SAFE * min(screen.width / frame.shape[1], rows / frame.shape[0])))
    down, across = np.mgrid[:pitch, :pitch] - (pitch - 1) / 2
    dot = np.hypot(down, across) < 0.46 * pitch
    tiles = _packed([_UNLIT, _LIT], screen)[:, None, None] * dot[..., None]
    dots = tiles[frame.astype(np.intp)].swapaxes(1, 2).reshape(len(frame) * pitch, -1)
    band, left = _blank(screen, rows), (screen.width - frame.shape[1] * pitch) // 2 * screen.depth
    band[rows - len(dots) :, left : left + dots.shape[1]] = dots
    return band


def _picture(
    picture: NDArray[np.uint8], dice: list[tuple[int, int, int, int]], screen: _Screen, rows: int
) -> NDArray[np.uint8]:
    image = Image.fromarray(picture[..., ::-1])
    for box in dice:
        ImageDraw.Draw(image).rectangle(box, outline=_WORDS, width=4)
    scale = _SAFE * min(screen.width / image.width, rows / image.height)
    width, height = round(image.width * scale), round(image.height * scale)
    pixels = np.asarray(image.resize((width, height), Image.Resampling.BILINEAR)).reshape(-1, 3)
    band, left = _blank(screen, rows), (screen.width - width) // 2 * screen.depth
    band[rows - height :, left : left + width * screen.depth] = _packed(pixels, screen).reshape(height, -1)
    return band


def _words(guide: str, screen: _Screen, rows: int) -> NDArray[np.uint8]:
    lines = textwrap.wrap(guide, _LETTERS, max_lines=_LINES, placeholder=" …")
    size = min(rows / (_LINES + 3), screen.width / 40)
    font = ImageFont.truetype(str(files("reportlab") / "fonts/Vera.ttf"), max(1, round(size)))  # The printouts' own.
    page = Image.new("L", (screen.width, rows))
    for number, line in enumerate(lines):
        ImageDraw.Draw(page).text((screen.width / 2, size * (0.8 + 1.3 * number)), line, 255, font, "ma")
    shades = _packed(np.outer(np.arange(256), _WORDS) // 255, screen)
    band = _blank(screen, rows)
    band[:, : screen.width * screen.depth] = shades.take(np.asarray(page), axis=0).reshape(rows, -1)
    return band


def _write(screen: _Screen, top: int, band: NDArray[np.uint8]) -> None:
    with _DEVICE.open("r+b") as device:
        device.seek(top * screen.stride)
        device.write(band.data)
