from dataclasses import replace

import cv2
import numpy as np
import pytest

from dicewise.models.render.tray import render_tray
from dicewise.vision.checks import check_picture

DEAL = [("d12", 7), ("d12", 4), ("d6", 5), ("d6", 2), ("d6", 3)]


def troubles(picture, readings):
    return {check.name: check.advice for check in check_picture(picture, readings) if not check.ok}


@pytest.mark.parametrize("dice", [DEAL, DEAL[2:], DEAL[2:3]])
def test_too_much_exposure_is_not_blamed_on_glare(reader, dice):
    picture = cv2.convertScaleAbs(render_tray(dice, 3), alpha=0.85)
    readings = [replace(reading, sure=False) for reading in reader.read(picture)]
    assert "light" not in troubles(picture, readings)
    assert "overexposed" in troubles(cv2.convertScaleAbs(picture, alpha=3), readings)["light"]


@pytest.mark.parametrize("dice", [DEAL, DEAL[:1]])
def test_one_white_face_is_glare(reader, dice):
    picture = cv2.convertScaleAbs(render_tray(dice, 3), alpha=0.85)
    hidden, *others = sorted(reader.read(picture), key=lambda reading: reading.kind)
    x, y, across = map(round, hidden.face)
    cv2.circle(picture, (x, y), across // 2, (255, 255, 255), -1)
    assert troubles(picture, [replace(hidden, sure=False), *others])["light"].startswith("Glare")


def test_a_picture_that_is_all_white_is_overexposed():
    assert "overexposed" in troubles(np.full((720, 1280, 3), 255, np.uint8), [])["light"]


@pytest.mark.parametrize(("d12", "mirrored", "named"), [(2, 0, False), (2, 1, True), (2, 2, True), (5, 1, False)])
def test_a_mirror_is_named_when_half_of_the_numerals_show_it(reader, d12, mirrored, named):
    picture = render_tray([("d12", 7)] * d12, 3)
    readings = [replace(reading, mirrored=number < mirrored) for number, reading in enumerate(reader.read(picture))]
    assert ("mirror" in troubles(picture, readings)) == named
