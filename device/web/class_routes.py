"""The teacher's page: players, their progress, a class match and downloads. All of it needs the controls."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from aiohttp import web
from aiohttp.typedefs import Handler

from dicewise.device.files import decode
from dicewise.device.storage import class_list
from dicewise.device.storage.history import History, read_history
from dicewise.device.storage.spreadsheets import answers_csv, games_csv
from dicewise.device.table import classroom
from dicewise.device.table.table import Table
from dicewise.device.web.site import Site, read_body, read_form
from dicewise.device.web.tool_routes import download
from dicewise.game.mathdice.options import TableName

T = TypeVar("T")


@dataclass(frozen=True)
class _Who:
    id: int


@dataclass(frozen=True)
class _Change:
    id: int
    name: str
    level: str
    extra_seconds: str


@dataclass(frozen=True)
class _Match:
    ids: list[int]
    in_pairs: bool = False
    reachable: str = "off"


@dataclass(frozen=True)
class _Drill:
    drill: TableName
    id: int | None = None


@dataclass(frozen=True)
class _Deal:
    target: int
    dice: list[int]


class ClassRoutes:
    def __init__(self, site: Site, data: Path) -> None:
        self._site, self._data = site, data

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/class", self._site.page("class.html")),
            web.get("/class/players", self._players),
            web.get("/class/games.csv", self._spreadsheet("games", games_csv)),
            web.get("/class/answers.csv", self._spreadsheet("answers", answers_csv)),
            web.post("/class/bring", self._bring),
            web.post("/class/change", self._errand(_Change, _change)),
            web.post("/class/delete", self._errand(_Who, lambda table, who: classroom.delete(table, who.id))),
            web.post("/class/delete-guests", self._errand(dict, lambda table, _: classroom.delete_guests(table))),
            web.post("/class/match", self._match),
            web.post("/class/late", self._errand(_Who, lambda table, who: classroom.seat_late(table, who.id))),
            web.post("/class/drill", self._errand(_Drill, _drill)),
            web.post("/class/deal", self._errand(_Deal, _deal)),
        ]

    async def _from_history(self, request: web.Request, make: Callable[[History], T]) -> T:
        self._site.need_controls(request)
        return await asyncio.to_thread(lambda: make(read_history(self._data)))

    async def _players(self, request: web.Request) -> web.Response:
        listed = await self._from_history(request, _with_progress)
        board = self._site.audience.board
        playing = bool(board and not board["choosing"] and not board["over"])
        return web.json_response({**listed, "playing": playing, "seated": await self._site.ask(classroom.in_the_match)})

    def _spreadsheet(self, name: str, make: Callable[[History], str]) -> Handler:
        async def serve(request: web.Request) -> web.Response:
            text = await self._from_history(request, make)
            return download(text.encode("utf-8-sig"), f"dicewise-{name}.csv", "text/csv")

        return serve

    def _errand(self, kind: type[T], act: Callable[[Table, T], None]) -> Handler:
        async def serve(request: web.Request) -> web.Response:
            self._site.need_controls(request)
            form = await read_form(request, kind)
            await self._site.ask(lambda table: act(table, form))
            return web.Response(status=204)

        return serve

    async def _bring(self, request: web.Request) -> web.Response:
        self._site.need_controls(request)
        body = await read_body(request, class_list.MAX_BYTES, "That is too long for a list of players.")
        listed = await asyncio.to_thread(lambda: class_list.read_class_list(decode(body, "The list"), "The list"))
        as_new = "namesakes" in request.query
        added = await self._site.ask(lambda table: classroom.list_of(table).bring(listed, as_new=as_new))
        return web.json_response({"added": added, "known": len(listed) - added})

    async def _match(self, request: web.Request) -> web.Response:
        site = self._site
        site.need_controls(request)
        form = await read_form(request, _Match)

        def start(table: Table) -> None:
            kept = classroom.start_match(table, form.ids, in_pairs=form.in_pairs, reachable=form.reachable)
            for player in set(site.devices.players()) - set(kept):  # Or one child's device would play for another.
                site.devices.unseat(player)

        await site.ask(start)
        site.audience.refresh()
        return web.Response(status=204)


def _with_progress(history: History) -> dict[str, Any]:
    own, everyone = history.progress()
    players = [
        {
            "id": pupil.id,
            "name": pupil.name,
            "level": pupil.level,
            "extra_seconds": pupil.extra_seconds,
            "progress": own[pupil.id],
        }
        for pupil in history.pupils.values()
    ]
    return {"players": players, "everyone": everyone, "damaged": len(history.damaged_rows)}


def _change(table: Table, form: _Change) -> None:
    name, level = class_list.checked_name(form.name), class_list.checked_level(form.level)
    classroom.change(table, form.id, name, level, class_list.checked_extra(form.extra_seconds))


def _drill(table: Table, form: _Drill) -> None:
    classroom.start_drill(table, form.drill, form.id)


def _deal(table: Table, form: _Deal) -> None:
    classroom.set_deal(table, form.target, form.dice)
