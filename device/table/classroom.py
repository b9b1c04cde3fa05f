"""What a teacher asks of the table. Each is a `Request`, with the fields of the form that the class page sends."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Literal

from dicewise.device.games.plans import Plan
from dicewise.device.games.registry import CLASS_GAME, CLASSWORK, GAMES
from dicewise.device.storage.class_list import Listed, checked_extra, checked_level, checked_name
from dicewise.device.storage.classes import checked_class
from dicewise.device.storage.players import Players, Pupil
from dicewise.device.table.table import Table
from dicewise.game.errors import BadInput
from dicewise.game.rules import Lesson
from dicewise.game.session import Session


@dataclass(frozen=True)
class Room:
    pupils: list[Pupil]
    plans: dict[str, Plan]  # By the class's name.
    playing: bool
    seated: list[int] | None  # None if no starter or match is in progress.
    shows_code: bool | None  # None if no lesson is.


@dataclass(frozen=True)
class LookRound:
    def carry_out(self, table: Table) -> Room:
        table.roster.read_list(or_refuse=True)
        session = table.playing
        classwork = session and GAMES[session.game].classwork
        in_a_match = session and classwork and classwork.is_match(session.state.options)
        return Room(
            list(table.roster.register.pupils.values()),
            {each.name: each.plan for each in _players(table).classes() if each.plan},
            playing=session is not None and not table.choosing,
            seated=[each for seat in session.seats for each in seat.ids] if session and in_a_match else None,
            shows_code=session.lesson.code_shown if session and session.lesson and in_a_match else None,
        )


@dataclass(frozen=True)
class Bring:
    """Returns how many were added."""

    listed: Sequence[Listed]
    as_new: bool = False

    def carry_out(self, table: Table) -> int:
        return table.roster.listing.bring(self.listed, as_new=self.as_new)


@dataclass(frozen=True)
class Change:
    id: int
    name: str
    level: str
    extra_seconds: str

    def carry_out(self, table: Table) -> None:
        [pupil] = table.roster.pupils([self.id])
        name = pupil.name if self.name == pupil.name else checked_name(self.name)
        level, extra_seconds = checked_level(self.level), checked_extra(self.extra_seconds)
        table.roster.listing.change(replace(pupil, name=name, level=level, extra_seconds=extra_seconds))


@dataclass(frozen=True)
class Pair:
    ids: list[int]

    def carry_out(self, table: Table) -> None:
        table.roster.listing.pair(self.ids)


@dataclass(frozen=True)
class MoveToClass:
    """The class may be new. With no name, they are in none."""

    ids: list[int]
    class_name: str

    def carry_out(self, table: Table) -> None:
        _players(table).move([pupil.id for pupil in table.roster.pupils(self.ids)], checked_class(self.class_name))
        table.roster.read_list()


@dataclass(frozen=True)
class RenameClass:
    class_name: str
    to: str

    def carry_out(self, table: Table) -> None:
        players, name = _players(table), checked_class(self.to)
        found = [each for each in players.classes() if each.name and each.name == self.class_name]
        if not (found and name):
            raise BadInput("That class has gone." if name else "A class needs a name.")
        players.rename_class(found[0].id, name)
        table.roster.read_list()


@dataclass(frozen=True)
class Delete:
    id: int

    def carry_out(self, table: Table) -> None:
        table.roster.listing.delete(self.id)


@dataclass(frozen=True)
class DeleteGuests:
    def carry_out(self, table: Table) -> None:
        table.roster.listing.delete_guests()


@dataclass(frozen=True)
class StartLesson:
    """With those who are here. The other fields are those of a `Plan`, which the class keeps for its next lesson."""

    ids: list[int]
    kind: Literal["starter", "match"]
    drill: str
    minutes: int
    targets: Literal["fair", "off", "add", "basic", "all"]
    pairs: Literal["chosen", "all", "none"]

    def carry_out(self, table: Table) -> None:
        plan = Plan(self.kind, self.drill, self.minutes, self.targets, self.pairs)
        pupils = table.roster.pupils(self.ids)
        groups = _begin(table, pupils, plan)
        # Two who sit together only because their partners are away keep those partners.
        single = {pupil.id for pupil in pupils if pupil.partner is None}
        new_pairs = [group for group in groups if len(group) == 2 and single.issuperset(group)]
        if len({pupil.class_id for pupil in pupils}) == 1:
            with suppress(BadInput):  # If the disk fails the lesson goes on, and the table says that it is not saved.
                _players(table).keep_plan(pupils[0].class_name, plan, new_pairs)
                table.roster.read_list()


@dataclass(frozen=True)
class StartMatch:
    """To the game's points. The class's plan stays as it is."""

    ids: list[int]
    in_pairs: bool = False
    reachable: Literal["fair", "off", "add", "basic", "all"] = "fair"

    def carry_out(self, table: Table) -> None:
        plan = Plan("match", minutes=0, targets=self.reachable, pairs="all" if self.in_pairs else "chosen")
        _begin(table, table.roster.pupils(self.ids), plan)


@dataclass(frozen=True)
class ShowCode:
    """On the projector."""

    on: bool

    def carry_out(self, table: Table) -> None:
        session = table.playing
        if not (session and session.lesson):
            raise BadInput("No lesson is in progress.")
        _note(session, replace(session.lesson, code_shown=self.on))


@dataclass(frozen=True)
class Present:
    """These devices are awake, so their pupils are here, and a round that they let run out is a miss."""

    devices: Sequence[str]

    def carry_out(self, table: Table) -> None:
        session, places = table.playing, table.roster.on_devices
        if session and session.lesson:
            seats = (seat for device in self.devices if device in places and (seat := places[device].seat))
            here = {each: len(session.state.records) for seat in seats for each in session.seats[seat - 1].ids}
            arrivals = here | dict(session.lesson.arrivals)
            _note(session, replace(session.lesson, arrivals=tuple(sorted(arrivals.items()))))


@dataclass(frozen=True)
class SeatLate:
    id: int

    def carry_out(self, table: Table) -> None:
        table.roster.arrivals.seat_late(self.id)


@dataclass(frozen=True)
class StartDrill:
    """For one player, in private, or for all to answer as one at the table. The next game stays as it was chosen."""

    drill: str
    id: int | None = None

    def carry_out(self, table: Table) -> None:
        seat = table.roster.alone(self.id, "The class")
        lesson = Lesson(table.roster.register.pupils[seat.ids[0]].class_id, private=True) if seat.ids else None
        table.start(CLASS_GAME, CLASSWORK.drill(self.drill), (seat,), lesson)


@dataclass(frozen=True)
class SetNextDeal:
    target: int
    dice: list[int]

    def carry_out(self, table: Table) -> None:
        session = table.session
        classwork = session and GAMES[session.game].classwork
        deal = (classwork or CLASSWORK).deal(self.target, self.dice)
        if not (session and classwork and not session.waiting and session.decree(deal)):
            raise BadInput(
                f"A deal can be set while a game of {CLASS_GAME.title} is in progress, but not in a drill, nor twice."
            )


def _players(table: Table) -> Players:
    """For what changes no seat, and so is not the roster's business."""
    if table.extras.players is None:
        raise BadInput("This table keeps no list of players.")
    return table.extras.players


def _begin(table: Table, pupils: Sequence[Pupil], plan: Plan) -> list[tuple[int, ...]]:
    """Returns who shares each seat."""
    roster, ids = table.roster, [pupil.id for pupil in pupils]
    alone: list[tuple[int, ...]] = [(each,) for each in ids]
    groups = alone if plan.pairs == "none" else roster.register.groups(ids, in_pairs=plan.pairs == "all")
    least, most = 1 if plan.kind == "starter" else 2, CLASS_GAME.rules.most_seats
    if not least <= len(groups) <= most:
        raise BadInput(f"A {plan.kind} has {least} to {most} seats, not {len(groups)}.")
    table.choice.pick_all({"game": CLASS_GAME.name, "opponent": "off", **CLASSWORK.lesson(plan)})
    roster.seat_class(groups)
    classes = {pupil.class_id for pupil in pupils}
    table.new_game(Lesson(classes.pop() if len(classes) == 1 else 0))
    return groups


def _note(session: Session[Any], lesson: Lesson) -> None:
    if lesson != session.lesson:
        session.lesson, session.outbox.changed = lesson, True
