"""How other devices come and go: pairing for the controls, joining for a seat, and the network's switch."""

from dataclasses import dataclass

import segno
from aiohttp import web

from dicewise.device.activities.pairing import Invitation, Pairing
from dicewise.device.table.joining import free_seats, seat_for
from dicewise.device.table.table import Table
from dicewise.device.web.guard import is_local
from dicewise.device.web.site import COOKIE, SEAT_COOKIE, Site, keep_token, read_body, read_form, static_file


@dataclass(frozen=True)
class _Join:
    code: str
    name: str = ""
    player: int | None = None


@dataclass(frozen=True)
class _Unseat:
    player: int


@dataclass(frozen=True)
class _Switch:
    on: bool


class DeviceRoutes:
    def __init__(self, site: Site, pairing: Pairing, invitation: Invitation) -> None:
        self._site, self._pairing, self._invitation = site, pairing, invitation

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/pair", self._is_paired),
            web.post("/pair", self._pair),
            web.get("/join", self._seat_page),
            web.post("/join/seats", self._free_seats),
            web.post("/join", self._join),
            web.get("/seat", self._is_seated),
            web.post("/invite", self._invite),
            web.post("/unseat", self._unseat),
            web.post("/network", self._network),
        ]

    async def _is_paired(self, request: web.Request) -> web.Response:
        self._site.need_controls(request)
        return web.Response(status=204)

    async def _pair(self, request: web.Request) -> web.Response:
        typed = await read_body(request, 64, "That is too long for a code.")
        token = self._pairing.redeem(typed.decode(errors="replace"), self._site.clock())
        return keep_token(web.Response(status=204), COOKIE, token)

    async def _seat_page(self, request: web.Request) -> web.Response:
        return static_file("seat.html" if self._site.player_of(request) else "pair.html")

    async def _is_seated(self, request: web.Request) -> web.Response:
        return web.Response(status=204 if self._site.player_of(request) else 403)

    async def _invited(self, request: web.Request) -> _Join:
        form = await read_form(request, _Join)
        self._invitation.check(form.code, self._site.clock())
        return form

    async def _free_seats(self, request: web.Request) -> web.Response:
        await self._invited(request)
        return web.json_response(await self._site.ask(lambda table: free_seats(table, self._site.devices.players())))

    async def _join(self, request: web.Request) -> web.Response:
        site, form = self._site, await self._invited(request)
        if site.player_of(request):  # One device, one seat.
            return web.Response(status=204)

        def take_seat(table: Table) -> str:
            return site.devices.seat(seat_for(table, site.devices.players(), form.name, form.player))

        token = await site.ask(take_seat)
        site.audience.refresh()
        return keep_token(web.Response(status=204), SEAT_COOKIE, token)

    async def _invite(self, request: web.Request) -> web.Response:
        site = self._site
        site.need_controls(request)
        if not site.listener.on:
            raise web.HTTPConflict(text="Turn the network on first.")
        # An address that this table has reached the box by is better than a guess among several.
        address = site.listener.address() if is_local(request) else request.host
        code = self._invitation.show(site.clock())
        qr = segno.make(f"http://{address}/join#{code}", micro=False).svg_data_uri(light="#fff", omitsize=True)
        return web.json_response({"address": address, "code": code, "qr": qr})

    async def _unseat(self, request: web.Request) -> web.Response:
        self._site.need_controls(request)
        self._site.devices.unseat((await read_form(request, _Unseat)).player)
        self._invitation.close()  # Or whoever was removed could come straight back.
        self._site.audience.refresh()
        return web.Response(status=204)

    async def _network(self, request: web.Request) -> web.Response:
        self._site.need_controls(request)
        await self._site.listener.turn(on=(await read_form(request, _Switch)).on)
        return web.Response(status=204)
