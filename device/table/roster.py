"""Who is playing. Every change to the list of players, the line-up, a game's seats or their devices is made here.

A player is listed, with an id, or is a guest, known by name. One or two sit in a seat. A device belongs to them, and
plays whichever seat they have. Methods run on the loop's thread, and raise `BadInput` with a sentence for the page.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from dicewise.device.games.registry import MOST_SEATS
from dicewise.device.games.telling import with_commas
from dicewise.device.ports import OnDevice
from dicewise.device.storage.adoption import GuestGame, adopt, as_listed, guest_games
from dicewise.device.storage.class_list import Listed, in_seats
from dicewise.device.storage.devices import Devices
from dicewise.device.storage.forgetting import Forgetting, forget_at_table, without_guests, without_players
from dicewise.device.storage.names import name_key, names_in, unmarked, with_number
from dicewise.device.storage.players import Players, Pupil
from dicewise.device.table.joining import answering, perhaps_meant, surely_meant, tidy_name
from dicewise.device.table.lineup import (
    Register,
    free_number,
    lined_up,
    numbered,
    numbers_of,
    same_players,
    seats_for,
    told_apart,
)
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
        return numbered(() if self._table.choosing else self._seats, self.lineup)

    @property
    def on_devices(self) -> Mapping[str, OnDevice]:
        """By each device's digest. One whose player has no seat in either game is left out."""
        return self._devices.places(self.everyone, self._seats, self.lineup)

    def offers(self, name: str | None = None) -> dict[int, Seat]:
        """Whom a new device may pick: anybody who has none. With a typed `name`, only those to ask about."""
        self.read_list()
        known = self._known(name)
        if name is None:
            taken = self._with_devices()
            return {number: seat for number, seat in known.items() if seat not in taken}
        doubts = [] if surely_meant(name, known) else perhaps_meant(name, known, self.register)
        return {number: known[number] for number in doubts}

    def doubts(self) -> Iterator[tuple[Seat, str]]:
        """Each name that was typed into the line-up, with each listed player with no seat whom it may mean."""
        typed = [seat for seat in self.lineup if seat.given_name and seat.buzzer not in self._choice.pupils]
        unseated = self._unseated(self.lineup, alone=True) if typed else {}
        for seat in typed:
            name = self._choice.names[seat.buzzer or 0]
            if len(names_in(name)) == 1 and (not seat.ids or seat.name != name):
                yield from ((seat, unseated[each].name) for each in perhaps_meant(name, unseated, self.register))

    def guests(self) -> list[str]:
        """The names that could be remembered: in the game on show, or if there is none, in the line-up."""
        seats = self._seats if self._on_show else self.lineup
        names = (seat.given_name for seat in seats if not seat.ids and self._players)
        single = (name for name in names if name_key(name) and names_in(name) == [unmarked(name)])
        return [name for name in single if not self.register.called(name)]

    def tiles(self) -> list[Pupil]:
        """Whom a tap adds to the line-up. A class is left out, since its teacher seats it."""
        seated = {each for seat in self.lineup for each in seat.ids}
        return [pupil for pupil in self.register.pupils.values() if pupil.id not in seated and not pupil.class_id]

    def guest_games(self, name: str) -> list[GuestGame]:
        """Those to ask about. The game on show needs no asking, since they are sitting in it."""
        return guest_games(self._list, name, but_this_one=self._on_show)

    def pupils(self, ids: Sequence[int]) -> list[Pupil]:
        self.read_list(or_refuse=True)
        if not self.register.pupils.keys() >= set(ids):
            raise BadInput("That player has been deleted.")
        return [self.register.pupils[each] for each in dict.fromkeys(ids)]

    def read_list(self, *, or_refuse: bool = False) -> None:
        """`dicewise players` may have changed it. If the disk fails, the last reading stands."""
        try:
            pupils = self._list.all()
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
                self._name(seat)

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
            with suppress(BadInput), self._editing_list() as players:  # If the disk fails, they play as guests.
                players.bring(new, as_new=True)
        seats = seats_for(self._choice, self.lineup)
        self._devices.note(self.lineup)
        return seats

    def deal_again(self) -> None:
        """At once, if nothing has happened in the game in progress and other people are lined up."""
        with suppress(BadInput):  # One too many for this game waits for another.
            if self._table.untouched and self._seats != seats_for(self._choice, self.lineup):
                self._table.new_game()

    def alone(self, pupil_id: int | None, name: str) -> Seat:
        """The seat of a game for that player, or for a guest of this name. The line-up stays as it is."""
        ids = [pupil.id for pupil in self.pupils([pupil_id])] if pupil_id is not None else []
        seat = self.register.seat(Seat(free_number({each.player for each in self.on_devices.values()}), name), ids)
        return next((each for each in self.lineup if ids and each.ids == seat.ids), seat)

    # The line-up. Each of these holds from the next game.

    def add(self) -> None:
        self._new_seat(Seat(None))

    def pick(self, pupil_id: int) -> None:
        """A listed player joins it. In a game for one they take the first place, unless a device has that."""
        self.pupils([pupil_id])
        seat, first = self.register.seat(Seat(None), [pupil_id]), self.lineup[0]
        if any(pupil_id in each.ids for each in self.lineup):
            return
        if self._choice.game.rules.seat_range(self._choice.options)[-1] == 1 and first not in self._with_devices():
            self._name(replace(seat, buzzer=first.buzzer))
        else:
            self._new_seat(seat)

    def step_name(self, number: int) -> None:
        """That place goes to the next listed player who has none, and after the last to nobody in particular."""
        self.read_list()
        after = self._lined_up_at(number).player or 0
        later = [pupil.id for pupil in self.tiles() if pupil.id > after]
        self._name(self.register.seat(Seat(number), later[:1]))

    def rename(self, number: int, typed: str) -> None:
        """A device stays with the seat, unless the name is another listed player's than its own."""
        if number not in numbers_of(self._choice):
            raise BadInput("That player has left.")
        theirs = [device for device, seat in self._devices.owned(self.lineup).items() if seat.buzzer == number]
        self._name(Seat(number, tidy_name(typed)))
        self._devices.rename(theirs, self._lined_up_at(number), self._seats)

    def remove(self, number: int) -> None:
        if numbers_of(self._choice) == (number,):
            raise BadInput("Somebody has to play.")
        self._drop({number})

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
        self._drop(set(self._choice.names))
        self._choice.join(sorted(numbers))
        for number, seat in numbers.items():
            self._name(replace(seat, buzzer=number))
        self._devices.keep_seated(self.lineup)

    # Coming and going. Each of these holds at once.

    def join(self, typed: str, picked: int | None = None, *, shown: str = "", as_new: bool = False) -> str:
        """Returns the token of a new device, for whoever was `picked` under the name `shown`, or has the `typed` one.

        They play at once if they have a seat, if the game takes latecomers or if it has not begun. Otherwise they
        play from the next game on. So it is with two who become a pair here: until then the first plays alone.
        """
        self.read_list()
        name = tidy_name(typed)
        known = self._known(name) if picked is None else self._known("")
        if picked is None and not name_key(name):
            raise BadInput("Type your name.")
        if picked is not None and (picked not in known or shown not in ("", known[picked].name)):
            raise BadInput("That seat has gone. Pick another.")
        numbers = [picked] if picked is not None else [] if as_new else surely_meant(name, known)
        meant = [known[number] for number in numbers]
        if not (meant or as_new) and (doubts := perhaps_meant(name, known, self.register)):
            raise BadInput(
                f"Are you {with_commas([known[each].name for each in doubts], 'or')}? If so, pick that name."
            )
        for seat in self._with_devices().intersection(meant):
            raise BadInput(f"{seat.name} has a device already. Pick another name, or have the table remove that one.")
        if not meant:
            seat = self._new_seat(Seat(None, name), apart=bool(answering(name, known) or self.register.called(name)))
        else:
            seat = self._pair_up(*meant) if len(meant) == 2 else self._line_up(meant[0])
        for number in numbers[:1]:
            self.welcome_back(number)
        token = self._devices.give(*meant[:1], seat)
        if not self._seat_late(seat):
            self.deal_again()
        return token

    def seat_late(self, pupil_id: int) -> None:
        """If the game in progress has no room, this says so, and they play from the next game on."""
        self.pupils([pupil_id])
        seat = self.register.seat(Seat(None), [pupil_id])
        if any(pupil_id in each.ids for each in self._seats) and self._table.playing:
            raise BadInput(f"{seat.name} has a seat already.")
        if not self._seat_late(self._line_up(seat)):
            raise BadInput(f"No match with room is in progress, so {seat.name} plays from the next game on.")

    def remove_device(self, number: int) -> None:
        """Its player keeps their seat and score, but no round waits for them until they move or join again."""
        theirs = {device: each for device, each in self.on_devices.items() if each.player == number}
        self._devices.remove(theirs)
        if session := self._table.playing:
            for seat in {each.seat for each in theirs.values() if each.seat}:
                session.excuse(seat)

    def release_device(self, device: str) -> None:
        """Its owner is not playing, and it is to be somebody else's. Or they would seem to have one on their return."""
        self._devices.remove({device} - self.on_devices.keys())

    def welcome_back(self, number: int) -> None:
        """Rounds wait for them again."""
        if session := self._table.playing:
            for seat in (at for at, each in enumerate(session.seats, start=1) if each.buzzer == number):
                session.welcome_back(seat)

    # The list. A name changes at once, everywhere. A level or extra time holds from the next round.

    def bring(self, listed: Sequence[Listed], *, as_new: bool) -> int:
        """Returns how many were added. A pair shares a seat from the class's next match."""
        with self._editing_list() as players:
            return players.bring(listed, as_new=as_new)

    def remember(self, name: str, adopt_up_to: int = 0) -> None:
        """Lists a guest, with the games of a guest of that name as far as the one with that number."""
        self.read_list(or_refuse=True)
        if name not in self.guests():
            raise BadInput(f"{name} is remembered already, or has left.")
        session = self._table.session
        with self._editing_list() as players:
            players.bring([Listed(name)], as_new=True)
            pupil = players.all()[-1]
            if adopt_up_to:
                adopt(players, pupil, adopt_up_to)
            if session and (adopt_up_to or self._on_show or not session.decisions):
                session.reseat(as_listed(session.seats, pupil))

    def change(self, pupil: Pupil) -> None:
        with self._editing_list() as players:
            players.change(pupil)

    def pair(self, ids: Sequence[int]) -> None:
        """Two share a seat from the class's next match. One alone has a seat to themselves again."""
        if not 1 <= len(pupils := self.pupils(ids)) <= 2:
            raise BadInput("A seat holds one player or two.")
        with self._editing_list() as players:
            players.pair([pupil.id for pupil in pupils])

    def delete(self, pupil_id: int) -> None:
        """At once, with their seat, device and answers. A partner plays on alone."""
        [pupil] = self.pupils([pupil_id])
        staying = {each.id: each.name for each in self.register.pupils.values() if each != pupil}
        self._forget(without_players({pupil.id: pupil.name}, staying))

    def delete_guests(self) -> None:
        """The same for everybody who has a name and is not listed."""
        self._forget(without_guests)

    @property
    def _list(self) -> Players:
        if self._players is None:
            raise BadInput("This table keeps no list of players.")
        return self._players

    @property
    def _seats(self) -> tuple[Seat, ...]:
        return self._table.session.seats if self._table.session else ()

    @property
    def _on_show(self) -> bool:
        return not (self._table.choosing or self._table.menu)

    def _known(self, name: str | None) -> dict[int, Seat]:
        """During a class's lesson other classes are left out, unless a `name` is empty, or can only be theirs."""
        everyone, session = self.everyone, self._table.session
        unseated = self._unseated(everyone.values())
        if class_id := session and session.lesson and session.lesson.class_id:
            pupils = self.register.pupils
            own = {number: seat for number, seat in unseated.items() if pupils[seat.ids[0]].class_id == class_id}
            visiting = name is not None and (not name or any(answering(each, unseated) for each in names_in(name)))
            if not visiting or perhaps_meant(name or "", {**everyone, **own}, self.register):
                return {**everyone, **own}
        return {**everyone, **unseated}

    def _unseated(self, seats: Collection[Seat], *, alone: bool = False) -> dict[int, Seat]:
        seated = {each for seat in seats for each in seat.ids}
        ids = [each for each in self.register.pupils if each not in seated]
        groups = [(each,) for each in ids] if alone else self.register.groups(ids)
        return {UNSEATED + group[0]: self.register.seat(Seat(None), group) for group in groups}

    def _with_devices(self) -> set[Seat]:
        return {seat for seats in (self._seats, self.lineup) for seat in self._devices.owned(seats).values()}

    def _lined_up_at(self, number: int) -> Seat:
        return next(seat for seat in self.lineup if seat.buzzer == number)

    def _name(self, seat: Seat) -> None:
        self._choice.rename(seat.buzzer or 0, seat.given_name, seat.ids)
        self._table.keep_choice()

    def _drop(self, numbers: Collection[int]) -> None:
        if numbers:
            self._choice.join([number for number in numbers_of(self._choice) if number not in numbers])
        for number in numbers:
            self._name(Seat(number))

    def _line_up(self, seat: Seat) -> Seat:
        """Returns their seat in the next game, which may be new."""
        own = next((each for each in self.lineup if same_players(each, seat)), None)
        if own is None:
            return self._new_seat(seat)
        self._choice.join(numbers_of(self._choice))  # Now seating the box cannot push them out.
        self._table.keep_choice()
        return own

    def _new_seat(self, seat: Seat, *, apart: bool = False) -> Seat:
        """At their own number if that is free, or in a spare seat, or in one more. `apart` is from a namesake."""
        numbers, playing = numbers_of(self._choice), self._table.playing and not self._table.untouched
        begun = {each.buzzer for each in self._seats if playing}
        spare = [each.buzzer for each in self._spare() if seat.given_name and each.buzzer not in begun]
        wanted = [seat.buzzer] if seat.buzzer and seat.buzzer not in numbers else spare
        number = next(iter(wanted), None) or free_number({*numbers, *self.everyone})
        if len({*numbers, number}) > MOST_SEATS:
            raise BadInput(f"The table is full: it has {MOST_SEATS} seats.")
        self._choice.join(sorted({*numbers, number}))
        self._name(
            replace(seat, buzzer=number, given_name=with_number(seat.name, number) if apart else seat.given_name)
        )
        return self._lined_up_at(number)

    def _spare(self) -> list[Seat]:
        """The seats of the next game that nobody has named, buzzed in at or taken for a device."""
        taken = {*self._buzzed_in, *(seat.buzzer for seat in self._devices.owned(self.lineup).values())}
        return [seat for seat in self.lineup if not seat.given_name and seat.buzzer not in taken]

    def _pair_up(self, first: Seat, second: Seat) -> Seat:
        own = [seat.buzzer or 0 for seat in self.lineup if same_players(seat, first) or same_players(seat, second)]
        self._drop(own)
        return self._new_seat(self.register.seat(Seat(next(iter(own), None)), first.ids + second.ids))

    def _seat_late(self, seat: Seat) -> bool:
        """In the game in progress, if they have no seat there and its rules have room."""
        session = self._table.playing
        number = next((number for number, each in self.everyone.items() if each == seat), None)
        if session is None or number is None or any(same_players(each, seat) for each in session.seats):
            return False
        if number != seat.buzzer and self._table.untouched:  # A spare seat is theirs once the game is dealt again.
            return False
        return session.seat(replace(seat, buzzer=number))

    @contextmanager
    def _editing_list(self) -> Iterator[Players]:
        before = self.lineup
        self._devices.note(before, self._seats)
        yield self._list
        self.read_list()
        for seat in before:
            if (now := self.register.seat(seat, seat.ids)).name != seat.name:
                self._name(now)
        if session := self._table.session:
            seats = told_apart([self.register.seat(seat, seat.ids) for seat in session.seats])
            if [seat.name for seat in seats] != [seat.name for seat in session.seats]:
                self._table.forget_messages()
            session.reseat(seats)
        self._devices.note(self.lineup, self._seats)

    def _forget(self, who: Forgetting) -> None:
        def goes(seat: Seat) -> bool:
            return who(seat) != seat and not who(seat).ids

        session, lineup = self._table.session, self.lineup
        with self._editing_list() as players:
            players.remove(who)
            self._devices.keep_seated(tuple(seat for seat in (*self._seats, *lineup) if not goes(seat)))
            self._drop({seat.buzzer or 0 for seat in lineup if goes(seat)})
            if session is None or (seats := tuple(map(who, session.seats))) == session.seats:
                return
            self._table.forget_messages()
            if session.standing.over:  # It is a past game, which keeps an unnamed seat.
                return forget_at_table(session, who)
            leaving = [number for number, seat in enumerate(session.seats, start=1) if goes(seat)]
            session.reseat(seats)
            session.forget_past()
            if len(leaving) == sum(not seat.box for seat in seats):
                return self._table.abandon(session)
            for number in reversed(leaving):
                session.unseat(number)
