"""What holds in every game for the names that it lists, and for the digits that it is sent."""

import re

import pytest

from dicewise.device.games.standings import result_headline
from dicewise.game.maths.parser import parse_number
from tests.device.playing import BOOKLET, Box

QWIXX = "roll d6 white 3 4 red 2 yellow 6 green 1 blue 1"
ROLIE = ("roll d6 3 4", "roll d6 2 6")
ZEROS = {"Arabic": 0x660, "Persian": 0x6F0, "Devanagari": 0x966}


@pytest.mark.parametrize("zero", ZEROS.values(), ids=ZEROS)
@pytest.mark.parametrize(
    ("game", "before", "move"),
    [
        ("mathdice", [BOOKLET], "25"),
        ("mathdice", [BOOKLET, "send 1 28"], "5^2+3=28"),
        ("junior", ["roll d12 6 d6 5 1 3 2 1"], "5+1"),
        ("stairs", ["roll d10 6 5"], "3"),
        ("rolie-polie", ROLIE, "12 up"),
        ("qwixx", [QWIXX], "7 red"),
    ],
)
def test_digits_of_any_script_make_the_same_move(game, before, move, zero):
    box = Box(f"game={game}").play(*before)
    session, theirs = box.table.session, re.sub(r"\d", lambda digit: chr(zero + int(digit[0])), move)
    assert session.state != session.tried(1, theirs).state == session.tried(1, move).state


def test_a_claim_may_have_an_arabic_decimal_point():
    assert parse_number("\u0666\u0662\u066b\u0665") == 62.5


def test_three_names_are_listed_with_a_comma():
    box = Box("names=Ada,Bo,Cy", "mode=match", "points=1")
    board = box.play(BOOKLET, *(f"send {seat} 5^2+3=28" for seat in (1, 2, 3))).board
    said = " ".join(each["text"] for each in board["said"])
    assert "Ada, Bo and Cy" in said
    assert "and Bo" not in f"{said} {board['message']}"
    assert result_headline(box.state.seats, (1, 2, 3)) == "Ada, Bo and Cy share the win!"  # The other games' result.
