import json
from collections import Counter

import numpy as np
import pytest

from dicewise.models.views import Circle
from dicewise.vision import load_picture
from dicewise.vision.colours import colours_of
from tests.vision.lamps import LAMPS, TABLES, lit, thrown

NAMED = ["white", "black", "red", "yellow", "green", "blue"]
NAMELESS = ["orange", "purple", "pink", "brown", "grey"]


def names(picture, dice, faces):
    return [name for _, name in colours_of(picture, dice, faces)]


def throw(colours, table="felt", seed=0, **changes):
    return thrown([(colour, (at + seed) % 6 + 1) for at, colour in enumerate(colours)], table, seed, **changes)


@pytest.mark.parametrize(("seed", "table"), list(enumerate(TABLES)))
@pytest.mark.parametrize("look", [{}, {"tilt": 35}], ids=["plain", "slanted"])
def test_the_six_colours_are_named_under_every_lamp(seed, table, look):
    canvas, *circles = throw(NAMED, table, seed, **look)
    assert {lamp: names(lit(canvas, lamp), *circles) for lamp in LAMPS} == dict.fromkeys(LAMPS, NAMED)


@pytest.mark.parametrize(("seed", "table"), list(enumerate(TABLES)))
def test_other_colours_have_no_name(seed, table):
    canvas, *circles = throw(NAMELESS, table, seed)
    assert {lamp: names(lit(canvas, lamp), *circles) for lamp in LAMPS} == {lamp: [None] * 5 for lamp in LAMPS}


@pytest.mark.parametrize("colour", NAMED)
def test_a_die_alone_is_named_under_every_lamp(colour):
    canvas, *circles = throw([colour], "slate", seed=3)
    assert [names(lit(canvas, lamp), *circles) for lamp in LAMPS] == [[colour]] * len(LAMPS)


@pytest.mark.parametrize(("seed", "table"), list(enumerate(TABLES)))
def test_pearl_dice_are_named_though_a_black_one_may_pass_for_grey(seed, table):
    canvas, *circles = throw(NAMED, table, seed, pattern="pearl")
    for lamp in LAMPS:
        assert names(lit(canvas, lamp), *circles) in (NAMED, ["white", None, *NAMED[2:]])


def test_translucent_dice_are_named_on_a_pale_table():
    canvas, *circles = throw(NAMED[2:], "paper", clearness=0.7)
    assert names(lit(canvas, "warm"), *circles) == NAMED[2:]


def test_glare_that_veils_the_whole_picture_changes_no_name():
    colours = ["white", "black", "red", "yellow", "blue", "purple"]
    canvas, *circles = throw(colours)
    assert names(lit(0.75 * canvas + 0.2, "white"), *circles) == [*colours[:5], None]


def test_a_yellow_die_whose_top_is_burnt_out_is_known_by_its_sides():
    canvas, dice, faces = throw(["white", "yellow"], "slate", seed=2, tilt=25)
    rows, columns = np.indices(canvas.shape[:2])
    for face in faces:
        canvas[(np.hypot(columns - face.x, rows - face.y) < 0.52 * face.across) & (canvas[..., 2] > 0.5)] = 1
    assert names(lit(canvas, (1.4, 1.4, 1.4)), dice, faces) == ["white", "yellow"]


@pytest.mark.parametrize("lamp", [(1.8, 1.8, 1.8), (1.3, 1.7, 2)])
def test_a_white_die_that_is_burnt_out_does_not_take_the_colour_of_the_wood(lamp):
    canvas, *circles = throw(["white"] * 3, "orange wood")
    assert names(lit(canvas, lamp), *circles) == ["white"] * 3


@pytest.mark.parametrize("level", [0, 255])
def test_a_blank_picture_and_a_die_over_its_edge_have_no_colour_of_a_row(level):
    die = [Circle(-5, 38, 30)]
    [(shade, name)] = colours_of(np.full((40, 40, 3), level, np.uint8), die, die)
    assert (shade, name in ("white", "black", None)) == ((level,) * 3, True)


def test_real_dice_in_ordinary_light_are_named_and_none_is_misnamed(reader, shared):
    folder, tally = shared / "photos" / "wild", Counter()
    for photo in map(json.loads, (folder / "labels.jsonl").read_text().splitlines()):
        labels = [die for die in photo["dice"] if "colour" in die]
        readings = reader.read(load_picture(folder / photo["file"])) if labels else []
        for label in labels:
            left, top, right, bottom = label.get("box", (0, 0, np.inf, np.inf))
            there = (die for die in readings if left < die.die.x < right and top < die.die.y < bottom)
            if die := next((die for die in there if (die.kind, die.value) == (label["kind"], label["value"])), None):
                readings.remove(die)
                tally["named" if die.colour == label["colour"] else "misnamed" if die.colour else "nameless"] += 1
    assert tally.total() > 100
    assert tally["misnamed"] == 0
    assert tally["named"] >= 0.95 * tally.total()
