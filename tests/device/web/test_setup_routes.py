"""The set-up page is told the truth about what was saved, and about what works."""

import asyncio

import pytest

from dicewise.device import app
from dicewise.device.ports import Fault
from dicewise.game.errors import BadInput
from tests.device.camera.test_tray import table_with
from tests.device.web.devices import room_of
from tests.device.web.playing import playing
from tests.device.web.test_setup import Camera, switched_on


async def settings(room):
    form = await (await room.device(local=True).session.get("/setup/settings")).json()
    return {field["name"]: field["value"] for group in form["groups"] for field in group["fields"]}, form["trouble"]


@pytest.mark.parametrize("typed", [{"points": "7", "brightness": "99"}, {"points": "many", "brightness": "4"}])
async def test_one_bad_setting_says_that_none_was_saved(tmp_path, typed):
    with playing(tmp_path) as game:
        async with room_of(game) as room:
            before = await settings(room)
            reply = await room.table.session.post("/setup/settings", json={"settings": typed})
            assert (await reply.text()).startswith("Nothing was saved, because ")
            assert await settings(room) == before


async def test_a_camera_that_is_not_there_is_not_saved(tmp_path, monkeypatch):
    def open_source(name, **_):
        if name == "2":
            raise BadInput("no webcam 2 was found")
        return camera

    camera = Camera()
    camera.frame = table_with()
    monkeypatch.setattr(app, "open_source", open_source)
    with switched_on(tmp_path) as starts:
        async with room_of(starts.get(timeout=60)) as room:
            await room.table.session.post("/setup/settings", json={"settings": {"camera": "2", "brightness": "4"}})
            await asyncio.to_thread(starts.get, timeout=60)
            values, trouble = await settings(room)
    assert (values["camera"], values["brightness"]) == ("off", "4")
    assert trouble.endswith("no webcam 2 was found.")
    assert "camera" not in (tmp_path / "changed.json").read_text()


async def test_a_part_with_a_fault_is_not_listed_as_well(tmp_path):
    with playing(tmp_path) as game:
        async with room_of(game) as room:

            async def well():
                findings = (await (await room.table.session.get("/setup/checks")).json())["findings"]
                return {finding["part"] for finding in findings if finding["ok"]}

            await room.table.ask("start")
            await room.table.session.post("/roll")
            assert await well() >= {"storage", "camera light"}
            game.post(Fault("camera", "NO CAMERA", app.monotonic_ms()))
            assert await well() == {"storage"}
