"""The Wi-Fi's screens, with the real driver on a simulated clock."""

import pytest

from dicewise.device.activities.doctor import doctor_entry
from dicewise.device.activities.first_start import first_start_entry
from dicewise.device.activities.network_screens import OfferWifi, network_entries
from dicewise.device.activities.pairing import Invitation, Pairing
from dicewise.device.hardware.wifi import FIRST_LOOK_MS, WifiRadio
from dicewise.device.ports import Asked, Tick
from dicewise.device.storage.devices import Devices
from dicewise.device.table.table import Extras
from dicewise.device.web.television import television_board
from dicewise.device.wifi.messages import Wish
from dicewise.game.errors import BadInput
from tests.device.playing import Box
from tests.device.wifi.stand_in import Manager


class Network:
    def __init__(self, manager, on):
        self._manager, self.on = manager, on

    def switch(self, *, on):
        self.on = on

    def addresses(self):
        return [self.address()]

    def address(self):
        return {"own": "10.42.0.1:8000", "known": "192.0.2.7:8000"}.get(
            self._manager(Wish("look")).on, "box.local:8000"
        )


class CarriedBox(Box):
    def __init__(self, *, at_home, network=True):
        self.manager, self.now = Manager({"Home": "home password"}, known=["Home"]), 0
        if not at_home:
            self.manager.networks = {"School": "school password"}
        self.network, self.pairing = Network(self.manager, network), Pairing(Devices())
        self.wifi = WifiRadio(lambda: self.now, self.manager)
        self.wifi.stranded = lambda: self.post(Asked(OfferWifi(self.network), self.now))
        super().__init__(
            extras=Extras(network_entries(self.network, self.pairing, Invitation(), self.wifi)), switched_on=True
        )
        self.later(0)

    def later(self, ms=3000):
        self.now += ms
        self.wifi.step()
        self.post(Tick(self.now))
        return self

    @property
    def details(self):
        return self.board["activity"]["details"]


def test_joining_with_no_wifi_offers_its_own_and_shows_its_password_before_the_code():
    box = CarriedBox(at_home=False).choose("JOIN")
    assert "MAKE ITS OWN?" in box.text
    assert "ONE MOMENT" in box.pad("#").text
    radio = box.later().wifi.radio
    assert (radio.own_name in box.text, radio.own_password in box.text) == (True, True)
    assert box.details["qr"].startswith("data:image/svg")
    assert radio.own_password not in str(box.view.board("scoreboard")) + str(television_board(box.view)["said"])
    assert box.pad("#").text.startswith("10.42.0.1:8000 / JOIN")
    assert radio.own_password in box.pad("#").choose("PAIR").text


def test_at_home_joining_goes_straight_to_the_code():
    assert CarriedBox(at_home=True).choose("JOIN").text.startswith("192.0.2.7:8000")


def test_a_page_that_asks_for_its_own_wifi_is_shown_the_password_before_it_loses_the_box():
    box = CarriedBox(at_home=True).choose("WI-FI").pad("C").later(100)
    assert (box.wifi.radio.on, box.details["password"]) == ("known", box.wifi.radio.own_password)
    with pytest.raises(BadInput, match="already"):
        box.wifi.move(Wish("known"))
    assert box.later().wifi.radio.on == "own"
    assert "The box is on “Home”" in box.pad("C").later().view.guide


def test_it_offers_its_own_at_the_start_only_once_and_only_if_phones_are_used_and_nobody_is_playing():
    box = CarriedBox(at_home=False)
    assert "PLAY" in box.later(FIRST_LOOK_MS - 100).text
    assert "MAKE ITS OWN?" in box.later(100).text
    assert "PLAY" in box.pad("*").later(10 * FIRST_LOOK_MS).text
    for box in (CarriedBox(at_home=True), CarriedBox(at_home=False, network=False), CarriedBox(at_home=False).pad("#")):
        assert box.later(FIRST_LOOK_MS).table.activity is None


def test_a_new_box_with_no_network_can_still_be_set_up_by_a_phone():
    box = CarriedBox(at_home=False, network=False)
    box.table.begin(first_start_entry(doctor_entry(None, None), box.network, box.pairing, allowed=None, wifi=box.wifi))
    assert "C: OWN WI-FI" in box.pad("A").text
    assert box.pad("C#").later().wifi.radio.own_password in box.text
    assert box.pad("#").text.startswith("10.42.0.1:8000 / CODE")


def test_why_a_wifi_failed_and_what_was_in_reach_are_kept_for_the_phone_that_comes_back():
    box = CarriedBox(at_home=False).choose("WI-FI").pad("#").later()
    box.wifi.move(Wish("join", "School", "wrong password"))
    box.later().wifi.look()
    radio = box.later().wifi.radio
    assert (radio.on, radio.in_reach, "Check the password" in radio.trouble) == ("own", ("School",), True)
    box.wifi.move(Wish("join", "School", "school password"))
    assert (box.later().wifi.radio.name, box.wifi.radio.trouble) == ("School", "")
