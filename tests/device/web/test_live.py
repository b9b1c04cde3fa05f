import base64
import json
import socket

import aiohttp
import numpy as np
import pytest

from dicewise.device.display.tunes import TUNES
from dicewise.device.ports import Buzzed, Pad, Pressed
from dicewise.device.web import audience, server
from dicewise.device.web.presses import MAX_MESSAGE_BYTES, MAX_PRESSES, read_presses
from dicewise.game.errors import BadInput
from dicewise.game.keys import Key
from tests.device.web.conftest import until, view


@pytest.mark.parametrize("shape", [(16, 64), (8, 32)])
async def test_the_table_gets_the_very_frame_and_the_tunes(site, shape):
    frame = np.random.default_rng(1).random(shape) < 0.5
    async with site.browser() as browser, browser.ws_connect("/live/table") as line:
        await line.receive_json()
        site.pages.show(view(frame=frame, sounds=("buzz",)))
        message = await until(line, lambda message: message["tunes"])
    dots = np.unpackbits(np.frombuffer(base64.b64decode(message["frame"]["bits"]), np.uint8))
    assert (dots.reshape(message["frame"]["height"], message["frame"]["width"]) == frame).all()
    assert message["tunes"] == [[list(note) for note in TUNES["buzz"]]]


async def test_a_page_that_joins_late_is_told_how_old_the_clock_is_and_hears_no_old_tune(site):
    site.pages.show(view(sounds=("win",), round=2))
    async with site.browser() as browser:
        async with browser.ws_connect("/live/table") as line:
            await until(line, lambda message: message["board"].get("round"))
        site.now += 4000
        async with browser.ws_connect("/live/table") as line:
            message = await line.receive_json()
    assert (message["age_ms"], message["tunes"]) == (4000, [])


def test_presses_keep_their_order():
    events = read_presses('[{"buzz": 1}, {"key": "7"}, {"pad": "#", "held": true}]', at=5)
    stamps = [event.at for event in events]
    assert events == [Buzzed(1, stamps[0]), Pressed(Key.SEVEN, stamps[1]), Pad("#", stamps[2], held=True)]
    assert 5 == stamps[0] < stamps[1] < stamps[2] < 6


BAD_PRESSES = [{"buzz": 0}, {"buzz": 5}, {"buzz": True}, {"buzz": 1.0}, {"buzz": "1"}, {"key": "win"}, {"key": ""}]
BAD_PRESSES += [{"key": "\n"}, {"key": ["ok"]}, {"pad": "12"}, {"pad": "E"}, {}, None, "ok"]
BAD_MESSAGES = ["", "{", "{}", "null", "[" * 4000, "9" * 4400, json.dumps([{"key": "1"}] * (MAX_PRESSES + 1))]


def test_a_message_with_anything_wrong_in_it_is_refused_whole():
    for message in BAD_MESSAGES + [json.dumps([{"key": "ok"}, press]) for press in BAD_PRESSES]:
        with pytest.raises(BadInput):
            read_presses(message, at=0)


@pytest.mark.parametrize(("message", "code"), [("nonsense", 1008), (b"[]", 1008), (" " * 2 * MAX_MESSAGE_BYTES, 1009)])
async def test_a_bad_message_closes_only_that_page(site, message, code):
    async with site.browser() as browser, browser.ws_connect("/live/table") as good:
        async with browser.ws_connect("/live/table") as bad:
            await bad.receive_json()
            await (bad.send_str if isinstance(message, str) else bad.send_bytes)(message)
            assert (await bad.receive()).data == code
        await good.send_json([{"key": "ok"}])
        assert site.next_event() == Pressed(Key.OK, site.now)


def frozen_page(port):
    """A page that opens its line and then never reads, like a tablet that has gone to sleep."""
    line = socket.socket()
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    line.connect(("127.0.0.1", port))
    key = base64.b64encode(bytes(16)).decode()
    headers = ["Host: localhost", "Upgrade: websocket", "Connection: Upgrade", "Sec-WebSocket-Version: 13"]
    line.sendall("\r\n".join(["GET /live/table HTTP/1.1", *headers, f"Sec-WebSocket-Key: {key}", "", ""]).encode())
    assert b"101" in line.recv(12)
    return line


async def test_a_frozen_page_delays_nobody_and_nothing_piles_up_for_it(site, monkeypatch):
    monkeypatch.setattr(audience, "SEND_SECONDS", 3600)
    count, padding = 100, "x" * 200_000  # Far more than the system's buffers hold.
    with frozen_page(site.pages.port) as frozen:
        async with site.browser() as browser, browser.ws_connect("/live/table") as line:
            for number in range(1, count + 1):
                site.pages.show(view(round=number, padding=padding))
                await until(line, lambda message, number=number: message["board"].get("round") == number)
            await line.send_json([{"buzz": 1}])
            assert site.next_event() == Buzzed(1, site.now)
        # When it wakes, it skips to the newest view.
        frozen.settimeout(30)
        frozen.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 20)  # Or it would trickle in for minutes.
        received, tail = 0, b""
        while b'"round":%d,' % count not in tail:
            chunk = frozen.recv(1 << 20)
            assert chunk
            received, tail = received + len(chunk), tail[-20:] + chunk
    assert received < count * len(padding) / 2


def test_connections_past_the_limit_are_closed_and_open_pages_go_on(site, monkeypatch):
    monkeypatch.setattr(server, "MAX_CONNECTIONS", 1)
    with frozen_page(site.pages.port) as page, socket.create_connection(("127.0.0.1", site.pages.port), 30) as extra:
        assert extra.recv(1) == b""
        assert page.recv(1)


async def test_a_vanished_page_gives_up_its_place_and_onlookers_cannot_crowd_out_players(site, monkeypatch):
    monkeypatch.setattr(audience, "MAX_PAGES", 2)
    async with site.browser() as browser:
        for _ in range(5):
            frozen_page(site.pages.port).close()
            await browser.get("/pair")  # By its answer, the server has noticed.
        async with browser.ws_connect("/live/scoreboard"), browser.ws_connect("/live/scoreboard"):
            with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
                await browser.ws_connect("/live/scoreboard")
            async with browser.ws_connect("/live/table") as line:
                assert "frame" in await line.receive_json()
