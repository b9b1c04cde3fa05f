"""A paired phone gives the box a new Wi-Fi."""

from dataclasses import dataclass, field
from typing import Literal, TypedDict

from aiohttp import web

from dicewise.device.activities.wifi_screen import WARNING_MS, Wifi
from dicewise.device.web.guard import box_name
from dicewise.device.web.site import Site, read_form
from dicewise.device.wifi.messages import Radio, Wish


class WifiState(TypedDict):
    on: Literal["known", "own", "none", "off"] | None  # None until the box has looked.
    name: str
    in_reach: list[str]
    moving: bool
    trouble: str
    box: str  # Its name, which holds on any network.


@dataclass(frozen=True)
class _Network:
    name: str
    password: str = field(repr=False)


class WifiRoutes:
    def __init__(self, site: Site, wifi: Wifi | None) -> None:
        self._site, self._wifi = site, wifi

    def routes(self) -> list[web.RouteDef]:
        return [web.get("/setup/wifi", self._state), *([web.post("/setup/wifi", self._join)] if self._wifi else [])]

    async def _state(self, request: web.Request) -> web.Response:
        """Null where the Wi-Fi is not the box's to change, as on a laptop."""
        if (wifi := self._wifi) is None:
            return web.json_response(None)
        wifi.look()
        moving, radio = wifi.moving is not None, wifi.radio or Radio()
        state = WifiState(
            on=radio.on if wifi.radio else None,
            name=radio.own_name if radio.on == "own" else radio.name,
            in_reach=list(radio.in_reach),
            moving=moving,
            trouble=radio.trouble,
            box=f"{box_name()}:{self._site.listener.port}",
        )
        return web.json_response(state)

    async def _join(self, request: web.Request) -> web.Response:
        assert self._wifi
        network = await read_form(request, _Network)
        self._wifi.move(Wish("join", network.name, network.password), in_ms=WARNING_MS)
        return web.Response(status=204)
