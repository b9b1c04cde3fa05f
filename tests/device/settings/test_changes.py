import socket
import weakref

import pytest

from dicewise.device import app
from dicewise.device.settings.changes import Changes
from dicewise.device.settings.parts import PartSettings
from dicewise.device.settings.schema import Settings
from dicewise.game.errors import BadInput


def change(changes, **typed):
    changes.ask_for(changes.checked(typed))
    changes.take_up()


def test_a_change_is_kept_once_it_has_started_and_until_the_file_is_edited(tmp_path):
    changes = Changes(Settings({"brightness": 3}), tmp_path)
    change(changes, brightness=" 7 ", lamp_pins="off", camera="PI")
    assert Changes(Settings({"brightness": 3}), tmp_path).settings.values == {"brightness": 3}
    changes.started()
    others = {"lamp_pins": (), "camera": "PI"}
    assert Changes(Settings({"brightness": 3}), tmp_path).settings.values == {"brightness": 7, **others}
    assert Changes(Settings({"brightness": 4}), tmp_path).settings.values == {"brightness": 4, **others}
    assert Changes(Settings({"brightness": 3}, {"brightness": 1}), tmp_path).settings.values["brightness"] == 1


def test_a_box_that_cannot_start_goes_back_to_its_last_changes_and_then_to_its_file(tmp_path):
    changes, error = Changes(Settings(), tmp_path), BadInput("no display")
    change(changes, display="tv")
    changes.started()
    change(changes, display="32x8")
    assert changes.give_up(error) and changes.settings.values == {"display": "tv"}
    assert changes.give_up(error) and changes.settings.values == {}
    assert not changes.give_up(error)
    changes.started()
    assert "no display" in changes.trouble
    assert Changes(Settings(), tmp_path).settings.values == {"display": "tv"}


def test_a_start_on_a_busy_port_and_then_another_port_leave_the_other_changes(tmp_path):
    changes, used = Changes(Settings({"port": 0}), tmp_path), []
    with socket.create_server(("127.0.0.1", 0)) as busy:
        change(changes, port=str(busy.getsockname()[1]), brightness="7")
        changes.started()
        app.play(Settings({"port": 0}), tmp_path, hardware=False, stopping=lambda: True, started=used.append)
        assert used[0].port != busy.getsockname()[1]
    changes = Changes(Settings({"port": 0}), tmp_path)
    assert changes.give_up(BadInput("cannot serve the page on port 1: another program is using it"))
    changes.started()
    assert changes.settings.values == {"port": 0, "brightness": 7}
    change(changes, port="9001")
    changes.started()
    assert Changes(Settings({"port": 0}), tmp_path).settings.values == {"port": 9001, "brightness": 7}


def test_starting_again_lets_go_of_the_old_parts(tmp_path, monkeypatch):
    loops, alive = [], []
    monkeypatch.setattr(Changes, "waiting", property(lambda self: len(loops) == 1))
    monkeypatch.setattr(Changes, "take_up", lambda self: None)

    def started(wired):
        alive.extend(loop() for loop in loops)
        loops.append(weakref.ref(wired.loop))

    app.play(Settings({"port": 0}), tmp_path, hardware=False, stopping=lambda: len(loops) == 2, started=started)
    assert alive == [None]


@pytest.mark.parametrize(
    ("error", "in_use"), [("no lamps (GPIO busy)", {"brightness": 7, "sound": False}), ("it is odd", {"brightness": 7})]
)
def test_of_several_changes_at_once_only_what_failed_goes_back(tmp_path, error, in_use):
    changes = Changes(Settings(), tmp_path)
    change(changes, brightness="7")
    changes.started()
    change(changes, lamp_pins="off", sound="off")
    assert changes.give_up(BadInput(error))
    changes.started()
    assert changes.settings.values == Changes(Settings(), tmp_path).settings.values == in_use


def test_a_change_that_clashes_with_an_edited_file_costs_no_other(tmp_path):
    changes = Changes(Settings({"lamp_pins": ()}), tmp_path)
    change(changes, piezo_pin=str(PartSettings().lamp_pins[0]), brightness="7")
    changes.started()
    assert Changes(Settings(), tmp_path).settings.values == {"brightness": 7}


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"brightness": "16"}, "0 to 15"),
        ({"piezo_pin": "5"}, "already used"),
        ({"camera": "film.mp4"}, "webcam's number"),
        ({"port": "0"}, "1 to 65535"),
        ({"network": "off"}, "cannot be changed here"),
        ({"sound": "on"}, "cannot be changed here"),
    ],
)
def test_what_will_not_do_is_refused_by_name(tmp_path, typed, cause):
    with pytest.raises(BadInput, match=cause):
        Changes(Settings({}, {"sound": False}), tmp_path).checked(typed)


@pytest.mark.parametrize("stored", ["", "[]", '{"changed": {"brightness": {"to": "99", "over": null}}}'])
def test_a_damaged_file_is_passed_over(tmp_path, stored):
    (tmp_path / "changed.json").write_text(stored)
    assert Changes(Settings(), tmp_path).settings.values == {}
