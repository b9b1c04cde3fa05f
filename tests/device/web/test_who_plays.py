"""No answer goes to the wrong child: lessons over real connections, as pages would have them."""

import csv
import hashlib
import io
import json
from contextlib import asynccontextmanager

import pytest

from tests.device.web.devices import room_of
from tests.device.web.playing import LONG_CLOCKS, playing

BEST, SUM = "5^2+3=28", "5+2+3=10"


@asynccontextmanager
async def lesson(folder, listed, *settings, **match):
    """A match of everybody on the list."""
    with playing(folder, *LONG_CLOCKS, *settings) as game:
        async with room_of(game) as room:
            await post(room, "/class/bring", data=listed)
            await post(room, "/class/match", json={"ids": [each["id"] for each in await pupils(room)], **match})
            yield room


async def post(room, path, **body):
    reply = await room.table.session.post(path, **body)
    assert reply.ok, await reply.text()
    return reply


async def pupils(room):
    return (await (await room.table.session.get("/class/players")).json())["players"]


async def exported(room, name="answers"):
    text = await (await room.table.session.get(f"/class/{name}.csv")).text("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


async def offered(room):
    reply = await room.device().session.post("/join/seats", json={"code": await room.invite()})
    return {offer["name"]: offer["player"] for offer in await reply.json()}


async def board(room, role="table"):
    """As a page that opens now gets it."""
    return (await room.device(local=True).connect(role)).view["board"]


async def names(room):
    return [card["name"] for card in (await board(room))["seats"]]


async def deal(room, *phones):
    await post(room, "/class/deal", json={"target": 28, "dice": [5, 2, 3]})
    for phone in (room.table, *phones):
        await phone.connect("table" if phone is room.table else "seat")


async def returning(room, token):
    """The same phone after a restart."""
    phone = room.device()
    phone.session.cookie_jar.update_cookies({"dicewise-seat": token})
    return await phone.connect("seat")


def token_of(phone):
    return next(iter(phone.session.cookie_jar)).value


async def test_a_device_follows_its_player_to_another_number(tmp_path):
    with playing(tmp_path, "names=Ada,Bo", "mode=match") as game:
        async with room_of(game) as room:
            token = token_of(await room.phone("Bo"))
    with playing(tmp_path, "names=Bo,Ada", "mode=match", *LONG_CLOCKS) as game:
        async with room_of(game) as room:
            await room.table.ask("start")
            await deal(room, bo := await returning(room, token))
            assert await bo.ask("move", text=BEST) is None
            await room.table.ask("say", key="ok")
            assert [(row["name"], row["claim"]) for row in await exported(room)] == [("Bo", "28")]


async def test_the_devices_of_the_last_release_keep_their_players(tmp_path):
    with playing(tmp_path, "names=Ada,Bo"):
        pass
    table, phone = (hashlib.sha256(token).hexdigest() for token in (b"table", b"phone"))
    (tmp_path / "devices.json").write_text(json.dumps({"network": True, "paired": [table], "seated": {phone: 2}}))
    for order, number in (("Bo,Ada", 1), ("Ada,Bo", 2)):
        with playing(tmp_path, f"names={order}") as game:
            async with room_of(game) as room:
                assert (await returning(room, "phone")).view["player"] == number
                assert (await room.device().session.get("/pair", cookies={"dicewise": "table"})).status == 204


async def test_a_pupil_who_is_deleted_in_a_match_is_gone_from_it(tmp_path):
    async with lesson(tmp_path, "Ada, Zebedee, Cy") as room:
        ada, zeb, cy = [await room.phone(name) for name in ("Ada", "Zebedee", "Cy")]
        await deal(room, ada, zeb, cy)
        for phone, move in ((ada, SUM), (zeb, BEST), (cy, BEST)):
            await phone.ask("move", text=move)
        await deal(room, ada, zeb, cy)
        await zeb.ask("move", text=BEST)
        await post(room, "/class/delete", json={"id": 2})
        assert "Zebedee" not in json.dumps([await board(room, "scoreboard"), await board(room)])
        assert [(card["name"], card["score"]) for card in (await board(room))["seats"]] == [("Ada", 0), ("Cy", 1)]
        assert (await zeb.session.get("/seat")).status == 403
        await cy.ask("move", text=SUM)
        await ada.ask("move", text="pass")
        rows = [(row["round"], row["name"], row["claim"]) for row in await exported(room)]
        assert rows == [("1", "Ada", "10"), ("1", "Cy", "28"), ("2", "Cy", "10")]
        assert [(row["name"], row["score"]) for row in await exported(room, "games")] == [("Ada", "0"), ("Cy", "2")]
        await room.table.ask("start")
        assert await names(room) == ["Ada", "Cy"]


async def test_namesakes_are_told_apart_until_one_has_an_initial(tmp_path):
    async with lesson(tmp_path, "Sam\nsam", "points=1") as room:
        assert list(await offered(room)) == ["Sam (no. 1)", "sam (no. 2)"]
        reply = await room.device().session.post("/join", json={"code": await room.invite(), "name": "Sam"})
        assert "Are you Sam (no. 1) or sam (no. 2)?" in await reply.text()
        await deal(room)
        for player in (1, 2):
            await room.table.ask("move", player=player, text=BEST)
        assert (await board(room))["play"]["headline"] == "Sam (no. 1) and sam (no. 2) win!"
        assert [row["name"] for row in await exported(room, "games")] == ["Sam (no. 1)", "sam (no. 2)"]
        await post(room, "/class/change", json={"id": 2, "name": "Sam K", "level": "", "extra_seconds": "0"})
        assert await names(room) == ["Sam", "Sam K"]


async def test_a_listed_child_finds_her_own_seat_however_she_types(tmp_path):
    async with lesson(tmp_path, "Zoë\nD'Arcy\nAnne-Marie\nAda & Bo") as room:
        await post(room, "/class/bring", data="Late, add")
        for typed, player in (("d’arcy", 2), ("\u200fANNE – MARIE", 3), ("bo", 4)):
            assert (await room.phone(typed)).view["player"] == player
        reply = await room.device().session.post("/join", json={"code": await room.invite(), "name": "Zoe"})
        assert (reply.status, (await reply.text())[:12]) == (400, "Are you Zoë?")
        offers = await offered(room)
        assert list(offers) == ["Zoë", "Late"]
        await room.device().session.post("/join", json={"code": await room.invite(), "player": offers["Late"]})
        assert await names(room) == ["Zoë", "D'Arcy", "Anne-Marie", "Ada & Bo", "Late"]
        assert (await board(room))["play"]["levels"][-1] == "add"


async def test_a_name_changes_at_once_and_a_level_from_the_next_round(tmp_path):
    async with lesson(tmp_path, "Ada, Bo") as room:
        await deal(room, ada := await room.phone("Ada"))
        await post(room, "/class/change", json={"id": 1, "name": "Addy", "level": "add", "extra_seconds": "0"})
        assert await names(room) == ["Addy", "Bo"]
        assert await ada.ask("move", text=BEST) is None
        await room.table.ask("say", key="ok")
        await deal(room, ada)
        assert await ada.ask("move", text=BEST) == "Use only + -."


async def test_a_pasted_pair_is_two_pupils_in_one_seat(tmp_path):
    async with lesson(tmp_path, "Cy\nAda & Bo\nDi", in_pairs=True) as room:
        assert [each["name"] for each in await pupils(room)] == ["Cy", "Ada", "Bo", "Di"]
        assert await names(room) == ["Cy & Di", "Ada & Bo"]
        await deal(room)
        await room.table.ask("move", player=2, text=BEST)
        await room.table.ask("say", key="ok")
        listed = await (await room.table.session.get("/class/players")).json()
        assert [each["progress"]["rounds"] for each in listed["players"]] == [0, 1, 1, 0]
        assert listed["everyone"]["rounds"] == 1
        assert [(row["player_id"], row["partner_id"]) for row in await exported(room)] == [("2", "3")]


async def test_no_round_waits_for_a_device_that_was_removed_until_it_is_back(tmp_path):
    async with lesson(tmp_path, "Ada, Bo") as room:
        ada, _ = await room.phone("Ada"), await room.phone("Bo")
        await deal(room, ada)
        await ada.ask("move", text=BEST)
        await post(room, "/unseat", json={"player": 2})
        assert (await board(room))["play"]["phase"] == "reveal"
        for back, phase in ((False, "reveal"), (True, "claim")):
            if back:
                await room.phone("Bo")
            await deal(room, ada)
            await ada.ask("move", text=BEST)
            assert (await board(room))["play"]["phase"] == phase


async def test_a_move_that_is_sent_during_a_restart_is_played_when_the_game_goes_on(tmp_path):
    async with lesson(tmp_path, "Ada, Bo") as room:
        await deal(room, ada := await room.phone("Ada"))
        await room.table.ask("move", player=2, text="pass")
        token = token_of(ada)
    for again in (False, True):  # It outlives a second restart, and counts once.
        with playing(tmp_path) as game:
            async with room_of(game) as room:
                ada = await returning(room, token)
                assert await ada.ask("move", id="mine", text=BEST) is None
                assert (await board(room))["play"]["phase"] == "claim"
                if again:
                    await room.table.ask("resume")
                    assert [(row["name"], row["tries"]) for row in await exported(room)] == [("Ada", "1")]


@pytest.mark.parametrize("role", ["seat", "scoreboard"])
async def test_extra_time_shows_on_its_own_device_alone(tmp_path, role):
    async with lesson(tmp_path, "Name,Extra time\nAda,500\nBo,", "first_claim_seconds=0.01") as room:
        ada, other = await room.phone("Ada"), await room.phone("Bo")
        await deal(room)
        await room.table.until(lambda view: view["board"]["play"]["wants"] == ["answer", None])
        assert (await other.connect(role)).view["board"]["play"]["clock"] is None
        assert (await ada.connect("seat")).view["board"]["play"]["clock"]["total_ms"] == 500_010
