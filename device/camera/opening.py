"""Opens a source of frames by its name: the Pi's camera, a webcam or a film."""

import logging
import os
from collections.abc import Callable
from pathlib import Path

from dicewise.device.camera.film import Film
from dicewise.device.camera.pi import PiCamera
from dicewise.device.camera.source import Source
from dicewise.device.camera.webcam import Webcam, ask_permission, usb_cameras
from dicewise.game.errors import BadInput

log = logging.getLogger(__name__)
PHONE = "<phone>"  # Its page brings the frames, so it is not opened by name. Plain `phone` could be a film.


def is_film(name: str) -> bool:
    """Whether `name` stands for a file, which will not come back as a camera may."""
    return name.lower() not in ("pi", "auto") and _webcam_number(name) is None


def camera_key(name: str) -> str:
    """One name for all the ways to write a camera's, under which to keep what is learnt about it."""
    if name == PHONE:
        return name
    return os.path.abspath(name) if is_film(name) else name.lower().removeprefix("/dev/video").replace("auto", "pi")


def open_source(
    name: str, *, realtime: bool = True, mains_hz: int | None = None, warn: Callable[[str], None] = log.warning
) -> Source:
    """Open `pi`, `auto` (the Pi's camera, or else a USB one), a webcam's number or a video file.

    With `realtime` a film plays at its own speed; without, as fast as it is read. `BadInput` says why it will not open.
    `warn` hears of a film that is cut short. Without `mains_hz` a webcam keeps its own setting.
    """
    if name.lower() == "pi":
        return PiCamera(mains_hz or 50)
    if name.lower() == "auto":
        return _any_camera(mains_hz)
    number = _webcam_number(name)
    return Film(Path(name), realtime=realtime, warn=warn) if number is None else Webcam(number, mains_hz)


def prepare_source(name: str) -> None:
    """For the main thread, before another opens it. A camera may yet be plugged in, but a bad file is refused."""
    if is_film(name):
        open_source(name).close()
    elif (number := _webcam_number(name)) is not None:
        ask_permission(number)


def _webcam_number(name: str) -> int | None:
    digits = name.removeprefix("/dev/video")
    return int(digits) if digits.isascii() and digits.isdigit() and len(digits) <= 3 else None


def _any_camera(mains_hz: int | None) -> Source:
    try:
        return PiCamera(mains_hz or 50)
    except BadInput as error:
        numbers = usb_cameras()
        if not numbers:
            raise BadInput(f"no USB webcam, and {error}") from error
    return Webcam(numbers[0], mains_hz)
