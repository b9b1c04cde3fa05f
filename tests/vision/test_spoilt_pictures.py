"""What real cameras do to dice, and what lies beside a real tray."""

from collections import Counter
from dataclasses import replace

import cv2
import numpy as np
import pytest

from dicewise.game import BadInput
from dicewise.models.render.common import hsv
from dicewise.models.render.lens import to_bytes
from dicewise.models.render.tray import toy_style
from dicewise.vision import DiceReader, load_picture
from tests.vision.scoring import CHANGES, d10_photos, ghosted, overexposed, tally
from tests.vision.test_dice_reader import sure
from tests.vision.traps import board_or_keyboard, keypad_or_sheet, tray

WHITE, BLACK = hsv(0, 0, 0.95), hsv(0, 0, 0.08)


@pytest.fixture(scope="module")
def d10_reader():
    return DiceReader(kinds=("d6", "d10", "d12"))


def test_a_d10_is_read_only_when_asked_for(reader, d10_reader):
    for values in (range(5), range(5, 10)):
        dice = [("d10", value) for value in values]
        picture = to_bytes(tray(*dice, gap=1.2))
        assert sure(d10_reader, picture) == dice
        assert [(reading.kind, reading.value) for reading in reader.read(picture)] == [("other", None)] * 5


@pytest.mark.parametrize("kinds", [(), ("d20",), "d6"])
def test_unknown_kinds_are_refused(kinds):
    with pytest.raises(BadInput, match="d6, d10, d12"):
        DiceReader(kinds=kinds)


def test_a_real_d10_that_was_never_trained_on(d10_reader, check_photos):
    total = Counter()
    for photo in d10_photos(check_photos):
        total.update(tally(photo["dice"], d10_reader.read(load_picture(photo["path"]))))
    assert (total["right"], total["wrong"]) == (10, 0)


def test_mirrored_numerals_are_read_rightly_and_said_to_be_mirrored(reader):
    dice = [("d12", value) for value in (7, 2, 5, 4, 12)]
    picture = to_bytes(tray(*dice, gap=1.2))
    assert sure(reader, cv2.flip(picture, 1)) == dice[::-1]
    assert sum(reading.mirrored for reading in reader.read(cv2.flip(picture, 1))) >= 3
    assert not any(reading.mirrored for reading in reader.read(picture))


def test_a_ghosted_4_is_never_a_sure_6(reader):
    for seed in range(6):
        picture = to_bytes(tray(*[("d6", 4)] * 4, seed=seed))
        assert {die for apart in (8, 12, 16) for die in sure(reader, ghosted(picture, apart))} <= {("d6", 4)}


@pytest.mark.parametrize(("body", "ink"), [(WHITE, BLACK), (BLACK, WHITE), (hsv(0, 0, 0.25), hsv(0, 0.9, 0.8))])
def test_small_overexposed_dice_on_dark_cloth(reader, body, ink):
    dice = [("d6", value) for value in range(1, 7)]
    picture = to_bytes(tray(*dice, across=48, gap=2, tilt=12, colour=hsv(0.6, 0.3, 0.13), body=body, ink=ink))
    picture = overexposed(cv2.GaussianBlur(picture, (0, 0), 0.8), 4)
    assert [(reading.kind, reading.value) for reading in reader.read(picture)] == dice


@pytest.mark.parametrize("draw", [keypad_or_sheet, board_or_keyboard])
def test_keypads_displays_sheets_and_board_games_are_no_sure_dice(reader, draw):
    assert [seed for seed in range(100) if sure(reader, draw(seed))] == []


@pytest.mark.parametrize("light", [1, 0.45])
def test_each_die_has_its_colour(reader, light):
    bodies = {
        "white": hsv(0.1, 0.12, 0.9),
        "black": BLACK,
        "red": hsv(0.99, 0.85, 0.75),
        "yellow": hsv(0.14, 0.85, 0.92),
        "green": hsv(0.37, 0.8, 0.55),
        "blue": hsv(0.61, 0.85, 0.7),
        None: hsv(0.79, 0.75, 0.6),
    }
    fat_pips = replace(toy_style(np.random.default_rng(0), "d6").markings, radius=0.23)
    for colour, body in bodies.items():
        ink = BLACK if colour in ("white", "yellow") else WHITE
        picture = to_bytes(tray(("d6", 1), ("d6", 6), body=body, ink=ink, markings=fat_pips) * light)
        assert [reading.as_json()["colour"] for reading in reader.read(picture)] == [colour] * 2


@pytest.mark.parametrize("change", ["four times the light", "ghosted by a tenth of a die", "out of focus", "mirrored"])
def test_no_spoilt_photo_is_sure_and_wrong(reader, check_photos, change):
    total = Counter()
    for photo in [photo for photo in check_photos if photo["group"] in ("d12", "d6-numerals", "d6-pips")][::4]:
        picture = load_picture(photo["path"])
        across = np.median([reading.die.across for reading in reader.read(picture)])
        total.update(tally(photo["dice"], reader.read(CHANGES[change](picture, across))))
    assert total["wrong"] == 0
    assert total["right"] >= 0.87 * total["dice"]
