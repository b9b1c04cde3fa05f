"""Finds a seat for somebody who joins from a device of their own."""

from collections.abc import Collection
from contextlib import suppress

from dicewise.device.board import Player
from dicewise.device.table.lineup import add_player, identified, players_of, tidy_name
from dicewise.device.table.table import Table
from dicewise.game.errors import BadInput
from dicewise.game.rules import Seat


def _playing(table: Table) -> dict[int, str] | None:
    """The names in the game in progress, by player's number."""
    session = table.session
    if session is None or table.welcoming or session.standing.over:
        return None
    return {seat.buzzer: seat.name for seat in session.seats if seat.buzzer}


def _coming(table: Table) -> dict[int, str]:
    names = table.choice.names
    return {number: Seat(number, names.get(number, "")).name for number in players_of(table.choice)}


def _names(table: Table) -> dict[int, str]:
    return _coming(table) | (_playing(table) or {})


def free_seats(table: Table, taken: Collection[int]) -> list[Player]:
    """The players who have no device."""
    return [Player(player=number, name=name) for number, name in _names(table).items() if number not in taken]


def seat_for(table: Table, taken: Collection[int], typed: str, player: int | None) -> int:
    """The number of the `player` that was picked, or else of the one with this name, who may be new."""
    choice, names, name = table.choice, _names(table), tidy_name(typed)
    if player is None and not name:
        raise BadInput("Type your name.")
    if player is None:
        namesakes = [number for number, known in names.items() if known.casefold() == name.casefold()]
        player = min(namesakes, key=lambda number: number in taken, default=None)
    if player is None:
        player = _spare_seat(table, taken) or add_player(choice, besides=[*taken, *names])
        choice.rename(player, name)
    elif player not in names:
        raise BadInput("That seat has gone. Pick another.")
    elif player in taken:
        raise BadInput(f"{names[player]} has a device already. Pick another name, or have the table remove that one.")
    choice.join(sorted({*players_of(choice), player}))  # Now seating the box cannot push this player out.
    table.keep_choice()
    was_known = names.get(player) == _coming(table)[player] and player in (_playing(table) or ())
    if not seat_latecomer(table, player) and _is_untouched(table) and not was_known:
        with suppress(BadInput):  # One too many for this game waits for another.
            table.new_game()
    return player


def _is_untouched(table: Table) -> bool:
    """Whether starting the game again, with other players, would lose nothing."""
    session = table.session
    if session is None or _playing(table) is None or session.decisions or session.state.options != table.choice.options:
        return False
    dice = session.rules.dice(session.state)
    return session.rules.throw(session.state) is not None and all(die.value is None for die in dice)


def seat_latecomer(table: Table, player: int) -> bool:
    """In the game in progress, if its rules have room. Otherwise they play from the next game on."""
    session, playing = table.session, _playing(table)
    if session is None or playing is None or player in playing:
        return False
    seat = Seat(player, table.choice.names.get(player, ""))
    return session.seat(identified([seat], table.choice, table.extras.players, session.seats)[0])


def _spare_seat(table: Table, taken: Collection[int]) -> int | None:
    """One that nobody has named, buzzed in at, or begun to play."""
    choice = table.choice
    playing = None if _is_untouched(table) else _playing(table)
    used = {*taken, *choice.names, *table.buzzed_in, *(playing or ())}
    return next((number for number in players_of(choice) if number not in used), None)
