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
    "GET /phone",
    # These check a code.
    "POST /phone/join",
    "POST /pair",
    "POST /join",
    "POST /join/seats",
}
FOR_A_SEAT = {"GET /seat", "GET /live/seat"}
FOR_THE_CAMERA = {"GET /phone/https", "POST /phone/frame", "GET /phone/aim", "POST /phone/photo"}
OVER_HTTPS = {*FOR_THE_CAMERA, "GET /phone", "POST /phone/join", "GET /static/{name}"}  # Other pages need a WebSocket.
ASKING_FOR_A_CODE = {"GET /setup", "GET /class"}  # Pages that show the form for one, in place of a refusal.


def route_name(route: web.AbstractRoute) -> str:
    return f"{'GET' if route.method == 'HEAD' else route.method} {route.resource.canonical if route.resource else ''}"


def access(site: Site) -> Middleware:
    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        name = route_name(request.match_info.route)
        if request.secure and name not in OVER_HTTPS:
            raise web.HTTPFound("/phone") if name == "GET /" else web.HTTPForbidden(text="This is only for the camera.")
        if name in FOR_THE_CAMERA:
            if not site.is_camera(request):
                raise web.HTTPForbidden(text="This phone is not the camera any more.")
        elif name in FOR_A_SEAT:
            if not await site.seated_device(request):
                raise web.HTTPForbidden(text="Join the game first.")
        elif not (name in FOR_ANYONE or request.match_info.http_exception or site.may_control(request)):
            if name in ASKING_FOR_A_CODE:
                return static_file("pair.html")
            raise web.HTTPForbidden(text="Pair this device with the box first.")
        return await handler(request)

    return check
