"""Which face is on top, by geometry alone. A lean of -35j is 35° towards the top of the picture."""

import cmath

import pytest

from dicewise.vision.up import Lie, Up


def d12(top, rival_turn=0.0, place=0j):
    """A d12 whose top face leans by `top`, with the neighbour that is most towards the camera."""
    rival = top - cmath.rect(63.4, cmath.phase(top) + rival_turn)
    return Lie(place, (rival, top), 63.4, is_whole=True)


def d6(top, place):
    return Lie(place, (top,), 90, is_whole=False)


TILTS = [-35j, 35j, 35, -25 + 25j]


@pytest.mark.parametrize("tilt", TILTS)
def test_a_d12_alone_cannot_say_which_of_two_faces_is_up(tilt):
    (top,) = Up().tops([d12(tilt)])
    assert top.agreed == 0


def test_the_best_guess_for_one_alone_is_that_the_camera_is_upright():
    assert Up().tops([d12(-34j)])[0].face == 1


@pytest.mark.parametrize("tilt", TILTS)
def test_a_d6_beside_it_can(tilt):
    top, _ = Up().tops([d12(tilt), d6(tilt, 0.1)])
    assert (top.face, top.agreed > 0.9) == (1, True)


@pytest.mark.parametrize("tilt", TILTS)
def test_a_camera_keeps_its_up_from_throw_to_throw(tilt):
    up = Up()
    up.remember([d6(tilt, 0.1), d6(tilt, -0.1j), d6(tilt, -0.1)])
    (top,) = up.tops([d12(tilt)])
    assert (top.face, top.agreed > 0.9) == (1, True)


def test_two_d12_that_fit_either_way_round_are_not_settled_by_a_guess():
    tops = Up().tops([d12(32j), d12(32j, place=0.1)])
    assert max(top.agreed for top in tops) < 0.7


def test_a_die_that_is_read_again_is_no_witness_for_itself():
    up, lie = Up(), d12(-35j)
    for _ in range(5):
        up.remember([lie])
    assert up.tops([lie])[0].agreed == 0


def test_a_cocked_die_among_flat_ones_has_no_top():
    top, *flat = Up().tops([d12(-32j), d6(0, 0.1), d6(2, -0.1), d6(-3j, 0.1j)])
    assert top.likely < 0.5
    assert min(die.agreed for die in flat) > 0.99


def test_a_wide_lens_leans_the_dice_at_the_edge_outwards():
    edge = d12(33, place=0.45)
    top, *_ = Up().tops([edge, d6(-22, -0.3), d6(0, 0), d6(15j, 0.2j)])
    assert (top.face, top.agreed > 0.9) == (1, True)


def test_a_camera_that_has_been_moved_is_not_held_to_its_old_up():
    up = Up()
    up.remember([d6(-35j, 0.1), d6(-35j, -0.1)])
    tops = up.tops([d12(30), d6(30, 0.2j), d6(30, -0.2j)])
    assert (tops[0].face, tops[0].agreed > 0.9) == (1, True)
