"""The roster's part for devices and latecomers. Each change holds at once."""

from dataclasses import replace
from typing import TYPE_CHECKING

from dicewise.device.games.telling import with_commas
from dicewise.device.storage.names import name_key, names_in
from dicewise.device.table.joining import answering, perhaps_meant, surely_meant, tidy_name
from dicewise.device.table.lineup import numbers_of, same_players
from dicewise.device.table.ownership import Ownership
from dicewise.game.errors import BadInput
from dicewise.game.rules import Seat

if TYPE_CHECKING:
    from dicewise.device.table.roster import Roster
    from dicewise.device.table.table import Table


class Arrivals:
    def __init__(self, roster: "Roster", table: "Table", devices: Ownership) -> None:
        self._roster, self._table, self._devices = roster, table, devices

    def offers(self, name: str | None = None) -> dict[int, Seat]:
        """Whom a new device may pick: anybody who has none. With a typed `name`, only those to ask about."""
        self._roster.read_list()
        known = self._known(name)
        if name is None:
            taken = self._roster.with_devices()
            return {number: seat for number, seat in known.items() if seat not in taken}
        doubts = [] if surely_meant(name, known) else perhaps_meant(name, known, self._roster.register)
        return {number: known[number] for number in doubts}

    def join(self, typed: str, picked: int | None = None, *, shown: str = "", as_new: bool = False) -> str:
        """Returns the token of a new device, for whoever was `picked` under the name `shown`, or has the `typed` one.

        They play at once if they have a seat, if the game takes latecomers or if it has not begun. Otherwise they
        play from the next game on. So it is with two who become a pair here: until then the first plays alone.
        """
        self._roster.read_list()
        name = tidy_name(typed)
        known = self._known(name) if picked is None else self._known("")
        if picked is None and not name_key(name):
            raise BadInput("Type your name.")
        if picked is not None and (picked not in known or shown not in ("", known[picked].name)):
            raise BadInput("That seat has gone. Pick another.")
        numbers = [picked] if picked is not None else [] if as_new else surely_meant(name, known)
        meant = [known[number] for number in numbers]
        if not (meant or as_new) and (doubts := perhaps_meant(name, known, self._roster.register)):
            raise BadInput(
                f"Are you {with_commas([known[each].name for each in doubts], 'or')}? If so, pick that name."
            )
        for seat in self._roster.with_devices().intersection(meant):
            raise BadInput(f"{seat.name} has a device already. Pick another name, or have the table remove that one.")
        if not meant:
            seat = self._roster.new_seat(
                Seat(None, name), apart=bool(answering(name, known) or self._roster.register.called(name))
            )
        else:
            seat = self._pair_up(*meant) if len(meant) == 2 else self._line_up(meant[0])
        for number in numbers[:1]:
            self.welcome_back(number)
        token = self._devices.give(*meant[:1], seat)
        if not self._seat_late(seat):
            self._roster.deal_again()
        return token

    def seat_late(self, pupil_id: int) -> None:
        """If the game in progress has no room, this says so, and they play from the next game on."""
        self._roster.pupils([pupil_id])
        seat = self._roster.register.seat(Seat(None), [pupil_id])
        if any(pupil_id in each.ids for each in self._roster.seats) and self._table.playing:
            raise BadInput(f"{seat.name} has a seat already.")
        if not self._seat_late(self._line_up(seat)):
            raise BadInput(f"No match with room is in progress, so {seat.name} plays from the next game on.")

    def remove_device(self, number: int) -> None:
        """Its player keeps their seat and score, but no round waits for them until they move or join again."""
        theirs = {device: each for device, each in self._roster.on_devices.items() if each.player == number}
        self._devices.remove(theirs)
        if session := self._table.playing:
            for seat in {each.seat for each in theirs.values() if each.seat}:
                session.excuse(seat)

    def release_device(self, device: str) -> None:
        """Its owner is not playing, and it is to be somebody else's. Or they would seem to have one on their return."""
        self._devices.remove({device} - self._roster.on_devices.keys())

    def welcome_back(self, number: int) -> None:
        """Rounds wait for them again."""
        if session := self._table.playing:
            for seat in (at for at, each in enumerate(session.seats, start=1) if each.buzzer == number):
                session.welcome_back(seat)

    def _known(self, name: str | None) -> dict[int, Seat]:
        """During a class's lesson other classes are left out, unless a `name` is empty, or can only be theirs."""
        everyone, session = self._roster.everyone, self._table.session
        unseated = self._roster.unseated(everyone.values())
        if class_id := session and session.lesson and session.lesson.class_id:
            pupils = self._roster.register.pupils
            own = {number: seat for number, seat in unseated.items() if pupils[seat.ids[0]].class_id == class_id}
            visiting = name is not None and (not name or any(answering(each, unseated) for each in names_in(name)))
            if not visiting or perhaps_meant(name or "", {**everyone, **own}, self._roster.register):
                return {**everyone, **own}
        return {**everyone, **unseated}

    def _line_up(self, seat: Seat) -> Seat:
        """Returns their seat in the next game, which may be new."""
        own = next((each for each in self._roster.lineup if same_players(each, seat)), None)
        if own is None:
            return self._roster.new_seat(seat)
        self._table.choice.join(numbers_of(self._table.choice))  # Now seating the box cannot push them out.
        self._table.keep_choice()
        return own

    def _pair_up(self, first: Seat, second: Seat) -> Seat:
        own = [
            seat.buzzer or 0 for seat in self._roster.lineup if same_players(seat, first) or same_players(seat, second)
        ]
        self._roster.drop(own)
        return self._roster.new_seat(self._roster.register.seat(Seat(next(iter(own), None)), first.ids + second.ids))

    def _seat_late(self, seat: Seat) -> bool:
        """In the game in progress, if they have no seat there and its rules have room."""
        session = self._table.playing
        number = next((number for number, each in self._roster.everyone.items() if each == seat), None)
        if session is None or number is None or any(same_players(each, seat) for each in session.seats):
            return False
        if number != seat.buzzer and self._table.untouched:  # A spare seat is theirs once the game is dealt again.
            return False
        return session.seat(replace(seat, buzzer=number))
