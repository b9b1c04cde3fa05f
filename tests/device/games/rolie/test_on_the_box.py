"""Rolie Polie through the real loop, with its keypad, store and display."""

import json
import re

import pytest

from dicewise.device.cli.main import main
from dicewise.device.ports import Fault
from dicewise.game.rolie.adviser import advise
from tests.device.playing import Box

ROLIE = "game=rolie-polie"
COLUMN_KEYS = {"up": "A", "down": "B", "choice": "C"}


def test_the_example_scripts(capsys, shared):
    paths = sorted((shared / "scripts").glob("rolie-*.txt"))
    assert paths
    for path in paths:
        header = dict(re.findall(r"^# (args|expect): (.*)", path.read_text(), re.MULTILINE))
        assert main(["play", "--json", "--script", str(path), *header["args"].split()]) == 0
        assert json.loads(capsys.readouterr().out.splitlines()[-1]) == json.loads(header["expect"]), path.name


@pytest.mark.parametrize("display", ["64x16", "32x8"])
def test_a_refusal_is_on_the_display_and_swallows_no_key(display):
    box = Box(ROLIE, f"display={display}").play("roll d6 5 4", "roll d6 1 1", "buzz 2").pad("20A")
    assert "NEED 12" in box.text
    assert box.pad("20B").scores == [0, 1]


def test_a_whole_game_against_the_box_with_the_keypad_and_no_camera():
    box = Box(ROLIE, "opponent=medium", "rows=8", "end=any-two", "seed=1")
    box.post(Fault("camera", "CAMERA LOST", box.now))
    for turn in range(60):
        box.pad("".join(f"{(turn * step + step // 2 + turn // 6) % 6 + 1}#" for step in (1, 5, 2, 3)))
        for phase in ("action1", "action2"):
            if box.state.phase != phase:
                break
            box.play("buzz 1") if phase == "action1" else None
            write = advise(box.state.action, 1)[0].write
            box.pad(f"{write.value}{COLUMN_KEYS[write.column]}" if write else "D")
            box.pad("#" * bool(box.board["question"]) + "#" * (phase == "action1"))
        if box.board["over"]:
            break
    assert box.board["over"]
    assert min(box.scores) > 20
    assert f"P1:{box.scores[0]}  BOX:{box.scores[1]}" in box.play("wait 10").text


def test_a_game_goes_on_from_the_store_between_its_throws_with_its_undo(tmp_path):
    box = Box(ROLIE, "rows=9", data=tmp_path).play("roll d6 3 4", "roll d6 2 6", "keys ok 5 up", "roll d6 6 6")
    box.switch_off()
    box = Box(ROLIE, data=tmp_path).play("roll d6 1 2", "buzz 2", "keys 36 down")
    assert (box.scores, box.state.options.rows) == ([1, 1], 9)
    assert box.play("keys undo ok undo ok").scores == [0, 0]
    box.switch_off()
