import json
import re

import aiohttp
import pytest

from dicewise.device.activities.pairing import CODE_LIFE_MS, TRIES
from dicewise.device.display.draw import draw, scroll_ms
from dicewise.device.ports import Buzzed, Pressed, Tick
from dicewise.game.keys import Key
from tests.device.web.conftest import view


@pytest.fixture
def site(serve):
    return serve(network=True)


def choose_pair(site):
    """The open PAIR screen, and the code that a person would read on it."""
    screen = site.pages.menu[0].open(site.now)
    return screen, code_on(screen, site.now)


def code_on(screen, now):
    return re.sub(r"\D", "", screen.panel(now).screen.bottom)


def other_than(code):
    return f"{(int(code) + 1) % 10**6:06}"


async def test_an_unpaired_device_has_no_controls_set_up_or_pictures(site):
    async with site.phone() as phone:
        for path in ["/", "/setup"]:
            assert "Type the code" in await (await phone.get(path)).text()
        for method, path in [("GET", "/tray"), ("GET", "/pair"), ("POST", "/roll"), ("POST", "/photo")]:
            assert (await phone.request(method, path)).status == 403
            assert (await phone.request(method, path, cookies={"dicewise": "made-up"})).status == 403
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await phone.ws_connect("/live/table")


@pytest.mark.parametrize("device", ["phone", "browser"])
async def test_the_scoreboard_is_read_only_and_is_sent_only_the_board(site, device):
    async with getattr(site, device)() as session, session.ws_connect("/live/scoreboard") as line:
        assert set(await line.receive_json()) == {"board", "age_ms"}
        await line.send_json([{"buzz": 1}])
        assert (await line.receive()).extra == "this page is read-only"
    assert site.posted.empty()


def test_the_code_is_on_the_display_and_nowhere_else(site):
    screen, code = choose_pair(site)
    look = screen.panel(site.now)
    assert len(code) == 6
    assert look.screen.brief == code
    assert scroll_ms(look.screen, (8, 32)) == 0
    assert draw(look.screen, (16, 64), 0).any()
    assert code not in (json.dumps([look.buttons, look.headline]) + look.guide).replace(" ", "")


async def test_the_code_pairs_one_device(site):
    screen, code = choose_pair(site)
    async with site.phone() as phone, site.phone() as second:
        reply = await phone.post("/pair", data=f" {code[:3]} {code[3:]}")
        assert "HttpOnly" in reply.headers["Set-Cookie"]
        assert "SameSite=Lax" in reply.headers["Set-Cookie"]
        assert (await phone.get("/tray")).status == 200
        async with phone.ws_connect("/live/table") as line:
            await line.send_json([{"buzz": 2}])
            assert site.next_event() == Buzzed(2, site.now)
        assert (await second.post("/pair", data=code)).status == 400
    assert screen.handle(Tick(site.now)) == ("right",)
    assert screen.panel(site.now).screen.top == "PAIRED"


async def test_five_wrong_tries_from_anywhere_spend_the_code_until_somebody_at_the_box_asks_again(site):
    screen, code = choose_pair(site)
    for _ in range(TRIES):
        async with site.phone() as phone:
            refusal = await (await phone.post("/pair", data=other_than(code))).text()
    assert "Too many wrong tries" in refusal
    async with site.phone() as phone:
        assert (await phone.post("/pair", data=code)).status == 400
        screen.handle(Pressed(Key.CHOICE, site.now))
        assert (await phone.post("/pair", data=code_on(screen, site.now))).status == 204


async def test_a_slip_of_the_finger_costs_no_try(site):
    _, code = choose_pair(site)
    async with site.phone() as phone:
        for typed in [b"", b"12345", b"1234567", b"abcdef", b"\xff" * 6, "²²²²²²".encode()]:
            assert "6 digits" in await (await phone.post("/pair", data=typed)).text()
        assert (await phone.post("/pair", data="1" * 1000)).status == 413
        assert (await phone.post("/pair", data=code)).status == 204


@pytest.mark.parametrize("path", ["/pair", "/photo"])
async def test_a_body_that_is_not_packed_as_it_says_is_refused_without_a_traceback(site, caplog, path):
    async with site.browser() as browser:
        assert (await browser.post(path, data=b"not gzip", headers={"Content-Encoding": "gzip"})).status == 400
        assert (await browser.get("/scoreboard")).status == 200
    assert caplog.records == []


async def test_a_code_works_only_while_it_is_shown(site):
    async with site.phone() as phone:
        assert "not showing a code" in await (await phone.post("/pair", data="000000")).text()
        screen, code = choose_pair(site)
        screen.close()
        assert (await phone.post("/pair", data=code)).status == 400
        screen, code = choose_pair(site)
        site.now += CODE_LIFE_MS
        assert (await phone.post("/pair", data=code)).status == 400
        assert screen.panel(site.now).screen.top == "NO CODE"


async def test_unpairing_cuts_off_an_open_table(site):
    screen, code = choose_pair(site)
    async with site.phone() as phone:
        await phone.post("/pair", data=code)
        async with phone.ws_connect("/live/table") as line:
            await line.receive_json()
            screen.handle(Pressed(Key.PASS, site.now))
            site.pages.show(view(round=2))
            assert (await line.receive()).type != aiohttp.WSMsgType.TEXT
        assert (await phone.get("/tray")).status == 403
