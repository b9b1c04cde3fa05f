"""Devices that speak to a real game as its pages do, with no browser."""

from contextlib import AsyncExitStack, asynccontextmanager
from itertools import count
from urllib.parse import urlsplit

import aiohttp

from dicewise.device.web.guard import box_name

_ids = count()


class Device:
    def __init__(self, session):
        self.session, self.line, self.view = session, None, None

    async def connect(self, role):
        self.line = await self.session.ws_connect(f"/live/{role}")
        self.view = await self.line.receive_json()
        return self

    async def until(self, wanted):
        while not wanted(self.view):
            self.view = await self.line.receive_json()
        return self.view

    async def ask(self, name, **fields):
        """Why it was refused, or None."""
        request = {"do": name, "id": str(next(_ids)), "moment": self.view["board"]["moment"], **fields}
        await self.line.send_json(request)
        self.view = await self.line.receive_json()
        view = await self.until(lambda view: any(answer["id"] == request["id"] for answer in view["answers"]))
        return view["answers"][-1]["refusal"]


class Room:
    def __init__(self, url, stack):
        self._url, self._stack = url, stack

    def device(self, *, local=False):
        """One that is not `local` reaches the same loopback port under the box's network name."""
        headers = {} if local else {"Host": f"{box_name()}:{urlsplit(self._url).port}"}
        session = aiohttp.ClientSession(self._url, headers=headers, cookie_jar=aiohttp.CookieJar(unsafe=True))
        self._stack.push_async_callback(session.close)
        return Device(session)

    async def invite(self):
        await self.table.session.post("/network", json={"on": True})
        return (await (await self.table.session.post("/invite")).json())["code"]

    async def phone(self, name):
        phone = self.device()
        reply = await phone.session.post("/join", json={"code": await self.invite(), "name": name})
        assert reply.status == 204, await reply.text()
        return await phone.connect("seat")


@asynccontextmanager
async def room_of(game):
    async with AsyncExitStack() as stack:
        room = Room(game.url, stack)
        room.table = await room.device(local=True).connect("table")
        yield room
