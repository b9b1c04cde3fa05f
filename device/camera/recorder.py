"""Keeps frames as a film that plays at their own speed."""

import queue
import shutil
import threading
from collections.abc import Callable, Iterator
from itertools import chain, islice, pairwise
from pathlib import Path
from statistics import median

import cv2

from dicewise.device.camera.film import quiet_opencv
from dicewise.device.camera.source import Shot
from dicewise.game.errors import BadInput

_CODECS = {".mp4": "mp4v", ".mov": "mp4v", ".mkv": "MJPG", ".avi": "MJPG"}
_LEAST_FREE_BYTES = 200_000_000  # The game must still be able to save.
_FRAMES_TIMED, _FRAMES_WAITING = 10, 20
_LONGEST_GAP_MS = 5000


class Recorder:
    """It encodes on a thread of its own, so that the camera is not kept waiting. It never writes over a file."""

    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        if path.suffix.lower() not in _CODECS:
            raise BadInput(f"{path}: a film's name must end in {', '.join(_CODECS)}")
        try:
            path.touch(exist_ok=False)
        except OSError as error:
            raise BadInput(f"{path}: cannot record there: {error.strerror}") from error
        self.failed = False
        self._path, self._warn = path.absolute(), warn
        self._shots: queue.Queue[Shot | None] = queue.Queue(_FRAMES_WAITING)
        self._thread = threading.Thread(target=self._run, name="recorder")
        self._thread.start()

    def add(self, shot: Shot) -> None:
        self._shots.put(shot)

    def close(self) -> None:
        self._shots.put(None)
        self._thread.join()
        if self._path.exists() and not self._path.stat().st_size:
            self._path.unlink()

    def _run(self) -> None:
        shots = iter(self._shots.get, None)
        try:
            self._write(shots)
        except (OSError, cv2.error) as error:
            self.failed = True
            self._warn(f"{self._path}: recording stopped: {error}")
        finally:
            for _ in shots:  # Nobody must wait on a full queue.
                pass

    def _write(self, shots: Iterator[Shot]) -> None:
        if not (first := list(islice(shots, _FRAMES_TIMED))):
            return
        step = median([later[1] - earlier[1] for earlier, later in pairwise(first)] or [0])
        rate = min(max(round(1000 / step), 15), 60) if step > 0 else 30
        (height, width), began = first[0][0].shape[:2], first[0][1]
        codec = cv2.VideoWriter.fourcc(*_CODECS[self._path.suffix.lower()])
        with quiet_opencv():
            writer = cv2.VideoWriter(str(self._path).encode(errors="replace").decode(), codec, rate, (width, height))
        if not writer.isOpened():
            raise OSError("OpenCV cannot write it")
        try:
            written, last = 0, first[0][0]
            for frame, at in chain(first, shots):
                if shutil.disk_usage(self._path.parent).free < _LEAST_FREE_BYTES:
                    raise OSError("the disk is nearly full")
                due = round((at - began) * rate / 1000)
                for _ in range(min(due - written, _LONGEST_GAP_MS * rate // 1000)):  # Where the camera skipped.
                    writer.write(last)
                if due >= written:
                    writer.write(frame)
                written, last = max(written, due + 1), frame
        finally:
            writer.release()
