import asyncio
import io

import cv2
import numpy as np
import pytest

from dicewise.device.web import tray_routes
from tests.device.web.conftest import until, view

PHOTO = cv2.imencode(".png", np.full((900, 1200, 3), 90, np.uint8))[1].tobytes()


async def test_roll_throws_what_the_game_waits_for_and_a_second_pair_joins_the_first(site):
    async with site.browser() as browser:
        assert (await browser.post("/roll")).status == 409
        for fresh in [True, False, True]:
            site.pages.show(view(roll={"dice": ["d6", "d6"], "colours": [], "fresh": fresh}))
            assert (await browser.post("/roll")).status == 204
    assert [fresh for _, fresh in site.eyes.shown] == [True, False, True]
    # Only the white dice are bright in every colour.
    two, four, next_two = (picture.min(axis=2) > 170 for picture, _ in site.eyes.shown)
    assert four[two].mean() > 0.95
    assert four.sum() / two.sum() == pytest.approx(2, abs=0.5)
    assert next_two[two].mean() < 0.6


async def test_a_double_click_rolls_once(site, monkeypatch):
    monkeypatch.setattr(tray_routes, "ROLL_SECONDS", 3600)
    site.pages.show(view(roll={"dice": ["d6"], "colours": [], "fresh": True}))
    async with site.browser() as browser, browser.ws_connect("/live/table") as line:
        first = asyncio.ensure_future(browser.post("/roll"))
        await until(line, lambda message: message["tray"]["pictures"])
        assert (await browser.post("/roll")).status == 409
        site.pages.show(view(roll=None))
        assert (await first).status == 204
    assert len(site.eyes.shown) == 1


async def test_there_is_no_roll_button_under_a_camera(serve):
    site = serve(camera=True)
    site.pages.show(view(roll={"dice": ["d6"], "colours": [], "fresh": True}))
    async with site.browser() as browser:
        assert "throw real dice" in await (await browser.post("/roll")).text()


async def test_a_photo_is_read_at_full_size_and_shown_small(site):
    async with site.browser() as browser:
        assert (await (await browser.get("/tray")).json())["picture"] is None
        assert (await browser.post("/photo", data=PHOTO)).status == 204
        tray = await (await browser.get("/tray?checks")).json()
    assert site.eyes.shown[0][0].shape == (900, 1200, 3)
    assert (tray["width"], tray["height"]) == (1200, 900)
    assert tray["picture"].startswith("data:image/jpeg;base64,")
    assert {check["name"] for check in tray["checks"]} == {"size", "focus", "light"}


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"", "the file is empty"),
        (b"a shopping list", "it is not a photo"),
        (PHOTO[:60], "the picture is damaged or cut short"),
    ],
    ids=["empty", "text", "cut short"],
)
async def test_a_file_that_is_no_picture_is_refused_in_one_line(site, data, why):
    async with site.browser() as browser:
        reply = await browser.post("/photo", data=data)
        assert reply.status == 400
        assert await reply.text() == f"That file cannot be used, because {why}. Try another photo."
    assert not site.eyes.shown


async def test_an_upload_over_the_limit_is_refused_before_it_is_sent(site):
    reader, writer = await asyncio.open_connection("127.0.0.1", site.pages.port)
    writer.write(
        b"POST /photo HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n" % (tray_routes.MAX_UPLOAD_BYTES + 1)
    )
    assert b" 413 " in await reader.readline()
    writer.close()


async def test_an_upload_of_unstated_length_is_cut_off_at_the_limit(site, monkeypatch):
    monkeypatch.setattr(tray_routes, "MAX_UPLOAD_BYTES", len(PHOTO) - 1)
    async with site.browser() as browser:
        assert (await browser.post("/photo", data=io.BytesIO(PHOTO), chunked=True)).status == 413
    assert not site.eyes.shown
