"""A video file, read by its own timestamps."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import cast

import cv2

from dicewise.device.camera.source import Shot
from dicewise.game.errors import BadInput

os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")  # Quiet. It is read once, when FFmpeg is first used.

_USUAL_RATE = 30.0
_TEXT = cv2.VideoWriter.fourcc(*"ansi")  # FFmpeg would play a .txt file as pictures of its text.


@contextmanager
def quiet_opencv() -> Iterator[None]:
    """Keep OpenCV off stderr while it opens something: our one line says what went wrong."""
    log = getattr(cv2.utils, "logging", cv2)  # Where these two live depends on OpenCV's version.
    level = log.getLogLevel()
    log.setLogLevel(0)
    try:
        yield
    finally:
        log.setLogLevel(level)


class Film:
    def __init__(
        self,
        path: Path,
        *,
        realtime: bool,
        seconds: Callable[[], float] = time.monotonic,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self._capture = _open(path)
        self._realtime, self._seconds, self._sleep = realtime, seconds, sleep
        rate = self._capture.get(cv2.CAP_PROP_FPS)
        self._step = 1000 / (rate if 0 < rate <= 1000 else _USUAL_RATE)
        self._at = -self._step
        self._began: float | None = None
        self._next = self._decode()
        if self._next is None:
            self.close()
            raise BadInput(f"{path}: the video has no frame that can be read")

    def read(self) -> Shot | None:
        shot, self._next = self._next or self._decode(), None
        if shot is not None and self._realtime:
            now = self._seconds()
            if self._began is None:
                self._began = now - shot[1] / 1000
            self._sleep(max(0.0, self._began + shot[1] / 1000 - now))
        return shot

    def close(self) -> None:
        self._capture.release()

    def _decode(self) -> Shot | None:
        found, frame = self._capture.read()
        if not found:
            return None
        # Phones film at a varying rate, so the stamp counts. Raw streams have none, and joined films start again.
        stamp = self._capture.get(cv2.CAP_PROP_POS_MSEC)
        self._at = stamp if stamp > self._at else self._at + self._step
        return cast(Shot, (frame, self._at))


def _open(path: Path) -> cv2.VideoCapture:
    try:
        if not path.is_file():
            cause = "not a file" if path.exists() else "no such video file (a camera is `pi` or a webcam's number)"
            raise BadInput(f"{path}: {cause}")
        with path.open("rb") as file:
            start = file.read(4)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from error
    if not start:
        raise BadInput(f"{path}: the file is empty")
    with quiet_opencv(), path.open("rb") as file:
        # FFmpeg takes `a:b.mp4` for an address unless it is absolute, and OpenCV crashes on a name that is not UTF-8.
        name = str(path.absolute())
        is_text = name.encode(errors="replace").decode() == name
        capture = cv2.VideoCapture(name if is_text else f"/dev/fd/{file.fileno()}", cv2.CAP_FFMPEG)
    if not capture.isOpened() or capture.get(cv2.CAP_PROP_FOURCC) == _TEXT:
        capture.release()
        raise BadInput(f"{path}: not a video that can be read")
    if start.startswith((b"\xff\xd8\xff", b"\x89PNG")) and path.suffix.lower() in (".jpg", ".jpeg", ".png"):
        capture.release()
        raise BadInput(f"{path}: a photo, not a video; `dicewise read` reads photos")
    return capture
