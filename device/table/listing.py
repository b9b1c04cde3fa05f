"""The roster's part for the list of players. A new name holds at once, and a level or time from the next round."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from dicewise.device.storage.adoption import GuestGame, adopt, as_listed, guest_games
from dicewise.device.storage.class_list import Listed
from dicewise.device.storage.forgetting import Forgetting, forget_at_table, without_guests, without_players
from dicewise.device.storage.names import name_key, names_in, unmarked
from dicewise.device.storage.players import Players, Pupil
from dicewise.device.table.lineup import told_apart
from dicewise.device.table.ownership import Ownership
from dicewise.game.errors import BadInput
from dicewise.game.rules import Seat

if TYPE_CHECKING:
    from dicewise.device.table.roster import Roster
    from dicewise.device.table.table import Table


class Listing:
    def __init__(self, roster: "Roster", table: "Table", devices: Ownership, *, kept: bool) -> None:
        self._roster, self._table, self._devices, self._kept = roster, table, devices, kept

    def guests(self) -> list[str]:
        """The names that could be remembered: in the game on show, or if there is none, in the line-up."""
        seats = self._roster.seats if self._on_show else self._roster.lineup
        names = (seat.given_name for seat in seats if not seat.ids and self._kept)
        single = (name for name in names if name_key(name) and names_in(name) == [unmarked(name)])
        return [name for name in single if not self._roster.register.called(name)]

    def guest_games(self, name: str) -> list[GuestGame]:
        """Those to ask about. The game on show needs no asking, since they are sitting in it."""
        return guest_games(self._roster.players, name, but_this_one=self._on_show)

    def bring(self, listed: Sequence[Listed], *, as_new: bool) -> int:
        """Returns how many were added. A pair shares a seat from the class's next match."""
        with self.editing() as players:
            return players.bring(listed, as_new=as_new)

    def remember(self, name: str, adopt_up_to: int = 0) -> None:
        """Lists a guest, with the games of a guest of that name as far as the one with that number."""
        self._roster.read_list(or_refuse=True)
        if name not in self.guests():
            raise BadInput(f"{name} is remembered already, or has left.")
        session = self._table.session
        with self.editing() as players:
            players.bring([Listed(name)], as_new=True)
            pupil = players.all()[-1]
            if adopt_up_to:
                adopt(players, pupil, adopt_up_to)
            if session and (adopt_up_to or self._on_show or not session.decisions):
                session.reseat(as_listed(session.seats, pupil))

    def change(self, pupil: Pupil) -> None:
        with self.editing() as players:
            players.change(pupil)

    def pair(self, ids: Sequence[int]) -> None:
        """Two share a seat from the class's next match. One alone has a seat to themselves again."""
        if not 1 <= len(pupils := self._roster.pupils(ids)) <= 2:
            raise BadInput("A seat holds one player or two.")
        with self.editing() as players:
            players.pair([pupil.id for pupil in pupils])

    def delete(self, pupil_id: int) -> None:
        """At once, with their seat, device and answers. A partner plays on alone."""
        [pupil] = self._roster.pupils([pupil_id])
        staying = {each.id: each.name for each in self._roster.register.pupils.values() if each != pupil}
        self._forget(without_players({pupil.id: pupil.name}, staying))

    def delete_guests(self) -> None:
        """The same for everybody who has a name and is not listed."""
        self._forget(without_guests)

    @contextmanager
    def editing(self) -> Iterator[Players]:
        before = self._roster.lineup
        self._devices.note(before, self._roster.seats)
        yield self._roster.players
        self._roster.read_list()
        for seat in before:
            if (now := self._roster.register.seat(seat, seat.ids)).name != seat.name:
                self._roster.name(now)
        if session := self._table.session:
            seats = told_apart([self._roster.register.seat(seat, seat.ids) for seat in session.seats])
            if [seat.name for seat in seats] != [seat.name for seat in session.seats]:
                self._table.forget_messages()
            session.reseat(seats)
        self._devices.note(self._roster.lineup, self._roster.seats)

    @property
    def _on_show(self) -> bool:
        return not (self._table.choosing or self._table.menu)

    def _forget(self, who: Forgetting) -> None:
        def goes(seat: Seat) -> bool:
            return who(seat) != seat and not who(seat).ids

        session, lineup = self._table.session, self._roster.lineup
        with self.editing() as players:
            players.remove(who)
            self._devices.keep_seated(tuple(seat for seat in (*self._roster.seats, *lineup) if not goes(seat)))
            self._roster.drop({seat.buzzer or 0 for seat in lineup if goes(seat)})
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
