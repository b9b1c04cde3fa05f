"""What a teacher asks of the table. Each raises `BadInput` with a sentence for the page."""

from collections.abc import Sequence
from dataclasses import replace

from dicewise.device.games.registry import GAMES
from dicewise.device.storage.forgetting import Forgetting, forget_at_table, forgetful, without_guests, without_players
from dicewise.device.storage.players import Players, Pupil, name_key
from dicewise.device.table.joining import seat_latecomer
from dicewise.device.table.lineup import add_player, players_of, session_of
from dicewise.device.table.table import Table
from dicewise.game.errors import BadInput
from dicewise.game.mathdice.moves import SetDeal
from dicewise.game.mathdice.options import MOST_SEATS, Options, TableName
from dicewise.game.mathdice.state import TABLE, Deal
from dicewise.game.maths.deal import checked_dice, checked_target
from dicewise.game.rules import Seat

_MATHDICE = "mathdice"
_LONGEST_PAIR = 60


def list_of(table: Table) -> Players:
    if table.extras.players is None:
        raise BadInput("This table keeps no list of players.")
    return table.extras.players


def pupils_of(table: Table, ids: Sequence[int]) -> list[Pupil]:
    known = {pupil.id: pupil for pupil in list_of(table).all()}
    if not known.keys() >= set(ids):
        raise BadInput("That player has been deleted.")
    return [known[each] for each in dict.fromkeys(ids)]


def change(table: Table, pupil_id: int, name: str, level: str, extra_seconds: int) -> None:
    """A game in progress keeps its seats as they were."""
    [pupil] = pupils_of(table, [pupil_id])
    number = _number_of(table, [pupil])
    list_of(table).change(replace(pupil, name=name, level=level, extra_seconds=extra_seconds))
    if number and name != pupil.name:
        table.choice.rename(number, name, [pupil.id])
        table.keep_choice()


def delete(table: Table, pupil_id: int) -> None:
    [pupil] = pupils_of(table, [pupil_id])
    staying = {each.id: each.name for each in list_of(table).all() if each != pupil}
    _forget(table, without_players({pupil.id: pupil.name}, staying))


def delete_guests(table: Table) -> None:
    _forget(table, without_guests)


def _forget(table: Table, unseat: Forgetting) -> None:
    if table.session:
        forget_at_table(table.session, unseat)
    before = replace(table.choice.memory, names=dict(table.choice.names))
    after = forgetful(before, unseat)
    for number in before.names or ():
        table.choice.rename(number, (after.names or {}).get(number, ""), after.pupils.get(number, ()))
    list_of(table).remove(unseat)
    table.keep_choice()


def start_match(table: Table, ids: Sequence[int], *, in_pairs: bool, reachable: str) -> list[int]:
    """Returns the players' numbers that have not changed hands, whose devices may stay."""
    pupils, choice, size = pupils_of(table, ids), table.choice, 2 if in_pairs else 1
    groups = [pupils[at : at + size] for at in range(0, len(pupils), size)]
    if not 2 <= len(groups) <= MOST_SEATS:
        raise BadInput(f"A match has 2 to {MOST_SEATS} seats, not {len(groups)}.")
    for name, value in (("reachable", reachable), ("game", _MATHDICE), ("mode", "match"), ("opponent", "off")):
        choice.pick(name, value)
    choice.pick("seat_operations", "off")  # Each plays at their own level.
    numbers: list[int | None] = []
    for group in groups:
        number = _number_of(table, group)
        numbers.append(None if number in numbers else number)
    kept = [number for number in numbers if number]
    spare = (number for number in range(1, 2 * MOST_SEATS + 1) if number not in kept)
    seated = {number or next(spare): group for number, group in zip(numbers, groups, strict=True)}
    for number in list(choice.names):
        choice.rename(number, "")
    for number, group in seated.items():
        choice.rename(number, _name_of(group), [pupil.id for pupil in group])
    choice.join(sorted(seated))
    table.new_game()
    return kept


def in_the_match(table: Table) -> list[int] | None:
    """The ids of those who are seated, or None if no match is in progress."""
    session = table.session
    if (
        session is None
        or table.welcoming
        or session.standing.over
        or getattr(session.state.options, "mode", "") != "match"
    ):
        return None
    return [each for seat in session.seats for each in (seat.player, seat.partner) if each]


def seat_late(table: Table, pupil_id: int) -> None:
    [pupil], session = pupils_of(table, [pupil_id]), table.session
    if session and any(pupil.id in (seat.player, seat.partner) for seat in session.seats):
        raise BadInput(f"{pupil.name} has a seat already.")
    playing = [seat.buzzer or 0 for seat in session.seats] if session else []
    number = _number_of(table, [pupil]) or add_player(table.choice, besides=[*playing, *table.extras.on_devices()])
    table.choice.rename(number, pupil.name, [pupil.id])
    table.keep_choice()
    if not seat_latecomer(table, number):
        raise BadInput(f"No match with room is in progress, so {pupil.name} plays from the next game on.")


def start_drill(table: Table, drill: TableName, pupil_id: int | None) -> None:
    """For one player, or for the class on the projector. The next game stays as it was chosen."""
    no_device = next(number for number in range(1, 4 * MOST_SEATS) if number not in table.extras.on_devices())
    seat = Seat(no_device, "The class")
    if pupil_id is not None:
        [pupil] = pupils_of(table, [pupil_id])
        seat = Seat(_number_of(table, [pupil]) or no_device, pupil.name, player=pupil.id)
    options = Options(mode="practice", table=drill)
    table.new_game(session_of(GAMES[_MATHDICE], options, (seat,), table.choice.general.seed))


def set_deal(table: Table, target: int, dice: Sequence[int]) -> None:
    move = SetDeal(TABLE, Deal(checked_target(target), checked_dice(dice)))
    session = table.session
    if session is None or session.game != _MATHDICE or session.waiting or not session.decree(move):
        raise BadInput("A deal can be set while a game of MathDice is in progress, but not in a drill, nor twice.")


def _name_of(group: Sequence[Pupil]) -> str:
    return " & ".join(pupil.name for pupil in group)[:_LONGEST_PAIR]


def _number_of(table: Table, group: Sequence[Pupil]) -> int | None:
    """In the next game's line-up."""
    choice, ids = table.choice, tuple(pupil.id for pupil in group)
    for number in players_of(choice):
        named = number not in choice.pupils and name_key(choice.names.get(number, "")) == name_key(_name_of(group))
        if named or choice.pupils.get(number) == ids:
            return number
    return None
