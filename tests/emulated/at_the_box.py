"""For checks inside a virtual machine: a keyboard that the kernel takes for real, and what the box shows."""

import asyncio
import subprocess
import sys
import time
from contextlib import suppress

import aiohttp
import evdev


def run(*command, **how):
    return subprocess.run(command, capture_output=True, text=True, **{"check": True, **how}).stdout


def check(what, holds):
    if not holds:
        print(run("journalctl", "-n", "60", "-o", "cat"), shown())
        sys.exit(f"FAILED: {what}")
    print("ok:", what)


def soon(what, holds, seconds=300):
    until = time.monotonic() + seconds
    while time.monotonic() < until:
        with suppress(OSError, aiohttp.ClientError, subprocess.CalledProcessError, LookupError, TypeError):
            if holds():
                return print("ok:", what)
        time.sleep(2)
    check(what, False)


def shown():
    """What a table's page is sent."""

    async def listen():
        async with aiohttp.ClientSession() as session, session.ws_connect("ws://127.0.0.1:8000/live/table") as line:
            return await line.receive_json(timeout=60)

    return asyncio.run(listen())


def says(words):
    return lambda: words in shown()["guide"]


def details():
    return shown()["board"]["activity"]["details"]


class Keyboard:
    def __init__(self):
        run("modprobe", "uinput")
        self._device = evdev.UInput()

    def press(self, *names):
        for name in names:
            for value in (1, 0):
                self._device.write(evdev.ecodes.EV_KEY, evdev.ecodes.ecodes[f"KEY_{name}"], value)
                self._device.syn()
            time.sleep(1)

    def choose(self, item):
        """In the open menu."""
        for _ in range(30):
            menu = shown()["board"]["menu"]
            if item in menu["items"][menu["at"]]:
                return self.press("KPENTER")
            self.press("KPPLUS")
        check(f"the menu has {item}", False)


def finish():
    print("ALL PASSED")
    time.sleep(2)  # For the journal to pass that on.
    run("systemctl", "poweroff", "--force")
