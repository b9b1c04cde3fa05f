"""Where a page's dice come from: the Roll button, a photo or a camera."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from aiohttp import web

from dicewise.device.ports import Seen
from dicewise.device.table.requests import Errand
from dicewise.device.table.table import Table
from dicewise.device.web.photos import check_photo
from dicewise.device.web.site import Site, read_body, read_form
from dicewise.device.web.tray import TrayPictures
from dicewise.game.dice import Scene

MAX_UPLOAD_BYTES = 100_000_000  # It is held in memory, since no picture of the table may reach the disk.
ROLL_SECONDS = 0.4
T = TypeVar("T")


@dataclass(frozen=True)
class _Switch:
    on: bool


class TrayRoutes:
    def __init__(
        self, site: Site, tray: TrayPictures | None, worker: Executor, webcam: Callable[[bool], None] | None
    ) -> None:
        self._site, self._audience = site, site.audience
        self._tray, self._worker, self._webcam = tray, worker, webcam
        self._rolling = asyncio.Lock()
        self._uploading = asyncio.Lock()

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/tray", self._look),
            web.post("/roll", self._roll),
            web.post("/photo", self._photo),
            web.post("/camera", self._camera),
        ]

    def _need_tray(self, request: web.Request) -> TrayPictures:
        if self._tray is None:
            raise web.HTTPServiceUnavailable(text="Nothing is reading dice. Tap them in instead.")
        return self._tray

    async def _work(self, job: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._worker, job)

    async def _look(self, request: web.Request) -> web.Response:
        tray = self._need_tray(request)
        return web.json_response(text=await self._work(partial(tray.look, checks="checks" in request.query)))

    async def _roll(self, request: web.Request) -> web.Response:
        tray = self._need_tray(request)
        if self._audience.tray["camera"]:
            raise web.HTTPConflict(text="A camera is watching: throw real dice.")
        board, wanted = self._audience.board, self._audience.roll
        if not board or not wanted or self._rolling.locked():
            raise web.HTTPConflict(text="It is not time to roll.")
        lying = [die for die in board["dice"] if die["value"] is not None]
        async with self._rolling:
            if not wanted["fresh"] and lying and board["pictured"] and not tray.is_drawn:
                # They are in a photo. In a picture without them, the new dice would seem to replace them.
                await self._throw(partial(tray.lay, lying))
            await self._throw(partial(tray.roll, wanted["dice"], wanted["colours"], fresh=wanted["fresh"]))
            # Or a double click would throw again before the game has seen these dice.
            await self._audience.moved_on(board, ROLL_SECONDS)
        return web.Response(status=204)

    async def _photo(self, request: web.Request) -> web.Response:
        await self.take_photo(request, MAX_UPLOAD_BYTES, keep=True)
        return web.Response(status=204)

    async def take_photo(self, request: web.Request, limit: int, *, keep: bool) -> int:
        """Show the game the photo that is the request's body. Returns how many dice are in it."""
        tray, site, scenes = self._need_tray(request), self._site, []
        # One at a time, so that uploads cannot fill a small Pi's memory.
        if self._uploading.locked():
            raise web.HTTPConflict(text="Another photo is still on its way.")
        async with self._uploading:
            data = await read_body(request, limit, f"That file is over the limit of {limit // 10**6} MB.")
            board, wanted = self._audience.board, self._audience.roll

            def vet(scene: Scene) -> None:
                scenes.append(scene)
                if board and wanted and not board["activity"]:
                    check_photo(scene, wanted)
                    if wanted["fresh"]:  # Or dice from an earlier photo would make up for any that this one lacks.
                        site.post(Seen(Scene(()), site.clock()))

            await self._throw(partial(tray.show_photo, data, vet, fresh=not wanted or wanted["fresh"], keep=keep))
        return sum(die.kind != "other" for scene in scenes for die in scene.dice)

    async def _camera(self, request: web.Request) -> web.Response:
        on, webcam = (await read_form(request, _Switch)).on, self._webcam
        if webcam is None:
            raise web.HTTPConflict(text="This box's camera is chosen in its settings.")
        if self._audience.tray["phone"] in ("watching", "away"):
            raise web.HTTPConflict(text="A phone is the camera. Stop using it first.")
        await switch_camera(self._site, partial(webcam, on))
        self._audience.show_tray(camera=on)
        return web.Response(status=204)

    async def _throw(self, job: Callable[[], None]) -> None:
        await self._work(job)
        self._audience.show_tray(pictures=self._audience.tray["pictures"] + 1)


async def switch_camera(site: Site, switch: Callable[[], None]) -> None:
    """On the loop's thread, since macOS asks for permission only there."""

    def errand(table: Table) -> None:
        if "camera" in table.faults.by_part:  # It is gone now, and must not be said to work again.
            table.faults.keep("camera", None)
            table.forget_messages()
        switch()

    await site.ask(Errand(errand))
