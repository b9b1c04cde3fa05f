"""The box's eyes: what a camera or a still shows, for the loop and the pages."""

import threading
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import Self

from dicewise.device.camera.feed import Feed
from dicewise.device.camera.framing import Framing
from dicewise.device.camera.reader import box_reader
from dicewise.device.camera.source import Shot, Source
from dicewise.device.camera.tray import WHOLE
from dicewise.device.camera.tray_watcher import ReadFrame, TrayWatcher
from dicewise.device.camera.tutor import Tutor
from dicewise.device.ports import Clock, Edges, Fault, Post, Seen, View
from dicewise.game.dice import Kind, Scene
from dicewise.game.errors import BadInput
from dicewise.models.views import Picture
from dicewise.vision import Reading, Watcher
from dicewise.vision.checks import Check, check_picture, is_mirrored
from dicewise.vision.dice_reader import USUAL_KINDS


class BoxEyes:
    """The real `Eyes`. Posts `Seen` for each still scene."""

    def __init__(self, post: Post, clock: Clock, data_folder: Path) -> None:
        self.tutor = Tutor(post, clock, data_folder)
        self._post, self._clock = post, clock
        self._reader, self._ids = box_reader(self.tutor.taught), count(1)
        self._reading = threading.Lock()
        self._stills = Watcher(self._reader, self._ids)
        self._feed: Feed | None = None
        self._camera: TrayWatcher | None = None
        self._latest: ReadFrame | None = None
        self._scene = Scene(())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._feed:
            self._feed.stop()
        self.tutor.close()

    def follow(self, open_source: Callable[[], Source], framing: Framing, *, keep: bool = True) -> None:
        """Watch this camera from now on. Unless it may `keep` them, correcting its dice saves no picture of them."""
        self.stop_following()
        self._camera = TrayWatcher(self._reader, framing, self._ids)
        self._feed = Feed(self._post, self._clock, open_source, partial(self._take, self._camera, keep))
        self._feed.start()

    def stop_following(self) -> None:
        if self._feed:
            self._feed.stop()
            with self._reading:
                self._feed = self._camera = self._latest = None
            self._post(Fault("camera", None, self._clock()))

    @property
    def film_ended(self) -> bool:
        return self._feed is not None and self._feed.ended

    @property
    def trouble(self) -> str | None:
        feed = self._feed
        trouble = "the film has ended" if self.film_ended else feed and feed.trouble
        return f"{trouble[0].upper()}{trouble[1:].removesuffix('.')}." if trouble else None

    def alive(self) -> bool:
        return self._feed is None or self._feed.alive()

    def settling(self) -> bool:
        feed = self._feed
        return feed is not None and feed.settling

    def latest(self) -> tuple[Picture, Sequence[Reading]] | None:
        read = self._current()
        return (read.frame, list(read.in_frame.values())) if read else None

    def scene(self) -> Scene:
        return self._scene

    @property
    def kinds(self) -> Sequence[Kind]:
        return self._reader.kinds

    def show(self, view: View) -> None:
        """A d10 is read only for a game that uses one."""
        self._reader.kinds = tuple({*USUAL_KINDS, *view.dice_kinds})

    @property
    def tray(self) -> Edges:
        camera = self._camera
        return camera.framing.tray if camera else WHOLE

    @property
    def mirrored(self) -> bool:
        camera = self._camera
        return camera is not None and camera.framing.mirrored

    def mark_tray(self, edges: Edges) -> bool:
        """From now on the camera sees only this part of its picture. Says whether that was saved."""
        with self._reading:
            if self._camera is None:
                raise BadInput("There is no camera to mark a tray for.")
            return self._camera.framing.mark(edges)

    def checks(self) -> list[Check]:
        with self._reading:
            if (read := self._current()) is None:
                return []
            dice = list(read.in_tray.values())
            mended = self._camera.mend_mirror(is_mirrored(dice)) if self._camera and read.is_live else None
        checks = check_picture(read.tray, dice)
        return [*(check for check in checks if check.name != mended.name), mended] if mended else checks

    def show_picture(self, frame: Picture, fresh: bool = True, drawn: Sequence[tuple[str, int]] = ()) -> None:
        with self._reading:
            scene = self._stills.see_still(frame, fresh=fresh)
            if Counter((die.kind, die.value) for die in scene.dice) == Counter(drawn):
                scene = replace(scene, dice=tuple(replace(die, sure=True) for die in scene.dice))
            # A drawn die that is "corrected" would teach the reader a lie.
            self._report(ReadFrame(frame, frame, dict(self._stills.readings)), scene, keep=not drawn)

    def show_photo(self, photo: Picture, vet: Callable[[Scene], None], *, fresh: bool, keep: bool) -> None:
        with self._reading:
            vet(scene := self._stills.see_still(photo, fresh=fresh))
            self._report(ReadFrame(photo, photo, dict(self._stills.readings)), scene, keep=keep)

    def _current(self) -> ReadFrame | None:
        """A camera that is away has no picture, but a photo may stand in for it."""
        read, feed = self._latest, self._feed
        return None if read and read.is_live and feed and feed.away else read

    def _take(self, camera: TrayWatcher, keep: bool, source: Source, shot: Shot) -> None:
        with self._reading:
            if camera is self._camera:  # A driver that hung may give one more frame after it was dropped.
                self._report(*camera.see(source, shot), keep=keep)

    def _report(self, read: ReadFrame, scene: Scene | None, *, keep: bool) -> None:
        self._latest = read
        if scene is not None:
            self.tutor.remember(read.tray, read.in_tray, keep=keep)
            self._scene = scene
            self._post(Seen(scene, self._clock()))
