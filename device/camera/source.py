"""What every source of frames does."""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Shot = tuple[NDArray[np.uint8], float]  # A BGR frame and its time in milliseconds.
STALL_SECONDS = 2.0
FIRST_FRAME_SECONDS = 6.0  # Cameras are slow to wake.


class CameraLost(Exception):
    """The camera stalled or was unplugged. Close it, and open it again."""


class Source(Protocol):
    def read(self) -> Shot | None:
        """Wait for the next frame. A camera's times are monotonic; a film's start at 0, and None is its end."""

    def close(self) -> None: ...
