"""What a camera on the stand would see, through the real reader."""

import math
from typing import NamedTuple

import cv2
import numpy as np
import pytest

from dicewise.models.render.common import hsv
from dicewise.models.render.die import render_die
from dicewise.models.render.lens import to_bytes
from dicewise.models.render.tray import place, toy_style
from dicewise.vision import DiceReader
from dicewise.vision.checks import check_picture
from docs.guide.stand import HEIGHT, SIDE, WALL


class Lens(NamedTuple):
    rows: int
    focal: float  # In pixels of a picture 1280 across.


# From the focal length and the sensor's width. The Module 3's stated 66° would make it 985, and the view narrower.
LENSES = {"Module 3": Lens(720, 940), "Module 3, by its angle": Lens(720, 985), "Module 2": Lens(960, 1058)}
# A 16 mm d6 and a 20 mm d12: across the outline, and from the middle to the top face.
DICE = {"d6": (22, 8), "d12": (20, 8)}
CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))


def view(lens, dice, height, seed):
    """Four dice pressed into the tray's corners and one in its middle."""
    rng, middle = np.random.default_rng(seed), np.array([640, lens.rows / 2])
    canvas = np.full((lens.rows, 1280, 3), hsv(0.08, 0.3, 0.7), np.float32)
    for above, colour in ((WALL, hsv(0.08, 0.5, 0.5)), (0, hsv(0.42, 0.7, 0.42))):
        reach = SIDE / 2 * lens.focal / (height - above)
        cv2.rectangle(canvas, (middle - reach).astype(int), (middle + reach).astype(int), colour.tolist(), -1)
    for corner, (kind, value) in zip([*CORNERS, (0, 0)], dice, strict=True):
        width, half_height = DICE[kind]
        spot, depth = np.array(corner) * (SIDE / 2 - half_height), height - half_height
        (x, y), across = middle + spot * lens.focal / depth, width * lens.focal / depth
        assert across / 2 < y < lens.rows - across / 2, "the die is out of the picture"
        slant = math.degrees(math.atan(math.hypot(*spot) / depth))
        place(rng, canvas, render_die(rng, toy_style(rng, kind), value, across, slant), x, y, across)
    return to_bytes(canvas)


@pytest.mark.parametrize("lens", LENSES)
@pytest.mark.parametrize("height", [HEIGHT - 5, HEIGHT + 5])
def test_every_face_is_read_in_the_trays_corners(lens, height):
    reader, sure = DiceReader(), 0
    faces = [("d12", value) for value in range(1, 13)] + [("d6", value % 6 + 1) for value in range(12)]
    for seed in range(6):
        dice = [*faces[seed::6], ("d12", 7)]
        picture = view(LENSES[lens], dice, height, seed)
        readings = reader.read(picture)
        assert sorted((reading.kind, reading.value) for reading in readings) == sorted(dice)
        assert [check.advice for check in check_picture(picture, readings) if not check.ok] == []
        sure += sum(reading.sure for reading in readings)
    assert sure >= 27
