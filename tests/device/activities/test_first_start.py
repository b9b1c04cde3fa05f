from dataclasses import dataclass

import pytest

from dicewise.device.activities.doctor import doctor_entry
from dicewise.device.activities.first_start import CODES, OFFER_MS, first_start_entry
from dicewise.device.activities.pairing import CODE_LIFE_MS, Pairing
from dicewise.device.display.draw import scroll_ms
from dicewise.device.ports import Tick
from dicewise.device.storage.devices import Devices
from tests.device.playing import Box


@dataclass
class Network:
    on: bool = False
    at: str = "192.0.2.7:8000"

    def switch(self, *, on):
        self.on = on

    def address(self):
        return self.at


class NewBox(Box):
    def __init__(self, allowed=None, **network):
        super().__init__(switched_on=True)
        self.network, self.pairing = Network(**network), Pairing(Devices())
        self.table.begin(first_start_entry(doctor_entry(None, None), self.network, self.pairing, allowed=allowed))
        self.post()

    def later(self, ms):
        self.now += ms
        self.post(Tick(self.now))

    @property
    def code(self):
        return self.pairing.code(self.now)


def test_it_offers_the_self_test_then_shows_the_code_and_a_phone_pairs():
    box = NewBox()
    assert "TEST THE BOX?" in box.text and not box.network.on
    assert not any(scroll_ms(box.table.panel().screen, shape) for shape in [(16, 64), (8, 32)])
    box.pad("#")
    assert "THIS ON TOP?" in box.text
    while box.code is None:
        box.later(120_000)
    box.pad("##A")  # Spare presses must not lose the code.
    assert box.text == f"192.0.2.7:8000 / CODE {box.code[:3]} {box.code[3:]}"
    assert box.code not in str(box.view.board("scoreboard"))
    box.pairing.redeem(box.code, box.now)
    box.later(100)
    assert "PAIRED" in box.text
    box.pad("#")
    assert "PLAY" in box.text and box.network.on


def test_a_box_with_no_keys_comes_to_the_code_by_itself_and_renews_it_for_an_hour():
    box = NewBox()
    box.later(OFFER_MS)
    for _ in range(CODES):
        assert box.code
        box.later(CODE_LIFE_MS)
    assert box.code is None and "NEW CODE" in box.text
    assert box.pad("C").code


def test_whoever_missed_the_offer_can_still_take_it():
    box = NewBox()
    box.later(OFFER_MS)
    assert "THIS ON TOP?" in box.pad("#").text


def test_with_no_network_it_says_so_until_there_is_one():
    box = NewBox(at="dicewise.local:8000").pad("A")
    assert box.text == "NO NETWORK / * TO PLAY"
    box.network.at = "192.0.2.7:8000"
    box.later(2000)
    assert "192.0.2.7:8000 / CODE" in box.text


@pytest.mark.parametrize(("allowed", "keys"), [(None, "*"), (None, "A*"), (False, "A"), (True, "A*")])
def test_without_a_phone_it_plays_and_the_network_is_as_the_settings_say(allowed, keys):
    box = NewBox(allowed, on=bool(allowed)).pad(keys)
    assert (box.table.activity, box.code, box.network.on) == (None, None, bool(allowed))
    assert box.pad("#").board["roll"]
