"""Scores and winners, as any game shows them."""

from collections.abc import Sequence

from dicewise.device.board import Typing
from dicewise.device.display.screen import Line, Screen, cells, in_turn
from dicewise.device.games.telling import Listener, with_commas
from dicewise.game.rules import Seat

OVER = "The game is over. Open the menu for a new one."
_MOST_SHOWN = 8  # Of a class, only the leaders.
_MOST_NAMED = 4


def score_line(seats: Sequence[Seat], scores: Sequence[int], at_once: int) -> Line:
    texts = [f"{seats[seat - 1].label}:{scores[seat - 1]}" for seat in shown_seats(scores)]
    return in_turn(*(cells(*texts[at : at + at_once]) for at in range(0, len(texts), at_once)))


def shown_seats(scores: Sequence[int]) -> list[int]:
    seats = range(1, len(scores) + 1)
    return sorted(sorted(seats, key=lambda seat: -scores[seat - 1])[:_MOST_SHOWN])


def result_screen(seats: Sequence[Seat], scores: Sequence[int], winners: Sequence[int]) -> Screen:
    labels = [seats[seat - 1].label for seat in winners]
    if len(labels) == 1:
        top = f"{labels[0]} WINS"
        short = "BOX WON" if labels == ["BOX"] else top
    else:
        top = f"{' '.join(labels)} TIE" if len(labels) == 2 else "A TIE"
        short = "A TIE"
    return Screen(top, score_line(seats, scores, 2), in_turn(short, score_line(seats, scores, 1)))


def result_headline(seats: Sequence[Seat], winners: Sequence[int]) -> str:
    names = [seats[seat - 1].name for seat in winners]
    if len(names) > 4:
        return f"{len(names)} players share the win!"
    return with_commas(names) + (" wins!" if len(names) == 1 else " share the win!")


def going_on_without(seats: Sequence[Seat], late: Sequence[int]) -> str:
    names = with_commas([seats[seat - 1].name for seat in late]) if len(late) <= _MOST_NAMED else f"{len(late)} players"
    return f"Go on without {names}?"


def who_is_next(awaited: Sequence[int], listener: Listener, entry: Typing | None) -> str | None:
    """Where all move at once, those who share the table's page go in turn, unless one has buzzed for the keypad."""
    awaited = [entry["seat"]] if entry else awaited
    at_the_table = [
        seat for seat in awaited if seat not in listener.on_devices and not listener.seats[seat - 1]["away"]
    ]
    return f"Over to {listener.name(at_the_table[0])}." if at_the_table and listener.me is None else None
