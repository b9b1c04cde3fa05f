import queue
import random
from dataclasses import replace

from dicewise.device.camera.eyes import BoxEyes
from dicewise.device.camera.framing import Framing
from dicewise.device.camera.source import CameraLost
from dicewise.device.ports import Fault, Seen
from dicewise.device.web.tray import TrayPictures
from dicewise.game import BadInput
from dicewise.models.render.tray import render_tray
from dicewise.vision import Watcher
from dicewise.vision.taught import TaughtDice
from tests.vision.films import FRAME_MS, Film, die


class Camera:
    def __init__(self, film, then=None):
        self.shots, self.then, self.closed = iter(enumerate(film.frames)), then, False

    def read(self):
        for index, frame in self.shots:
            return frame, index * FRAME_MS
        if self.then:
            raise self.then
        return None

    def close(self):
        self.closed = True


def lessons(folder):
    taught = TaughtDice(folder)
    taught.load()
    return [(lesson.kind, lesson.value, lesson.guided) for lesson in taught.lessons]


def test_a_camera_that_is_missing_or_lost_is_named_once_and_taken_back(tmp_path, monkeypatch):
    monkeypatch.setattr("dicewise.device.camera.feed._RETRY_SECONDS", 0)
    first, second = (
        Camera(Film().wait(), then=CameraLost("unplugged")),
        Camera(Film().wait().throw(die("d6", 4, 300, 200))),
    )
    attempts, posted = iter([None, None, first, None, second]), queue.SimpleQueue()

    def open_source():
        if camera := next(attempts):
            return camera
        raise BadInput("no camera")

    events = []
    with BoxEyes(posted.put, lambda: 0, tmp_path) as eyes:
        eyes.follow(open_source, Framing(tmp_path, "0"))
        while not (events and isinstance(events[-1], Seen) and events[-1].scene.is_roll):
            events.append(posted.get(timeout=60))
        assert eyes.alive()
    assert [event.message for event in events if isinstance(event, Fault)] == ["NO CAMERA", None, "CAMERA LOST", None]
    assert [d.value for d in events[-1].scene.dice] == [4]
    assert first.closed and second.closed


def test_stills_say_which_dice_are_new_and_a_correction_is_taught(tmp_path):
    posted = []
    with BoxEyes(posted.append, lambda: 0, tmp_path) as eyes:
        eyes.show_picture(render_tray([("d6", 1), ("d6", 2)], 5))
        eyes.show_picture(render_tray([("d6", 1), ("d6", 2), ("d6", 2), ("d6", 6)], 5), fresh=False)
        eyes.show_picture(render_tray([], 5))
        assert [sorted(d.value for d in seen.scene.dice if d.thrown) for seen in posted] == [[1, 2], [2, 6], []]
        eyes.tutor.correct(posted[0].scene.dice[0].id, "d6", 3)
        eyes.tutor.correct(999, "d6", 5)
    assert lessons(tmp_path) == [("d6", 3, False)]


def test_correcting_a_die_that_was_rolled_on_the_screen_teaches_nothing(tmp_path):
    with BoxEyes(lambda seen: None, lambda: 0, tmp_path) as eyes:
        TrayPictures(eyes, random.Random(1)).roll(["d6"], fresh=True)
        (die,) = eyes.scene().dice
        eyes.tutor.correct(die.id, "d6", die.value % 6 + 1)
    assert lessons(tmp_path) == []


def test_players_are_not_asked_about_dice_that_were_drawn_and_read_alike(tmp_path, monkeypatch):
    see = Watcher.see_still

    def doubting(*args, **kwargs):
        scene = see(*args, **kwargs)
        return replace(scene, dice=tuple(replace(die, sure=False) for die in scene.dice))

    monkeypatch.setattr(Watcher, "see_still", doubting)
    posted = []
    with BoxEyes(posted.append, lambda: 0, tmp_path) as eyes:
        TrayPictures(eyes, random.Random(1)).roll(["d6", "d6"], ["white", "red"], fresh=True)
        eyes.show_picture(render_tray([("d6", 1), ("d6", 2)], 5), drawn=[("d6", 1), ("d6", 3)])
    assert [[die.sure for die in seen.scene.dice] for seen in posted] == [[True, True], [False, False]]


def test_a_disk_that_cannot_be_written_is_named_and_reading_goes_on(tmp_path):
    (tmp_path / "file").touch()
    posted = []
    with BoxEyes(posted.append, lambda: 0, tmp_path / "file" / "data") as eyes:
        eyes.show_picture(render_tray([("d6", 1)], 5))
        assert not eyes.tutor.teach([eyes.scene().dice[0].id], "d6", 1).result()
        eyes.show_picture(render_tray([("d6", 4)], 5))
    assert posted[1].message == "TAUGHT DICE NOT SAVED"
    assert posted[2].scene.dice[0].value == 4
