"""What the set-up page asks of the box: the tray's place, a trial throw, settings, checks, a report and the date."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta
from typing import Protocol

from aiohttp import web

from dicewise.device.activities.findings import Finding
from dicewise.device.board import face
from dicewise.device.games.wording import TROUBLES
from dicewise.device.ports import Edges
from dicewise.device.settings.changes import Changes
from dicewise.device.storage.dates import Dates
from dicewise.device.table.requests import Errand
from dicewise.device.web.settings_form import change_settings, settings_form
from dicewise.device.web.site import Site, read_form
from dicewise.game.dice import Scene
from dicewise.game.errors import BadInput


class Marking(Protocol):
    @property
    def tray(self) -> Edges: ...

    def mark_tray(self, edges: Edges) -> bool: ...

    def scene(self) -> Scene: ...


@dataclass(frozen=True)
class SetUp:
    """The functions may block."""

    eyes: Marking
    changes: Changes
    dates: Dates
    findings: Callable[[], Sequence[Finding]]
    misreads: Callable[[], int]
    report: Callable[[Iterable[str], bool], bytes]  # Given more names to leave out, and whether pictures may go in.


@dataclass(frozen=True)
class _Mark:
    edges: Edges


@dataclass(frozen=True)
class _Typed:
    settings: dict[str, str]


@dataclass(frozen=True)
class _Date:
    local_ms: float  # Since 1970 began in the device's own time zone.


def _is_belied(finding: Finding, faulty: Iterable[str]) -> bool:
    """Whether it says that a part is well which has a fault now. A stuck `key 5` belies the `keypad`."""
    parts = tuple(part.split()[0].replace("disk", "storage") for part in faulty)
    return finding.ok and finding.part.startswith(parts)


class SetUpRoutes:
    def __init__(self, site: Site, box: SetUp) -> None:
        self._site, self._box = site, box
        self._reporting = asyncio.Lock()

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/setup/tray", self._tray),
            web.post("/setup/tray", self._mark),
            web.get("/setup/settings", self._settings),
            web.post("/setup/settings", self._change),
            web.get("/setup/checks", self._checks),
            web.get("/setup/report", self._report),
            web.post("/date", self._date),
        ]

    async def _tray(self, request: web.Request) -> web.Response:
        scene = self._box.eyes.scene()
        throw = (
            {"number": max(die.id for die in scene.dice), "dice": [*map(face, scene.dice)]} if scene.is_roll else None
        )
        trouble = TROUBLES[scene.trouble].sentence if scene.trouble else None
        return web.json_response({"edges": self._box.eyes.tray, "throw": throw, "trouble": trouble})

    async def _mark(self, request: web.Request) -> web.Response:
        edges = (await read_form(request, _Mark)).edges
        return web.json_response({"saved": await asyncio.to_thread(self._box.eyes.mark_tray, edges)})

    async def _settings(self, request: web.Request) -> web.Response:
        return web.json_response(
            await self._site.ask(Errand(lambda table: settings_form(table.choice, self._box.changes)))
        )

    async def _change(self, request: web.Request) -> web.Response:
        typed = (await read_form(request, _Typed)).settings
        restarts = await self._site.ask(Errand(lambda table: change_settings(table, self._box.changes, typed)))
        return web.json_response({"restarts": restarts})

    async def _checks(self, request: web.Request) -> web.Response:
        findings, misreads = await asyncio.to_thread(self._box.findings), await asyncio.to_thread(self._box.misreads)
        faulty = await self._site.ask(Errand(lambda table: list(table.faults.by_part)))
        shown = [asdict(finding) for finding in findings if not _is_belied(finding, faulty)]
        return web.json_response({"findings": shown, "misreads": misreads})

    async def _report(self, request: web.Request) -> web.Response:
        names = await self._site.ask(Errand(lambda table: list(table.choice.names.values())))
        async with self._reporting:
            archive = await asyncio.to_thread(self._box.report, names, request.query.get("pictures") == "yes")
        headers = {"Content-Disposition": 'attachment; filename="dicewise-report.zip"'}
        return web.Response(body=archive, content_type="application/zip", headers=headers)

    async def _date(self, request: web.Request) -> web.Response:
        since = (await read_form(request, _Date)).local_ms
        try:
            told = datetime(1970, 1, 1) + timedelta(milliseconds=since)
        except (OverflowError, ValueError):
            raise BadInput("That is no date.") from None
        await self._site.ask(Errand(lambda table: self._box.dates.hear(told)))
        return web.Response(status=204)
