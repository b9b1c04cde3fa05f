"""What people who build dice readers report, on rendered dice and on the check photos."""

import shutil
from collections import Counter, defaultdict
from dataclasses import replace

import cv2
import numpy as np
import pytest

from dicewise.game import BadInput
from dicewise.models.render import table
from dicewise.models.render.common import hsv
from dicewise.models.render.die import render_die
from dicewise.models.render.lens import to_bytes
from dicewise.models.render.tray import place, toy_style
from dicewise.models.runtime import FOLDER
from dicewise.vision import DiceReader, load_picture
from dicewise.vision.checks import check_picture
from dicewise.vision.up import Up
from tests.vision.scoring import darkened, labelled_photos, scaled, tally, turned
from tests.vision.slanted import slanted_throw
from tests.vision.traps import GREEN, RED_WITH_WHITE_PIPS, grid, highlit_4, tray


def sure(reader, picture):
    readings = reader.read(picture if picture.dtype == np.uint8 else to_bytes(picture))
    return [(r.kind, r.value) for r in readings if r.sure and r.kind != "other"]


@pytest.mark.parametrize("mark", ["dot", "line"])
def test_6_and_9_by_their_mark_and_1_7_and_11_at_every_angle(reader, mark):
    markings = replace(toy_style(np.random.default_rng(0), "d12").markings, mark=mark)
    dice = [("d12", value) for value in (6, 9, 1, 7, 11)]
    picture = to_bytes(tray(*dice, gap=1.2, markings=markings))
    for degrees in range(0, 360, 40):
        assert sorted(sure(reader, turned(picture, degrees))) == sorted(dice)


@pytest.mark.parametrize(("die", "tilt"), [(("d6", 2), 28), (("d12", 8), 21)])
def test_side_faces_are_not_read(reader, die, tilt):
    assert [sure(reader, tray(die, seed=seed, tilt=tilt)) for seed in range(6)] == [[die]] * 6


@pytest.mark.parametrize("tilt", [-35j, 35j, 35], ids=["upright", "upside down", "on its side"])
def test_a_camera_at_35_degrees_learns_which_way_is_up_from_one_throw_and_keeps_it(reader, tilt):
    up, total = Up(), Counter()
    throws = [[("d6", 2), ("d6", 6), ("d6", 3)], *([("d12", value), ("d12", 13 - value)] for value in range(1, 7))]
    for seed, dice in enumerate(throws):
        labels = [{"kind": kind, "value": value} for kind, value in dice]
        total.update(tally(labels, reader.read(slanted_throw(dice, tilt, seed), up=up)))
    assert (total["right"], total["wrong"]) == (15, 0)
    assert total["sure"] >= 12


@pytest.mark.parametrize("ragged", [0, 8])
def test_every_die_in_a_grid_of_100_is_read(reader, ragged):
    labels, picture = grid(0, ragged)
    assert tally(labels, reader.read(picture))["right"] == 100


@pytest.mark.parametrize("across", [300, 380])
def test_a_die_that_fills_a_picture_with_a_dark_frame(reader, across):
    numerals = toy_style(np.random.default_rng(0), "d12").markings
    for value in (1, 3, 5):
        picture = to_bytes(
            tray(("d6", value), tilt=0, across=across, colour=hsv(0, 0, 1), markings=numerals, body=GREEN)
        )
        framed = cv2.copyMakeBorder(picture[:, 80:560], 8, 8, 8, 8, cv2.BORDER_CONSTANT)
        assert [(reading.kind, reading.value) for reading in reader.read(framed)] == [("d6", value)]


def test_touching_dice_are_each_read(reader):
    dice = [("d6", 6), ("d6", 6), ("d12", 3), ("d6", 5)]
    assert sure(reader, tray(*dice, gap=0.88)) == dice


def test_white_on_white_and_green_on_green(reader):
    assert sure(reader, tray(("d6", 3), colour=hsv(0.1, 0.05, 0.93))) == [("d6", 3)]
    assert sure(reader, tray(("d12", 5), body=GREEN)) == [("d12", 5)]


def test_small_dice_in_a_wide_frame_a_close_up_and_dim_light(reader):
    wide = cv2.copyMakeBorder(tray(("d6", 4), across=40), 240, 240, 540, 540, cv2.BORDER_REPLICATE)
    assert sure(reader, wide) == [("d6", 4)]
    assert sure(reader, tray(("d12", 10), across=320)) == [("d12", 10)]
    assert sure(reader, darkened(to_bytes(tray(("d12", 2), ("d6", 5))), 0.15, 2)) == [("d12", 2), ("d6", 5)]


@pytest.mark.parametrize(
    ("colours", "tries"),
    [({}, 16), ({"body": hsv(0, 0.9, 0.7), "ink": hsv(0, 0, 0.6)}, 16), (RED_WITH_WHITE_PIPS, 80)],
    ids=["white", "red with grey pips", "red with white pips"],
)
def test_a_highlight_on_a_4_is_never_a_5(reader, colours, tries):
    for seed in range(tries):
        assert sure(reader, highlit_4(seed, **colours)) in ([], [("d6", 4)])


def test_close_set_white_pips_are_not_taken_for_a_highlight(reader):
    pips = replace(toy_style(np.random.default_rng(0), "d6").markings, spread=0.32, radius=0.15)
    dice = [("d6", 3), ("d6", 5)]
    readings = reader.read(to_bytes(tray(*dice, markings=pips, body=hsv(0, 0, 0.1), ink=hsv(0, 0, 0.8))))
    assert [(reading.value, reading.glare) for reading in readings] == [(3, False), (5, False)]


@pytest.mark.parametrize("shape", ["d4", "d8", "d10", "d20"])
def test_other_shapes_are_never_a_sure_d6_or_d12(reader, shape):
    for seed in range(4):
        assert sure(reader, tray(*((shape, value) for value in (1, 2, 3, 4)), seed=seed, gap=1.3)) == []


@pytest.mark.parametrize(("die", "tilt"), [(("d6", 2), 45), (("d12", 8), 34)])
def test_a_cocked_die_is_never_sure(reader, die, tilt):
    for seed in range(12):
        rng = np.random.default_rng(seed)
        sprite, canvas = render_die(rng, toy_style(rng, die[0]), die[1], 100, tilt), tray()
        if sprite.lead < 5:  # Leaning the other way, towards a corner, leaves one face clearly on top.
            place(rng, canvas, sprite, 320, 240, 100)
            assert sure(reader, canvas) == []


@pytest.mark.parametrize("die", [("d6", 6), ("d6", 5), ("d12", 12), ("d12", 8)])
def test_a_half_hidden_die_is_never_sure(reader, die):
    canvas = tray(die, tilt=0)
    assert sure(reader, np.ascontiguousarray(canvas[:, :322])) == []
    canvas[:, 322:] = hsv(0.08, 0.4, 0.8)
    assert sure(reader, canvas) == []


def test_an_empty_tray_a_hand_and_clutter_hold_no_sure_dice(reader):
    for seed in range(12):
        rng = np.random.default_rng(seed)
        canvas = table.surface(rng, 480, 640)
        for x, y in rng.uniform(40, 440, (4, 2)):
            table.clutter(rng, canvas, x, y, 60)
        table.hand(rng, canvas, 320, 240, 45)
        assert sure(reader, canvas) == []


@pytest.mark.parametrize("size", [(1, 1), (3, 5000), (5000, 3)])
def test_a_picture_of_any_shape_is_searched(reader, size):
    assert reader.read(np.zeros((*size, 3), np.uint8)) == []


def test_other_models_bring_their_own_thresholds(tmp_path):
    for name in ("finder.onnx", "reader.onnx"):
        shutil.copy(FOLDER / name, tmp_path)
    assert sure(DiceReader(models=tmp_path), tray(("d6", 3))) == [("d6", 3)]
    (tmp_path / "thresholds.json").write_text('{"d6 pixels": 500}')
    assert sure(DiceReader(models=tmp_path), tray(("d6", 3))) == []


def test_a_frame_of_the_wrong_form_is_refused(reader):
    with pytest.raises(BadInput, match="rows x columns x 3"):
        reader.read(np.zeros((90, 90), np.uint8))


@pytest.mark.parametrize(
    ("spoil", "failed"),
    [
        (lambda picture: picture, []),
        (lambda picture: scaled(picture, 0.6), ["size"]),
        (lambda picture: cv2.GaussianBlur(picture, (0, 0), 3), ["focus"]),
        (lambda picture: darkened(picture, 0.15, 0), ["light"]),
    ],
)
def test_the_set_up_checks_name_what_is_wrong(reader, spoil, failed):
    picture = spoil(to_bytes(tray(("d12", 3), ("d6", 3))))
    assert [check.name for check in check_picture(picture, reader.read(picture)) if not check.ok] == failed


@pytest.mark.parametrize("softness", [0.1, 0.4])
def test_a_highlight_painted_on_real_4s_is_never_a_5(reader, check_photos, softness):
    painted = 0
    for photo in [photo for photo in check_photos if photo["group"] == "d6-pips"][::3]:
        picture = load_picture(photo["path"])
        before = reader.read(picture)
        spots = np.zeros(picture.shape[:2], np.float32)
        for four in (reading.face for reading in before if reading.value == 4):
            cv2.circle(spots, (round(four.x), round(four.y)), round(four.across / 10), (1,), -1)
            painted += 1
        spots = cv2.GaussianBlur(spots, (0, 0), 5 * softness)[..., None]
        after = sure(reader, (picture + (255 - picture) * spots).astype(np.uint8))
        assert after.count(("d6", 5)) <= sum(reading.value == 5 for reading in before), photo["file"]
    assert painted > 10


def test_the_check_photos(reader, check_photos):
    totals = defaultdict(Counter)
    for photo in check_photos:
        totals[photo["group"]].update(tally(photo["dice"], reader.read(load_picture(photo["path"]))))
    assert {group: counts["wrong"] for group, counts in totals.items()} == dict.fromkeys(totals, 0)
    least = {"d12": (0.99, 0.97), "d6-numerals": (0.98, 0.9), "d6-pips": (0.99, 0.97), "deal": (1, 1)}
    for group, (right, certain) in least.items():
        assert totals[group]["right"] >= right * totals[group]["dice"], group
        assert totals[group]["sure"] >= certain * totals[group]["dice"], group


def test_a_streak_beside_a_pale_1_makes_no_sure_2_at_any_angle(reader, shared):
    picture = load_picture(shared / "photos/check/lurig/d6_wood1315.jpg")
    assert {die for turn in range(13) for die in sure(reader, turned(picture, 7 + turn * 360 / 13))} == {("d6", 1)}


def test_a_wide_12_at_a_slant_is_no_2(reader):
    dice = [("d12", 10), ("d12", 12), ("d6", 2), ("d6", 2), ("d6", 5)]
    assert sorted(sure(reader, slanted_throw(dice, -25j, 889535922))) == dice


def test_four_more_owners_photos(reader, shared):
    total = Counter()
    for photo in labelled_photos(shared / "photos" / "wild"):
        total.update(tally(photo["dice"], reader.read(load_picture(photo["path"]))))
    assert total["right"] >= 0.99 * total["dice"]
    assert total["sure"] >= 0.95 * total["dice"]
    assert total["wrong"] == 0


def test_dice_in_a_real_heap_do_not_hide_their_neighbours(reader, check_photos):
    heap = max(check_photos, key=lambda photo: len(photo["dice"]))
    for degrees, may_miss in ((0, 0), (37, 1)):
        readings = reader.read(turned(load_picture(heap["path"]), degrees))
        assert tally(heap["dice"], readings)["right"] >= len(heap["dice"]) - may_miss
