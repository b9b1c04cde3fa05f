"""A phone as the camera, spoken for without a browser."""

import asyncio
import io
import ssl
import zipfile
from contextlib import asynccontextmanager
from functools import cache

import aiohttp
import numpy as np
import pytest

from dicewise.device.camera import phone as phone_camera
from dicewise.device.web import phone_routes
from dicewise.device.web.certificate import FILE
from dicewise.models.render.tray import render_tray
from dicewise.vision.taught import TaughtDice
from tests.device.web.devices import room_of
from tests.device.web.filming import jpeg
from tests.device.web.playing import LONG_CLOCKS, playing

BIG, SMALL = [("d12", 7), ("d12", 4)], [("d6", 5), ("d6", 2), ("d6", 3)]
GREY = jpeg(np.full((120, 160, 3), 120, np.uint8))


@cache
def tray(*dice):
    return jpeg(render_tray(dice, 1))


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    monkeypatch.setattr(phone_camera, "SILENT_SECONDS", 600)


async def let_in(room):
    """A phone that has scanned the code, over HTTP."""
    await room.table.session.post("/network", json={"on": True})
    code = (await (await room.table.session.post("/phone/invite")).json())["code"]
    phone = room.device().session
    token = (await (await phone.post("/phone/join", data=code)).json())["token"]
    phone.headers["Authorization"] = f"Bearer {token}"
    return phone


@asynccontextmanager
async def over_https(port, phone, data):
    """It trusts only the certificate in the data folder."""
    connector = aiohttp.TCPConnector(ssl=ssl.create_default_context(cafile=data / FILE))
    headers = {"Authorization": phone.headers["Authorization"], "Origin": f"https://localhost:{port}"}
    async with aiohttp.ClientSession(f"https://localhost:{port}", connector=connector, headers=headers) as secure:
        yield secure


async def secure_port(phone):
    return (await (await phone.get("/phone/https")).json())["port"]


async def send(phone, body, at=0):
    return await phone.post(f"/phone/frame?at={at}", data=body)


async def phone_is(room, state):
    return await room.table.until(lambda view: view["tray"]["phone"] == state)


def values(view):
    return [die["value"] for die in view["board"]["dice"]]


async def first_picture(room):
    while (await (await room.table.session.get("/tray")).json())["picture"] is None:
        await asyncio.sleep(0.05)


async def throw(room, phone):
    """Each picture once, and after that only word that nothing has changed."""
    await send(phone, tray())
    await first_picture(room)
    await send(phone, tray(*BIG, *SMALL), 250)
    dealt, at = asyncio.ensure_future(room.table.until(lambda view: None not in values(view))), 250
    while not (await asyncio.wait([dealt], timeout=0.1))[0]:
        assert (await send(phone, b"", at := at + 250)).status == 204
    return dealt.result()


async def test_a_throw_is_read_and_no_picture_of_it_is_kept(tmp_path):
    with playing(tmp_path, *LONG_CLOCKS) as game:
        async with room_of(game) as room:
            phone = await let_in(room)
            async with over_https(await secure_port(phone), phone, tmp_path) as secure:
                view = await throw(room, secure)
                assert (sorted(values(view)[:2]), sorted(values(view)[2:])) == ([4, 7], [2, 3, 5])
                aim = await (await secure.get("/phone/aim")).json()
                assert (aim["ready"], sorted(die["value"] for die in aim["dice"])) == (True, [2, 3, 4, 5, 7])
                assert (await secure.get("/scoreboard")).status == 403  # Though it is at localhost.
            assert await room.table.ask("dice", values=[1, 1, 1, 1, 1]) is None
            report = await (await room.table.session.get("/setup/report?pictures=yes")).read()
    assert not (tmp_path / "misread").exists()
    (taught := TaughtDice(tmp_path)).load()
    assert not taught.lessons
    with zipfile.ZipFile(io.BytesIO(report)) as files:
        assert not [name for name in files.namelist() if "/" in name or b"PRIVATE KEY" in files.read(name)]


async def test_it_sleeps_wakes_outlasts_a_restart_and_is_dismissed(tmp_path, monkeypatch):
    with playing(tmp_path) as game:
        async with room_of(game) as room:
            phone = await let_in(room)
            port = await secure_port(phone)
            await phone_is(room, "arrived")
            assert (await send(phone, b"")).status == 205
            await send(phone, GREY)
            await room.table.until(lambda view: view["tray"]["camera"])
            await first_picture(room)
            monkeypatch.setattr(phone_camera, "SILENT_SECONDS", 0.5)
            await send(phone, GREY)
            await phone_is(room, "away")
            await room.table.until(lambda view: view["board"]["faults"] == ["PHONE NOT WATCHING"])
            monkeypatch.setattr(phone_camera, "SILENT_SECONDS", 600)
            assert (await send(phone, b"")).status == 205  # Its last picture is too old to stand for the tray.
            await send(phone, GREY)
            await phone_is(room, "watching")
    certificate = (tmp_path / FILE).read_bytes()

    with playing(tmp_path) as game:
        async with room_of(game) as room, over_https(port, phone, tmp_path) as secure:
            # Last night's phone takes nothing away until it is back.
            view = await phone_is(room, "known")
            assert (view["tray"]["camera"], view["board"]["faults"]) == (False, [])
            assert await secure_port(room_phone := with_token_of(room, phone)) == port
            assert (await send(secure, GREY)).status == 204
            assert (await phone_is(room, "watching"))["tray"]["camera"]
            await room.table.session.post("/phone/stop")
            assert not (await phone_is(room, "off"))["tray"]["camera"]
            assert [(await send(each, GREY)).status for each in (secure, room_phone)] == [403, 403]
    assert (tmp_path / FILE).read_bytes() == certificate


def with_token_of(room, phone):
    again = room.device().session
    again.headers["Authorization"] = phone.headers["Authorization"]
    return again


async def test_one_phone_at_a_time_and_none_without_the_network(tmp_path):
    with playing(tmp_path) as game:
        async with room_of(game) as room:
            table, first = room.table.session, await let_in(room)
            await send(first, GREY)
            await table.post("/setup/tray", json={"edges": [0, 0, 0.5, 0.5]})
            code = (await (await table.post("/phone/invite")).json())["code"]
            joins = [await room.device().session.post("/phone/join", data=code) for _ in range(2)]
            assert [reply.status for reply in joins] == [200, 400]
            assert (await send(first, GREY)).status == 403

            last = await let_in(room)
            await send(last, GREY)
            await room.table.until(lambda view: view["tray"]["phones"] == 3 and view["tray"]["camera"])
            assert (await (await table.get("/setup/tray")).json())["edges"] == [0, 0, 1, 1]
            await table.post("/network", json={"on": False})
            assert not (await phone_is(room, "known"))["tray"]["camera"]
            assert (await send(last, GREY)).status == 403


async def test_frames_that_are_too_large_too_many_or_no_pictures_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(phone_routes, "MAX_FRAMES_A_SECOND", 10)
    huge = jpeg(np.zeros((1500, 1500, 3), np.uint8))[:1000]  # Only its header.
    with playing(tmp_path) as game:
        async with room_of(game) as room:
            phone = await let_in(room)
            for body, at, why in [
                (huge, 0, "2,073,600 pixels"),
                (jpeg(np.zeros((2, 900, 3), np.uint8)), 0, "sides of 120"),
                (b"a shopping list", 0, "must be a JPEG"),
                (tray()[:2000], 0, "cut short"),
                (GREY, "nan", "needs its time"),
            ]:
                reply = await send(phone, body, at)
                assert (reply.status, why in await reply.text()) == (400, True), why

            async def announce(length):
                reader, writer = await asyncio.open_connection("127.0.0.1", phone._base_url.port)
                headers = "".join(f"{name}: {value}\r\n" for name, value in phone.headers.items())
                writer.write(f"POST /phone/frame?at=0 HTTP/1.1\r\n{headers}Content-Length: {length}\r\n\r\n".encode())
                return reader, writer

            reader, writer = await announce(phone_routes.MAX_FRAME_BYTES + 1)
            assert b" 413 " in await reader.readline()
            writer.close()
            # One that stops on its way is given up on.
            monkeypatch.setattr(phone_routes, "FRAME_SECONDS", 0.05)
            reader, writer = await announce(100)
            assert b" 408 " in await reader.readline()
            writer.close()
            assert (await send(phone, GREY)).status == 204


async def test_a_flood_of_frames_is_refused_until_time_has_passed(serve, tmp_path):
    idle = phone_camera.PhoneCamera(None, float, tmp_path, usual=pytest.fail)
    site = serve(network=True, data=tmp_path, phone=idle)
    async with site.browser() as table, site.phone() as phone:
        code = (await (await table.post("/phone/invite")).json())["code"]
        token = (await (await phone.post("/phone/join", data=code)).json())["token"]
        phone.headers["Authorization"] = f"Bearer {token}"
        assert [(await send(phone, b"")).status for _ in range(32)] == [205] * 30 + [429] * 2
        site.now += 40
        assert [(await send(phone, b"")).status for _ in range(2)] == [205, 429]


async def test_a_photo_needs_no_https_and_its_dice_never_join_another_photos(tmp_path):
    (tmp_path / "private").write_text("A file where the certificate's folder should be.")
    with playing(tmp_path, *LONG_CLOCKS) as game:
        async with room_of(game) as room:
            phone = await let_in(room)
            assert await secure_port(phone) is None

            async def photo(dice):
                reply = await phone.post("/phone/photo", data=tray(*dice))
                return (await reply.json())["dice"] if reply.ok else await reply.text()

            assert (await photo(SMALL)).startswith("There are no big dice in that photo.")
            assert await photo([*BIG[:1], ("d10", 3), *SMALL]) == 4
            words = "There is one big die missing. One that you threw is the wrong shape."
            await room.table.until(lambda view: view["board"]["message"] == words)
            assert await photo(BIG) == 2
            view = await room.table.until(lambda view: None not in values(view)[:2])
            assert (values(view)[2:], view["tray"]["phone"]) == ([None] * 3, "photos")
            assert (await photo(BIG)).startswith("There are no small dice in that photo.")
            assert await photo(BIG + SMALL) == 5
            await room.table.until(lambda view: not view["board"]["roll"])
            assert "not waiting for dice" in await photo(BIG)
            assert await room.table.ask("dice", values=[1, 1, 1, 1, 1]) is None
    assert not (tmp_path / "misread").exists()
