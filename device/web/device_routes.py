"""How other devices come and go: pairing for the controls, joining for a seat, and the network's switch."""

from dataclasses import dataclass, field, replace

from aiohttp import web

from dicewise.device.activities.pairing import Invitation, Pairing
from dicewise.device.storage.devices import digest
from dicewise.device.table.requests import Join, Offers, RemoveDevice
from dicewise.device.web.invitations import invitation
from dicewise.device.web.site import COOKIE, SEAT_COOKIE, Site, keep_token, read_body, read_form, static_file


@dataclass(frozen=True)
class _Invited(Join):
    code: str = field(kw_only=True)


@dataclass(frozen=True)
class _Switch:
    on: bool


class DeviceRoutes:
    def __init__(self, site: Site, pairing: Pairing, invitation: Invitation) -> None:
        self._site, self._pairing, self._invitation = site, pairing, invitation

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/pair", _is_let_in),
            web.post("/pair", self._pair),
            web.get("/join", self._seat_page),
            web.post("/join/seats", self._offers),
            web.post("/join", self._join),
            web.get("/seat", _is_let_in),
            web.post("/invite", self._invite),
            web.post("/unseat", self._unseat),
            web.post("/network", self._network),
        ]

    async def _pair(self, request: web.Request) -> web.Response:
        typed = await read_body(request, 64, "That is too long for a code.")
        token = self._pairing.redeem(typed.decode(errors="replace"), self._site.clock())
        return keep_token(web.Response(status=204), COOKIE, token)

    async def _seat_page(self, request: web.Request) -> web.Response:
        return static_file("seat.html" if await self._site.seated_device(request) else "pair.html")

    async def _invited(self, request: web.Request) -> Join:
        form = await read_form(request, _Invited)
        self._invitation.check(form.code, self._site.clock())
        return form

    async def _offers(self, request: web.Request) -> web.Response:
        form = await self._invited(request)
        return web.json_response(await self._site.ask(Offers(form.name if "doubts" in request.query else None)))

    async def _join(self, request: web.Request) -> web.Response:
        form = await self._invited(request)
        if await self._site.seated_device(request):  # One device, one seat. Its cookie may be an old, Strict one.
            return keep_token(web.Response(status=204), SEAT_COOKIE, request.cookies[SEAT_COOKIE])
        was = digest(request.cookies.get(SEAT_COOKIE, ""))
        return keep_token(web.Response(status=204), SEAT_COOKIE, await self._site.ask(replace(form, was=was)))

    async def _invite(self, request: web.Request) -> web.Response:
        return web.json_response(await invitation(self._site, request, self._invitation, "/join"))

    async def _unseat(self, request: web.Request) -> web.Response:
        removal = await read_form(request, RemoveDevice)
        self._invitation.close()  # Or whoever was removed could come straight back.
        await self._site.ask(removal)
        return web.Response(status=204)

    async def _network(self, request: web.Request) -> web.Response:
        await self._site.listener.turn(on=(await read_form(request, _Switch)).on)
        return web.Response(status=204)


async def _is_let_in(request: web.Request) -> web.Response:
    """For a page to find out whether the box still knows its device. `access.py` has refused it if not."""
    return web.Response(status=204)
