"""The box's eyes: follows a camera on a thread of its own, and learns from what the players say."""

import logging
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import Self

from dicewise.device.camera.mirror import Mirror
from dicewise.device.camera.misreads import CloseUp, Misreads, close_up
from dicewise.device.camera.reader import taught_reader
from dicewise.device.camera.source import CameraLost, Source, adjust, is_settling
from dicewise.device.camera.tray import WHOLE, TrayMark, cut_out, put_back
from dicewise.device.ports import Clock, Edges, Fault, Post, Seen, View
from dicewise.game.dice import Kind, Scene
from dicewise.game.errors import BadInput
from dicewise.models.views import Picture
from dicewise.vision import Reading, Watcher
from dicewise.vision.checks import Check, check_picture, is_mirrored
from dicewise.vision.dice_reader import USUAL_KINDS
from dicewise.vision.likeness import portrait
from dicewise.vision.taught import TaughtDice

log = logging.getLogger(__name__)
_DICE_REMEMBERED = 64
_HUNG_MS = 60_000


class Eyes:
    """The real `Sight`. Posts `Seen` for each still scene, and a `Fault` while the camera is away."""

    def __init__(
        self,
        post: Post,
        clock: Clock,
        data_folder: Path | None,
        open_source: Callable[[], Source] | None = None,
        *,
        retry_seconds: float = 3,
        mirror: Mirror | None = None,
        mark: TrayMark | None = None,
    ) -> None:
        self._post, self._clock = post, clock
        self._open_source, self._retry_seconds = open_source, retry_seconds
        self._reader = taught_reader(data_folder, self._cannot_learn)
        self._ids = count(1)
        self._camera, self._stills = Watcher(self._reader, self._ids), Watcher(self._reader, self._ids)
        self._mirror, self._may_turn, self._settling = mirror, True, False
        self._turned: Check | None = None
        self._mark = mark
        self._misreads = Misreads(data_folder) if data_folder else None
        self._close_ups: dict[int, CloseUp] = {}
        self._latest_is_live = False
        self._looking = threading.Lock()
        self._latest: tuple[Picture, Sequence[Reading]] | None = None
        self._in_the_tray: tuple[Picture, Sequence[Reading]]  # The same, without what lies round the tray.
        self._scene = Scene(())
        self._portraits: dict[int, Picture] = {}
        self._stop, self._beat = threading.Event(), clock()
        self._camera_away = False
        self._thread = threading.Thread(target=self._follow, args=(open_source,), name="camera", daemon=True)
        self._tutor = ThreadPoolExecutor(1, "teaching")  # Saving a lesson waits for the disk, and the loop must not.

    def __enter__(self) -> Self:
        if self._open_source:
            self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stop.set()
        if self._thread.is_alive():
            self._thread.join(10)
        self._tutor.shutdown()

    def switch(self, open_source: Callable[[], Source] | None) -> None:
        """Follow this camera from now on, or none."""
        self._stop.set()
        if self._thread.is_alive():
            self._thread.join(10)
        self._open_source, self._latest, self._camera_away, self._beat = open_source, None, False, self._clock()
        self._post(Fault("camera", None, self._beat))
        if open_source:
            self._stop.clear()
            self._thread = threading.Thread(target=self._follow, args=(open_source,), name="camera", daemon=True)
            self._thread.start()

    @property
    def film_ended(self) -> bool:
        return self._stop.is_set()

    def alive(self) -> bool:
        """False if the camera's thread has died, or hangs inside a driver."""
        if not self._open_source or self._stop.is_set():
            return True
        return self._thread.is_alive() and self._clock() - self._beat < _HUNG_MS

    def latest(self) -> tuple[Picture, Sequence[Reading]] | None:
        return self._latest

    def scene(self) -> Scene:
        return self._scene

    @property
    def kinds(self) -> Sequence[Kind]:
        return self._reader.kinds

    def show(self, view: View) -> None:
        """A d10 is read only for a game that uses one."""
        self._reader.kinds = tuple({*USUAL_KINDS, *view.dice_kinds})

    def settling(self) -> bool:
        return self._settling

    @property
    def tray(self) -> Edges:
        return self._mark.edges(mirrored=self._mirrored) if self._mark else WHOLE

    @property
    def _mirrored(self) -> bool:
        return bool(self._mirror and self._mirror.on)

    def mark_tray(self, edges: Edges) -> bool:
        """From now on the camera sees only this part of its picture. Says whether that was saved."""
        if self._mark is None:
            raise BadInput("There is no camera to mark a tray for.")
        with self._looking:
            saved = self._mark.move(edges, mirrored=self._mirrored)
            self._camera = Watcher(self._reader, self._ids)  # To the old one, every die would seem to have been thrown.
        return saved

    def checks(self) -> list[Check]:
        with self._looking:
            if self._latest is None:
                return []
            latest, live = self._in_the_tray, self._latest_is_live
            turning = live and self._may_turn and is_mirrored(latest[1]) and self._turn_round()
        checks = check_picture(*latest)
        if live and self._turned and (turning or not is_mirrored(latest[1])):
            return [*(check for check in checks if check.name != self._turned.name), self._turned]
        return checks

    def _turn_round(self) -> bool:
        """Once for each throw at most, so that an odd die cannot keep the picture flipping."""
        if self._mirror is None:
            return False
        kept = "That is saved." if self._mirror.turn() else "That could not be saved, and holds until the game ends."
        self._turned = Check("mirror", True, f"The picture was a mirror image, and is now turned back. {kept}")
        self._camera = Watcher(self._reader, self._ids)  # To the old one, every die would seem to have been thrown.
        self._may_turn = False
        return True

    def show_picture(self, frame: Picture, fresh: bool = True) -> None:
        with self._looking:
            scene = self._stills.see_still(frame, fresh=fresh)
            self._latest = frame, list(self._stills.readings.values())
            self._report(self._stills, frame, scene)

    def correct(self, die_id: int, kind: Kind, value: int) -> None:
        self.teach([die_id], kind, value, guided=False)
        if self._misreads and (seen := self._close_ups.get(die_id)):
            self._tutor.submit(self._misreads.correct, die_id, seen, kind, value)

    def teach(self, die_ids: Sequence[int], kind: Kind, value: int, *, guided: bool) -> Future[bool]:
        pictures = [picture for die_id in die_ids if (picture := self._portraits.get(die_id)) is not None]
        if not pictures:  # Typed dice were never seen.
            return self._tutor.submit(lambda: False)
        return self._tutor.submit(self._study, lambda taught: taught.learn(pictures, kind, value, guided=guided))

    def forget(self) -> Future[bool]:
        return self._tutor.submit(self._study, TaughtDice.reset)

    def _study(self, change: Callable[[TaughtDice], object]) -> bool:
        if self._reader.taught is None:
            return False
        try:
            change(self._reader.taught)
        except BadInput as error:
            self._cannot_learn(error)
            return False
        self._post(Fault("teaching", None, self._clock()))
        return True

    def _cannot_learn(self, error: BadInput) -> None:
        log.warning("%s", error)
        self._post(Fault("teaching", "TAUGHT DICE NOT SAVED", self._clock()))

    def _report(self, watcher: Watcher, frame: Picture, scene: Scene | None) -> None:
        self._in_the_tray = frame, list(watcher.readings.values())
        self._latest_is_live = watcher is self._camera
        if scene is None:
            return
        self._may_turn = self._may_turn or scene.is_roll
        # Portraits outlast the scene, since children pick a die up before they correct it.
        portraits = {die_id: portrait(frame, reading) for die_id, reading in watcher.readings.items()}
        self._portraits = dict(list((self._portraits | portraits).items())[-_DICE_REMEMBERED:])
        close_ups = {die_id: close_up(frame, reading) for die_id, reading in watcher.readings.items()}
        self._close_ups = dict(list((self._close_ups | close_ups).items())[-_DICE_REMEMBERED:])
        self._scene = scene
        self._post(Seen(scene, self._clock()))

    def _follow(self, open_source: Callable[[], Source]) -> None:
        """A camera that is missing or lost is tried again until it is back."""
        while not self._stop.is_set():
            self._beat = self._clock()
            try:
                with closing(open_source()) as source:
                    self._watch(source)
            except (BadInput, CameraLost) as error:
                self._lose_camera(error)
                self._stop.wait(self._retry_seconds)

    def _watch(self, source: Source) -> None:
        while not self._stop.is_set():
            shot = source.read()
            if shot is None:
                self._stop.set()
                log.warning("the film has ended")
                self._post(Fault("camera", "FILM ENDED", self._clock()))
                return
            frame, at = shot
            self._beat = self._clock()
            if self._camera_away:
                self._camera_away = False
                self._post(Fault("camera", None, self._beat))
            with self._looking:
                frame = self._mirror.mended(frame) if self._mirror else frame
                self._settling = is_settling(source)
                tray, corner = cut_out(frame, self.tray)
                scene = self._camera.see(tray, at)
                dice = put_back(list(self._camera.readings.values()), corner)
                self._latest = frame, dice
                self._report(self._camera, tray, scene)
                adjust(source, self._mirror.as_taken(dice, frame) if self._mirror else dice)

    def _lose_camera(self, error: BadInput | CameraLost) -> None:
        if self._camera_away:
            return
        log.warning("%s", error)
        self._camera_away, self._latest, self._settling = True, None, False
        message = "CAMERA LOST" if isinstance(error, CameraLost) else "NO CAMERA"
        self._post(Fault("camera", message, self._clock()))
