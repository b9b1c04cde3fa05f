"""A video file, read by its own timestamps."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import cast

import cv2

from dicewise.device.camera.mp4 import Header, read_header
from dicewise.device.camera.source import Shot
from dicewise.game.errors import BadInput
from dicewise.models.views import Picture

os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")  # Quiet. It is read once, when FFmpeg is first used.

_USUAL_RATE = 30.0
_SLACK_MS = 500  # Sound may outlast the pictures.
_COUNTED = (b"RIFF", b"\x1aE\xdf\xa3")  # AVI and Matroska state their length. Of other kinds FFmpeg only guesses it.
_PHOTOS = (".jpg", ".jpeg", ".png", ".heic", ".heif", ".avif")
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
        warn: Callable[[str], None],
        seconds: Callable[[], float] = time.monotonic,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        start, header = _inspect(path)
        self._capture = _open(path, start, header)
        self._path, self._warn, self._header = path, warn, header
        # OpenCV would take an MP4's mirror for a turn. Unless asked, its 4.11 turns no film at all.
        self._capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 0 if header else 1)
        self._realtime, self._seconds, self._sleep = realtime, seconds, sleep
        rate = self._capture.get(cv2.CAP_PROP_FPS)
        self._step = 1000 / (rate if 0 < rate <= 1000 else _USUAL_RATE)
        self._at = -self._step
        self._frames_left = self._capture.get(cv2.CAP_PROP_FRAME_COUNT)
        self._length = header.milliseconds if header else self._frames_left * self._step if start in _COUNTED else 0
        self._ended = False
        self._began: float | None = None
        self._next = self._decode()
        if self._next is None:
            self.close()
            raise BadInput(f"{path}: the video has no frame that can be read")

    def read(self) -> Shot | None:
        shot, self._next = self._next or self._decode(), None
        if shot is None and not self._ended:
            self._ended = True
            if self._is_cut_short():
                self._warn(f"{self._path}: the video is cut short or damaged after {self._at / 1000:.1f} seconds")
        if shot is not None and self._realtime:
            now = self._seconds()
            if self._began is None:
                self._began = now - shot[1] / 1000
            self._sleep(max(0.0, self._began + shot[1] / 1000 - now))
        return shot

    def close(self) -> None:
        self._capture.release()

    def _is_cut_short(self) -> bool:
        if self._header and not self._header.whole:
            return True
        # Both, since a trimmed film holds frames that are never shown, and a last frame may be shown for long.
        return self._frames_left > 0 and self._at + self._step + _SLACK_MS < self._length

    def _decode(self) -> Shot | None:
        found, frame = self._capture.read()
        if not found:
            return None
        # Phones film at a varying rate, so the stamp counts. Raw streams have none, and joined films start again.
        stamp = self._capture.get(cv2.CAP_PROP_POS_MSEC)
        self._at = stamp if stamp > self._at else self._at + self._step
        self._frames_left -= 1
        return cast(Shot, (_as_shown(frame, *self._header.matrix) if self._header else frame, self._at))


def _as_shown(frame: Picture, a: float, b: float, c: float, d: float) -> Picture:
    """Any of the four turns, with or without a mirror."""
    if abs(b) > abs(a):
        frame, a, d = cv2.transpose(frame), c, b
    if a < 0 or d < 0:
        frame = cv2.flip(frame, -1 if a < 0 and d < 0 else 1 if a < 0 else 0)
    return frame


def _inspect(path: Path) -> tuple[bytes, Header | None]:
    try:
        if not path.is_file():
            cause = "not a file" if path.exists() else "no such video file (a camera is `pi` or a webcam's number)"
            raise BadInput(f"{path}: {cause}")
        with path.open("rb") as file:
            return file.read(4), read_header(file)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from error


def _open(path: Path, start: bytes, header: Header | None) -> cv2.VideoCapture:
    if not start:
        raise BadInput(f"{path}: the file is empty")
    if (start.startswith((b"\xff\xd8\xff", b"\x89PNG")) or header) and path.suffix.lower() in _PHOTOS:
        raise BadInput(f"{path}: a photo, not a video; `dicewise read` reads photos")
    with quiet_opencv(), path.open("rb") as file:
        # FFmpeg takes `a:b.mp4` for an address unless it is absolute, and OpenCV crashes on a name that is not UTF-8.
        name = str(path.absolute())
        is_text = name.encode(errors="replace").decode() == name
        capture = cv2.VideoCapture(name if is_text else f"/dev/fd/{file.fileno()}", cv2.CAP_FFMPEG)
    if not capture.isOpened() or capture.get(cv2.CAP_PROP_FOURCC) == _TEXT:
        capture.release()
        if header and not header.whole:
            raise BadInput(f"{path}: the video is cut short, and none of it can be read")
        raise BadInput(f"{path}: not a video that can be read")
    return capture
