"""How the display's 8x8 blocks are soldered and chained. Makers differ, and a display cannot be asked."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from dicewise.device.display.screen import Frame

BLOCK = 8
Turn = Literal[0, 90, 180, 270]


@dataclass(frozen=True)
class Layout:
    """The default is that of most four-in-one boards, with both rows running the same way."""

    turn: Turn = 270  # Of the top row's blocks, anticlockwise.
    mirrored: bool = False
    from_right: bool = False  # The end at which the chain enters the top row.
    from_bottom: bool = False
    zigzag: bool = False  # The bottom row hangs upside down, so that the cable between the rows is short.

    def chain(self, frame: Frame) -> Frame:
        """The frame as one row of blocks, with the block nearest the Pi on the left."""
        rows = np.split(frame, frame.shape[0] // BLOCK)
        if self.zigzag and len(rows) > 1:
            rows[1] = np.rot90(rows[1], 2)
        blocks = []
        for row in reversed(rows) if self.from_bottom else rows:
            in_row = np.split(row, row.shape[1] // BLOCK, axis=1)
            blocks += in_row[::-1] if self.from_right else in_row
        return np.hstack([np.rot90(np.fliplr(block) if self.mirrored else block, self.turn // 90) for block in blocks])
