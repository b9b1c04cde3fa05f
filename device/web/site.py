"""What every route has to hand: who is asking, the static files, and the way to the table."""

import asyncio
import io
import json
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import cattrs
from aiohttp import web
from aiohttp.typedefs import Handler

from dicewise.device.ports import Asked, Clock, Post, Request
from dicewise.device.storage.camera_pass import CameraPass
from dicewise.device.storage.devices import Devices, digest
from dicewise.device.web.audience import Audience
from dicewise.device.web.guard import is_local
from dicewise.device.web.listener import Listener
from dicewise.game.errors import BadInput

STATIC = Path(__file__).with_name("static")
COOKIE = "dicewise"
SEAT_COOKIE = "dicewise-seat"
COOKIE_SECONDS = 400 * 24 * 3600  # The longest that browsers allow.
UPLOAD_SECONDS = 120
MAX_FORM_BYTES = 4096
# Not left to the system's table of types: a browser refuses a module that is sent as text/plain.
_TYPES = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".woff2": "font/woff2",
}
_FILES = {path.relative_to(STATIC).as_posix(): path for path in STATIC.rglob("*") if path.suffix in _TYPES}
T = TypeVar("T")


@dataclass(frozen=True)
class Site:
    post: Post
    clock: Clock
    audience: Audience
    devices: Devices
    listener: Listener
    camera_pass: CameraPass

    def reaches_us(self, request: web.Request) -> bool:
        """Turns false for an open page when the network is switched off."""
        return self.listener.on or is_local(request)

    def may_control(self, request: web.Request) -> bool:
        return is_local(request) or (self.listener.on and self.devices.is_paired(request.cookies.get(COOKIE, "")))

    def is_camera(self, request: web.Request) -> bool:
        """Its token is no cookie, which the browser would also send with every other page's requests."""
        token = request.headers.get("Authorization", "").removeprefix("Bearer ")
        return self.listener.on and self.camera_pass.admits(token)

    async def seated_device(self, request: web.Request) -> str | None:
        """The digest of the asking device, if it belongs to somebody who is playing."""
        await self.audience.begun.wait()  # The pages are served a moment before the table knows who that is.
        device = digest(request.cookies.get(SEAT_COOKIE, ""))
        return device if self.reaches_us(request) and device in self.audience.devices else None

    async def ask(self, request: Request[T]) -> T:
        """Have it carried out on the loop's thread, even if its page goes away meanwhile. Raises what it does."""
        self.post(asked := Asked(request, self.clock()))
        result: T = await asyncio.shield(asyncio.wrap_future(asked.outcome))
        return result

    def asking(self, kind: type[Request[None]]) -> Handler:
        """A route whose form is that request."""

        async def serve(request: web.Request) -> web.Response:
            await self.ask(await read_form(request, kind))
            return web.Response(status=204)

        return serve


def page(name: str) -> Handler:
    async def serve(request: web.Request) -> web.Response:
        return static_file(name)

    return serve


def static_file(name: str) -> web.Response:
    path = _FILES.get(name)
    if path is None:
        raise web.HTTPNotFound()
    return web.Response(body=path.read_bytes(), headers={"Content-Type": _TYPES[path.suffix]})


def keep_token(response: web.Response, cookie: str, token: str) -> web.Response:
    # A page that a link or a QR code opened gets no Strict cookie, in Firefox not even on reloading.
    # `guard.py` is what keeps other sites from using it.
    response.set_cookie(cookie, token, max_age=COOKIE_SECONDS, httponly=True, samesite="Lax")
    return response


async def read_body(request: web.Request, limit: int, too_big: str, *, seconds: float | None = None) -> bytes:
    """The body, refused before any of it is read if it announces more than `limit`."""
    refusal = web.HTTPRequestEntityTooLarge(limit, request.content_length or 0, text=too_big)
    if (request.content_length or 0) > limit:
        raise refusal
    body = io.BytesIO()
    try:
        async with asyncio.timeout(seconds or UPLOAD_SECONDS):
            async for chunk in request.content.iter_any():
                if body.tell() + len(chunk) > limit:
                    raise refusal
                body.write(chunk)
    except (TimeoutError, ConnectionError):
        raise web.HTTPRequestTimeout(text="That stopped before all of it had arrived. Send it again.") from None
    return body.getvalue()


async def read_form(request: web.Request, kind: type[T]) -> T:
    """A JSON body as the dataclass `kind`."""
    body = await read_body(request, MAX_FORM_BYTES, "That is too long.")
    try:
        return cattrs.structure(json.loads(body), kind)
    except (ValueError, TypeError, RecursionError, cattrs.BaseValidationError):
        raise BadInput("That is not what this address takes.") from None
