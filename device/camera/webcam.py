"""A USB or built-in webcam, through OpenCV."""

import os
import queue
import struct
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import cast

import cv2

from dicewise.device.camera.film import quiet_opencv
from dicewise.device.camera.source import FIRST_FRAME_SECONDS, STALL_SECONDS, CameraLost, Shot
from dicewise.device.ports import monotonic_ms
from dicewise.game.errors import BadInput

_VIDEO_DEVICES = Path("/sys/class/video4linux")
_NODE = "/dev/video{}"
_MJPG = cv2.VideoWriter.fourcc(*"MJPG")
_RETRY_SECONDS = 0.02
_SET_CONTROL, _MAINS = 0xC008561C, 0x00980918  # Linux's VIDIOC_S_CTRL and V4L2_CID_POWER_LINE_FREQUENCY.


def usb_cameras() -> list[int]:
    """The numbers of the USB webcams. A Pi's own codecs and camera port take numbers too, often 0."""
    numbers = []
    for device in _VIDEO_DEVICES.glob("video*"):
        try:
            # A webcam's second device carries only metadata.
            if "/usb" in str(device.resolve()) and (device / "index").read_text().strip() == "0":
                numbers.append(int(device.name.removeprefix("video")))
        except OSError:
            continue  # Unplugged as we looked.
    return sorted(numbers)


def ask_permission(number: int) -> None:
    """macOS asks its user about the camera only when that is opened on the main thread."""
    if sys.platform == "darwin":
        with suppress(BadInput):  # It fails at once, while the question is still on the screen.
            _open(number).release()


class Webcam:
    """A thread takes every frame, so that none goes stale in the driver and a stall blocks nobody else."""

    def __init__(self, number: int, mains_hz: int | None = None) -> None:
        self._number = number
        self._patience = FIRST_FRAME_SECONDS
        self._wanted, self._closing = threading.Event(), threading.Event()
        self._shots: queue.SimpleQueue[Shot | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._follow, args=(_open(number),), name="webcam", daemon=True)
        if mains_hz:
            _avoid_flicker(number, mains_hz)
        self._thread.start()

    def read(self) -> Shot:
        self._wanted.set()
        try:
            shot = self._shots.get(timeout=self._patience)
        except queue.Empty:
            raise CameraLost(f"webcam {self._number} stopped sending frames") from None
        if shot is None:
            raise CameraLost(f"webcam {self._number} was unplugged")
        self._patience = STALL_SECONDS
        return shot

    def close(self) -> None:
        self._closing.set()
        self._thread.join(STALL_SECONDS / 4)  # A stalled thread lets go of the camera when OpenCV gives up.

    def _follow(self, capture: cv2.VideoCapture) -> None:
        try:
            # V4L2 waits in `grab`, and decodes only on request, which is the costly part. Windows' DirectShow waits
            # in `retrieve`, and keeps its oldest frame until that is called.
            may_skip = capture.getBackendName() == "V4L2"
            while not self._closing.is_set() and capture.grab():
                if may_skip and not self._wanted.is_set():
                    continue
                found, frame = capture.retrieve()
                if not found:
                    self._closing.wait(_RETRY_SECONDS)  # Neither call waits for a camera that would not start.
                elif self._wanted.is_set():
                    self._wanted.clear()
                    self._shots.put(cast(Shot, (frame, monotonic_ms())))
        except cv2.error:
            pass  # `read` reports the loss.
        finally:
            capture.release()
            self._shots.put(None)


def _open(number: int) -> cv2.VideoCapture:
    linux = sys.platform == "linux"
    with quiet_opencv():
        capture = cv2.VideoCapture(number, cv2.CAP_V4L2 if linux else cv2.CAP_ANY)
    if not capture.isOpened():
        node = _NODE.format(number)
        if sys.platform == "darwin":
            where = "System Settings, Privacy & Security, Camera"
            raise BadInput(f"no webcam {number} was found, or this terminal is not yet allowed to use it in {where}")
        if not linux or not os.path.exists(node):
            raise BadInput(f"no webcam {number} was found")
        if not os.access(node, os.R_OK | os.W_OK):
            raise BadInput(f"webcam {number} may not be opened: add this user to the group `video`")
        raise BadInput(f"webcam {number} is in use by another program, or is no camera")
    # Uncompressed, most webcams manage only 5 to 10 frames a second at this size.
    capture.set(cv2.CAP_PROP_FOURCC, _MJPG)
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1280)
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 720)
    capture.set(cv2.CAP_PROP_FOURCC, _MJPG)  # DirectShow forgets it with a new size. To V4L2 this is no change.
    return capture


def _avoid_flicker(number: int, mains_hz: int) -> None:
    """OpenCV has no name for this control, and only Linux lets us reach it."""
    if sys.platform == "linux":
        import fcntl

        # A webcam that lacks it still gives pictures.
        with suppress(OSError), open(_NODE.format(number), "rb", buffering=0) as device:
            fcntl.ioctl(device, _SET_CONTROL, struct.pack("Ii", _MAINS, 1 if mains_hz == 50 else 2))
