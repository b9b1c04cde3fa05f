"""The HTTPS socket. It is for the phone that is the camera, and opens only once one has been invited."""

import asyncio
import logging
import socket
import ssl
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from dicewise.device.storage.camera_pass import CameraPass
from dicewise.device.web.addresses import box_addresses
from dicewise.device.web.guard import box_name
from dicewise.device.web.listener import Listener, listen
from dicewise.game.errors import BadInput

log = logging.getLogger(__name__)
USUAL_PORT = 8443
MAX_HANDSHAKES = 32  # The server does not count a connection until its handshake is over.
_HANDSHAKE_SECONDS = 10


class SecureListener:
    """Lives on the server's thread, and hands its connections to the same server as the `plain` one."""

    def __init__(self, plain: Listener, camera_pass: CameraPass, data: Path, usual_port: int) -> None:
        self.port: int | None = None
        self._plain, self._pass, self._data, self._usual_port = plain, camera_pass, data, usual_port
        self._serving: asyncio.Task[None] | None = None
        self._turning = asyncio.Lock()

    async def open(self) -> None:
        """At the port that it had before, where the phone's page is looking. If it cannot, `port` stays None."""
        async with self._turning:
            if self._serving:
                return
            try:
                context = await asyncio.to_thread(self._context)
                listening = listen(self._pass.port or self._usual_port, network=True, or_any_port=True)
            except (OSError, BadInput) as error:
                log.warning("a phone can send only photos, since HTTPS could not be set up: %s", error)
                return
            self.port = listening.getsockname()[1]
            self._pass.keep_port(listening.getsockname()[1])
            self._serving = asyncio.create_task(self._serve(listening, context))
            self._serving.add_done_callback(lambda _: listening.close())

    async def close(self) -> None:
        async with self._turning:
            serving, self._serving, self.port = self._serving, None, None
            if serving:
                serving.cancel()
                await asyncio.wait([serving])

    def _context(self) -> ssl.SSLContext:
        from dicewise.device.web.certificate import server_context  # Late, since most games never need its library.

        return server_context(self._data, ["localhost", box_name(), *box_addresses()], datetime.now(UTC))

    async def _serve(self, listening: socket.socket, context: ssl.SSLContext) -> None:
        listening.setblocking(False)
        handshakes: set[asyncio.Task[None]] = set()
        while True:
            try:
                connection, _ = await asyncio.get_running_loop().sock_accept(listening)
            except OSError:  # The caller gave up, or the file handles have run out for now.
                await asyncio.sleep(0.1)
                continue
            if len(handshakes) >= MAX_HANDSHAKES:
                connection.close()
            else:
                handshakes.add(handshake := asyncio.create_task(self._shake_hands(connection, context)))
                handshake.add_done_callback(handshakes.discard)

    async def _shake_hands(self, connection: socket.socket, context: ssl.SSLContext) -> None:
        with suppress(OSError):  # Every browser hangs up here once, to show its warning.
            await asyncio.get_running_loop().connect_accepted_socket(
                self._plain.accept, connection, ssl=context, ssl_handshake_timeout=_HANDSHAKE_SECONDS
            )
