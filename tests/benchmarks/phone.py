"""How soon a throw gets from a phone to the table, and what a still tray sends: python -m tests.benchmarks.phone

Chromium plays the phone and the table, over HTTPS on loopback, with a drawn 1280x720 film as its camera. The baselines
are the same throws given straight to a `Watcher`, and what the phone sends while dice move.
"""

import os
import statistics
import sys
import tempfile
import time
from asyncio.sslproto import SSLProtocol
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from unittest.mock import patch

import cv2
import numpy as np
from playwright.sync_api import sync_playwright

from dicewise.models.render.die import render_die
from dicewise.models.render.lens import to_bytes
from dicewise.models.render.tray import felt, place, toy_style
from dicewise.vision import DiceReader, Watcher
from tests.device.web.browsing import LAPTOP, UNHURRIED, tap
from tests.device.web.conftest import CHROMIUM
from tests.device.web.filming import CAMERA_PHONE, RATE, camera_flags, go_on, invite, jpeg
from tests.device.web.playing import playing

KINDS = ("d12", "d12", "d6", "d6", "d6")
DEALS = ((7, 4, 5, 2, 3), (3, 8, 1, 6, 4))
EMPTY, ROLLING, RESTING = RATE, RATE * 2 // 3, RATE * 5 // 2  # Frames of each throw.
NOISE, FLICKER = 4, 0.015  # The sensor's, in levels out of 255, and the lamp's.
STILL_SECONDS, SETTLING_SECONDS = 20, 6
# A corner of the film is white while the dice are at rest. A rest is timed from the last frame seen without it.
NOTE_RESTS = """() => {
    let moving = null;
    window.rests = [];
    video.requestVideoFrameCallback(async function look(now, { captureTime, presentationTime }) {
        video.requestVideoFrameCallback(look);
        const [frame, corner] = [new VideoFrame(video), new Uint8Array(16)];
        await frame.copyTo(corner, { rect: { x: 4, y: 4, width: 2, height: 2 } });
        frame.close();
        const atRest = corner[0] > 128;
        if (atRest && moving) rests.push(moving);
        moving = atRest ? null : performance.timeOrigin + (captureTime ?? presentationTime);
    });
}"""
NOTE_DEALS = """{
    const parse = JSON.parse;
    window.deals = [];
    JSON.parse = (text) => {
        const message = parse(text), play = message?.board?.play;
        const dice = play?.phase === "shout" && play.dice.map((die) => die.value).sort((a, b) => a - b).join();
        if (dice && dice !== deals.at(-1)?.[1]) deals.push([Date.now(), dice]);
        return message;
    };
}"""


def tray(values, to_go, seed):
    """With `to_go` from 1 down to 0, the dice slow down and turn until they stop."""
    canvas = felt(0)
    for at, (kind, value) in enumerate(zip(KINDS, values, strict=False)):
        rng, across = np.random.default_rng([seed, at, round(to_go * 1000)]), 120 if kind == "d12" else 100
        x, y = 260 + 190 * at, 300 + 230 * ((at + seed) % 2) - 180 * to_go**2
        place(rng, canvas, render_die(rng, toy_style(np.random.default_rng(at), kind), value, across, 5), x, y, across)
    canvas[:12, :12] = float(bool(values) and not to_go)
    return to_bytes(canvas)


def filmed(picture, frames):
    rng = np.random.default_rng(frames)
    takes = (picture * (1 + FLICKER * np.sin(at * 2.1)) + rng.normal(0, NOISE, picture.shape) for at in range(9))
    kept = [jpeg(take.clip(0, 255).astype(np.uint8)) for take, _ in zip(takes, range(frames), strict=False)]
    return [kept[at % len(kept)] for at in range(frames)]


def throw(values, seed):
    rolling = [filmed(tray(values, to_go / ROLLING, seed), 1)[0] for to_go in range(ROLLING, 0, -1)]
    return [*filmed(tray((), 0, seed), EMPTY), *rolling, *filmed(tray(values, 0, seed), RESTING)]


def delay_without_a_phone(frames):
    """In seconds, from the last frame in which the dice move: the film's own time, and that of the last look."""
    watcher = Watcher(DiceReader())
    for at, frame in enumerate(frames):
        picture, began = cv2.imdecode(np.frombuffer(frame, np.uint8), cv2.IMREAD_COLOR), time.perf_counter()
        scene = watcher.see(picture, 1000 * at / RATE)
        if scene and scene.is_roll and at >= EMPTY + ROLLING:
            return (at - EMPTY - ROLLING + 1) / RATE + time.perf_counter() - began
    raise SystemExit("The film's throw was not seen even without a phone.")


@contextmanager
def watching(frames):
    """The table, the phone, and the time and length of all that arrives over HTTPS, as it is on the wire."""
    arrived, take = [], SSLProtocol.buffer_updated

    def note(protocol, length):
        arrived.append((time.time(), length))
        take(protocol, length)

    with tempfile.TemporaryDirectory() as folder, patch.object(SSLProtocol, "buffer_updated", note):
        (film := Path(folder, "film.mjpeg")).write_bytes(b"".join(frames))
        with playing(Path(folder, "data"), "mode=shout") as game, sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=CHROMIUM, args=camera_flags(film))
            table, phone = (browser.new_context(**device).new_page() for device in (LAPTOP, CAMERA_PHONE))
            table.touch = False
            table.add_init_script(UNHURRIED + NOTE_DEALS)
            table.goto(game.url)
            phone.goto(invite(game, table))
            go_on(phone)
            table.get_by_text("The phone is watching.", exact=True).wait_for()
            tap(table, "Done")
            yield table, phone, arrived
            browser.close()


def kb_a_second(arrived, start, seconds):
    return sum(length for at, length in arrived if start <= at < start + seconds) / seconds / 1000


def main(count="20"):
    cv2.setNumThreads(1)
    throws = [throw(values, seed) for seed, values in enumerate(DEALS)]
    baseline = statistics.median(delay_without_a_phone(frames) for frames in throws)
    with watching([frame for frames in throws for frame in frames]) as (table, phone, arrived):
        phone.evaluate(NOTE_RESTS)
        while len(rests := phone.evaluate("rests")) <= int(count):
            phone.wait_for_timeout(1000)
        deals = table.evaluate("deals")
    right = {",".join(map(str, sorted(values))) for values in DEALS}
    firsts = [
        next((at - rest for at, dice in deals if rest < at < later and dice in right), None)
        for rest, later in pairwise(rests)
    ]
    delays = [ms / 1000 for ms in firsts if ms is not None]
    moving = statistics.median(kb_a_second(arrived, (rest - 500) / 1000, 1) for rest in rests)

    with watching(throws[0][-RESTING:]) as (table, phone, arrived):
        start = time.time() + SETTLING_SECONDS
        phone.wait_for_timeout(1000 * (SETTLING_SECONDS + STILL_SECONDS))
    still, median = kb_a_second(arrived, start, STILL_SECONDS), statistics.median(delays)

    print(f"Load {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores. {len(delays)} of {len(firsts)} throws arrived.")
    print(f"Rest to table: median {median:.2f} s, worst {max(delays):.2f} s")
    print(f"  which is {median / baseline:.1f} times the {baseline:.2f} s without a phone")
    print(f"Still tray: {still:.1f} kB/s; 1/{moving / still:.0f} of the {moving:.0f} kB/s during a throw")


if __name__ == "__main__":
    main(*sys.argv[1:])
