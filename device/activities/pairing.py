"""PAIR on the box's menu: shows where to find the box, and the code."""

import socket
import struct
from collections.abc import Sequence

from dicewise.device.activities.activity import MenuEntry
from dicewise.device.display.panel import Panel, Screen, button
from dicewise.device.ports import Input
from dicewise.device.web.guard import box_name
from dicewise.device.web.pairing import Pairing
from dicewise.game.events import Key

_SIOCGIFADDR = 0x8915


def box_address() -> str:
    """This machine's address on the network, found without sending anything, or else its name."""
    try:
        import fcntl

        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            for _, name in socket.if_nameindex():
                try:
                    answer = fcntl.ioctl(probe, _SIOCGIFADDR, struct.pack("256s", name.encode()))
                except OSError:
                    continue  # This interface has no address.
                address = socket.inet_ntoa(answer[20:24])
                if not address.startswith(("127.", "169.254.")):
                    return address
    except (ImportError, OSError):
        pass
    return box_name()


class PairScreen:
    def __init__(self, pairing: Pairing, address: str, now: float) -> None:
        self._pairing = pairing
        self._address = address
        self._address_only = False
        self._forgot = False
        self._cheered = False
        self.finished = False
        pairing.open(now)

    def handle(self, event: Input) -> Sequence[str]:
        match event:
            case Key("ok" | "back"):
                self.finished = True
            case Key("up" | "down"):
                self._address_only = not self._address_only
            case Key("choice"):
                self._pairing.open(event.at)
                self._forgot = self._cheered = False
            case Key("pass"):
                self._pairing.close()
                self._pairing.forget_all()
                self._forgot = True
        if self._pairing.paired and not self._cheered:
            self._cheered = True
            return ("right",)
        return ()

    def look(self, now: float) -> Panel:
        code = self._pairing.code(now)
        if code is not None:
            brief = self._address if self._address_only else code
            screen = Screen(self._address, f"CODE {code[:3]} {code[3:]}", brief)
            guide = f"On the other device, open http://{self._address} and type the code on the display."
        else:
            top = "UNPAIRED" if self._forgot else "PAIRED" if self._pairing.paired else "NO CODE"
            screen = Screen(top, "C: NEW CODE", top)
            guide = "Press C for a new code, or OK to go back."
        # Anybody on the network can read the board, so the code stays out of it.
        buttons = [button("New code", "choice"), button("Unpair all", "pass"), button("Done", "ok")]
        return Panel(screen, guide, board={"headline": "Pairing a device", "buttons": buttons})

    def close(self) -> None:
        self._pairing.close()


def pair_entry(pairing: Pairing, port: int) -> MenuEntry:
    # The address is looked up each time, since Wi-Fi may have come up after the box did.
    return MenuEntry("PAIR", "Pair a phone or tablet", lambda now: PairScreen(pairing, f"{box_address()}:{port}", now))
