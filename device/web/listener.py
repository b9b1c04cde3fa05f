"""The listening socket: for this machine alone, until the network is switched on."""

import asyncio
import errno
import socket
from collections.abc import Callable

from dicewise.device.storage.devices import Devices
from dicewise.device.web.addresses import box_address, box_addresses
from dicewise.device.web.guard import box_name
from dicewise.game.errors import BadInput


class Listener:
    def __init__(self, port: int, devices: Devices, *, on: bool, or_any_port: bool) -> None:
        self.on = on
        self.on_change: list[Callable[[], None]] = []
        self._devices = devices
        self._socket = listen(port, network=on, or_any_port=or_any_port)
        self.port: int = self._socket.getsockname()[1]
        self._turning = asyncio.Lock()

    def address(self) -> str:
        return f"{box_address()}:{self.port}"

    def addresses(self) -> list[str]:
        """The likeliest first. The name is last: it outlasts a change of address, but not every phone finds it."""
        return [f"{host}:{self.port}" for host in (*box_addresses(), box_name())]

    async def start(self, accept: Callable[[], asyncio.Protocol]) -> None:
        self._loop, self.accept = asyncio.get_running_loop(), accept
        self._server = await self._loop.create_server(accept, sock=self._socket)

    def stop(self) -> None:
        self._server.close()

    def close(self) -> None:
        self._socket.close()

    async def turn(self, *, on: bool) -> None:
        """Listen afresh on the same port. Open pages keep their connections."""
        async with self._turning:
            if on != self.on:
                self.stop()
                try:
                    self._socket = listen(self.port, network=on, or_any_port=False)
                    self.on = on
                except BadInput:
                    self._socket = listen(self.port, network=self.on, or_any_port=False)
                    raise
                finally:
                    await self.start(self.accept)
                self._devices.keep_network(on=on)
                for changed in self.on_change:
                    changed()

    def switch(self, *, on: bool) -> None:
        """`turn`, for any thread but the server's."""
        asyncio.run_coroutine_threadsafe(self.turn(on=on), self._loop).result()


def listen(port: int, *, network: bool, or_any_port: bool) -> socket.socket:
    if not 0 <= port <= 65535:
        raise BadInput(f"port {port} is not between 0 and 65535")
    try:
        return socket.create_server(("0.0.0.0" if network else "127.0.0.1", port))
    except OSError as error:
        if or_any_port and port:
            return listen(0, network=network, or_any_port=False)
        why = "another program is using it" if error.errno == errno.EADDRINUSE else error.strerror
        raise BadInput(f"cannot serve the page on port {port}: {why}") from None
