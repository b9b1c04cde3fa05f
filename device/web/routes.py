"""The addresses of the pages themselves, and the application that holds every route."""

from collections.abc import Sequence

from aiohttp import web
from aiohttp.typedefs import Handler

from dicewise.device.web.access import access
from dicewise.device.web.guard import add_headers, guard
from dicewise.device.web.site import Site, page, static_file
from dicewise.game.errors import BadInput


@web.middleware
async def _explain(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except BadInput as error:
        raise web.HTTPBadRequest(text=str(error)) from None


def application(site: Site, routes: Sequence[web.RouteDef]) -> web.Application:
    async def home(request: web.Request) -> web.Response:
        if site.may_control(request):
            return static_file("table.html")
        return static_file("seat.html" if await site.seated_device(request) else "pair.html")

    async def static(request: web.Request) -> web.Response:
        return static_file(request.match_info["name"])

    app = web.Application(middlewares=[guard(lambda: site.listener.on), access(site), _explain])
    app.on_response_prepare.append(add_headers)
    app.add_routes(
        [
            web.get("/", home),
            web.get("/setup", page("setup.html")),
            web.get("/scoreboard", page("scoreboard.html")),
            web.get("/static/{name:.+}", static),
            *routes,
        ]
    )
    return app
