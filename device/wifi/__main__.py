"""Started by systemd/dicewise-wifi.socket. It takes one wish at a time, and ends when no more come."""

import json
import socket
import sys
from contextlib import suppress

import cattrs
from jeepney import DBusErrorResponse
from jeepney.io.blocking import open_dbus_connection

from dicewise.device.wifi.messages import Radio, Wish, as_line
from dicewise.device.wifi.moving import carry_out
from dicewise.device.wifi.network_manager import NetworkManager
from dicewise.game.errors import BadInput

_SYSTEMDS_SOCKET = 3
_IDLE_SECONDS, _READ_SECONDS, _MAX_BYTES = 60, 5, 1024


def answer(line: bytes) -> Radio:
    try:
        wish = cattrs.structure(json.loads(line), Wish)
    except (ValueError, TypeError, RecursionError, cattrs.BaseValidationError):
        return Radio(trouble="That is not something that the Wi-Fi helper does.")
    try:
        with open_dbus_connection("SYSTEM") as bus:
            return carry_out(wish, NetworkManager(bus))
    except BadInput as error:
        return Radio(trouble=str(error))
    except (DBusErrorResponse, OSError) as error:
        # Only the error's kind is logged, since its words may quote the password.
        print(f"{wish.do}: {getattr(error, 'name', type(error).__name__)}", file=sys.stderr)
        return Radio(trouble="NetworkManager, which runs the Pi's Wi-Fi, did not do that. Try again.")


def serve(door: socket.socket) -> None:
    door.settimeout(_IDLE_SECONDS)
    with suppress(TimeoutError):
        while True:
            caller, _ = door.accept()
            caller.settimeout(_READ_SECONDS)
            with suppress(OSError), caller, caller.makefile("rb") as lines:  # The game may have restarted meanwhile.
                caller.sendall(as_line(answer(lines.readline(_MAX_BYTES))))


if __name__ == "__main__":
    serve(socket.socket(fileno=_SYSTEMDS_SOCKET))
