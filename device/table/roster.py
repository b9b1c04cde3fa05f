"""Who is playing. The line-up is changed here, devices and latecomers in `arrivals`, and the list in `listing`.

A player is listed, with an id, or is a guest, known by name. One or two sit in a seat. A device belongs to them, and
plays whichever seat they have. Methods run on the loop's thread, and raise `BadInput` with a sentence for the page.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from dicewise.device.games.registry import MOST_SEATS
from dicewise.device.ports import OnDevice
from dicewise.device.storage.class_list import Listed, in_seats
from dicewise.device.storage.devices import Devices
from dicewise.device.storage.names import names_in, with_number
from dicewise.device.storage.players import Players, Pupil
from dicewise.device.table.arrivals import Arrivals
from dicewise.device.table.joining import perhaps_meant, tidy_name
from dicewise.device.table.lineup import Register, free_number, lined_up, numbered, numbers_of, same_players, seats_for
from dicewise.device.table.listing import Listing
from dicewise.device.table.ownership import Ownership
from dicewise.game.errors import BadInput
from dicewise.game.rules import Seat
from dicewise.game.session import Session

if TYPE_CHECKING:
    from dicewise.device.table.table import Table

UNSEATED = 1000  # Added to a listed player's id, it gives the number that picks them while they have no seat.


class Roster:
    def __init__(self, table: "Table", players: Players | None, devices: Devices) -> None:
        self._table, self._choice, self._players, self._devices = table, table.choice, players, Ownership(devices)
        self.register = Register()
        self._buzzed_in: set[int] = set()
        self._lineup: tuple[object, tuple[Seat, ...]] = None, ()
        self.arrivals = Arrivals(self, table, self._devices)
        self.listing = Listing(self, table, self._devices, kept=players is not None)

    # Who is who.

    @property
    def lineup(self) -> tuple[Seat, ...]:
        """The people of the next game."""
        made_from = numbers_of(self._choice), self._choice.names, self._choice.pupils, self.register
        if made_from != self._lineup[0]:
            self._lineup = made_from, lined_up(*made_from)
        return self._lineup[1]

    @property
    def everyone(self) -> Mapping[int, Seat]:
        """Those of the game on show and those of the next, each by a number that is theirs alone."""
        return numbered(() if self._table.choosing else self.seats, self.lineup)

    @property
    def on_devices(self) -> Mapping[str, OnDevice]:
        """By each device's digest. One whose player has no seat in either game is left out."""
        return self._devices.places(self.everyone, self.seats, self.lineup)

    def doubts(self) -> Iterator[tuple[Seat, str]]:
        """Each name that was typed into the line-up, with each listed player with no seat whom it may mean."""
        typed = [seat for seat in self.lineup if seat.given_name and seat.buzzer not in self._choice.pupils]
        unseated = self.unseated(self.lineup, alone=True) if typed else {}
        for seat in typed:
            name = self._choice.names[seat.buzzer or 0]
            if len(names_in(name)) == 1 and (not seat.ids or seat.name != name):
                yield from ((seat, unseated[each].name) for each in perhaps_meant(name, unseated, self.register))

    def tiles(self) -> list[Pupil]:
        """Whom a tap adds to the line-up. A class is left out, since its teacher seats it."""
        seated = {each for seat in self.lineup for each in seat.ids}
        return [pupil for pupil in self.register.pupils.values() if pupil.id not in seated and not pupil.class_id]

    def pupils(self, ids: Sequence[int]) -> list[Pupil]:
        self.read_list(or_refuse=True)
        if not self.register.pupils.keys() >= set(ids):
            raise BadInput("That player has been deleted.")
        return [self.register.pupils[each] for each in dict.fromkeys(ids)]

    def read_list(self, *, or_refuse: bool = False) -> None:
        """`dicewise players` may have changed it. If the disk fails, the last reading stands."""
        try:
            pupils = self.players.all()
        except BadInput:
            if or_refuse:
                raise
            return
        if pupils != list(self.register.pupils.values()):
            self.register = Register(pupils)
        self._devices.keep_listed(self.register.pupils)

    # Starting.

    def switch_on(self, stored: Session[Any] | None) -> None:
        """Gives owners to the devices of an earlier release, and their names back to guests who have a device."""
        memory = self._choice.remembered
        self.read_list()
        before = lined_up(tuple(memory.names or ()), memory.names or {}, memory.pupils, self.register)
        played, over = (stored.seats, stored.standing.over) if stored else ((), False)
        self._devices.adopt((*before, *played, *self.lineup) if over else (*played, *before, *self.lineup))
        for device, seat in self._devices.owned((*before, *played)).items():
            if Seat(seat.buzzer) in self._spare() and device not in self._devices.owned(self.lineup):
                self.name(seat)

    def deal(self) -> tuple[Seat, ...]:
        """The seats of a new game. A name in the setting `names` that is not listed yet is added to the list."""
        self.read_list()
        names, enrolled = self._choice.names, self._choice.general.names
        guests = [names.get(seat.buzzer or 0, "") for seat in seats_for(self._choice, self.lineup) if not seat.ids]
        new: list[Listed] = []
        for name in filter(lambda name: name and name in enrolled, guests):
            with suppress(BadInput):  # Three in one seat stay guests.
                pair = in_seats([Listed(name)])
                new += [Listed(one.name) for one in pair if len(pair) == 1 or not self.register.called(one.name)]
        if new:
            with suppress(BadInput), self.listing.editing() as players:  # If the disk fails, they play as guests.
                players.bring(new, as_new=True)
        seats = seats_for(self._choice, self.lineup)
        self._devices.note(self.lineup)
        return seats

    def deal_again(self) -> None:
        """At once, if nothing has happened in the game in progress and other people are lined up."""
        with suppress(BadInput):  # One too many for this game waits for another.
            if self._table.untouched and self.seats != seats_for(self._choice, self.lineup):
                self._table.new_game()

    def alone(self, pupil_id: int | None, name: str) -> Seat:
        """The seat of a game for that player, or for a guest of this name. The line-up stays as it is."""
        ids = [pupil.id for pupil in self.pupils([pupil_id])] if pupil_id is not None else []
        seat = self.register.seat(Seat(free_number({each.player for each in self.on_devices.values()}), name), ids)
        return next((each for each in self.lineup if ids and each.ids == seat.ids), seat)

    # The line-up. Each of these holds from the next game.

    def add(self) -> None:
        self.new_seat(Seat(None))

    def pick(self, pupil_id: int) -> None:
        """A listed player joins it. In a game for one they take the first place, unless a device has that."""
        self.pupils([pupil_id])
        seat, first = self.register.seat(Seat(None), [pupil_id]), self.lineup[0]
        if any(pupil_id in each.ids for each in self.lineup):
            return
        if self._choice.game.rules.seat_range(self._choice.options)[-1] == 1 and first not in self.with_devices():
            self.name(replace(seat, buzzer=first.buzzer))
        else:
            self.new_seat(seat)

    def step_name(self, number: int) -> None:
        """That place goes to the next listed player who has none, and after the last to nobody in particular."""
        self.read_list()
        after = self._lined_up_at(number).player or 0
        later = [pupil.id for pupil in self.tiles() if pupil.id > after]
        self.name(self.register.seat(Seat(number), later[:1]))

    def rename(self, number: int, typed: str) -> None:
        """A device stays with the seat, unless the name is another listed player's than its own."""
        if number not in numbers_of(self._choice):
            raise BadInput("That player has left.")
        theirs = [device for device, seat in self._devices.owned(self.lineup).items() if seat.buzzer == number]
        self.name(Seat(number, tidy_name(typed)))
        self._devices.rename(theirs, self._lined_up_at(number), self.seats)

    def remove(self, number: int) -> None:
        if numbers_of(self._choice) == (number,):
            raise BadInput("Somebody has to play.")
        self.drop({number})

    def buzzed(self, buzzer: int) -> None:
        """Somebody is at that buzzer, so its seat is not spare."""
        self._buzzed_in.add(buzzer)

    def buzz_in(self, buzzers: Collection[int]) -> None:
        """Those who play at the box. Whoever has a device stays too."""
        self._choice.join(sorted({*buzzers, *(seat.buzzer or 0 for seat in self._devices.owned(self.lineup).values())}))

    def seat_class(self, groups: Sequence[Sequence[int]]) -> None:
        """In place of everybody else. Each keeps their number and their device, and other devices must join again."""
        seats = [self.register.seat(Seat(None), ids) for ids in groups]
        numbers: dict[int, Seat] = {}
        for seat in seats:
            old = (each.buzzer or 0 for each in self.lineup if same_players(each, seat) and each.buzzer not in numbers)
            if number := next(old, None):
                numbers[number] = seat
        for seat in [seat for seat in seats if seat not in numbers.values()]:
            numbers[free_number(numbers)] = seat
        self.drop(set(self._choice.names))
        self._choice.join(sorted(numbers))
        for number, seat in numbers.items():
            self.name(replace(seat, buzzer=number))
        self._devices.keep_seated(self.lineup)

    # For `Arrivals` and `Listing` alone.

    @property
    def players(self) -> Players:
        if self._players is None:
            raise BadInput("This table keeps no list of players.")
        return self._players

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self._table.session.seats if self._table.session else ()

    def unseated(self, seats: Collection[Seat], *, alone: bool = False) -> dict[int, Seat]:
        seated = {each for seat in seats for each in seat.ids}
        ids = [each for each in self.register.pupils if each not in seated]
        groups = [(each,) for each in ids] if alone else self.register.groups(ids)
        return {UNSEATED + group[0]: self.register.seat(Seat(None), group) for group in groups}

    def with_devices(self) -> set[Seat]:
        return {seat for seats in (self.seats, self.lineup) for seat in self._devices.owned(seats).values()}

    def _lined_up_at(self, number: int) -> Seat:
        return next(seat for seat in self.lineup if seat.buzzer == number)

    def name(self, seat: Seat) -> None:
        self._choice.rename(seat.buzzer or 0, seat.given_name, seat.ids)
        self._table.keep_choice()

    def drop(self, numbers: Collection[int]) -> None:
        if numbers:
            self._choice.join([number for number in numbers_of(self._choice) if number not in numbers])
        for number in numbers:
            self.name(Seat(number))

    def new_seat(self, seat: Seat, *, apart: bool = False) -> Seat:
        """At their own number if that is free, or in a spare seat, or in one more. `apart` is from a namesake."""
        numbers, playing = numbers_of(self._choice), self._table.playing and not self._table.untouched
        begun = {each.buzzer for each in self.seats if playing}
        spare = [each.buzzer for each in self._spare() if seat.given_name and each.buzzer not in begun]
        wanted = [seat.buzzer] if seat.buzzer and seat.buzzer not in numbers else spare
        number = next(iter(wanted), None) or free_number({*numbers, *self.everyone})
        if len({*numbers, number}) > MOST_SEATS:
            raise BadInput(f"The table is full: it has {MOST_SEATS} seats.")
        self._choice.join(sorted({*numbers, number}))
        self.name(replace(seat, buzzer=number, given_name=with_number(seat.name, number) if apart else seat.given_name))
        return self._lined_up_at(number)

    def _spare(self) -> list[Seat]:
        """The seats of the next game that nobody has named, buzzed in at or taken for a device."""
        taken = {*self._buzzed_in, *(seat.buzzer for seat in self._devices.owned(self.lineup).values())}
        return [seat for seat in self.lineup if not seat.given_name and seat.buzzer not in taken]
