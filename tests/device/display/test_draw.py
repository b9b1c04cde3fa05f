from itertools import combinations_with_replacement

import numpy as np
import pytest

from dicewise.device.display.draw import REST_MS, TURN_MS, draw, scroll_ms
from dicewise.device.display.fonts import LARGE, SMALL
from dicewise.device.display.screen import Screen, in_turn
from dicewise.device.display.typeset import typeset
from dicewise.game.maths.solver import solve
from tests.device.playing import BOOKLET, Box

BIG, LITTLE = (16, 64), (8, 32)


def test_both_fonts_have_the_same_signs_and_no_two_look_alike():
    assert LARGE.keys() == SMALL.keys()
    for font, alike in ((LARGE, {"O"}), (SMALL, set())):  # A large 0 and O never stand where either could.
        shapes = [(glyph.shape, glyph.tobytes()) for sign, glyph in font.items() if sign not in alike]
        assert len(set(shapes)) == len(shapes)


def test_a_power_is_raised_and_a_root_has_its_sign():
    power = typeset("5^2")
    assert np.array_equal(power[:5, -3:], SMALL["2"])
    assert not power[5:, -3:].any()
    assert np.array_equal(typeset("3 root 8")[:, 4:9], LARGE["√"])


@pytest.mark.parametrize(
    ("name", "shown"),
    [("Zoë", "ZOE"), ("Łukasz", "LUKASZ"), ("Аня", "ANYA"), ("李明", "LIMING"), ("O’Neil & Bo", "O'NEIL + BO")],
)
def test_a_name_in_any_letters_can_be_read(name, shown):
    assert np.array_equal(typeset(name), typeset(shown))


def test_raising_groups_an_exponent_so_that_it_cannot_be_misread():
    assert not typeset("2^(3+1)")[5:, 4:].any()
    assert typeset("2^3+1")[5:, 8:].any()
    assert not np.array_equal(typeset("2^3^2"), typeset("(2^3)^2"))


def test_a_line_that_is_too_long_scrolls_from_its_start_to_its_end():
    screen, whole = Screen("", brief="BUZZER 2 STUCK"), typeset("BUZZER 2 STUCK", SMALL)
    assert np.array_equal(draw(screen, LITTLE, 0)[:6], whole[1:, :32])
    assert np.array_equal(draw(screen, LITTLE, scroll_ms(screen, LITTLE) - REST_MS / 2)[:6], whole[1:, -32:])


def test_what_is_being_typed_keeps_its_end_in_view():
    frame = draw(Screen("", brief="(1+2)*(3+4)+5_"), LITTLE, 5000)
    assert np.array_equal(frame[:6], typeset("(1+2)*(3+4)+5_", SMALL)[1:, -32:])


def test_texts_take_turns():
    assert np.array_equal(draw(Screen("A", in_turn("B", "C")), BIG, TURN_MS), draw(Screen("A", "C"), BIG))


def test_every_best_answer_fits_the_large_display():
    for dice in combinations_with_replacement(range(1, 7), 3):
        for target in (1, 7, 36, 100, 144):
            for answer in solve(target, dice, answers="fractions").best:
                assert not scroll_ms(Screen(f"{answer.equation}={answer.value} ★", "BEST FOR 144"), BIG)


@pytest.mark.parametrize("display", ["64x16", "32x8"])
@pytest.mark.parametrize(("roll", "claim"), [(BOOKLET, "25"), ("roll d12 12 12 d6 6 6 6", "46656"), (BOOKLET, "125/2")])
def test_only_the_time_bar_moves_while_the_clock_runs(display, roll, claim):
    box = Box(f"display={display}", "answers=fractions", "players=4").play(roll).claim(4, claim).play("wait 2")
    frames = [box.play("wait 1.5").view.frame for _ in range(6)]
    assert all(np.array_equal(frame[:-1], frames[0][:-1]) and not frame[-2].any() for frame in frames)
    assert [frame[-1].sum() for frame in frames] == sorted({frame[-1].sum() for frame in frames}, reverse=True)


def test_every_menu_item_fits_the_large_display():
    box = Box(switched_on=True)
    for opens_rules in (False, True):
        if opens_rules:
            box.choose("RULES")
        for _ in box.board["menu"]["items"]:
            assert not scroll_ms(box.pad("B").screen, BIG), box.text
