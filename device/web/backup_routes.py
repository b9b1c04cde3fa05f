"""Backing up and restoring, from the teacher's page."""

import asyncio
from collections.abc import Callable
from datetime import datetime
from typing import TypedDict

from aiohttp import web

from dicewise.device.storage.backups import MAX_BYTES, check_backup, make_backup
from dicewise.device.storage.restoring import Restoring
from dicewise.device.web.site import read_body
from dicewise.device.web.tool_routes import download


class Restored(TypedDict):
    attempts: int  # One more, once the box has started again.
    outcome: str
    failed: bool


class BackupRoutes:
    def __init__(self, restoring: Restoring, now: Callable[[], datetime]) -> None:
        self._restoring, self._now = restoring, now
        self._busy = asyncio.Lock()  # Each holds a whole backup in memory.

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/class/backup.zip", self._backup),
            web.post("/class/restore", self._restore),
            web.get("/class/restore", self._restored),
        ]

    async def _backup(self, request: web.Request) -> web.Response:
        box, now = self._restoring, self._now()
        async with self._busy:
            backup = await asyncio.to_thread(make_backup, box.folder, box.settings, now)
        return download(backup, f"dicewise-backup-{now.date()}.zip", "application/zip")

    async def _restore(self, request: web.Request) -> web.Response:
        async with self._busy:
            body = await read_body(request, MAX_BYTES, "That is too big for a backup.")
            backup = await asyncio.to_thread(check_backup, body, "That file")
        self._restoring.ask_for(backup)
        return web.Response(status=204)

    async def _restored(self, request: web.Request) -> web.Response:
        box = self._restoring
        return web.json_response(Restored(attempts=box.attempts, outcome=box.outcome, failed=box.failed))
