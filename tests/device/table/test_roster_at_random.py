"""Seeded comings and goings: nothing but a refusal is raised, and no device ever plays for another listed child."""

import random
from contextlib import suppress

import pytest

from dicewise.device.storage.class_list import read_class_list
from dicewise.device.storage.devices import Devices
from dicewise.device.table import classroom as teach
from dicewise.device.table import requests as do
from dicewise.device.table.table import Extras
from dicewise.game.errors import BadInput
from tests.device.playing import BOOKLET, Box
from tests.device.table.test_requests import run

NAMES = ["Ada", "Bo", "Cy", "Sam", "sam", "Zoë", "Zoe", "Ada & Bo", "Cy and Sam"]
TYPED = [*NAMES, "Player 2", "Sam (P2)", ""]  # A child may copy what a page shows.


def any_request(box, chance):
    name, real, number = chance.choice(TYPED), chance.choice(NAMES), chance.randint(1, 6)
    ids = chance.sample(listed := list(box.table.roster.register.pupils), min(len(listed), chance.randint(1, 5))) or [1]
    device = chance.choice([*box.view.devices, ""])
    move = do.SendMove("", box.board["moment"], 0, chance.choice(["pass", "5^2+3=28"]))
    return chance.choice(
        [
            *[do.Join(name, new=chance.random() < 0.2), do.FromDevice(device, move)] * 3,
            do.Join(player=chance.choice([number, 1000 + ids[0]])),
            *(do.Rename(number, name), do.AddPlayer(), do.RemovePlayer(number), do.RemoveDevice(number)),
            *(do.Start(), do.Pause(), do.Resume(), do.Resume(), do.WelcomeBack(number)),
            *[teach.Bring(read_class_list(real, "test"), as_new=chance.random() < 0.2)] * 2,
            *(teach.Change(ids[0], real, "add", "5"), teach.Pair(ids[:2]), teach.SeatLate(ids[0])),
            chance.choice([teach.Delete(ids[0]), teach.DeleteGuests(), teach.StartDrill("add", ids[0])]),
            teach.StartMatch(ids, in_pairs=chance.random() < 0.5),
        ]
    )


@pytest.mark.parametrize("seed", range(3))
def test_whatever_is_asked_each_device_stays_its_owners(tmp_path, seed):
    chance = random.Random(seed)
    for _ in range(3):
        sets = ["mode=match", f"names={','.join(chance.sample(NAMES[:8], 2))}"][: chance.randint(1, 2)]
        box = Box(*sets, data=tmp_path, extras=Extras(devices=(devices := Devices(tmp_path))), switched_on=True)
        for _ in range(60):
            with suppress(BadInput):
                run(box, any_request(box, chance))
            if chance.random() < 0.2:
                box.play(BOOKLET)
            playing = box.table.session.seats if box.table.session else ()
            for seats in (playing, box.table.roster.lineup):
                for values in ([seat.buzzer for seat in seats], [each for seat in seats for each in seat.ids]):
                    assert len(set(values)) == len(values)
                assert len({seat.name for seat in seats}) == len(seats)
            for device, own in box.view.devices.items():
                if own.seat and (ids := playing[own.seat - 1].ids):
                    assert set(devices.owners[device].ids) <= set(ids)
        box.switch_off()
