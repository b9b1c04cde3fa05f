"""Who may use each route. One that is not named here needs the controls."""

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from dicewise.device.web.site import Site, static_file

FOR_ANYONE = {
    "GET /",
    "GET /static/{name}",
    "GET /scoreboard",
    "GET /live/scoreboard",
    "GET /join",
    # These three check a code.
    "POST /pair",
    "POST /join",
    "POST /join/seats",
}
FOR_A_SEAT = {"GET /seat", "GET /live/seat"}
ASKING_FOR_A_CODE = {"GET /setup", "GET /class"}  # Pages that show the form for one, in place of a refusal.


def route_name(route: web.AbstractRoute) -> str:
    return f"{'GET' if route.method == 'HEAD' else route.method} {route.resource.canonical if route.resource else ''}"


def access(site: Site) -> Middleware:
    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        name = route_name(request.match_info.route)
        if name in FOR_A_SEAT:
            if not await site.seated_device(request):
                raise web.HTTPForbidden(text="Join the game first.")
        elif not (name in FOR_ANYONE or request.match_info.http_exception or site.may_control(request)):
            if name in ASKING_FOR_A_CODE:
                return static_file("pair.html")
            raise web.HTTPForbidden(text="Pair this device with the box first.")
        return await handler(request)

    return check
