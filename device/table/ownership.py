"""Whose each device is, and so which seat it plays. Only the roster uses this."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from dicewise.device.ports import OnDevice
from dicewise.device.storage.devices import Devices, Owner, digest
from dicewise.device.storage.names import seat_key, with_number
from dicewise.device.table.lineup import free_number
from dicewise.game.rules import Seat

Seats = tuple[Seat, ...]


class Ownership:
    def __init__(self, devices: Devices) -> None:
        self._devices = devices

    def give(self, *seats: Seat) -> str:
        """Returns the token of a new device for whoever sits in the first of these. The others are theirs too."""
        return self._devices.seat(_owner(seats[0].ids, seats))

    def places(self, everyone: Mapping[int, Seat], seats: Seats, lineup: Seats) -> Mapping[str, OnDevice]:
        return _places(tuple(self._devices.owners.items()), tuple(everyone.items()), seats, lineup)

    def owned(self, seats: Seats) -> dict[str, Seat]:
        """By device, the one of these seats that is its owner's."""
        return {device: seat for device, owner in self._devices.owners.items() if (seat := _seat_of(owner, seats))}

    def adopt(self, seats: Sequence[Seat]) -> None:
        """An earlier release gave devices to numbers. Each goes to the first of these with its number and a name."""

        def owner_at(number: int) -> Owner:
            seat = next((seat for seat in seats if seat.buzzer == number and seat.given_name), Seat(number))
            return _owner(seat.ids, [seat])

        adopted = {device: owner_at(number) for device, number in self._devices.by_number.items()}
        self._devices.keep({**self._devices.owners, **adopted})

    def note(self, *tables: Seats) -> None:
        """Keep up with what the owners are called in these, and with any guest who has been listed."""

        def noted(device: str, owner: Owner) -> Owner:
            own = [seat for seats in tables if (seat := _seat_of(owner, seats))]
            return _owner(owner.ids or own[0].ids, own) if own else owner

        self._change(noted)

    def rename(self, devices: Collection[str], renamed: Seat, seats: Seats) -> None:
        """Their owner has another name in the next game, and keeps the old one in these `seats`."""

        def noted(device: str, owner: Owner) -> Owner:
            return _owner(owner.ids, [renamed, _seat_of(owner, seats) or renamed]) if device in devices else owner

        self._change(noted)

    def keep_listed(self, listed: Collection[int]) -> None:
        """A deleted player's device goes, unless their partner remains."""

        def remaining(device: str, owner: Owner) -> Owner | None:
            ids = tuple(each for each in owner.ids if each in listed)
            return replace(owner, ids=ids) if ids or not owner.ids else None

        self._change(remaining)

    def keep_seated(self, seats: Seats) -> None:
        self.remove(self._devices.owners.keys() - self.owned(seats).keys())

    def remove(self, devices: Collection[str]) -> None:
        self._change(lambda device, owner: None if device in devices else owner)

    def _change(self, changed: Callable[[str, Owner], Owner | None]) -> None:
        owners = self._devices.owners.items()
        self._devices.keep({device: now for device, owner in owners if (now := changed(device, owner))})


def _owner(ids: tuple[int, ...], seats: Sequence[Seat]) -> Owner:
    return Owner(ids, tuple(sorted({name for seat in seats for name in _names(seat)})))


@lru_cache(maxsize=256)
def _names(seat: Seat) -> tuple[str, str]:
    """Its name, and what it would be called beside a guest of that name."""
    return digest(seat_key(seat.name)), digest(seat_key(seat.name if seat.ids else with_number(seat.name, seat.buzzer)))


def _seat_of(owner: Owner, seats: Seats) -> Seat | None:
    """A listed owner is never taken for another listed player. A pair's device is nobody's once they have parted."""
    for seat in seats if owner.ids else ():
        if owner.ids[0] in (seat.player, seat.partner) and set(owner.ids) <= set(seat.ids):
            return seat
    others = [seat for seat in seats if seat.buzzer and not (owner.ids and seat.ids)]
    named = [seat for seat in others if not set(_names(seat)).isdisjoint(owner.names)]
    named.sort(key=lambda seat: bool(seat.ids) or _names(seat)[1] not in owner.names)
    return next(iter(named), None)


@lru_cache(maxsize=2)
def _places(
    owners: tuple[tuple[str, Owner], ...], everyone: tuple[tuple[int, Seat], ...], seats: Seats, lineup: Seats
) -> dict[str, OnDevice]:
    numbers, places = {seat: number for number, seat in everyone}, {}
    for device, owner in owners:
        now, coming = _seat_of(owner, seats), _seat_of(owner, lineup)
        if seat := now if now in numbers else coming:
            number = numbers.setdefault(seat, free_number(set(numbers.values())))
            place = seats.index(now) + 1 if now else None
            places[device] = OnDevice(number, seat.name, place, coming.buzzer if coming else None)
    return places
