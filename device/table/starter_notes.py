"""What a teacher notes at the table about the deal of a starter that was last revealed."""

from dataclasses import dataclass

from dicewise.device.games.game import Classwork
from dicewise.device.games.registry import GAMES
from dicewise.device.table.table import Table
from dicewise.game.errors import BadInput


@dataclass(frozen=True)
class NoteHands:
    moment: str
    count: int

    def carry_out(self, table: Table) -> None:
        classwork = _classwork_at(table, self.moment)
        assert table.session
        table.session.decree(classwork.hands_up(self.count))


@dataclass(frozen=True)
class NoteHelp:
    moment: str
    seat: int
    on: bool

    def carry_out(self, table: Table) -> None:
        classwork = _classwork_at(table, self.moment)
        assert table.session
        table.session.decree(classwork.needs_help(self.seat, self.on))


def _classwork_at(table: Table, moment: str) -> Classwork:
    classwork = table.session and GAMES[table.session.game].classwork
    if not classwork or moment != table.moment:
        raise BadInput("That was not noted, because the lesson has moved on.")
    return classwork
