import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from jeepney import DBusAddress, new_method_call

from dicewise.device.hardware.wifi import ask_helper
from dicewise.device.wifi import __main__ as helper
from dicewise.device.wifi.messages import Wish
from dicewise.game.errors import BadInput
from tests.device.wifi.stand_in import Manager

AWKWARD = 'Zoë’s $(reboot) "net"; \\ '
IN_REACH = {"Home": "home password", "School": "school password", "Café": "", AWKWARD: "-- 'one' \\"}


@pytest.fixture
def manager():
    return Manager(IN_REACH, known=["Home"])


def test_its_own_wifi_keeps_its_name_and_password_and_gives_way_to_a_known_one(manager):
    own = manager(Wish("own"))
    assert (own.on, len(own.own_password), own.trouble) == ("own", 12, "")
    back = manager(Wish("known"))
    assert (back.on, back.name, back.own_name, back.own_password) == ("known", "Home", own.own_name, own.own_password)
    assert own.own_password != Manager({})(Wish("look")).own_password


def test_its_own_wifi_comes_back_if_no_known_one_is_in_reach(manager):
    manager(Wish("own"))
    del manager.networks["Home"]
    radio = manager(Wish("known"))
    assert (radio.on, radio.trouble) == ("own", "No Wi-Fi that the box knows is in reach.")


@pytest.mark.parametrize("name", ["School", "Café", AWKWARD])
def test_a_new_wifi_is_joined_by_exactly_its_name_and_the_old_one_is_kept(manager, name):
    radio = manager(Wish("join", name, IN_REACH[name]))
    assert (radio.on, radio.name, radio.trouble, len(manager.kept)) == ("known", name, "", 3)


@pytest.mark.parametrize("start", ["own", "known"])
@pytest.mark.parametrize(("name", "why"), [("School", "password"), ("Home", "password"), ("Nowhere", "not find")])
def test_a_wifi_that_fails_leaves_everything_as_it_was(manager, start, name, why):
    manager(Wish(start))
    before = manager.profiles()
    radio = manager(Wish("join", name, "not the password"))
    assert (radio.on, why in radio.trouble, manager.kept) == (start, True, before)


def test_a_new_password_takes_the_place_of_the_old(manager):
    manager.networks["Home"] = "a new password"
    assert (manager(Wish("join", "Home", "a new password")).name, len(manager.kept)) == ("Home", 2)


def test_what_is_sent_to_networkmanager_is_well_formed(manager):
    for profile in manager.kept.values():
        assert new_method_call(DBusAddress("/", "a.b", "a.b"), "Add", "a{sa{sv}}", (profile,)).serialise(serial=1)


@pytest.mark.parametrize(
    ("name", "password", "why"),
    [
        (" ", "", "type its name"),
        ("é" * 17, "", "too long"),
        ("a\n[ipv4]", "", "not a letter"),
        ("\ud800", "", "not a letter"),
        ("Home", "seven77", "8 to 63"),
        ("Home", "x" * 64, "8 to 63"),
        ("Home", "Ada’s password", "curly quote"),
    ],
)
def test_what_cannot_be_a_network_is_refused_before_the_radio_moves(manager, name, password, why):
    with pytest.raises(BadInput, match=why):
        manager(Wish("join", name, password))
    assert manager(Wish("look")).name == "Home"


def test_no_password_is_in_what_a_traceback_would_print(manager):
    wish, radio = Wish("join", "Home", "home password"), manager(Wish("own"))
    assert "home password" not in repr(wish)
    assert radio.own_password not in repr(radio)


@pytest.mark.parametrize("line", [b"", b"reboot\n", b'{"do": "delete"}\n', b"[" * 1000, b'{"do": "join"', b"\xff\n"])
def test_the_helper_does_nothing_else(line):
    assert helper.answer(line).trouble == "That is not something that the Wi-Fi helper does."


def test_the_game_and_the_helper_understand_each_other(manager, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)  # A socket's path must be short.
    monkeypatch.setenv("DICEWISE_WIFI_SOCKET", "wifi")
    assert "installer" in ask_helper(Wish("look")).trouble
    monkeypatch.setattr(helper, "open_dbus_connection", lambda bus: socket.socket(socket.AF_UNIX))
    monkeypatch.setattr(helper, "NetworkManager", lambda bus: manager)
    monkeypatch.setattr(helper, "_IDLE_SECONDS", 0.05)
    with socket.socket(socket.AF_UNIX) as door, ThreadPoolExecutor(1) as game:
        door.bind("wifi")
        door.listen()
        asked = game.submit(ask_helper, Wish("join", AWKWARD, IN_REACH[AWKWARD]))
        while not asked.done():
            helper.serve(door)
    radio = asked.result()
    assert (radio.name, radio.in_reach) == (AWKWARD, tuple(IN_REACH))
