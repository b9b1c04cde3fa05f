"""The television's page, and the sound of each sentence that it says."""

import asyncio

from aiohttp import web

from dicewise.device.web.piper import Piper
from dicewise.device.web.site import Site, page
from dicewise.device.web.television import television_board


class TelevisionRoutes:
    def __init__(self, site: Site, piper: Piper | None) -> None:
        self._audience, self._piper, self._turn = site.audience, piper, asyncio.Lock()

    def routes(self) -> list[web.RouteDef]:
        return [web.get("/tv", page("tv.html")), web.get("/tv/voice", self._voice)]

    async def keep_up(self) -> None:
        try:
            await asyncio.Event().wait()
        finally:
            if self._piper:
                await self._piper.close()

    async def _voice(self, request: web.Request) -> web.Response:
        """Only what holds when its turn comes is worked out, so nothing waits behind sentences that are outdated."""
        async with self._turn:
            view, key = self._audience.view, request.query.get("key")
            current = [each["aloud"] for each in television_board(view)["said"] if each["key"] == key] if view else []
            sound = await self._piper.say(current[0]) if self._piper and current else None
        return web.Response(body=sound, content_type="audio/wav") if sound else web.Response(status=204)
