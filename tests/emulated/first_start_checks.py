"""Runs inside installer.sh's root: a maker with no keys at the box reads its code, and sets it up from a phone."""

import asyncio
import io
import json
import os
import signal
import subprocess
import zipfile
from contextlib import contextmanager, suppress
from datetime import UTC, datetime

import aiohttp

from dicewise.device.web.guard import box_name

PHONES_DATE = datetime(2040, 6, 15, 12, tzinfo=UTC)  # installer.sh looks for it in the export.


def check(what, holds):
    if not holds:
        raise SystemExit(f"FAILED: {what}")
    print(f"ok: {what}", flush=True)


@contextmanager
def switched_on():
    command = ["dicewise", "play", "--hardware", "--json", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, start_new_session=True) as box:
        try:
            yield json.loads(box.stdout.readline())["url"]
        finally:
            os.killpg(box.pid, signal.SIGTERM)
            box.stdout.read()  # To its end, since the command is a script and the game outlives it.


def phone_at(url, jar):
    """It reaches the same loopback port, but under the box's name on the network, so it is not taken for the box."""
    return aiohttp.ClientSession(url, headers={"Host": box_name()}, cookie_jar=jar)


async def until(line, wanted):
    while not wanted(board := (await line.receive_json())["board"]):
        pass
    return board


async def read_the_code(url):
    """From the box's own table, which is sent what the television shows."""
    async with aiohttp.ClientSession(url) as box, box.ws_connect("/live/table") as line:
        board = await until(line, lambda board: board["activity"])
        check("the first start offers the self-test", "test its parts" in board["activity"]["details"]["say"])
        board = await until(line, lambda board: "code" in board["activity"]["details"])
        check("with no key pressed it goes on to an address and a code", board["activity"]["details"]["address"])
        return board["activity"]["details"]["code"]


async def settings_of(phone, *, after=0):
    while True:
        with suppress(aiohttp.ClientError):
            async with asyncio.timeout(60):
                form = await (await phone.get("/setup/settings")).json()
            if form["starts"] > after:
                return form | {field["name"]: field["value"] for group in form["groups"] for field in group["fields"]}
        await asyncio.sleep(1)


async def set_up(phone, code):
    check("a phone that is not paired is kept out", (await phone.get("/setup/settings")).status == 403)
    check("the code pairs it", (await phone.post("/pair", data=code)).status == 204)
    check("it gets the set-up page", "setup.js" in await (await phone.get("/setup")).text())
    for name in ("setup.js", "setup-camera.js", "setup.css", "games/mathdice.js", "fredoka.woff2"):
        check(f"{name} was installed", (await phone.get(f"/static/{name}")).status == 200)
    await phone.post("/date", json={"local_ms": PHONES_DATE.timestamp() * 1000})
    await phone.post("/setup/tray", json={"edges": [0.25, 0, 0.75, 1]})
    await phone.post("/setup/settings", json={"settings": {"display": "64x16"}})
    form = await settings_of(phone, after=1)
    check("a setting that cannot start is taken back", form["display"] == "tv" and "no display" in form["trouble"])
    await phone.post("/setup/settings", json={"settings": {"mains_hz": "60", "points": "3"}})
    await settings_of(phone, after=2)
    async with phone.ws_connect("/live/table") as line:
        await line.send_json({"do": "start", "id": "1"})
        await until(line, lambda board: board["roll"])
    report = zipfile.ZipFile(io.BytesIO(await (await phone.get("/setup/report")).read()))
    check("it saves a report", b"mains_hz = 60" in report.read("settings.txt"))


async def main():
    jar = aiohttp.CookieJar(unsafe=True)
    with switched_on() as url:
        async with phone_at(url, jar) as phone:
            await set_up(phone, await read_the_code(url))
    with switched_on() as url:
        async with phone_at(url, jar) as phone:
            check("the next start still knows the phone", (await phone.get("/pair")).status == 204)
            form, tray = await settings_of(phone), await (await phone.get("/setup/tray")).json()
            check("and the settings", (form["mains_hz"], form["points"]) == ("60", "3"))
            check("and the tray", tray["edges"] == [0.25, 0, 0.75, 1])


if __name__ == "__main__":
    asyncio.run(asyncio.wait_for(main(), 900))
