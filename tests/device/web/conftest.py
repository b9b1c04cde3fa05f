import asyncio
import inspect
import json
import queue
import random
import shutil
from contextlib import ExitStack
from dataclasses import dataclass, field
from urllib.parse import urlsplit

import aiohttp
import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright

from dicewise.device.ports import View
from dicewise.device.web.guard import box_name
from dicewise.device.web.server import Pages, serve_pages
from dicewise.vision.checks import check_picture
from tests.device.web.browsing import STRICT_BOARD, UNHURRIED

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
PATIENCE = 30  # Seconds. Only a failing test waits this long.


def view(*, sounds=(), guide="Roll the dice.", frame=None, **board):
    frame = np.zeros((16, 64), bool) if frame is None else frame
    return View(
        frame,
        (False,) * 4,
        guide,
        lambda viewer: {"roll": None, "play": None, "dice": [], **board},
        {"#": "ok"},
        sounds,
    )


async def until(line, wanted):
    while not wanted(message := await line.receive_json()):
        pass
    return message


@dataclass
class NotingEyes:
    """Keeps the pictures that it is shown, and reads nothing in them."""

    shown: list = field(default_factory=list)
    trouble = None

    def show_photo(self, photo, vet, *, fresh, keep):
        self.show_picture(photo, fresh)

    def show_picture(self, frame, fresh=True, drawn=()):
        self.shown.append((frame, fresh))

    def latest(self):
        return (self.shown[-1][0], []) if self.shown else None

    def checks(self):
        return check_picture(*self.latest())


@dataclass
class Site:
    """The real server, with a queue where the game's loop would be."""

    pages: Pages | None = None
    eyes: NotingEyes = field(default_factory=NotingEyes)
    posted: queue.SimpleQueue = field(default_factory=queue.SimpleQueue)
    now: float = 1000.0

    def browser(self):
        """A browser on this machine."""
        return self._session({})

    def phone(self):
        """A device on the network. It reaches the same loopback port, but under the box's network name."""
        return self._session({"Host": f"{box_name()}:{self.pages.port}"})

    def _session(self, headers):
        jar, timeout = aiohttp.CookieJar(unsafe=True), aiohttp.ClientTimeout(PATIENCE)
        return aiohttp.ClientSession(self.pages.url, headers=headers, cookie_jar=jar, timeout=timeout)

    def next_event(self):
        return self.posted.get(timeout=PATIENCE)


@pytest.fixture
def serve():
    with ExitStack() as stack:

        def start(**settings):
            site = Site()
            settings = {"port": 0, "eyes": site.eyes, "chance": random.Random(1), **settings}
            site.pages = stack.enter_context(serve_pages(site.posted.put, lambda: site.now, **settings))
            site.pages.show(view())
            return site

        yield start


@pytest.fixture
def site(serve):
    return serve()


@pytest.fixture(scope="module")
def chromium():
    if CHROMIUM is None:
        pytest.skip("there is no chromium on the PATH")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        # The box's network name leads to the same loopback port.
        flags = [f"--host-resolver-rules=MAP {box_name()} 127.0.0.1", "--no-proxy-server"]
        # Scroll bars take room on a real laptop or television.
        browser = playwright.chromium.launch(
            executable_path=CHROMIUM, args=flags, ignore_default_args=["--hide-scrollbars"]
        )
        yield browser
        browser.close()


@pytest.fixture
def visit(chromium):
    """Opens a page on a device of its own, and keeps in `page.views` all that it is sent.

    No page may throw, or ask another site.
    """
    contexts, troubles = [], []

    def open_page(url, device):
        contexts.append(chromium.new_context(reduced_motion="reduce", **device))
        page, site = contexts[-1].new_page(), urlsplit(url).netloc
        page.add_init_script(STRICT_BOARD + UNHURRIED)
        page.set_default_timeout(PATIENCE * 1000)
        page.views, page.touch, page.troubles = [], device.get("has_touch"), troubles
        page.on("websocket", lambda line: line.on("framereceived", lambda text: page.views.append(json.loads(text))))
        page.on("pageerror", lambda error: troubles.append(error.stack))
        page.on("console", lambda line: "Content Security Policy" in line.text and troubles.append(line.text))
        page.on("request", lambda asked: urlsplit(asked.url).netloc in (site, "") or troubles.append(asked.url))
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not troubles, "\n".join(troubles)


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    """Run this folder's `async def` tests."""
    test = pyfuncitem.obj
    if not inspect.iscoroutinefunction(test):
        return None
    arguments = {name: pyfuncitem.funcargs[name] for name in inspect.signature(test).parameters}
    asyncio.run(asyncio.wait_for(test(**arguments), 2 * PATIENCE))
    return True
