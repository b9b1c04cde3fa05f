"""Watches the tray in one camera's frames, for the game and for `dicewise watch` alike."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import count

import cv2
import numpy as np

from dicewise.device.camera.framing import Framing
from dicewise.device.camera.source import Shot, Source, adjust
from dicewise.device.camera.tray import cut_out, moved, reflected
from dicewise.game.dice import Scene
from dicewise.models.views import Picture
from dicewise.vision import DiceReader, Reading, Watcher
from dicewise.vision.checks import Check


@dataclass(frozen=True)
class ReadFrame:
    """A frame the right way round, with the dice of the latest scene."""

    frame: Picture
    tray: Picture
    in_tray: Mapping[int, Reading]  # By the id of each die.
    corner: tuple[int, int] = (0, 0)  # Of the tray, in the frame.
    is_live: bool = False

    @property
    def in_frame(self) -> dict[int, Reading]:
        return dict(zip(self.in_tray, moved(self.in_tray.values(), *self.corner), strict=True))


class TrayWatcher:
    def __init__(self, reader: DiceReader, framing: Framing, ids: Iterator[int] | None = None) -> None:
        self.framing = framing
        self._reader, self._ids = reader, ids or count(1)
        self._framed: object = None
        self._may_turn = True
        self._turned: Check | None = None

    def see(self, source: Source, shot: Shot) -> tuple[ReadFrame, Scene | None]:
        """With a scene if there is a new one. The source is told what to expose and focus for."""
        (taken, at), mirrored, edges = shot, self.framing.mirrored, self.framing.tray
        if self._framed != (mirrored, edges):  # To the old watcher, every die would seem to have been thrown.
            self._framed, self._watcher = (mirrored, edges), Watcher(self._reader, self._ids)
        frame = cv2.flip(taken, 1) if mirrored else taken
        tray, corner = cut_out(frame, edges)
        scene = self._watcher.see(tray := np.ascontiguousarray(tray), at)
        read = ReadFrame(frame, tray, dict(self._watcher.readings), corner, is_live=True)
        dice = [reflected(die, frame.shape[1]) if mirrored else die for die in read.in_frame.values()]
        adjust(source, dice, self.framing.tray_as_taken)
        self._may_turn |= scene is not None and scene.is_roll
        return read, scene

    def mend_mirror(self, looks_mirrored: bool) -> Check | None:
        """Turns a mirror image back, and says so for as long as the dice then look right."""
        if not looks_mirrored:
            return self._turned
        if not self._may_turn:  # Once for each throw at most, so that an odd die cannot keep the picture flipping.
            return None
        kept = "That is saved." if self.framing.turn() else "That could not be saved, and holds until the game ends."
        self._turned = Check("mirror", True, f"The picture was a mirror image, and is now turned back. {kept}")
        self._may_turn = False
        return self._turned
