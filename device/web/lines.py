"""Each open page's WebSocket: views go out, and presses and requests come in."""

import asyncio
from collections.abc import Callable

from aiohttp import WSMsgType, web

from dicewise.device.display.aloud import aloud
from dicewise.device.web.audience import OpenPage, Role
from dicewise.device.web.presses import MAX_MESSAGE_BYTES, read_presses, read_request
from dicewise.device.web.site import Site
from dicewise.game.errors import BadInput


class Lines:
    def __init__(self, site: Site) -> None:
        self._site, self._audience = site, site.audience

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/live/table", self._table),
            web.get("/live/scoreboard", self._scoreboard),
            web.get("/live/tv", self._television),
            web.get("/live/seat", self._seat),
        ]

    async def _table(self, request: web.Request) -> web.WebSocketResponse:
        return await self._serve(request, "table", lambda: self._site.may_control(request))

    async def _scoreboard(self, request: web.Request) -> web.WebSocketResponse:
        return await self._serve(request, "scoreboard", lambda: self._site.reaches_us(request))

    async def _television(self, request: web.Request) -> web.WebSocketResponse:
        return await self._serve(request, "tv", lambda: self._site.may_control(request))

    async def _seat(self, request: web.Request) -> web.WebSocketResponse:
        site, device = self._site, await self._site.seated_device(request) or ""
        return await self._serve(
            request, "seat", lambda: site.reaches_us(request) and device in self._audience.devices, device
        )

    async def _serve(
        self, request: web.Request, role: Role, allowed: Callable[[], bool], device: str | None = None
    ) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(heartbeat=20, max_msg_size=MAX_MESSAGE_BYTES, compress=False, timeout=1)
        page = OpenPage(socket, request.remote or "", role, allowed, device)
        if not self._audience.admit(page):
            raise web.HTTPServiceUnavailable(text="Too many pages are open.")
        tasks: list[asyncio.Task[None]] = []
        try:
            await socket.prepare(request)
            tasks += [asyncio.create_task(self._audience.feed(page)), asyncio.create_task(self._listen(page))]
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        except ConnectionError:
            pass
        finally:
            self._audience.leave(page)
            for task in tasks:
                task.cancel()
            if socket.prepared and not socket.closed and request.transport is not None:
                # A polite goodbye would wait for a page that has stopped reading.
                request.transport.abort()
        return socket

    async def _listen(self, page: OpenPage) -> None:
        async for message in page.socket:
            try:
                if page.role in ("scoreboard", "tv") or not page.allowed():
                    raise BadInput("this page is read-only")
                if message.type != WSMsgType.TEXT:
                    raise BadInput("a message must be text")
                page.used = self._site.clock()
                if page.controls and not message.data.lstrip().startswith("{"):
                    for event in read_presses(message.data, at=self._site.clock()):
                        self._site.post(event)
                else:
                    await self._answer(page, message.data)
            except BadInput as error:
                await page.socket.close(code=1008, message=str(error).encode()[:120])

    async def _answer(self, page: OpenPage, message: str) -> None:
        """One request at a time from each page, so that none can fill the inbox."""
        request_id, request = read_request(message, page.device)
        answer: dict[str, object] = {"id": request_id, "refusal": None}
        try:
            if (result := await self._site.ask(request)) is not None:
                answer["result"] = result
        except BadInput as error:
            answer |= {"refusal": str(error), "aloud": aloud(str(error))}
        page.answers.append(answer)
        page.stale.set()
