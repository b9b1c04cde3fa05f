"""Data folders that each release really wrote open whole.

Beside each `data/` is what that release then printed of it, and how it played each unfinished game on.
"""

import asyncio
import csv
import io
import json
import shutil
from datetime import datetime
from pathlib import Path

import pytest

from dicewise.device.camera.framing import Framing
from dicewise.device.cli.main import main
from dicewise.device.display.layout import Layout
from dicewise.device.settings import learnt
from dicewise.device.settings.changes import Changes
from dicewise.device.settings.schema import Settings
from dicewise.device.storage.dates import Dates
from tests.device.playing import Box
from tests.device.web.devices import room_of
from tests.device.web.playing import playing

HERE = Path(__file__).parent
FIRST, SECOND = "d91401a", "38f28b5"
both = pytest.mark.parametrize("release", [FIRST, SECOND])
second = pytest.mark.parametrize("release", [SECOND])


@pytest.fixture
def data(release, tmp_path, caplog):
    yield shutil.copytree(HERE / release / "data", tmp_path / "data")
    assert [record.message for record in caplog.get_records("call")] == []  # Nothing was passed over as damaged.


@pytest.fixture
def run(data, capsys):
    def run(*words):
        assert main([*map(str, words), "--data", str(data)]) == 0
        return capsys.readouterr().out

    return run


def then(release, name):
    return (HERE / release / name).read_text(encoding="utf-8")


def has_all_of(now, before):
    """Later releases may add columns."""
    return len(now) == len(before) > 0 and all(new.items() >= old.items() for new, old in zip(now, before, strict=True))


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def objects(text):
    return list(map(json.loads, text.splitlines()))


@both
def test_every_game_is_there_before_and_after_the_store_is_brought_up_to_date(release, run):
    assert has_all_of(rows(run("export")), rows(then(release, "games.csv")))
    run("players", "--add", "Dee")
    assert has_all_of(rows(run("export")), rows(then(release, "games.csv")))


@both
def test_each_game_in_progress_goes_on_as_it_would_have(release, run, tmp_path):
    for game, rest in json.loads(then(release, "going-on.json")).items():
        (tmp_path / "rest.txt").write_text("\n".join(rest["script"]))
        assert objects(run("play", "--script", tmp_path / "rest.txt", "--game", game, "--json"))[-1] == rest["ends"]


@both
def test_taught_dice_and_what_the_self_test_learnt(data, run):
    assert run("teach", "--list").splitlines() == ["d6 5: 1"]
    assert learnt.load(data) == learnt.Learnt(Layout(90, from_right=True, zigzag=True), "DCBA#9630852*741")


@second
def test_players_and_their_answers(release, run):
    assert has_all_of(objects(run("players", "--json")), objects(then(release, "players.json")))
    run("players", "--add", "Dee")
    assert objects(run("players", "--json"))[-1]["id"] == 6  # The fifth was deleted.
    assert has_all_of(rows(run("export", "--rounds")), rows(then(release, "answers.csv")))


@second
def test_the_tray_the_camera_the_date_and_changed_settings(data):
    framing = Framing(data, "0")
    assert (framing.mirrored, framing.tray_as_taken) == (True, (0.1, 0.2, 0.7, 0.9))
    assert Dates(data, lambda: 0, lambda: False).now() == datetime(2040, 6, 15, 9, 30)
    assert Changes(Settings(), data).settings.values == {"brightness": 7, "sound": False}
    assert Box(data=data).table.choice.options.points == 9


@second
def test_a_paired_tablet_has_the_controls_and_a_phone_has_its_childs_seat(release, data):
    cookies = json.loads(then(release, "cookies.json"))

    async def visit(game):
        async with room_of(game) as room:
            tablet, phone = room.device(), room.device()
            assert (await tablet.session.get("/pair")).status == 403
            tablet.session.cookie_jar.update_cookies({"dicewise": cookies["paired"]})
            phone.session.cookie_jar.update_cookies({"dicewise-seat": cookies["Zoë"]})
            assert (await tablet.session.get("/pair")).status == 204
            view = (await phone.connect("seat")).view
            return [card["name"] for card in view["board"]["seats"] if card["buzzer"] == view["player"]]

    with playing(data) as game:
        assert asyncio.run(visit(game)) == ["Zoë"]
