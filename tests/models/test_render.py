import cv2
import numpy as np
import pytest

from dicewise.models import views
from dicewise.models.render.die import render_die
from dicewise.models.render.solids import solid
from dicewise.models.render.style import any_style
from dicewise.models.render.tray import render_tray, toy_style
from dicewise.models.runtime import FOLDER
from dicewise.models.views import Circle, Window


@pytest.mark.parametrize("faces", [4, 6, 8, 10, 12, 20, 30])
def test_each_solid_has_its_faces_all_alike(faces):
    shape = solid(f"d{faces}")
    assert len(shape.normals) == faces
    assert np.ptp(shape.face_radii) < 1e-4


@pytest.mark.parametrize("value", range(1, 7))
def test_a_d6_shows_as_many_pips_as_its_value(value):
    rng = np.random.default_rng(value)
    sprite = render_die(rng, toy_style(rng, "d6"), value, 120, 0)
    dark = (sprite.colour.mean(axis=2) < 0.45) & (cv2.erode(sprite.outline, np.ones((13, 13))) > 0.99)
    areas = cv2.connectedComponentsWithStats(dark.astype(np.uint8))[2][1:, cv2.CC_STAT_AREA]
    assert (areas > 30).sum() == value


def test_a_d12_seen_from_above_has_its_top_face_in_the_middle_and_its_neighbours_63_degrees_off():
    rng = np.random.default_rng(0)
    sprite = render_die(rng, any_style(rng, "d12"), 9, 100, 0)
    assert sprite.face[:2] == pytest.approx(sprite.die[:2], abs=2)
    assert sprite.lead == pytest.approx(63.4, abs=0.1)


def test_a_tray_is_the_same_for_the_same_seed_and_more_dice_leave_the_first_in_place():
    two, four = render_tray([("d6", 1), ("d6", 2)], 3), render_tray([("d6", 1), ("d6", 2), ("d6", 3), ("d6", 4)], 3)
    assert np.array_equal(two, render_tray([("d6", 1), ("d6", 2)], 3))
    assert (four.min(axis=2) > 100)[two.min(axis=2) > 160].mean() > 0.98


def test_a_crop_shows_a_point_where_its_window_says():
    picture, spot, window = np.zeros((300, 400, 3), np.uint8), Circle(230, 120, 12), Window(200, 140, 150, 1.1)
    cv2.circle(picture, (230, 120), 6, (255, 255, 255), -1)
    moments, inside = cv2.moments(views.cut(picture, window)[..., 0]), window.inward(spot)
    found = [(moments[axis] / moments["m00"] + 0.5) / views.CROP - 0.5 for axis in ("m10", "m01")]
    assert found == pytest.approx(inside[:2], abs=0.003)
    assert window.outward(inside) == pytest.approx(spot)


def test_the_models_fit_in_five_megabytes():
    sizes = [path.stat().st_size for path in FOLDER.glob("*.onnx")]
    assert len(sizes) == 2
    assert sum(sizes) <= 5_000_000
