"""Opens a source of frames by its name: the Pi's camera, a webcam or a film."""

from pathlib import Path

from dicewise.device.camera.film import Film
from dicewise.device.camera.pi import PiCamera
from dicewise.device.camera.source import CameraLost, Source
from dicewise.device.camera.webcam import Webcam, usb_cameras
from dicewise.game.errors import BadInput

__all__ = ["CameraLost", "Source", "is_film", "open_source"]


def is_film(name: str) -> bool:
    """Whether `name` stands for a file, which will not come back as a camera may."""
    return name.lower() not in ("pi", "auto") and _webcam_number(name) is None


def open_source(name: str, *, realtime: bool = True, mains_hz: int = 50) -> Source:
    """Open `pi`, `auto` (the Pi's camera, or else a USB one), a webcam's number or a video file.

    With `realtime` a film plays at its own speed; without, as fast as it is read. `BadInput` says why it will not open.
    """
    if name.lower() == "pi":
        return PiCamera(mains_hz)
    if name.lower() == "auto":
        return _any_camera(mains_hz)
    number = _webcam_number(name)
    return Film(Path(name), realtime=realtime) if number is None else Webcam(number)


def _webcam_number(name: str) -> int | None:
    digits = name.removeprefix("/dev/video")
    return int(digits) if digits.isascii() and digits.isdigit() and len(digits) <= 3 else None


def _any_camera(mains_hz: int) -> Source:
    try:
        return PiCamera(mains_hz)
    except BadInput as error:
        numbers = usb_cameras()
        if not numbers:
            raise BadInput(f"no USB webcam, and {error}") from error
    return Webcam(numbers[0])
