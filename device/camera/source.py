"""What a source of frames must do, which is `read` and `close`, and what it may do besides."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from dicewise.device.camera.tray import WHOLE
from dicewise.device.ports import Edges
from dicewise.vision.reading import Reading

Shot = tuple[NDArray[np.uint8], float]  # A BGR frame and its time in milliseconds.
STALL_SECONDS = 2.0
FIRST_FRAME_SECONDS = 6.0  # Cameras are slow to wake.


class CameraLost(Exception):
    """The camera stalled or was unplugged. Close it, and open it again."""

    fault = "CAMERA LOST"
    needs_a_rest = True  # Before it is opened again.


class Source(Protocol):
    def read(self) -> Shot | None:
        """Wait for the next frame. A camera's times are monotonic; a film's start at 0, and None is its end."""

    def close(self) -> None: ...


def adjust(source: Source, dice: Sequence[Reading], tray: Edges = WHOLE) -> None:
    """Say where the dice and the tray lie in its own picture, to a camera that can expose and focus for them."""
    if hasattr(source, "dice") and hasattr(source, "tray"):
        source.dice, source.tray = dice, tray


def wake(source: Source | None) -> None:
    """Make a `read` that is waiting return None, in a source that may wait for long."""
    if source and hasattr(source, "wake"):
        source.wake()


def is_settling(source: Source | None) -> bool:
    """Whether the camera is still working on its exposure or focus, so that it is too soon to judge them."""
    return bool(getattr(source, "settling", False))
