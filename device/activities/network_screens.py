"""JOIN and NETWORK on the box's menu, and the question that JOIN and PAIR ask while the network is off."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from dicewise.device.activities.leading_on import LeadingOn
from dicewise.device.activities.pair_screen import PairScreen, pairing_details
from dicewise.device.activities.pairing import Invitation, Pairing
from dicewise.device.activities.wifi_screen import Wifi, WifiScreen
from dicewise.device.board import button
from dicewise.device.display.panel import Panel
from dicewise.device.display.screen import Screen, in_turn
from dicewise.device.display.tunes import Tune
from dicewise.device.ports import Input, Pressed
from dicewise.device.table.activity import Activity, MenuEntry
from dicewise.device.table.requests import Begin
from dicewise.device.table.table import Table
from dicewise.game.errors import BadInput
from dicewise.game.keys import Key

WIFI = "WI-FI"


class Network(Protocol):
    @property
    def on(self) -> bool: ...

    def switch(self, *, on: bool) -> None:
        """Raises `BadInput` if it cannot."""

    def address(self) -> str:
        """Looked up each time, since Wi-Fi may have come up after the box did."""

    def addresses(self) -> Sequence[str]:
        """That one, and then the others that a phone may try."""


class NetworkScreen:
    """Offers to turn the network the other way, or on if it `leads_on` to something that needs it."""

    def __init__(self, network: Network, *, leads_on: bool = False) -> None:
        self._network, self._leads_on = network, leads_on
        self.finished = self.succeeded = False
        self._trouble = ""

    def handle(self, event: Input) -> Sequence[Tune]:
        if not isinstance(event, Pressed):
            return ()
        if event.key is Key.OK:
            try:
                self._network.switch(on=self._leads_on or not self._network.on)
            except BadInput as error:
                self._trouble = f"{error}."
                return ("refused",)
            self.succeeded = True
        self.finished = True
        return ("key",)

    def panel(self, now: float) -> Panel:
        state, other = ("on", "off") if self._network.on else ("off", "on")
        who = "Phones and tablets on it can" if self._network.on else "No other device can"
        guide = self._trouble or f"The network is {state}. {who} reach the box. Turn it {other}?"
        top = self._trouble or f"NETWORK {state}"
        screen = Screen(top, f"# TURN {other}", in_turn(self._trouble or f"NET {state}", f"# {other}"))
        buttons = [button(f"Turn it {other}", Key.OK), button(f"Leave it {state}", Key.BACK)]
        return Panel(screen, guide, buttons=buttons, headline="The network")

    def close(self) -> None:
        pass


class JoinScreen:
    """The code goes on working after this closes, for those who are still typing it."""

    def __init__(self, invitation: Invitation, addresses: Sequence[str], now: float) -> None:
        self._address, *self._others = addresses
        self._code = invitation.show(now)
        self.finished = False

    def handle(self, event: Input) -> Sequence[Tune]:
        self.finished = isinstance(event, Pressed) and event.key in (Key.OK, Key.BACK)
        return ()

    def panel(self, now: float) -> Panel:
        screen = Screen(self._address, f"JOIN {self._code}", in_turn(self._address, self._code))
        guide = f"On each phone, open http://{self._address} and type the code on the display."
        buttons = [button("Done", Key.OK)]
        details = {**pairing_details(self._address, self._code, "join"), "others": self._others}
        return Panel(screen, guide, buttons=buttons, headline="Players are joining", details=details)

    def close(self) -> None:
        pass


def is_on_a_network(address: str) -> bool:
    return address[0].isdigit()  # With no network, the box gives its name for an address.


@dataclass(frozen=True)
class OfferWifi:
    """The box has found no Wi-Fi at its start. If phones are used with it, and nobody is playing yet, it says so."""

    network: Network

    def carry_out(self, table: Table) -> None:
        if self.network.on and not is_on_a_network(self.network.address()) and table.menu and not table.activity:
            Begin(WIFI).carry_out(table)


def network_entries(
    network: Network, pairing: Pairing, invitation: Invitation, wifi: Wifi | None = None
) -> tuple[MenuEntry, ...]:
    def needing_it(open: Callable[[float], Activity]) -> Callable[[float], Activity]:
        def on_wifi(now: float) -> Activity:
            """With no network the box offers its own, and on its own it first says how to join that."""
            if wifi and (not is_on_a_network(network.address()) or (wifi.radio and wifi.radio.on == "own")):
                return LeadingOn(WifiScreen(wifi, now, leads_on=True), open)
            return open(now)

        return lambda now: on_wifi(now) if network.on else LeadingOn(NetworkScreen(network, leads_on=True), on_wifi)

    pair = needing_it(lambda now: PairScreen(pairing, network.addresses(), now))
    join = needing_it(lambda now: JoinScreen(invitation, network.addresses(), now))
    return (
        MenuEntry("PAIR", "Give another device these controls", pair),
        MenuEntry("JOIN", "Let players use their own phones", join),
        MenuEntry("NETWORK", "Turn the network on or off", lambda now: NetworkScreen(network)),
        *([MenuEntry(WIFI, "Use its own Wi-Fi, or another", partial(WifiScreen, wifi))] if wifi else []),
    )
