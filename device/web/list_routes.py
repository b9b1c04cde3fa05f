"""Bringing a list of players to the teacher's page, which shows what was understood before anybody is added."""

import asyncio
import base64
import json
from dataclasses import dataclass

import cattrs
from aiohttp import web

from dicewise.device.storage.class_list import Reading, Told, read_list
from dicewise.device.storage.list_preview import preview
from dicewise.device.storage.list_rows import MAX_BYTES, cut_file
from dicewise.device.table import classroom
from dicewise.device.web.site import Site, read_body
from dicewise.game.errors import BadInput

_TOO_LONG = "That is too long for a list of players."


@dataclass(frozen=True)
class _Brought:
    file: str  # In base 64.
    told: Told
    as_new: bool = False


class ListRoutes:
    def __init__(self, site: Site) -> None:
        self._site = site

    def routes(self) -> list[web.RouteDef]:
        return [
            web.post("/class/list/look", self._look),
            web.post("/class/list/keep", self._keep),
            web.post("/class/bring", self._bring),
        ]

    async def _look(self, request: web.Request) -> web.Response:
        reading, as_new = await _read(request)
        known = [] if as_new else (await self._site.ask(classroom.LookRound())).pupils
        return web.json_response(await asyncio.to_thread(preview, reading, known))

    async def _keep(self, request: web.Request) -> web.Response:
        reading, as_new = await _read(request)
        return await self._add(classroom.Bring(reading.as_shown(), as_new), reading)

    async def _bring(self, request: web.Request) -> web.Response:
        """The list itself is the body. Nobody has seen it, so what is in doubt is refused."""
        body = await read_body(request, MAX_BYTES, _TOO_LONG)
        reading = await asyncio.to_thread(lambda: read_list(cut_file(body, "The list", typed=True), Told()))
        return await self._add(classroom.Bring(reading.sure(), "namesakes" in request.query), reading)

    async def _add(self, bring: classroom.Bring, reading: Reading) -> web.Response:
        added = await self._site.ask(bring)
        return web.json_response({"added": added, "known": len(bring.listed) - added, "skipped": reading.skipped})


async def _read(request: web.Request) -> tuple[Reading, bool]:
    body = await read_body(request, 2 * MAX_BYTES, _TOO_LONG)
    try:
        brought = cattrs.structure(json.loads(body), _Brought)
        file = base64.b64decode(brought.file)
    except (ValueError, TypeError, RecursionError, cattrs.BaseValidationError):
        raise BadInput("That is not what this address takes.") from None
    return await asyncio.to_thread(lambda: read_list(cut_file(file, "The list"), brought.told)), brought.as_new
