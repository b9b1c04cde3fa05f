"""Turns a stream of frames into scenes of dice at rest. The networks run only when something has changed."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count

from dicewise.game.dice import Die, Scene, Trouble
from dicewise.models.views import Circle, Picture
from dicewise.vision import limits
from dicewise.vision.cover import BareTray
from dicewise.vision.dice_reader import DiceReader
from dicewise.vision.motion import NEVER, Motion
from dicewise.vision.reading import Reading
from dicewise.vision.spots import carried
from dicewise.vision.tracker import Account, State, Track, Tracker
from dicewise.vision.troubles import trouble_with
from dicewise.vision.up import Up


@dataclass
class _Wait:
    """From a change on the tray until its next scene."""

    looked_at: float
    dice_since: float | None = None  # Since when dice have been in view.
    likely: Sequence[Circle] = ()  # What looked like dice at the last look.
    held_at: float = NEVER
    most_thrown: int = 0


class Watcher:
    _motion: Motion
    _tray: BareTray

    def __init__(self, reader: DiceReader, ids: Iterator[int] | None = None) -> None:
        self.readings: dict[int, Reading] = {}  # Of the latest scene, by the id of each die.
        self._reader, self._tracker = reader, Tracker(ids or count(1))
        self._shape: tuple[int, ...] | None = None
        self._wait: _Wait | None = None
        self._dice: tuple[Die, ...] = ()
        self._told: object = None

    def see(self, frame: Picture, at_ms: float) -> Scene | None:
        """A scene when the dice are at rest and something is new. Dice that lay there from the start are no roll.

        The frame is kept for a while, so its array must not be used again.
        """
        if frame.shape != self._shape or at_ms < self._motion.now.at or self._tray.is_elsewhere(frame, at_ms):
            self._begin(frame, at_ms, is_photo=False)
        if at_ms - self._motion.now.at < limits.FRAME_MS:
            return None
        if not (self._follow(frame, at_ms) and (wait := self._wait) and self._is_time_to_look(wait)):
            return None
        scene = self._look(wait)
        if isinstance(scene, Trouble):
            if wait.dice_since is None or at_ms - wait.dice_since < limits.PATIENCE_MS:
                return None
            scene = Scene(tuple(replace(die, thrown=False) for die in self._dice), scene)
        news = ({(die.id, die.kind, die.value, die.sure) for die in scene.dice}, scene.trouble)
        if news == self._told:
            return None
        self._told = news
        return scene

    def see_still(self, picture: Picture, *, fresh: bool = True) -> Scene:
        """A single picture. If `fresh` all its dice count as thrown, otherwise only those new since the last one."""
        self._shape = None if fresh else self._shape
        return self._begin(picture, 0, is_photo=True)

    def _begin(self, frame: Picture, at: float, *, is_photo: bool) -> Scene:
        tracker, self._up = self._tracker, Up()
        if frame.shape != self._shape:
            self._shape, tracker.tracks = frame.shape, []
        for track in tracker.tracks:
            track.follow(frame, lambda _: False)
        found = None if is_photo else self._reader.find(frame)
        tracker.read(frame, self._reader.read(frame, found=found, up=self._up), at)
        self._motion, self._wait = Motion(frame, at), _Wait(at)
        self._aim = self._motion.now.pose
        self._tray = BareTray(self._motion, [track.place for track in tracker.lying])
        return self._tell(tracker.account(frame, lambda _: is_photo), lambda _: False)

    def _follow(self, frame: Picture, at: float) -> bool:
        """Says whether what moves in this frame has been sorted into hands and dice."""
        motion, tray, tracker, last = self._motion, self._tray, self._tracker, self._motion.now
        # Before the new frame, since a phone sends none while a sheet lies still.
        tray.tidy(at, {track.place: track.since for track in tracker.tracks if track.lies}, tracker.hidden)
        motion.see(frame, at)
        for track in tracker.tracks if motion.now.pose is not last.pose else ():
            track.home, track.place = (carried(place, motion.since(last)) for place in (track.home, track.place))
        if (motion.now.glimpse is not last.glimpse and tray.keep_up()) or motion.moved_at == at:
            self._wait = self._wait or _Wait(last.at)
        is_hasty = motion.moved_at == at and at - motion.sorted_at < limits.SORT_MS
        since = last.at if is_hasty else motion.sorted_at
        if motion.moved_at > motion.earlier.at and not is_hasty:
            motion.find_islands(tray.things.cells)
        for track in tracker.tracks if motion.moved_at > max(since, motion.earlier.at) else ():
            if track.state is not State.GONE and motion.moved_near(track.place, since):
                track.follow(frame, lambda place: not is_hasty and tray.things.is_bare(place))
        return not is_hasty

    def _is_time_to_look(self, wait: _Wait) -> bool:
        motion, at = self._motion, self._motion.now.at
        waited, is_quiet = at - wait.looked_at, motion.moved_at <= motion.earlier.at
        if motion.tumbled_at == at:
            return waited >= limits.BUSY_MS
        if motion.tumbled_at >= wait.looked_at:  # The dice have just stopped, unless a hand has just covered them.
            return motion.reached_at < at or at - motion.tumbled_at >= limits.DOUBT_MS
        if at - wait.held_at < limits.DOUBT_MS and not is_quiet:  # A die that is let go may soon be covered again.
            return waited >= limits.STILL_MS or not self._held(wait.likely)
        is_expected = is_quiet if wait.dice_since is None else at - wait.dice_since < limits.PATIENCE_MS
        return waited >= (limits.STILL_MS if is_expected else limits.GLANCE_MS)

    def _look(self, wait: _Wait) -> Scene | Trouble:
        motion, tray, tracker, (at, frame, *_) = self._motion, self._tray, self._tracker, self._motion.now
        found, earlier = self._reader.find(frame), motion.earlier
        likely, moving = [die for score, die in found if score > limits.LIKELY], motion.moving([c.die for c in found])
        wait.looked_at, wait.likely = at, likely
        wait.dice_since = (wait.dice_since or at) if likely or tracker.lying else None
        astir = _apart(likely, [die for die in likely if die not in moving], limits.RING[0])  # One may have two marks.
        if rolling := [die for die in astir if not motion.is_fidget(die, limits.LONG_STAY_MS)]:
            wait.held_at = at if set(rolling) & set(self._held(likely)) else wait.held_at
            return Trouble.HELD if wait.held_at == at else Trouble.NOT_STILL

        is_steady = motion.moved_at <= earlier.at and motion.now.pose is earlier.pose
        still = [candidate for candidate in found if candidate.die not in moving]
        readings = self._reader.read(frame, [earlier.frame] * is_steady, found=still, up=self._up)
        tracker.read(frame, self._without_fingers(readings), earlier.at)
        dice, has_jumped = [track.place for track in tracker.lying], tray.is_out_of_view()

        def is_new(die: Circle) -> bool:
            return not has_jumped and motion.moved_near(die, motion.settled_at, 1) and tray.things.is_new(die)

        account = tracker.account(frame, is_new, is_untouched=motion.reached_at <= motion.settled_at)
        marks = _apart([die for score, die in found if score > limits.FAINT], dice, limits.BODY)
        unread = list(filter(is_new, marks))
        if trouble := self._unrest(wait, account.thrown, dice, unread):
            return trouble
        scene = self._tell(account, tray.things.is_bare, [die for die in unread if die in likely and die not in moving])
        tray.settle(dice, tracker.hidden, afresh=has_jumped or account.all_moved)
        motion.settle(dice)
        if has_jumped or account.all_moved or abs(motion.now.pose - self._aim).max() > limits.ARM:
            self._up, self._aim = Up(), motion.now.pose
        self._wait = None
        return scene

    def _unrest(self, wait: _Wait, thrown: list[Track], dice: list[Circle], unread: list[Circle]) -> Trouble | None:
        """Why there is no scene yet, though all the dice that can be seen lie still."""
        motion, at, new = self._motion, self._motion.now.at, [track.place for track in thrown]
        rested = at - max((track.since for track in thrown), default=wait.dice_since or NEVER)
        wait.most_thrown = max(wait.most_thrown, len(new))
        # A die that spins on a corner is the same blur in every frame, so only a sure die explains what moves at it.
        if _apart(motion.islands, [track.place for track in self._tracker.lying if track.reading.sure], 1):
            return Trouble.NOT_STILL
        covered = self._tray.things.covered(dice)
        # A hand that has not moved has not let go.
        if new and (set(new) & set(self._held(dice)) or (wait.held_at > motion.moved_at and covered.any())):
            wait.held_at = at
            return Trouble.HELD
        is_set_down = wait.most_thrown == 1 and at - wait.held_at < limits.GLANCE_MS
        if rested < limits.DOUBT_MS and ((unread and not is_set_down) or not all(t.reading.sure for t in thrown)):
            return Trouble.NOT_STILL
        if not new or is_set_down:
            return None
        is_near = (covered & motion.now.glimpse.discs(new, limits.REACH)).any()
        busy = limits.PATIENCE_MS if len(new) < wait.most_thrown else limits.BUSY_MS if is_near else limits.DOUBT_MS
        return Trouble.HELD if rested < busy and (motion.changed_at[covered > 0] > motion.earlier.at).any() else None

    def _held(self, dice: Sequence[Circle]) -> list[Circle]:
        """What holds a die is as still as the die, so the edge of a passing shadow holds nothing."""
        covered = self._tray.things.covered(dice, self._motion.earlier.glimpse)
        return [die for die in dice if self._tray.things.holds(covered, die)]

    def _without_fingers(self, readings: list[Reading]) -> list[Reading]:
        """A fingertip, or the gap between two fingers, can pass for a die of no known kind."""
        if all(reading.kind != "other" for reading in readings):
            return readings
        things = self._tray.things
        covered = things.covered([reading.die for reading in readings])
        return [r for r in readings if r.kind != "other" or not things.holds(covered, r.die, limits.FINGERTIP)]

    def _tell(self, account: Account, is_bare: Callable[[Circle], bool], unread: Sequence[Circle] = ()) -> Scene:
        frame = self._motion.now.frame
        self._dice = self._tracker.settle(account, is_bare, min(frame.shape[:2]))
        self.readings = {track.id: track.reading for track in self._tracker.lying}
        return Scene(self._dice, trouble_with(frame, list(self.readings.values()), unread))


def _apart(places: Sequence[Circle], others: Sequence[Circle], widths: float) -> list[Circle]:
    return [place for place in places if all(place.widths_from(other) > widths for other in others)]
