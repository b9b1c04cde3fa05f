"""What each address does. All but the scoreboard, the pairing form and the static files need the controls."""

import asyncio
import io
from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial
from pathlib import Path
from typing import TypeVar

from aiohttp import WSMsgType, web
from aiohttp.typedefs import Handler

from dicewise.device.activities.pairing import Pairing
from dicewise.device.board import Viewer
from dicewise.device.ports import Clock, Post
from dicewise.device.web.audience import Audience, Page
from dicewise.device.web.guard import add_headers, guard, is_local
from dicewise.device.web.presses import MAX_MESSAGE_BYTES, read_presses
from dicewise.device.web.tray import TrayPictures
from dicewise.game.errors import BadInput

STATIC = Path(__file__).with_name("static")
COOKIE = "dicewise"
MAX_UPLOAD_BYTES = 100_000_000  # It is held in memory, since no picture of the table may reach the disk.
UPLOAD_SECONDS = 120
ROLL_SECONDS = 0.4
# Not left to the system's table of types: a browser refuses a module that is sent as text/plain.
_TYPES = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".woff2": "font/woff2",
}
_Result = TypeVar("_Result")


def _file(path: Path) -> web.Response:
    return web.Response(body=path.read_bytes(), headers={"Content-Type": _TYPES[path.suffix]})


@web.middleware
async def _explain(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except BadInput as error:
        raise web.HTTPBadRequest(text=str(error)) from None


async def _read_body(request: web.Request, limit: int, too_big: str) -> bytes:
    """The body, refused before any of it is read if it announces more than `limit`."""
    refusal = web.HTTPRequestEntityTooLarge(limit, request.content_length or 0, text=too_big)
    if (request.content_length or 0) > limit:
        raise refusal
    body = io.BytesIO()
    try:
        async with asyncio.timeout(UPLOAD_SECONDS):
            async for chunk in request.content.iter_any():
                if body.tell() + len(chunk) > limit:
                    raise refusal
                body.write(chunk)
    except (TimeoutError, ConnectionError):
        raise web.HTTPRequestTimeout(text="the upload stopped before its end") from None
    return body.getvalue()


class Routes:
    def __init__(
        self,
        post: Post,
        clock: Clock,
        audience: Audience,
        pairing: Pairing,
        tray: TrayPictures | None,
        worker: Executor,
    ) -> None:
        self._post = post
        self._clock = clock
        self._audience = audience
        self._pairing = pairing
        self._tray = tray
        self._worker = worker
        self._files = {path.relative_to(STATIC).as_posix(): path for path in STATIC.rglob("*") if path.suffix in _TYPES}
        self._rolling = asyncio.Lock()
        self._uploading = asyncio.Lock()

    def application(self, *, network: bool) -> web.Application:
        app = web.Application(middlewares=[guard(network=network), _explain])
        app.on_response_prepare.append(add_headers)
        app.add_routes(
            [
                web.get("/", partial(self._page, "table.html")),
                web.get("/setup", partial(self._page, "setup.html")),
                web.get("/scoreboard", self._scoreboard),
                web.get("/static/{name:.+}", self._static),
                web.get("/live/table", partial(self._live, "table")),
                web.get("/live/scoreboard", partial(self._live, "scoreboard")),
                web.get("/tray", self._look),
                web.post("/roll", self._roll),
                web.post("/photo", self._photo),
                web.get("/pair", self._is_paired),
                web.post("/pair", self._pair),
            ]
        )
        return app

    def _may_control(self, request: web.Request) -> bool:
        return is_local(request) or self._pairing.knows(request.cookies.get(COOKIE, ""))

    def _need_controls(self, request: web.Request) -> None:
        if not self._may_control(request):
            raise web.HTTPForbidden(text="Pair this device with the box first.")

    def _need_tray(self, request: web.Request) -> TrayPictures:
        self._need_controls(request)
        if self._tray is None:
            raise web.HTTPServiceUnavailable(text="Nothing is reading dice. Type them instead: Menu, then Dice.")
        return self._tray

    async def _work(self, job: Callable[[], _Result]) -> _Result:
        return await asyncio.get_running_loop().run_in_executor(self._worker, job)

    async def _page(self, name: str, request: web.Request) -> web.Response:
        return _file(self._files[name if self._may_control(request) else "pair.html"])

    async def _scoreboard(self, request: web.Request) -> web.Response:
        return _file(self._files["scoreboard.html"])

    async def _static(self, request: web.Request) -> web.Response:
        path = self._files.get(request.match_info["name"])
        if path is None:
            raise web.HTTPNotFound()
        return _file(path)

    async def _is_paired(self, request: web.Request) -> web.Response:
        self._need_controls(request)
        return web.Response(status=204)

    async def _pair(self, request: web.Request) -> web.Response:
        typed = await _read_body(request, 64, "That is too long for a code.")
        token = self._pairing.redeem(typed.decode(errors="replace"), self._clock())
        response = web.Response(status=204)
        response.set_cookie(COOKIE, token, httponly=True, samesite="Strict")
        return response

    async def _look(self, request: web.Request) -> web.Response:
        tray = self._need_tray(request)
        return web.json_response(text=await self._work(partial(tray.look, checks="checks" in request.query)))

    async def _roll(self, request: web.Request) -> web.Response:
        tray = self._need_tray(request)
        if self._audience.tray["camera"]:
            raise web.HTTPConflict(text="A camera is watching: throw real dice.")
        board, wanted = self._audience.board, self._audience.roll
        if not wanted or self._rolling.locked():
            raise web.HTTPConflict(text="It is not time to roll.")
        async with self._rolling:
            await self._throw(partial(tray.roll, wanted["dice"], wanted["colours"], fresh=wanted["fresh"]))
            # Or a double click would throw again before the game has seen these dice.
            await self._audience.moved_on(board, ROLL_SECONDS)
        return web.Response(status=204)

    async def _photo(self, request: web.Request) -> web.Response:
        tray = self._need_tray(request)
        # One at a time, so that uploads cannot fill a small Pi's memory.
        if self._uploading.locked():
            raise web.HTTPConflict(text="Another photo is still on its way.")
        async with self._uploading:
            too_big = f"That file is over the limit of {MAX_UPLOAD_BYTES // 10**6} MB."
            data = await _read_body(request, MAX_UPLOAD_BYTES, too_big)
            wanted = self._audience.roll
            await self._throw(partial(tray.show_photo, data, fresh=not wanted or wanted["fresh"]))
        return web.Response(status=204)

    async def _throw(self, job: Callable[[], None]) -> None:
        await self._work(job)
        self._audience.show_tray(pictures=self._audience.tray["pictures"] + 1)

    async def _live(self, viewer: Viewer, request: web.Request) -> web.WebSocketResponse:
        controls = viewer == "table"
        if controls:
            self._need_controls(request)
        address = request.remote or ""
        if not self._audience.has_room(address, viewer):
            raise web.HTTPServiceUnavailable(text="Too many pages are open.")
        socket = web.WebSocketResponse(heartbeat=20, max_msg_size=MAX_MESSAGE_BYTES, compress=False, timeout=1)
        page = Page(socket, address, viewer, allowed=lambda: not controls or self._may_control(request))
        self._audience.pages.add(page)
        tasks: list[asyncio.Task[None]] = []
        try:
            await socket.prepare(request)
            tasks += [asyncio.create_task(self._audience.feed(page)), asyncio.create_task(self._listen(page))]
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        except ConnectionError:
            pass
        finally:
            self._audience.pages.discard(page)
            for task in tasks:
                task.cancel()
            if socket.prepared and not socket.closed and request.transport is not None:
                # A polite goodbye would wait for a page that has stopped reading.
                request.transport.abort()
        return socket

    async def _listen(self, page: Page) -> None:
        async for message in page.socket:
            try:
                if not page.controls or not page.allowed():
                    raise BadInput("this page is read-only")
                if message.type != WSMsgType.TEXT:
                    raise BadInput("a message must be text")
                for event in read_presses(message.data, at=self._clock()):
                    self._post(event)
            except BadInput as error:
                await page.socket.close(code=1008, message=str(error).encode()[:120])
