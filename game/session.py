"""One game in progress, with what all games share: undo, the dice editor, and time cut at each deadline."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any, Generic

from dicewise.game import editor
from dicewise.game.dice import Die, Scene
from dicewise.game.digits import with_plain_digits
from dicewise.game.editor import Editor
from dicewise.game.events import Buzz, Confirmed, Elapsed, Event, Left, Restarted, Rewound, Seated
from dicewise.game.keys import Key
from dicewise.game.leaving import without_seat
from dicewise.game.notices import Notice, Remark, Undone, together
from dicewise.game.rules import Decision, Lesson, Rules, S, Seat, Standing, Step

MAX_UNDO = 500  # More than any whole game has. Without a limit, an endless one would fill the memory.
SPARE_OK_MS = 700
_MOST_MISREAD = 2  # Players who replace more sure dice than this are typing another deal, not correcting the camera.


@dataclass
class Outbox:
    """What has happened since the loop last looked."""

    notices: list[Notice] = field(default_factory=list)
    replies: dict[int, Notice | None] = field(default_factory=dict)  # To each sender alone: why its move was refused.
    corrections: list[Die] = field(default_factory=list)  # What the camera's dice really showed.
    changed: bool = False
    decided: bool = False  # It must be saved before it is shown.


@dataclass(frozen=True)
class Deferred:
    """A move that came while the box was starting again. It is played when the game goes on."""

    seat: int
    text: str
    moment: str


@dataclass
class Session(Generic[S]):
    game: str
    rules: Rules[S]
    seats: tuple[Seat, ...]
    state: S
    past: dict[int, Decision[S]] = field(default_factory=dict)  # Oldest first, by a number that is never reused.
    decisions: int = 0
    editor: Editor | None = None
    asking_undo: bool = False
    last_die_id: int = 0
    receipts: tuple[str, ...] = ()  # The ids of the latest moves from pages, so that one sent twice counts once.
    deferred: tuple[Deferred, ...] = ()
    lesson: Lesson | None = None
    outbox: Outbox = field(default_factory=Outbox)
    _ok_ms: float = field(default=0, init=False, repr=False, compare=False)  # While a further `ok` is a spare one.
    _standing: tuple[S, Standing] | None = field(default=None, init=False, repr=False, compare=False)

    @property
    def standing(self) -> Standing:
        if self._standing is None or self._standing[0] is not self.state:
            self._standing = self.state, self.rules.standing(self.state)
        return self._standing[1]

    @property
    def waiting(self) -> bool:
        """Whether a question has stopped the clocks."""
        return self.asking_undo or self.editor is not None

    @property
    def waits_for_dice(self) -> bool:
        throw = self.rules.throw(self.state)
        return throw is not None and not throw.optional

    @property
    def last_decision(self) -> Decision[S] | None:
        return next(reversed(self.past.values()), None)

    @property
    def to_undo(self) -> Notice | None:
        """All that undo would take back."""
        decision = self.last_decision
        if decision is None:
            return None
        rolled = any(die.value for die in self.rules.dice(self.state))
        if rolled and self.standing.round != self.rules.standing(decision.back_to).round:
            return together(decision.what, Remark.ROLL_GOES_TOO)
        return decision.what

    def is_spare(self, key: Key) -> bool:
        """Whether this is one `ok` too many after a decision. It would land in whatever comes next."""
        if key is not Key.OK or self._ok_ms <= 0:
            return False
        self._ok_ms = SPARE_OK_MS
        return True

    def due(self) -> float | None:
        return None if self.waiting else self.rules.due(self.state)

    def elapse(self, ms: float) -> None:
        self._ok_ms -= ms
        while (due := self.due()) is not None and due <= ms:
            self._play(Elapsed(due))
            ms -= due
        if ms > 0 and not self.waiting:
            self._keep(self.rules.step(self.state, Elapsed(ms)))

    def handle(self, event: Buzz | Key | Scene) -> bool:
        """Something happened at the box. Returns whether anything came of it."""
        before = self.state, self.editor, self.asking_undo, len(self.outbox.notices)
        decisions = self.decisions
        if isinstance(event, Key):
            self._press(event)
        elif isinstance(event, Scene):
            self._see(event)
        elif not self.editor:
            self.asking_undo = False
            self.welcome_back(event.seat)
            self._play(event)
        self._ok_ms = SPARE_OK_MS if event is Key.OK and self.decisions > decisions else 0
        heeded = before != (self.state, self.editor, self.asking_undo, len(self.outbox.notices))
        self.outbox.changed |= heeded
        return heeded

    def send(self, seat: int, text: str) -> None:
        """A whole move from a seat's own device. If it is refused, only that seat is told."""
        if self.waiting or not 1 <= seat <= len(self.seats) or self.seats[seat - 1].box:
            self.outbox.replies[seat] = Remark.NOT_NOW
            return
        self.welcome_back(seat)
        step = self.tried(seat, text)
        if step.state == self.state:
            self.outbox.replies[seat] = step.notice
            return
        self._ok_ms = 0
        self.outbox.replies[seat] = None
        self.outbox.changed = self.outbox.decided = True
        self._keep(step)

    def tried(self, seat: int, text: str) -> Step[S]:
        """What would come of that move."""
        move = self.rules.read_move(self.state, seat, with_plain_digits(text))
        return Step(self.state, move) if isinstance(move, Notice) else self.rules.step(self.state, move)

    def reseat(self, seats: tuple[Seat, ...]) -> None:
        """The same seats, with what has changed about those who sit in them."""
        if seats != self.seats:
            self.seats, self.state = seats, _with_seats(self.state, seats)
            self.outbox.changed = self.outbox.decided = True

    def excuse(self, seat: int) -> None:
        """Wait for this seat no longer, until it moves or buzzes."""
        self._mark(seat, away=True)
        if self.seats[seat - 1].away and not self.standing.over:
            self._leave(Left(seat))

    def welcome_back(self, seat: int) -> None:
        self._mark(seat, away=False)

    def unseat(self, seat: int) -> None:
        """For good, with its answers, so nothing before this can be undone. Another player must remain."""
        self.forget_past()
        self.outbox = Outbox()
        self._mark(seat, away=True)
        self.seats, self.deferred = (*self.seats[: seat - 1], *self.seats[seat:]), without_seat(self.deferred, seat)
        self._leave(Left(seat, for_good=True))

    def forget_past(self) -> None:
        self.past, self.asking_undo = {}, False

    def _mark(self, seat: int, *, away: bool) -> None:
        """If everybody would be away, nobody is: they have gone over to the table."""
        seats = tuple(replace(each, away=away) if at == seat else each for at, each in enumerate(self.seats, start=1))
        if all(each.away or each.box for each in seats):
            seats = tuple(replace(each, away=False) for each in seats)
        self.reseat(seats)

    def _leave(self, event: Left) -> None:
        dice, self.asking_undo = self.rules.dice(self.state), False
        self._play(event)
        if self.rules.dice(self.state) != dice:  # The round that was being corrected has closed.
            self.editor = None

    def seat(self, latecomer: Seat) -> bool:
        """Returns whether the rules had room."""
        if seated := self.decree(Seated(latecomer)):
            self.seats += (latecomer,)
        return seated

    def decree(self, event: Event) -> bool:
        """Something that is the table's own to do, such as setting a deal. Returns whether the rules took it."""
        before = self.state
        self._play(event)
        return self.state != before

    def restart(self) -> None:
        self.state = self.rules.step(self.state, Restarted()).state

    def confirm(self, dice: tuple[Die, ...]) -> None:
        """What the dice of `Rules.dice` really show, or those of them that have been thrown so far."""
        pairs = zip(self.rules.dice(self.state), dice, strict=False)
        taught = [(old, new) for old, new in pairs if old.id and (old.value != new.value or not old.sure)]
        # Dice that only changed places, such as the tens and the ones, were not misread.
        swapped = Counter(old.value for old, _ in taught) == Counter(new.value for _, new in taught)
        misread = sum(old.sure for old, _ in taught)
        if misread <= _MOST_MISREAD and not (swapped and misread):
            self.outbox.corrections += [new for _, new in taught]
        self.editor, self.asking_undo, self.outbox.changed = None, False, True
        self._play(Confirmed(dice))

    def edit_dice(self, *, only_unsure: bool = False) -> None:
        self.asking_undo = False
        self.editor = editor.edit(self.rules.dice(self.state), only_unsure=only_unsure)
        self.outbox.changed = True

    def _press(self, key: Key) -> None:
        if self.asking_undo:
            self.asking_undo = False
            if key is Key.OK:
                self.undo()
        elif key is Key.UNDO:
            self.asking_undo = bool(self.past)
            if not self.past:
                self.outbox.notices.append(Remark.NOTHING_TO_UNDO)
        elif self.editor:
            self._edit(self.editor, key)
        else:
            self._play(key)

    def undo(self) -> None:
        _, decision = self.past.popitem()
        self.asking_undo, self.outbox.changed = False, True
        earlier = self.rules.step(decision.back_to, Rewound(self.state)).state
        self.state, self.editor = _with_seats(earlier, self.seats), None
        self.outbox.notices.append(Undone(decision.what))
        self.outbox.decided = True

    def _edit(self, before: Editor, key: Key) -> None:
        so_far = before.dice[: before.at]
        rest_to_come = not before.text and all(die.value is None for die in before.dice[before.at :])
        if key is Key.OK and rest_to_come and self.rules.step(self.state, Confirmed(so_far)).state != self.state:
            self.confirm(so_far)
            return
        after, notice = editor.press(before, key)
        self.editor = None if after.done or after.left else after
        if notice:
            self.outbox.notices.append(notice)
        if after.done:
            self.confirm(after.dice)

    def _see(self, scene: Scene) -> None:
        self.last_die_id = max([self.last_die_id, *(die.id for die in scene.dice)])
        overtakes = scene.is_roll and self.rules.throw(self.state) is not None
        typing, dice = self.editor, self.rules.dice(self.state)
        if overtakes:
            self.asking_undo = False
        self.editor = None
        self._play(scene)
        if typing and not overtakes and self.rules.dice(self.state) == dice:
            self.editor = typing

    def _play(self, event: Event) -> None:
        step = self.rules.step(self.state, event)
        if step.state != self.state:
            self.outbox.changed = True
            self.outbox.decided |= not isinstance(event, Buzz | Key)
        self._keep(step)

    def _keep(self, step: Step[S]) -> None:
        self.state = step.state
        if step.notice:
            self.outbox.notices.append(step.notice)
        if step.decision:
            self._remember(step.decision)
        if step.ask:
            self.edit_dice(only_unsure=True)

    def _remember(self, decision: Decision[S]) -> None:
        while decision.seals and (last := self.last_decision) and not last.seals:
            self.past.popitem()
        self.decisions += 1
        self.past[self.decisions] = decision
        if len(self.past) > MAX_UNDO:
            del self.past[next(iter(self.past))]
        self.outbox.decided = True


def _with_seats(state: Any, seats: tuple[Seat, ...]) -> Any:
    return replace(state, seats=seats)
