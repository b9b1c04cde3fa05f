"""A phone as the camera: how it is let in, its frames and photos, and what the table is told of it.

Frames come as plain requests, since iOS refuses a WebSocket to a certificate that its user has only accepted.
"""

import asyncio
import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, Literal, Protocol

from aiohttp import web

from dicewise.device.activities.pairing import CameraCode
from dicewise.device.web.invitations import invitation
from dicewise.device.web.secure_listener import SecureListener
from dicewise.device.web.site import Site, page, read_body
from dicewise.device.web.tray_routes import TrayRoutes, switch_camera
from dicewise.game.errors import BadInput
from dicewise.models.views import Picture

MAX_FRAME_BYTES = 1_000_000
MAX_PHOTO_BYTES = 30_000_000
MAX_FRAMES_A_SECOND = 30  # The page sends 15 at most.
FRAME_SECONDS = 4  # To arrive. A phone that falls asleep in mid-frame must not block its own next one.
_Heard = Literal["arrived", "photos"]


class Phone(Protocol):
    """As `PhoneCamera` has them."""

    on_change: Callable[[], None]

    @property
    def in_use(self) -> bool: ...

    @property
    def watching(self) -> bool: ...

    def begin(self) -> None: ...

    def end(self) -> None: ...

    def forget_framing(self) -> None: ...

    def decode(self, jpeg: bytes) -> Picture: ...

    def put(self, picture: Picture | None, stamp: float) -> bool: ...

    def aim(self) -> Mapping[str, Any] | None: ...


class PhoneRoutes:
    def __init__(self, site: Site, phone: Phone, secure: SecureListener, tray: TrayRoutes) -> None:
        self._site, self._pass, self._phone, self._secure, self._tray = site, site.camera_pass, phone, secure, tray
        self._code = CameraCode()
        self._heard: _Heard | None = None  # Of the phone that has the pass, in this run.
        self._phones = 0
        self._has_own_camera: bool = site.audience.tray["camera"]
        self._changed, self._receiving, self._aiming = asyncio.Event(), asyncio.Lock(), asyncio.Lock()
        self._allowance, self._allowed_at = float(MAX_FRAMES_A_SECOND), site.clock()
        self._show()

    def routes(self) -> list[web.RouteDef]:
        return [
            web.post("/phone/invite", self._invite),
            web.post("/phone/stop", self._stop),
            web.get("/phone", page("camera.html")),
            web.post("/phone/join", self._join),
            web.get("/phone/https", self._https),
            web.post("/phone/frame", self._frame),
            web.get("/phone/aim", self._aim),
            web.post("/phone/photo", self._photo),
        ]

    def network_changed(self) -> None:
        self._changed.set()

    async def keep_up(self) -> None:
        """Follows the network's switch and the phone's naps, for as long as the pages are served."""
        loop = asyncio.get_running_loop()

        def changed() -> None:
            with suppress(RuntimeError):  # The server has stopped.
                loop.call_soon_threadsafe(self._changed.set)

        self._phone.on_change = changed
        while True:
            self._changed.clear()
            if not self._site.listener.on:
                await self._secure.close()
                self._heard = None
                with suppress(BadInput):  # The film that was the camera before has gone.
                    await self._end()
            elif self._pass.is_given:
                await self._secure.open()
            self._show()
            await self._changed.wait()

    def _show(self) -> None:
        state: str = self._heard or ("known" if self._pass.is_given else "off")
        if self._phone.in_use:
            state = "watching" if self._phone.watching else "away"
        self._site.audience.show_tray(phone=state, phones=self._phones)

    async def _begin(self) -> None:
        await switch_camera(self._site, self._phone.begin)
        self._site.audience.show_tray(camera=True)
        self._show()

    async def _end(self) -> None:
        try:
            if self._phone.in_use:
                self._site.audience.show_tray(camera=self._has_own_camera)
                await switch_camera(self._site, self._phone.end)
        finally:
            self._show()

    async def _invite(self, request: web.Request) -> web.Response:
        return web.json_response(await invitation(self._site, request, self._code, "/phone", typed="/phone"))

    async def _stop(self, request: web.Request) -> web.Response:
        self._code.close()
        self._pass.take_back()
        self._heard = None
        async with self._receiving:  # A first frame may be about to make the phone the camera.
            await self._end()
        return web.Response(status=204)

    async def _join(self, request: web.Request) -> web.Response:
        typed = await read_body(request, 64, "That is too long for a code.")
        self._code.check(typed.decode(errors="replace"), self._site.clock())
        self._code.close()
        token = self._pass.give()
        self._heard, self._phones = "arrived", self._phones + 1
        async with self._receiving:
            await self._end()
        await asyncio.to_thread(self._phone.forget_framing)
        return web.json_response({"token": token})

    async def _https(self, request: web.Request) -> web.Response:
        if self._site.listener.on:
            await self._secure.open()
        return web.json_response({"port": self._secure.port})

    async def _frame(self, request: web.Request) -> web.Response:
        """A JPEG, or no body for "nothing has changed". 205 asks for a picture next time."""
        stamp = _stamp(request)
        if self._receiving.locked() or not self._may_send():
            raise web.HTTPTooManyRequests(text=f"Send one frame at a time, and {MAX_FRAMES_A_SECOND} a second at most.")
        async with self._receiving:
            too_big = f"A frame may have {MAX_FRAME_BYTES:,} bytes."
            jpeg = await read_body(request, MAX_FRAME_BYTES, too_big, seconds=FRAME_SECONDS)
            picture = await asyncio.to_thread(self._phone.decode, jpeg) if jpeg else None
            if picture is not None and not self._phone.in_use and self._site.is_camera(request):
                await self._begin()
            return web.Response(status=204 if self._phone.put(picture, stamp) else 205)

    def _may_send(self) -> bool:
        now = self._site.clock()
        earned = (now - self._allowed_at) * MAX_FRAMES_A_SECOND / 1000
        self._allowance, self._allowed_at = min(MAX_FRAMES_A_SECOND, self._allowance + earned), now
        if self._allowance < 1:
            return False
        self._allowance -= 1
        return True

    async def _aim(self, request: web.Request) -> web.Response:
        if self._aiming.locked() or not self._may_send():
            raise web.HTTPTooManyRequests(text="Ask once a second.")
        async with self._aiming:
            return web.json_response(await asyncio.to_thread(self._phone.aim))

    async def _photo(self, request: web.Request) -> web.Response:
        self._heard = "photos"
        await self._end()
        if not self._site.audience.roll:
            raise web.HTTPConflict(text="The game is not waiting for dice just now, so the photo was not used.")
        return web.json_response({"dice": await self._tray.take_photo(request, MAX_PHOTO_BYTES, keep=False)})


def _stamp(request: web.Request) -> float:
    with suppress(KeyError, ValueError):
        if math.isfinite(stamp := float(request.query["at"])):
            return stamp
    raise BadInput("A frame needs its time, in milliseconds.")
