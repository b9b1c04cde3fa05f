"""Serves the pages from a thread of their own, so that the loop never waits for a browser."""

import asyncio
import logging
import random
import threading
from collections import deque
from collections.abc import Callable, Coroutine, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path

from aiohttp import web
from aiohttp.http import HttpProcessingError

from dicewise.device.activities.network_screens import network_entries
from dicewise.device.activities.pairing import Invitation, Pairing
from dicewise.device.activities.wifi_screen import Wifi
from dicewise.device.display.tunes import Tune
from dicewise.device.ports import Clock, Eyes, Post, View
from dicewise.device.storage.camera_pass import CameraPass
from dicewise.device.storage.devices import Devices
from dicewise.device.storage.restoring import Restoring
from dicewise.device.table.activity import MenuEntry
from dicewise.device.web.audience import Audience
from dicewise.device.web.backup_routes import BackupRoutes
from dicewise.device.web.class_routes import ClassRoutes
from dicewise.device.web.device_routes import DeviceRoutes
from dicewise.device.web.lines import Lines
from dicewise.device.web.listener import Listener
from dicewise.device.web.phone_routes import Phone, PhoneRoutes
from dicewise.device.web.piper import Piper
from dicewise.device.web.presence import note_who_is_here
from dicewise.device.web.routes import application
from dicewise.device.web.secure_listener import USUAL_PORT, SecureListener
from dicewise.device.web.setup_routes import SetUp, SetUpRoutes
from dicewise.device.web.site import Site
from dicewise.device.web.tool_routes import ToolRoutes
from dicewise.device.web.tray import TrayPictures
from dicewise.device.web.tray_routes import MAX_UPLOAD_BYTES, TrayRoutes
from dicewise.device.web.tv_routes import TelevisionRoutes
from dicewise.device.web.wifi_routes import WifiRoutes

MAX_CONNECTIONS = 500  # Of the usual 1024 file handles, so that the game can always save.
_Chore = Callable[[], Coroutine[None, None, None]]  # Runs for as long as the pages are served.
_log = logging.getLogger(__name__)
# A malformed request is answered with 400. Its traceback would let anybody fill the box's log.
_log.addFilter(lambda record: not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError)))


class _Full(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport.close()


class Pages:
    """The loop's handle on the browser pages: an `Output`."""

    def __init__(self, network: Listener, audience: Audience, pairing: Pairing, menu: tuple[MenuEntry, ...]) -> None:
        self.network, self.pairing, self.port = network, pairing, network.port
        self.url = f"http://127.0.0.1:{self.port}/"
        self.menu = menu  # For the box's menu.
        self.has_television = audience.has_television
        self._audience = audience
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="pages", daemon=True)
        self._lock = threading.Lock()
        self._unsent: View | None = None
        self._sounds: deque[Tune] = deque(maxlen=4)

    def show(self, view: View) -> None:
        with self._lock:
            asked = self._unsent is not None
            self._unsent = view
            self._sounds.extend(view.sounds)
        if not asked:
            with suppress(RuntimeError):  # The server has stopped.
                self._loop.call_soon_threadsafe(self._hand_over)

    def alive(self) -> bool:
        return self._thread.is_alive()

    def _hand_over(self) -> None:
        with self._lock:
            view, self._unsent = self._unsent, None
            sounds = list(self._sounds)
            self._sounds.clear()
        if view is not None:
            self._audience.show(view, sounds)

    @contextmanager
    def _serving(self, app: web.Application, listener: Listener, *chores: _Chore) -> Iterator[None]:
        # No browser packs what it uploads, so nothing is unpacked.
        runner = web.AppRunner(
            app, access_log=None, auto_decompress=False, logger=_log, shutdown_timeout=0.2, keepalive_timeout=30
        )

        running: list[asyncio.Task[None]] = []  # The event loop alone does not keep a task alive.

        def accept() -> asyncio.Protocol:
            assert runner.server
            return runner.server() if len(runner.server.connections) < MAX_CONNECTIONS else _Full()

        async def start() -> None:
            await runner.setup()
            await listener.start(accept)
            running.extend(asyncio.create_task(chore()) for chore in chores)

        async def stop() -> None:
            listener.stop()
            await runner.cleanup()
            left = asyncio.all_tasks() - {asyncio.current_task()}
            for task in left:
                task.cancel()
            await asyncio.gather(*left, return_exceptions=True)

        self._thread.start()
        try:
            asyncio.run_coroutine_threadsafe(start(), self._loop).result()
            try:
                yield
            finally:
                with suppress(TimeoutError):
                    asyncio.run_coroutine_threadsafe(stop(), self._loop).result(timeout=5)
        finally:
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()
            self._loop.close()


@contextmanager
def serve_pages(
    post: Post,
    clock: Clock,
    *,
    port: int,
    or_any_port: bool = False,
    network: bool = False,
    devices: Devices | None = None,
    data: Path | None = None,
    eyes: Eyes | None = None,
    camera: bool = False,
    webcam: Callable[[bool], None] | None = None,
    chance: random.Random | None = None,
    set_up: SetUp | None = None,
    phone: Phone | None = None,
    restoring: Restoring | None = None,
    wifi: Wifi | None = None,
    voice: Sequence[str] | None = None,
) -> Iterator[Pages]:
    """Serve the pages: to this machine only, until the `network` is on.

    Without a `camera` the table has a Roll button, which throws rendered dice under `eyes`, and may switch a `webcam`.
    A `phone` can be the camera only if there is a `data` folder for its certificate.
    The television's page speaks if it is given Piper's command as its `voice`.
    """
    devices = devices or Devices()
    with (
        closing(Listener(port, devices, on=network, or_any_port=or_any_port)) as listener,
        ThreadPoolExecutor(1, thread_name_prefix="tray") as worker,
    ):
        pairing, invitation, piper = Pairing(devices), Invitation(), Piper(voice) if voice else None
        audience = Audience(clock, lambda: listener.on, lambda: bool(piper and piper.works))
        audience.show_tray(camera=camera, webcam=webcam is not None, pictures=0, max_bytes=MAX_UPLOAD_BYTES)
        audience.show_tray(phone="off", phones=0)
        listener.on_change.append(audience.refresh)
        site = Site(post, clock, audience, devices, listener, CameraPass(data))
        tray = TrayRoutes(site, TrayPictures(eyes, chance or random.Random()) if eyes else None, worker, webcam)
        television = TelevisionRoutes(site, piper)
        routes = [
            *Lines(site).routes(),
            *(SetUpRoutes(site, set_up).routes() if set_up else ()),
            *tray.routes(),
            *DeviceRoutes(site, pairing, invitation).routes(),
            *(ClassRoutes(site, data).routes() if data else ()),
            *(BackupRoutes(restoring, set_up.dates.now).routes() if restoring and set_up else ()),
            *ToolRoutes(site).routes(),
            *television.routes(),
            *WifiRoutes(site, wifi).routes(),
        ]
        chores: list[_Chore] = [television.keep_up, *([partial(note_who_is_here, site)] if data else [])]
        if phone and data:
            secure = SecureListener(listener, site.camera_pass, data, USUAL_PORT if port else 0)
            phone_routes = PhoneRoutes(site, phone, secure, tray)
            listener.on_change.append(phone_routes.network_changed)
            routes += phone_routes.routes()
            chores.append(phone_routes.keep_up)
        pages = Pages(listener, audience, pairing, network_entries(listener, pairing, invitation, wifi))
        with pages._serving(application(site, routes), listener, *chores):
            yield pages
