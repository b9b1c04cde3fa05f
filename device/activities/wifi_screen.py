"""WI-FI on the box's menu: the box makes a Wi-Fi of its own, shows how to join it, and goes back to one it knows."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Protocol

from segno.helpers import make_wifi

from dicewise.device.board import button
from dicewise.device.display.panel import Panel
from dicewise.device.display.screen import Screen, in_turn
from dicewise.device.display.tunes import Tune
from dicewise.device.ports import Input, Pressed
from dicewise.device.wifi.messages import Radio, Wish
from dicewise.game.errors import BadInput
from dicewise.game.keys import Key

_LOOK_MS = 5000
_FOR_ANOTHER = (
    "To give it a new Wi-Fi, choose Pair in the menu. On that phone, tap For grown-ups, then Camera and settings."
)
WARNING_MS = 2000  # A page that asks for another Wi-Fi loses the box, and must first be told how to find it again.


class Wifi(Protocol):
    """Nothing here waits."""

    @property
    def radio(self) -> Radio | None:
        """As it was when it was last looked at."""

    @property
    def moving(self) -> Wish | None: ...

    def look(self) -> None: ...

    def move(self, wish: Wish, *, in_ms: float = 0) -> None:
        """Raises `BadInput` for a name or password that cannot be right, and while another move is being made."""


class WifiScreen:
    """One that `leads_on` has succeeded once phones have a Wi-Fi to share with the box."""

    def __init__(self, wifi: Wifi, now: float, *, leads_on: bool = False) -> None:
        self._wifi, self._leads_on, self._look_at = wifi, leads_on, now
        self.finished = self.succeeded = False

    def handle(self, event: Input) -> Sequence[Tune]:
        if event.at >= self._look_at:
            self._look_at = event.at + _LOOK_MS
            self._wifi.look()
        on = self._wifi.radio.on if self._wifi.radio and not self._wifi.moving else None
        match event, on:
            case Pressed(Key.BACK), _:
                self.finished = True
            case (Pressed(Key.OK), "own" | "off") | (_, "known") if self._leads_on:
                self.succeeded = True
                return ()
            case Pressed(Key.OK), "own" | "known" | "off":
                self.finished = True
            case (Pressed(Key.OK), "none") | (Pressed(Key.CHOICE), "known" | "own"):
                with suppress(BadInput):  # A page has asked for something else this very moment.
                    self._wifi.move(Wish("known" if on == "own" else "own"), in_ms=WARNING_MS * (on != "none"))
            case _:
                return ()
        return ("key",)

    def panel(self, now: float) -> Panel:
        radio, moving = self._wifi.radio, self._wifi.moving
        if radio is None or moving:
            return _waiting(radio, moving)
        if radio.on == "own":
            return _own(radio, goes_on=self._leads_on)
        if radio.on == "none":
            say = f"{radio.trouble or 'No Wi-Fi that the box knows is in reach.'} Shall it make its own?"
            screen = Screen(
                in_turn("NO WI-FI", "MAKE ITS OWN?"), "# YES  * NO", in_turn("NO WIFI", "MAKE IT?", "# YES")
            )
            keys, buttons = "Press OK for yes, or Back.", [button("Make its own", Key.OK)]
        elif radio.on == "known":
            say = f"{radio.trouble} The box is on “{radio.name}”. If phones cannot reach it, it can make its own Wi-Fi."
            screen = Screen("WI-FI IS ON", in_turn("# DONE", "C: MAKE ITS OWN"), in_turn("WIFI ON", "C: OWN"))
            keys, buttons = "Press C for that, or OK to stay.", [button("Make its own", Key.CHOICE)]
        else:
            say, keys, buttons = radio.trouble, "Press OK to go on.", [button("Go on", Key.OK)] * self._leads_on
            screen = Screen("NO WI-FI", radio.trouble, in_turn("NO WIFI", radio.trouble))
        return Panel(screen, f"{say} {keys}".strip(), buttons=buttons, headline="Wi-Fi", details={"say": say.strip()})

    def close(self) -> None:
        pass


def _waiting(radio: Radio | None, moving: Wish | None) -> Panel:
    say, details = "One moment.", {}
    if moving and radio and moving.do == "own":
        say, details = "The box is making its own Wi-Fi. Phones must join it, to reach the box.", _invitation(radio)
    elif moving:
        say = "The box is looking for the other Wi-Fi. That may take two minutes. If it fails, this one comes back."
    return Panel(Screen("WI-FI", "ONE MOMENT", "WAIT"), say, headline="Wi-Fi", details={"say": say, **details})


def _own(radio: Radio, *, goes_on: bool) -> Panel:
    say = f"{radio.trouble} On each phone, join this Wi-Fi. If it warns of no internet, stay on it.".strip()
    onward = "# NEXT" if goes_on else "# DONE"
    top = in_turn(radio.own_name, "PASSWORD:", onward, "C: OTHER WI-FI")
    screen = Screen(top, radio.own_password, in_turn(radio.own_name, f"PASSWORD {radio.own_password}", onward))
    guide = f"Join {radio.own_name} with this password, and then press OK. Or press C for a Wi-Fi that the box knows."
    buttons = [button("Next" if goes_on else "Done", Key.OK), button("Back to a known Wi-Fi", Key.CHOICE)]
    details = {"say": say, "then": "" if goes_on else _FOR_ANOTHER, **_invitation(radio)}
    return Panel(screen, guide, buttons=buttons, headline="The box's own Wi-Fi", details=details)


def _invitation(radio: Radio) -> dict[str, str]:
    """Anybody on the network can read the board, but only a table gets its details."""
    return {"wifi": radio.own_name, "password": radio.own_password, "qr": _qr(radio.own_name, radio.own_password)}


@lru_cache(1)
def _qr(name: str, password: str) -> str:
    return make_wifi(name, password, "WPA").svg_data_uri(light="#fff", omitsize=True)
