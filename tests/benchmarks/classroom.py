"""Forty real connections answer within a second, while some drop and return: `python -m tests.benchmarks.classroom`.

The real program runs in a process of its own. The baseline is the reveal of a match of two, in the same run.
"""

import asyncio
import json
import random
import subprocess
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median

import aiohttp

from dicewise.device.storage.history import read_history
from tests.benchmarks.power_cuts import PROGRAM

ANSWERS = ("5^2+3=28", "3+5^2=28", "(5-2)^3=27", "5x2x3=30", "5x2+3=28")
DROPPING = 0.25


class Device:
    def __init__(self, http, role):
        self.http, self.role = http, role

    async def connect(self):
        self.line = await self.http.ws_connect(f"/live/{self.role}")

    async def until(self, wanted):
        while not wanted(message := await self.line.receive_json()):
            pass
        self.moment = message["board"]["moment"]
        return time.perf_counter()

    async def sees(self, round, phase):
        def wanted(message):
            play = message["board"]["play"]
            return (play["round"], play["phase"]) == (round, phase)

        return await self.until(wanted)

    async def answer(self, round, text, delay, drops):
        """As a page does, it sends the same move again if its line drops before the box has answered."""
        move = {"do": "move", "id": f"{id(self)}-{round}", "moment": self.moment, "text": text}
        await asyncio.sleep(delay)
        sent = time.perf_counter()
        await self.line.send_json(move)
        if drops:
            await self.line.close()
            await self.connect()
            await self.line.send_json(move)
        return sent, await self.sees(round, "reveal")


async def lesson(url, seats, rounds):
    """For each round, the seconds from the last answer to the reveal on the slowest page."""
    chance, lags = random.Random(seats), []
    async with AsyncExitStack() as stack:

        async def browser():
            return await stack.enter_async_context(
                aiohttp.ClientSession(url, cookie_jar=aiohttp.CookieJar(unsafe=True))
            )

        teacher = await browser()
        code = (await (await teacher.post("/invite")).json())["code"]
        pupils = [Device(await browser(), "seat") for _ in range(seats)]
        for player, pupil in enumerate(pupils, start=1):
            (await pupil.http.post("/join", json={"code": code, "player": player})).raise_for_status()
        watchers = [Device(teacher, "table"), Device(teacher, "scoreboard")]
        for device in pupils + watchers:
            await device.connect()
        await watchers[0].line.send_json({"do": "start", "id": "start"})
        await watchers[0].until(lambda message: message["answers"])
        for round in range(1, rounds + 1):
            (await teacher.post("/class/deal", json={"target": 28, "dice": [5, 2, 3]})).raise_for_status()
            await asyncio.gather(*(device.sees(round, "claim") for device in pupils + watchers))
            answering = [
                pupil.answer(round, ANSWERS[at % len(ANSWERS)], chance.random(), chance.random() < DROPPING)
                for at, pupil in enumerate(pupils)
            ]
            answered, watched = await asyncio.gather(
                asyncio.gather(*answering), asyncio.gather(*(device.sees(round, "reveal") for device in watchers))
            )
            lags.append(max(*watched, *(seen for _, seen in answered)) - max(sent for sent, _ in answered))
    return lags


def measure(folder, seats, rounds):
    names = ",".join(f"Pupil {number}" for number in range(1, seats + 1))
    sets = [f"--set={each}" for each in ("mode=match", "points=999", "network=on", f"names={names}")]
    flags = ["--json", "--no-browser", "--port=0", f"--players={seats}", f"--data={folder}", *sets]
    with subprocess.Popen([*PROGRAM, *flags], stdout=subprocess.PIPE) as box:
        try:
            url = json.loads(box.stdout.readline())["url"]
            lags = asyncio.run(asyncio.wait_for(lesson(url, seats, rounds), 60 + 5 * rounds))
        finally:
            box.kill()
    kept = [[(answer.seat, answer.tries) for answer in answers] for _, _, answers in read_history(folder).rounds()]
    assert kept == [[(seat, 1) for seat in range(1, seats + 1)]] * rounds, "an answer was lost or counted twice"
    return lags


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        two, forty = (measure(Path(name, str(seats)), seats, 10) for seats in (2, 40))
    print("400 answers: none lost, none counted twice.")
    print(f"The reveal is on all 42 pages in {median(forty) * 1000:.0f} ms, and at worst {max(forty) * 1000:.0f} ms:")
    print(f"{median(forty) / median(two):.1f} times as long as for a match of two.")
