"""How long a move takes to reach the other pages: python -m tests.benchmarks.pages

Real connections on loopback, through the real loop and store. The baselines are a request that only the server answers,
and the store's part: a move is saved before it is shown, so a slow disk shows here.
"""

import asyncio
import statistics
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

from dicewise.device.storage.store import Store
from dicewise.device.table.inbox import WINDOW_MS
from tests.device.web.devices import room_of
from tests.device.web.playing import LONG_CLOCKS, playing

ROUNDS = 100


async def timed(action):
    start = time.perf_counter()
    await action
    return 1000 * (time.perf_counter() - start)


def shown(devices, wanted):
    return asyncio.gather(*(device.until(lambda view: wanted(view["board"]["play"])) for device in devices))


async def measure(game):
    times = {"baseline": [], "claim": [], "proof and reveal": []}
    async with room_of(game) as room:
        ada, ben = await room.phone("Ada"), await room.phone("Ben")
        others = [ben, room.table, await room.device().connect("scoreboard")]
        await room.table.ask("start")
        for _ in range(ROUNDS):
            await room.table.ask("dice", values=[7, 4, 5, 2, 3])
            await shown([ada, *others], lambda play: play["phase"] == "claim")
            times["baseline"].append(await timed(ada.session.get("/seat")))
            for name, text, phase in [("claim", "28", "prove"), ("proof and reveal", "5^2+3", "reveal")]:
                seen = shown(others, lambda play, phase=phase: play["phase"] == phase)
                times[name].append(await timed(asyncio.gather(ada.ask("move", text=text), seen)))
    return times


def main():
    saves, save = [], Store.save

    def timed_save(*arguments):
        start = time.perf_counter()
        save(*arguments)
        saves.append(1000 * (time.perf_counter() - start))

    with (
        tempfile.TemporaryDirectory() as data,
        patch.object(Store, "save", timed_save),
        playing(Path(data), *LONG_CLOCKS, f"points={ROUNDS + 1}") as game,
    ):
        times = asyncio.run(measure(game)) | {"of which saving": saves}
    baseline = statistics.median(times["baseline"])
    print(f"{ROUNDS} rounds. With --hardware each move is also held for {WINDOW_MS} ms.")
    for name, each in times.items():
        median, slow = statistics.median(each), statistics.quantiles(each, n=20)[-1]
        print(f"{name:17} median {median:5.1f} ms, 95% {slow:5.1f}, worst {max(each):5.1f}; {median / baseline:.0f}x")


if __name__ == "__main__":
    main()
