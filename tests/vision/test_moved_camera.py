"""A phone that is propped up: it is bumped, carried and aimed anew, and sends few frames."""

import cv2
import numpy as np
import pytest

from dicewise.models.render.common import noise
from tests.vision import disturbances
from tests.vision.films import FRAME_MS, HEIGHT, WIDTH, Film, die
from tests.vision.test_watcher import FACES, THERE, deal, faces, thrown

HEAP = [(330, 160), (450, 150), (290, 270), (400, 300), (500, 260)]


def grain(canvas):
    canvas *= 1 + 0.12 * noise(np.random.default_rng(3), HEIGHT, WIDTH, 14)[..., None]


def on(table, dice=()):
    return Film(dice).lay(grain) if table == "grained" else Film(dice)


def seen_from(frame, right=0, degrees=0, zoom=1, lean=0):
    height, width = frame.shape[:2]
    matrix = np.vstack([cv2.getRotationMatrix2D((width / 2, height / 2), degrees, zoom), (0, 0, 1)])
    matrix = np.array([[1, 0, right], [0, 1 - lean, lean * height / 2], [0, 0, 1]]) @ matrix
    return cv2.warpAffine(frame, matrix[:2], (width, height), borderValue=frame[5, 5].tolist())


def camera(poses):
    """It goes evenly from each pose to the next. They are (right, degrees, zoom, lean), by the second."""

    def moved(shots):
        for frame, at in shots:
            yield (
                seen_from(
                    frame, *(np.interp(at / 1000, list(poses), part) for part in np.transpose([*poses.values()]))
                ),
                at,
            )

    return moved


HOME = (0, 0, 1, 0)
CARRIED = {
    0.4: HOME,
    0.9: (80, 50, 0.8, 0),
    1.4: (80, 50, 0.8, 0),
    1.9: (-60, -70, 1.1, 0.15),
    2.4: (-60, -70, 1.1, 0.15),
}


@pytest.mark.parametrize("every", [1, 4], ids=["20 frames a second", "5 frames a second"])
@pytest.mark.parametrize("count", [1, 2, 5])
@pytest.mark.parametrize("table", ["plain", "grained"])
def test_a_camera_that_is_carried_over_lying_dice_invents_no_roll(reader, table, count, every):
    film = on(table, deal(HEAP)[-count:]).wait(56).disturb(lambda shots: camera(CARRIED)(list(shots)[::every]))
    scenes = [scene for _, scene in film.scenes(reader)]
    assert not any(scene.is_roll for scene in scenes)
    assert faces(scenes[-1].dice) == FACES[-count:]


@pytest.mark.parametrize("table", ["plain", "grained"])
def test_dice_keep_their_ids_when_the_camera_is_bumped_and_the_next_throw_is_a_roll(reader, table):
    film = on(table).wait(4).throw(*deal(HEAP)[:4]).wait().throw(die("d6", 5, 540, 280))
    (_, before), (_, after) = film.disturb(camera({0.9: HOME, 0.95: (-110, 25, 0.9, 0.1)})).rolls(reader)
    assert {d.id for d in after.dice if not d.thrown} == {d.id for d in before.dice}
    assert thrown(after) == FACES[4:]


@pytest.mark.parametrize("seconds", [0.05, 1.5], ids=["at once", "slowly"])
def test_dice_that_a_camera_is_turned_to_were_not_thrown(reader, seconds):
    film = on("grained", [die("d6", 3, 620, 150), die("d6", 5, 700, 300)]).wait(50)

    def turned(shots):
        for frame, at in shots:
            left = round(np.interp(at / 1000, (0.4, 0.4 + seconds), (0, WIDTH / 2)))
            yield frame[:, left : left + WIDTH // 2].copy(), at

    scenes = [scene for _, scene in film.disturb(turned).scenes(reader)]
    assert not any(scene.is_roll for scene in scenes)
    assert faces(scenes[-1].dice) == FACES[3:]


@pytest.mark.parametrize("every", [1, 2, 4])
def test_a_phone_that_sends_frames_only_while_something_changes_loses_no_throw(reader, every):
    film = Film().wait(4).throw(*deal())
    film.grab(*film.dice).throw(*deal(THERE, pose=1))

    def sparing(shots):
        """It falls silent 0.4 s after each rest, for a minute."""
        for frame, at in list(shots)[::every]:
            if not any(400 < at - rest < 10 * FRAME_MS for rest in film.rests):
                yield frame, at + 60_000 * (at > film.rests[0] + 400)

    assert [thrown(scene) for _, scene in film.disturb(sparing).rolls(reader)] == [FACES, FACES]


@pytest.mark.parametrize("lying", [0, 2])
def test_a_phone_that_wakes_over_another_table_invents_no_roll_and_sees_the_next(reader, lying):
    film = Film(deal(THERE)[:lying], colour=(0.08, 0.5, 0.7)).wait(6).throw(*deal()[2:])
    before = [(frame, index * FRAME_MS - 60_000) for index, frame in enumerate(Film().wait(6).frames)]
    rolls = film.disturb(lambda shots: [*before, *shots]).rolls(reader)
    assert [thrown(scene) for _, scene in rolls] == [FACES[2:]]


def test_a_jump_in_exposure_and_white_balance_is_no_roll_and_hides_none(reader):
    def rebalanced(shots):
        return ((cv2.transform(frame, np.diag([0.9, 1.2, 1.5])) if at > 1000 else frame, at) for frame, at in shots)

    film = on("grained").wait(4).throw(*deal()[:2]).throw(*deal()[2:]).pass_a_hand()
    assert [thrown(scene) for _, scene in film.disturb(rebalanced).rolls(reader)] == [FACES[:2], FACES[2:]]


def test_a_swaying_camera_does_not_take_dice_on_a_palm_for_a_roll(reader):
    film = on("grained").wait().hold(die("d6", 1, 360, 270), die("d6", 6, 440, 330), frames=40).wait()
    assert film.disturb(disturbances.sway).rolls(reader) == []
