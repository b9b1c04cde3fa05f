"""The teacher's page: players, their progress, a class match and downloads."""

import asyncio
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler

from dicewise.device.files import decode
from dicewise.device.storage import class_list
from dicewise.device.storage.history import History, read_history
from dicewise.device.storage.players import Pupil, labels_of
from dicewise.device.storage.spreadsheets import answers_csv, games_csv
from dicewise.device.table import classroom
from dicewise.device.web.site import Site, page, read_body
from dicewise.device.web.tool_routes import download


class ClassRoutes:
    def __init__(self, site: Site, data: Path) -> None:
        self._site, self._data = site, data

    def routes(self) -> list[web.RouteDef]:
        asking = self._site.asking
        return [
            web.get("/class", page("class.html")),
            web.get("/class/players", self._players),
            web.get("/class/games.csv", self._spreadsheet("games", games_csv)),
            web.get("/class/answers.csv", self._spreadsheet("answers", answers_csv)),
            web.post("/class/bring", self._bring),
            web.post("/class/change", asking(classroom.Change)),
            web.post("/class/pair", asking(classroom.Pair)),
            web.post("/class/delete", asking(classroom.Delete)),
            web.post("/class/delete-guests", asking(classroom.DeleteGuests)),
            web.post("/class/match", asking(classroom.StartMatch)),
            web.post("/class/late", asking(classroom.SeatLate)),
            web.post("/class/drill", asking(classroom.StartDrill)),
            web.post("/class/deal", asking(classroom.SetNextDeal)),
        ]

    async def _players(self, request: web.Request) -> web.Response:
        site = self._site
        if request.query.get("progress") == "no":  # Progress reads every answer that there is.
            listed = {"players": _listed(await site.ask(classroom.ReadList()))}
        else:
            listed = await asyncio.to_thread(lambda: _with_progress(read_history(self._data)))
        board = site.audience.board
        playing = bool(board and not board["choosing"] and not board["over"])
        return web.json_response({**listed, "playing": playing, "seated": await site.ask(classroom.InTheMatch())})

    def _spreadsheet(self, name: str, make: Callable[[History], str]) -> Handler:
        async def serve(request: web.Request) -> web.Response:
            text = await asyncio.to_thread(lambda: make(read_history(self._data)))
            return download(text.encode("utf-8-sig"), f"dicewise-{name}.csv", "text/csv")

        return serve

    async def _bring(self, request: web.Request) -> web.Response:
        body = await read_body(request, class_list.MAX_BYTES, "That is too long for a list of players.")
        listed = await asyncio.to_thread(lambda: class_list.read_class_list(decode(body, "The list"), "The list"))
        added = await self._site.ask(classroom.Bring(listed, as_new="namesakes" in request.query))
        return web.json_response({"added": added, "known": len(listed) - added})


def _listed(pupils: Collection[Pupil]) -> list[dict[str, Any]]:
    shown = labels_of(pupils)
    fields = ("id", "name", "level", "extra_seconds", "partner")
    return [{name: getattr(pupil, name) for name in fields} | {"label": shown[pupil.id]} for pupil in pupils]


def _with_progress(history: History) -> dict[str, Any]:
    own, everyone = history.progress()
    players = [{**pupil, "progress": own[pupil["id"]]} for pupil in _listed(history.pupils.values())]
    return {"players": players, "everyone": everyone, "damaged": len(history.damaged_rows)}
