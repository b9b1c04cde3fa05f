"""A new box offers its self-test, and then shows the address and code by which a phone does the rest."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Literal

from dicewise.device.activities.doctor_steps import YES, answer
from dicewise.device.activities.network_screens import Network, is_on_a_network
from dicewise.device.activities.pair_screen import pairing_details
from dicewise.device.activities.pairing import CODE_LIFE_MS, Pairing
from dicewise.device.activities.wifi_screen import Wifi, WifiScreen
from dicewise.device.board import button
from dicewise.device.display.panel import OnScreen, Panel
from dicewise.device.display.screen import Screen, cells, in_turn
from dicewise.device.display.tunes import Tune
from dicewise.device.ports import Fault, Input, Pad, Pressed
from dicewise.device.table.activity import Activity, MenuEntry
from dicewise.game.errors import BadInput
from dicewise.game.keys import Key

OFFER_MS = 30_000  # The box may have no keys, or none that work.
CODES = 20  # An hour of them. More without a key would give a guesser too many tries.
_LOOK_MS = 2000  # Wi-Fi may come up after the box does.
_KEYS = {"#": Key.OK, "A": Key.UP, "C": Key.CHOICE, "D": Key.PASS, "*": Key.BACK}


class FirstStart:
    """`allowed` is the setting `network`. If that is not given, the network stays on only if a device pairs."""

    def __init__(
        self,
        self_test: Callable[[float], Activity],
        network: Network,
        pairing: Pairing,
        allowed: bool | None,
        now: float,
        wifi: Wifi | None = None,
    ) -> None:
        self._wifi = wifi
        self._self_test, self._network, self._pairing, self._allowed = self_test, network, pairing, allowed
        self.finished = False
        self._stage: Literal["offer", "code", "paired"] = "offer"
        self._inner: Activity | None = None  # The self-test, or the offer of its own Wi-Fi.
        self._answered = False
        self._faults: dict[str, Fault] = {}
        self._due, self._codes_left = now + OFFER_MS, CODES
        self._address, self._look_at = "", now

    def handle(self, event: Input) -> Sequence[Tune]:
        if isinstance(event, Fault):
            self._faults[event.part] = event
        if self._inner:
            if isinstance(event, Pad) and isinstance(self._inner, WifiScreen):
                event = Pressed(_KEYS.get(event.label, Key.OTHER), event.at)
            tunes = self._inner.handle(event)
            if self._inner.finished:
                self._end_inner()
                self._show_code(event.at)
            return tunes
        if self._stage == "code" and self._pairing.paired:
            self._stage, self._answered = "paired", True
            return ("right",)
        self._keep_up(event.at)
        return self._hear(event)

    def _keep_up(self, now: float) -> None:
        if self._stage != "paired" and now >= self._due and self._codes_left:
            self._show_code(now)
        if self._stage == "code" and now >= self._look_at:
            self._address, self._look_at = self._network.address(), now + _LOOK_MS

    def _hear(self, event: Input) -> Sequence[Tune]:
        key = _KEYS.get(event.label) if isinstance(event, Pad) else event.key if isinstance(event, Pressed) else None
        reply = answer(event)
        if reply == YES and not self._answered:
            self._inner = self._self_test(event.at)
            for fault in self._faults.values():
                self._inner.handle(Fault(fault.part, fault.message, event.at))
        elif key is Key.BACK or (reply and self._stage == "paired"):
            self.finished = True
        elif key is Key.CHOICE and self._stage == "code" and self._wifi and not is_on_a_network(self._address):
            self._inner = WifiScreen(self._wifi, event.at)
        elif (reply and self._stage == "offer") or (key is Key.CHOICE and self._stage == "code"):
            self._codes_left = CODES
            self._show_code(event.at)
        else:
            return ()
        self._answered = True
        return ("key",)

    def _show_code(self, now: float) -> None:
        if self._allowed is not False:
            with suppress(BadInput):
                self._network.switch(on=True)
        if not self._network.on:
            self.finished = True
            return
        self._pairing.open(now)
        self._stage, self._due, self._codes_left = "code", now + CODE_LIFE_MS, self._codes_left - 1
        self._address = self._network.address()

    def panel(self, now: float) -> Panel:
        if self._inner:
            return self._inner.panel(now)
        if self._stage == "offer":
            say = "This box is new. Shall it test its parts?"
            return Panel(
                Screen("TEST THE BOX?", cells("#=YES", "A=NO"), in_turn("TEST?", "#=YES")),
                f"{say} Press # (Enter) for yes or A (+) for no, or wait to set it up with a phone.",
                keypad=_KEYS,
                buttons=[button("Test it", Key.OK), button("Not now", Key.UP)],
                headline="Welcome to Dicewise",
                details={"say": say},
            )
        if self._stage == "paired":
            return Panel(
                Screen("PAIRED", "# TO PLAY", in_turn("PAIRED", "# PLAY")),
                "It is paired. Go on with the phone, or press # (Enter) to play.",
                keypad=_KEYS,
                headline="This device is paired",
                details={"say": "Next, aim the camera and try a throw.", "paired": True},
                on_screen=OnScreen("Go on with the phone.", {Key.OK: "Play"}),
            )
        return self._code_panel(self._pairing.code(now))

    def _code_panel(self, code: str | None) -> Panel:
        address, anew, headline = self._address, "New code", "Set it up with a phone"
        play, test = "Play without a phone", {} if self._answered else {Key.OK: "Test the box"}
        keys = f"Press {'' if self._answered else '# (Enter) to test the box, or '}* (Backspace) to play without."
        if not is_on_a_network(address):
            screen = Screen("NO NETWORK", "* TO PLAY", in_turn("NO NET", "* PLAY"))
            say, code = "The box has found no network yet, so no phone can set it up.", None
            headline, play = "Ready to play", "Play"
            if self._wifi:
                screen = Screen(
                    "NO NETWORK", in_turn("* TO PLAY", "C: OWN WI-FI"), in_turn("NO NET", "* PLAY", "C: WIFI")
                )
                keys, anew = f"Press C for its own Wi-Fi, which phones can join. {keys}", "Make its own Wi-Fi"
        elif code is None:
            screen = Screen("C: NEW CODE", "* TO PLAY", in_turn("C: CODE", "* PLAY"))
            say = "The code for a phone has run out. For another, press C or switch off and on."
        else:
            screen = Screen(address, f"CODE {code[:3]} {code[3:]}", in_turn(address, code))
            say = f"On a phone on the same Wi-Fi, open http://{address} and type this code."
        return Panel(
            screen,
            f"{say} {keys}",
            keypad=_KEYS,
            buttons=[button(anew, Key.CHOICE)],
            headline=headline,
            details={"say": say, **pairing_details(address, code)},
            on_screen=OnScreen(say, {Key.BACK: play, **test, Key.CHOICE: anew}),
        )

    def _end_inner(self) -> None:
        inner, self._inner = self._inner, None
        if inner:
            inner.close()

    def close(self) -> None:
        self._end_inner()
        self._pairing.close()
        if self._stage == "code" and self._allowed is None and not self._pairing.paired:
            with suppress(BadInput):
                self._network.switch(on=False)


def first_start_entry(
    self_test: MenuEntry, network: Network, pairing: Pairing, *, allowed: bool | None, wifi: Wifi | None = None
) -> MenuEntry:
    def open(now: float) -> Activity:
        return FirstStart(self_test.open, network, pairing, allowed, now, wifi)

    return MenuEntry("WELCOME", "Set up a new box", open, raw_keypad=True)
