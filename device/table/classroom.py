"""What a teacher asks of the table. Each is a `Request`, with the fields of the form that the class page sends."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from dicewise.device.games.registry import CLASS_GAME, CLASSWORK, GAMES
from dicewise.device.storage.class_list import Listed, checked_extra, checked_level, checked_name
from dicewise.device.storage.players import Pupil
from dicewise.device.table.table import Table
from dicewise.game.errors import BadInput


@dataclass(frozen=True)
class ReadList:
    def carry_out(self, table: Table) -> list[Pupil]:
        table.roster.read_list(or_refuse=True)
        return list(table.roster.register.pupils.values())


@dataclass(frozen=True)
class InTheMatch:
    """The ids of those who are seated, or None if no match is in progress."""

    def carry_out(self, table: Table) -> list[int] | None:
        session = table.playing
        classwork = session and GAMES[session.game].classwork
        if not (session and classwork and classwork.is_match(session.state.options)):
            return None
        return [each for seat in session.seats for each in seat.ids]


@dataclass(frozen=True)
class Bring:
    """Returns how many were added."""

    listed: Sequence[Listed]
    as_new: bool = False

    def carry_out(self, table: Table) -> int:
        return table.roster.bring(self.listed, as_new=self.as_new)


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
        table.roster.change(replace(pupil, name=name, level=level, extra_seconds=extra_seconds))


@dataclass(frozen=True)
class Pair:
    ids: list[int]

    def carry_out(self, table: Table) -> None:
        table.roster.pair(self.ids)


@dataclass(frozen=True)
class Delete:
    id: int

    def carry_out(self, table: Table) -> None:
        table.roster.delete(self.id)


@dataclass(frozen=True)
class DeleteGuests:
    def carry_out(self, table: Table) -> None:
        table.roster.delete_guests()


@dataclass(frozen=True)
class StartMatch:
    ids: list[int]
    in_pairs: bool = False
    reachable: str = "off"

    def carry_out(self, table: Table) -> None:
        roster, most = table.roster, CLASS_GAME.rules.most_seats
        ids = [pupil.id for pupil in roster.pupils(self.ids)]
        groups = roster.register.groups(ids, in_pairs=self.in_pairs)
        if not 2 <= len(groups) <= most:
            raise BadInput(f"A match has 2 to {most} seats, not {len(groups)}.")
        table.choice.pick_all(
            {"game": CLASS_GAME.name, "opponent": "off", "reachable": self.reachable, **CLASSWORK.match}
        )
        roster.seat_class(groups)
        table.new_game()


@dataclass(frozen=True)
class SeatLate:
    id: int

    def carry_out(self, table: Table) -> None:
        table.roster.seat_late(self.id)


@dataclass(frozen=True)
class StartDrill:
    """For one player, or for the class on the projector. The next game stays as it was chosen."""

    drill: str
    id: int | None = None

    def carry_out(self, table: Table) -> None:
        table.start(CLASS_GAME, CLASSWORK.drill(self.drill), (table.roster.alone(self.id, "The class"),))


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
