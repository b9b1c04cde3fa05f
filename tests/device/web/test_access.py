"""Every route is shut to a device without the controls, unless it is opened by name."""

from unittest.mock import patch

import pytest
from aiohttp import web

from dicewise.device.web import access, server
from tests.device.web.devices import room_of
from tests.device.web.playing import playing
from tests.device.web.test_phone_routes import let_in as camera_of

PAGES = {"GET /", "GET /join", "GET /phone", "GET /scoreboard", "GET /static/{name}", "GET /live/scoreboard"}
BY_A_CODE = {"POST /pair", "POST /join", "POST /join/seats", "POST /phone/join"}
OF_THE_CAMERA = {"GET /phone/https", "POST /phone/frame", "GET /phone/aim", "POST /phone/photo"}


@pytest.fixture
def walked(tmp_path):
    """The real game, with a route that somebody has added without a thought for who may use it."""
    application, routes = server.application, []

    async def careless(request):
        return web.Response(text="secret")

    def noting(site, listed):
        app = application(site, [*listed, web.get("/careless", careless)])
        routes.extend(app.router.routes())
        return app

    with patch.object(server, "application", noting), playing(tmp_path) as game:
        yield game, routes


async def test_a_stranger_a_seat_and_a_camera_get_only_what_is_meant_for_them(walked):
    game, routes = walked
    names = {access.route_name(route) for route in routes}
    assert names >= {"GET /careless", *access.FOR_ANYONE, *access.FOR_A_SEAT, *access.ASKING_FOR_A_CODE}
    async with room_of(game) as room:
        seat, stranger, camera = (await room.phone("Ada")).session, room.device().session, await camera_of(room)
        for session, own in ((seat, {"GET /seat", "GET /live/seat"}), (stranger, set()), (camera, OF_THE_CAMERA)):
            let_in = set()
            for route in routes:
                name = access.route_name(route)
                reply = await session.request(route.method, name.split()[1].format(name="base.css"))
                if name in ("GET /setup", "GET /class"):
                    assert route.method == "HEAD" or "Type the code" in await reply.text()
                elif reply.status != 403:
                    let_in.add(name)
            assert let_in == PAGES | BY_A_CODE | own
        assert await (await room.table.session.get("/careless")).text() == "secret"
