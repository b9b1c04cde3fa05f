"""What a page may ask about remembered players. Each is a `Request`."""

from dataclasses import dataclass
from typing import TypedDict

from dicewise.device.games.registry import GAMES
from dicewise.device.storage.adoption import GuestGame
from dicewise.device.table.table import Table

MOST_SHOWN = 100


class GameOfAGuest(TypedDict):
    day: str  # As 2026-03-31.
    title: str
    others: list[str]
    score: int
    won: bool
    finished: bool


class GamesOfAGuest(TypedDict):
    newest: list[GameOfAGuest]
    count: int
    up_to: int  # What `Remember` is given, so that it adopts no game that began after these were shown.


@dataclass(frozen=True)
class GuestGames:
    """Those that a guest of this name has played here."""

    name: str

    def carry_out(self, table: Table) -> GamesOfAGuest:
        games = table.roster.listing.guest_games(self.name)
        newest = [_shown(game) for game in games[:MOST_SHOWN]]
        return GamesOfAGuest(newest=newest, count=len(games), up_to=games[0].number if games else 0)


@dataclass(frozen=True)
class Remember:
    name: str
    up_to: int = 0  # With none, they start afresh.

    def carry_out(self, table: Table) -> None:
        table.roster.listing.remember(self.name, self.up_to)


@dataclass(frozen=True)
class PickPlayer:
    pupil: int

    def carry_out(self, table: Table) -> None:
        table.roster.pick(self.pupil)


def _shown(game: GuestGame) -> GameOfAGuest:
    standing = game.summary.standing
    others = [seat.name for at, seat in enumerate(game.shown_seats, start=1) if at != game.seat]
    return GameOfAGuest(
        day=game.started[:10],
        title=GAMES[game.game].title if game.game in GAMES else game.game,
        others=others,
        score=standing.scores[game.seat - 1],
        won=bool(others) and game.seat in standing.winners,
        finished=standing.over,
    )
