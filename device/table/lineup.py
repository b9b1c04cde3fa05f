"""Turns the next game's numbers and names into seats, each with the listed players who sit in it. Changes nothing."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import count

from dicewise.device.settings.choice import Choice
from dicewise.device.storage.class_list import LEVELS
from dicewise.device.storage.names import name_key, names_in, pair_name, seat_key, with_number
from dicewise.device.storage.players import Pupil, labels_of
from dicewise.game.errors import BadInput
from dicewise.game.rules import Seat

USUAL_PLAYERS = 2


class Register:
    """The list of players as it was last read."""

    def __init__(self, pupils: Sequence[Pupil] = ()) -> None:
        self.pupils = {pupil.id: pupil for pupil in pupils}
        self.labels = labels_of(pupils)
        self._by_name: dict[str, list[int]] = {}
        # The name that brought a player still finds them, unless it is now somebody else's.
        for names in (self.labels, {one.id: one.name for one in pupils}, {one.id: one.listed_as for one in pupils}):
            for number, name in names.items():
                self._by_name.setdefault(name_key(name), []).append(number)

    def called(self, name: str, besides: Iterable[int] = ()) -> tuple[int, ...]:
        """The id of the first player of this name, or those of both of a pair. None for a guest."""
        for names in ([name], names_in(name)):
            taken, found = set(besides), []
            for each in names:
                found += [number for number in self._by_name.get(name_key(each), ()) if number not in taken][:1]
                taken.update(found)
            if name and len(found) == len(names) <= 2:
                return tuple(found)
        return ()

    def seat(self, seat: Seat, ids: Sequence[int]) -> Seat:
        """With those players in it. A pair plays at the lower of their levels, with the longer of their times."""
        pupils = [self.pupils[each] for each in ids if each in self.pupils]
        if not pupils:
            return seat
        name = pair_name(self.labels[pupil.id] for pupil in pupils)
        return replace(
            seat,
            given_name=seat.given_name if seat_key(seat.given_name) == seat_key(name) else name,
            player=pupils[0].id,
            partner=pupils[1].id if len(pupils) > 1 else None,
            level=next((level for level in LEVELS if any(pupil.level == level for pupil in pupils)), ""),
            extra_seconds=max(pupil.extra_seconds for pupil in pupils),
        )

    def groups(self, ids: Iterable[int], *, in_pairs: bool = False) -> list[tuple[int, ...]]:
        """Who shares a seat with whom: the list's own pairs, and `in_pairs`, the others in this order."""
        waiting = dict.fromkeys(ids)
        groups: list[tuple[int, ...]] = []
        odd: tuple[int, ...] = ()
        for number in list(waiting):
            pupil = self.pupils[number]
            if number not in waiting:
                continue
            del waiting[number]
            if pupil.partner in waiting:
                del waiting[pupil.partner]
                groups.append((number, pupil.partner))
            elif not in_pairs or len(names_in(pupil.name)) > 1:  # An earlier release listed a pair as one player.
                groups.append((number,))
            elif odd:
                groups[groups.index(odd)], odd = (*odd, number), ()
            else:
                groups.append(odd := (number,))
        return groups


def numbers_of(choice: Choice) -> tuple[int, ...]:
    """Of the people who are to play. The box takes the last of `players` seats, or one after theirs."""
    if choice.buzzers:
        return choice.buzzers
    most, boxes = choice.game.rules.seat_range(choice.options)[-1], 1 if choice.opponent else 0
    seats = choice.general.players or min(max(USUAL_PLAYERS, max(choice.names, default=0) + boxes), most)
    return tuple(range(1, max(seats - boxes, 1) + 1))


def lined_up(
    numbers: Sequence[int], names: Mapping[int, str], picked: Mapping[int, Sequence[int]], register: Register
) -> tuple[Seat, ...]:
    """A seat holds the players who were `picked` for it, or else whoever has its name. Nobody sits twice."""
    seated = {each for number in numbers for each in picked.get(number, ())}
    seats = []
    for number in numbers:
        name = names.get(number, "")
        seats.append(register.seat(Seat(number, name), picked.get(number) or register.called(name, seated)))
        seated.update(seats[-1].ids)
    return told_apart(seats)


def told_apart(seats: Sequence[Seat]) -> tuple[Seat, ...]:
    """The list tells its own namesakes apart, so this has only guests to see to."""
    keys = Counter(seat_key(seat.name) for seat in seats)
    return tuple(
        replace(seat, given_name=with_number(seat.name, seat.buzzer))
        if seat.given_name and not seat.ids and keys[seat_key(seat.name)] > 1
        else seat
        for seat in seats
    )


def seats_for(choice: Choice, people: Sequence[Seat] | None = None) -> tuple[Seat, ...]:
    """Those that the chosen game has, the box's among them. Raises `BadInput` if its rules do not allow this many."""
    allowed, box = choice.game.rules.seat_range(choice.options), choice.opponent
    people = people or [Seat(number) for number in numbers_of(choice)]
    # Someone who picks a game for one in the menu should not have to unseat the others.
    if allowed[-1] == 1 and (choice.changed_in_menu or choice.general.players in (None, USUAL_PLAYERS)):
        people = people[:1]
    seats = (*people, Seat(None, box=box)) if box else tuple(people)
    if len(seats) not in allowed:
        need = f"{allowed[0]} to {allowed[-1]} players" if len(allowed) > 1 else f"{allowed[0]} player"
        raise BadInput(f"{choice.game.title} with these settings is for {need}, not {len(seats)}")
    return seats


def no_opponent(choice: Choice) -> str | None:
    """Why the box cannot take a seat, if it cannot."""
    if choice.game.rules.seats_box(choice.options):
        return None
    return choice.game.idle(choice.options).get("opponent", "Dicewise cannot play along in this game.")


def same_players(one: Seat, other: Seat) -> bool:
    """Whether somebody sits in both. A guest is known only by name."""
    if one.ids and other.ids:
        return not set(one.ids).isdisjoint(other.ids)
    return seat_key(one.name) == seat_key(other.name)


def free_number(used: Collection[int]) -> int:
    return next(number for number in count(1) if number not in used)


@lru_cache(maxsize=2)
def numbered(seats: tuple[Seat, ...], lineup: tuple[Seat, ...]) -> Mapping[int, Seat]:
    """The people of a game and of the next. One who waits has another number for as long as this game uses theirs."""
    everyone = {seat.buzzer: seat for seat in seats if seat.buzzer}
    coming = {seat.buzzer or 0: seat for seat in lineup}
    for number, seat in coming.items():
        if not any(same_players(seat, each) for each in seats):
            everyone[free_number({*everyone, *coming}) if number in everyone else number] = seat
    return everyone
