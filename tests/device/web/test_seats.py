"""What a seat's device may and may not do, against the real loop."""

import json

import aiohttp
import pytest

from dicewise.device.activities.pairing import SEAT_TRIES
from dicewise.device.storage.devices import FILE, Devices, Owner, digest
from dicewise.device.web import audience
from dicewise.device.web.presses import read_request
from dicewise.game.errors import BadInput
from tests.device.web.devices import room_of
from tests.device.web.playing import LONG_CLOCKS, playing


@pytest.fixture
def game(tmp_path):
    with playing(tmp_path, *LONG_CLOCKS) as game:
        yield game


async def closes(device):
    async for _ in device.line:
        pass
    return device.line.closed


async def test_a_seat_can_do_nothing_but_play_that_seat(game):
    async with room_of(game) as room:
        await room.phone("Ada")
        ben = await room.phone("Ben")
        await room.table.ask("start")
        await room.table.ask("dice", values=[7, 4, 5, 2, 3])
        await ben.until(lambda view: view["board"]["play"]["phase"] == "claim")
        assert await ben.ask("move", player=1, text="25") is None
        assert ben.view["board"]["play"]["claims"] == [None, "25"]
        assert set(ben.view) == {"board", "age_ms", "player", "answers"}

        for path in ["/roll", "/photo", "/camera", "/invite", "/unseat", "/network"]:
            assert (await ben.session.post(path, json={"on": False, "player": 1})).status == 403
        assert (await ben.session.get("/tray")).status == 403
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await ben.connect("table")
        for message in [[{"key": "undo"}], {"do": "pause", "id": "1"}]:
            await (await ben.connect("seat")).line.send_json(message)
            assert await closes(ben)
        assert not game.table.paused


async def test_a_seat_always_gets_back_in_and_is_not_counted_by_address(game, monkeypatch):
    monkeypatch.setattr(audience, "MAX_PAGES_A_SEAT", 1)
    monkeypatch.setattr(audience, "MAX_PAGES_AN_ADDRESS", 1)
    async with room_of(game) as room:
        ada, _ = await room.phone("Ada"), await room.phone("Ben")
        asleep = ada.line
        await ada.connect("seat")
        assert ada.view["player"] == 1
        ada.line = asleep
        assert await closes(ada)


async def test_removing_a_device_or_switching_the_network_off_cuts_it_off(game):
    async with room_of(game) as room:
        ada, ben = await room.phone("Ada"), await room.phone("Ben")
        watcher, code = await room.device().connect("scoreboard"), await room.invite()
        await room.table.session.post("/unseat", json={"player": 1})
        assert await closes(ada)
        assert (await ada.session.post("/join", json={"code": code, "name": "Ada"})).status == 400
        await room.table.session.post("/network", json={"on": False})
        assert await closes(ben) and await closes(watcher)
        assert (await room.table.session.post("/invite")).status == 409
        await room.invite()
        assert (await ben.connect("seat")).view["player"] == 2


async def test_wrong_tries_spend_the_code(game):
    async with room_of(game) as room:
        code, phone = await room.invite(), room.device().session
        for _ in range(SEAT_TRIES):
            reply = await phone.post("/join/seats", json={"code": f"{(int(code) + 1) % 10_000:04}"})
        assert "Too many wrong tries" in await reply.text()
        assert (await phone.post("/join", json={"code": code, "name": "Ada"})).status == 400
        for body in ["", "[]", "null", '{"name": "Ada"}', '{"code": "1234", "player": "one"}']:
            assert (await phone.post("/join", data=body)).status == 400


@pytest.mark.parametrize(
    "message",
    [{}, {"do": "win", "id": "1"}, {"do": "start"}, {"do": "undo", "id": "1"}, {"do": "start", "id": "1" * 33}],
)
def test_a_request_with_anything_wrong_in_it_is_refused(message):
    with pytest.raises(BadInput):
        read_request(json.dumps(message), None)


def test_the_file_of_devices_holds_no_token_and_damage_to_it_stops_nothing(tmp_path):
    devices = Devices(tmp_path)
    table, phone = devices.pair(), devices.seat(Owner((3,)))
    again = Devices(tmp_path)
    assert (again.is_paired(table), again.is_paired(phone), again.owners[digest(phone)].ids) == (True, False, (3,))
    assert not [token for token in (table, phone) if token in (tmp_path / FILE).read_text()]
    for damaged in ["", "[1]", "null", '{"seated": 7}']:
        (tmp_path / FILE).write_text(damaged)
        assert (Devices(tmp_path).owners, Devices(tmp_path).network) == ({}, False)
