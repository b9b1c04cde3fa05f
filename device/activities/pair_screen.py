"""PAIR on the box's menu: shows where to find the box, and the code."""

from collections.abc import Sequence
from functools import lru_cache

import segno

from dicewise.device.activities.pairing import Pairing
from dicewise.device.board import button
from dicewise.device.display.panel import Panel
from dicewise.device.display.screen import Screen
from dicewise.device.display.tunes import Tune
from dicewise.device.ports import Input, Pressed
from dicewise.game.keys import Key


@lru_cache(1)
def pairing_details(address: str, code: str | None, page: str = "") -> dict[str, str]:
    """For a table's page, which alone gets them."""
    if code is None:
        return {}
    qr = segno.make(f"http://{address}/{page}#{code}", micro=False).svg_data_uri(light="#fff", omitsize=True)
    return {"address": f"{address}/{page}".rstrip("/"), "code": code, "qr": qr}


class PairScreen:
    def __init__(self, pairing: Pairing, addresses: Sequence[str], now: float) -> None:
        self._pairing = pairing
        self._address, *self._others = addresses
        self._address_only = False
        self._forgot = False
        self._cheered = False
        self.finished = False
        pairing.open(now)

    def handle(self, event: Input) -> Sequence[Tune]:
        match event:
            case Pressed(Key.OK | Key.BACK):
                self.finished = True
            case Pressed(Key.UP | Key.DOWN):
                self._address_only = not self._address_only
            case Pressed(Key.CHOICE):
                self._pairing.open(event.at)
                self._forgot = self._cheered = False
            case Pressed(Key.PASS):
                self._pairing.close()
                self._pairing.forget_all()
                self._forgot = True
        if self._pairing.paired and not self._cheered:
            self._cheered = True
            return ("right",)
        return ()

    def panel(self, now: float) -> Panel:
        code = self._pairing.code(now)
        if code is not None:
            brief = self._address if self._address_only else code
            screen = Screen(self._address, f"CODE {code[:3]} {code[3:]}", brief)
            guide = f"On the other device, open http://{self._address} and type the code on the display."
        else:
            top = "UNPAIRED" if self._forgot else "PAIRED" if self._pairing.paired else "NO CODE"
            said = {"UNPAIRED": "No device is paired now.", "PAIRED": "It is paired."}.get(top, "The code has run out.")
            screen = Screen(top, "C: NEW CODE", top)
            guide = f"{said} Ask for a new code, or go back."
        # Anybody on the network can read the board, so the code is only in the details, which they do not get.
        buttons = [button("New code", Key.CHOICE), button("Unpair all", Key.PASS), button("Done", Key.OK)]
        details = {**pairing_details(self._address, code), "others": self._others}
        return Panel(screen, guide, buttons=buttons, headline="Pairing a device", details=details)

    def close(self) -> None:
        self._pairing.close()
