"""The teacher's page: players and classes, lessons, progress, and what can be downloaded of it."""

import asyncio
import re
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path
from typing import TypedDict
from urllib.parse import quote

from aiohttp import web
from aiohttp.typedefs import Handler

from dicewise.device.games.plans import Plan
from dicewise.device.storage.database import FILE_NAME
from dicewise.device.storage.history import History, read_history
from dicewise.device.storage.learning import PastLesson, SharedNeed, learning_of
from dicewise.device.storage.players import Pupil, labels_of
from dicewise.device.storage.spreadsheets import answers_csv, games_csv
from dicewise.device.table import classroom
from dicewise.device.web.list_routes import ListRoutes
from dicewise.device.web.site import Site, page
from dicewise.device.web.tool_routes import download, paper_of
from dicewise.game.progress import Progress


class ListedPlayer(TypedDict):
    id: int
    name: str
    label: str  # The name, with what tells a namesake apart.
    level: str
    extra_seconds: int
    partner: int | None
    class_name: str


class LessonPlan(TypedDict):
    kind: str
    drill: str
    minutes: int
    targets: str
    pairs: str


class ClassLists(TypedDict):
    players: list[ListedPlayer]
    plans: dict[str, LessonPlan]  # Of each class's last lesson, by its name.
    usual_plan: LessonPlan
    playing: bool
    seated: list[int] | None  # The ids of those in the starter or match in progress.
    shows_code: bool | None  # On the projector. None unless a lesson is in progress.
    network: bool
    saved: str  # It changes whenever anything is saved.


class ClassProgress(TypedDict):
    everyone: Progress
    own: dict[int, Progress]
    needs: list[SharedNeed]
    lessons: list[PastLesson]
    damaged: int
    saved: str


class ClassRoutes:
    def __init__(self, site: Site, data: Path) -> None:
        self._site, self._data = site, data

    def routes(self) -> list[web.RouteDef]:
        asking = self._site.asking
        return [
            web.get("/class", page("class.html")),
            web.get("/class/players", self._players),
            web.get("/class/progress", self._progress),
            web.get("/class/report.pdf", self._report),
            web.get("/class/games.csv", self._spreadsheet("games", games_csv)),
            web.get("/class/answers.csv", self._spreadsheet("answers", answers_csv)),
            web.post("/class/change", asking(classroom.Change)),
            web.post("/class/pair", asking(classroom.Pair)),
            web.post("/class/move", asking(classroom.MoveToClass)),
            web.post("/class/rename", asking(classroom.RenameClass)),
            web.post("/class/delete", asking(classroom.Delete)),
            web.post("/class/delete-guests", asking(classroom.DeleteGuests)),
            web.post("/class/lesson", asking(classroom.StartLesson)),
            web.post("/class/match", asking(classroom.StartMatch)),
            web.post("/class/late", asking(classroom.SeatLate)),
            web.post("/class/code", asking(classroom.ShowCode)),
            web.post("/class/drill", asking(classroom.StartDrill)),
            web.post("/class/deal", asking(classroom.SetNextDeal)),
            *ListRoutes(self._site).routes(),
        ]

    async def _players(self, request: web.Request) -> web.Response:
        site, saved = self._site, self._saved()
        room = await site.ask(classroom.LookRound())
        lists = ClassLists(
            players=_listed(room.pupils),
            plans={name: _plan(plan) for name, plan in room.plans.items()},
            usual_plan=_plan(Plan()),
            playing=room.playing,
            seated=room.seated,
            shows_code=room.shows_code,
            network=site.listener.on,
            saved=saved,
        )
        if request.query.get("progress") == "no":  # Progress reads every answer that there is.
            return web.json_response(lists)
        history = await asyncio.to_thread(read_history, self._data)
        learnt = await asyncio.to_thread(_learnt, history, saved)
        players = [{**each, "progress": learnt["own"][each["id"]]} for each in _listed(history.pupils.values())]
        return web.json_response(
            {**lists, "players": players, "everyone": learnt["everyone"], "damaged": learnt["damaged"]}
        )

    async def _progress(self, request: web.Request) -> web.Response:
        saved = self._saved()
        return web.json_response(await asyncio.to_thread(lambda: _learnt(self._history(request), saved)))

    async def _report(self, request: web.Request) -> web.Response:
        paper, only = paper_of(request), request.query.get("id", "")

        def make() -> tuple[bytes, str]:
            from dicewise.device.storage.reports_home import reports_home  # Slow to import.

            learning = learning_of(self._history(request))
            return reports_home(learning, paper, [each for each in learning.pupils if only in ("", str(each))])

        pdf, warning = await asyncio.to_thread(make)
        response = download(pdf, _file_name("reports", request, "pdf"), "application/pdf")
        response.headers["Dicewise-Warning"] = quote(warning)
        return response

    def _spreadsheet(self, name: str, make: Callable[[History], str]) -> Handler:
        async def serve(request: web.Request) -> web.Response:
            text = await asyncio.to_thread(lambda: make(self._history(request)))
            return download(text.encode("utf-8-sig"), _file_name(name, request, "csv"), "text/csv")

        return serve

    def _history(self, request: web.Request) -> History:
        return read_history(self._data, request.query.get("class"))

    def _saved(self) -> str:
        with suppress(OSError):
            return str((self._data / FILE_NAME).stat().st_mtime_ns)
        return ""


def _listed(pupils: Collection[Pupil]) -> list[ListedPlayer]:
    shown = labels_of(pupils)
    return [
        ListedPlayer(
            id=one.id,
            name=one.name,
            label=shown[one.id],
            level=one.level,
            extra_seconds=one.extra_seconds,
            partner=one.partner,
            class_name=one.class_name,
        )
        for one in pupils
    ]


def _plan(plan: Plan) -> LessonPlan:
    return LessonPlan(kind=plan.kind, drill=plan.drill, minutes=plan.minutes, targets=plan.targets, pairs=plan.pairs)


def _learnt(history: History, saved: str) -> ClassProgress:
    learning = learning_of(history)
    return ClassProgress(
        everyone=learning.of_all(),
        own=learning.of_each(),
        needs=learning.shared_needs(),
        lessons=learning.lessons,
        damaged=len(history.damaged_rows),
        saved=saved,
    )


def _file_name(what: str, request: web.Request, ending: str) -> str:
    """With as much of the class's name as is safe in a header."""
    return "-".join(["dicewise", what, *re.findall("[A-Za-z0-9]+", request.query.get("class", ""))]) + f".{ending}"
