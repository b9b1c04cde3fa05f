"""Moves the radio as it is wished. Whatever fails, the box goes back to where a phone could reach it."""

import secrets
import uuid

from dicewise.device.wifi.messages import Radio, Wish
from dicewise.device.wifi.network_manager import NetworkManager, Profile

OWN = "Dicewise hotspot"  # The profile's name. NetworkManager keeps its password, so the game's data never holds it.
TRY_SECONDS = 60
_MOST_NAMES = 40


def carry_out(wish: Wish, manager: NetworkManager) -> Radio:
    wish.check()
    profiles = manager.profiles()
    own = next((path for path, profile in profiles.items() if profile["connection"]["id"][1] == OWN), None)
    own = own or manager.add(_own_profile())
    before, trouble = manager.current(), ""
    if wish.do == "own" and before != own and not manager.go_to(own, TRY_SECONDS):
        trouble = "The box could not make its own Wi-Fi."
    elif wish.do == "known" and before == own and not manager.let_it_choose(TRY_SECONDS):
        trouble = "No Wi-Fi that the box knows is in reach."
    elif wish.do == "join":
        trouble = _join(wish, manager, {path: _name(profile) for path, profile in profiles.items() if path != own})
    heard = [name.decode(errors="replace") for name in manager.in_reach()]  # On its own Wi-Fi it hears no others.
    if trouble and before:
        manager.go_to(before, TRY_SECONDS)

    profiles, now = manager.profiles(), manager.current()
    own_name = _name(profiles[own])
    return Radio(
        on="own" if now == own else "known" if now else "none",
        name=_name(profiles[now]) if now in profiles and now != own else "",
        own_name=own_name,
        own_password=manager.password(own),
        in_reach=tuple(dict.fromkeys(name for name in heard if name != own_name))[:_MOST_NAMES],
        trouble=trouble,
    )


def _join(wish: Wish, manager: NetworkManager, known: dict[str, str]) -> str:
    """Why it failed, if it did."""
    if new := manager.try_out(_profile(wish.name, wish.name, wish.password), TRY_SECONDS):
        manager.keep(new)
        for old in (path for path, name in known.items() if name == wish.name):
            manager.delete(old)
        return ""
    if wish.name.encode() in manager.in_reach():
        return "That Wi-Fi did not let the box in. Check the password."
    return "The box could not find that Wi-Fi. Check the name, and move the box nearer."


def _name(profile: Profile) -> str:
    return bytes(profile["802-11-wireless"]["ssid"][1]).decode(errors="replace")


def _profile(title: str, name: str, password: str) -> Profile:
    profile: Profile = {
        "connection": {"id": ("s", title), "uuid": ("s", str(uuid.uuid4())), "type": ("s", "802-11-wireless")},
        # As if hidden, since the radio may not have listened for it yet.
        "802-11-wireless": {"ssid": ("ay", name.encode()), "hidden": ("b", True)},
    }
    if password:
        profile["802-11-wireless-security"] = {"key-mgmt": ("s", "wpa-psk"), "psk": ("s", password)}
    return profile


def _own_profile() -> Profile:
    # Capitals and digits, since that is how the LEDs show them.
    profile = _profile(OWN, f"DICEWISE-{secrets.randbelow(10**4):04}", f"{secrets.randbelow(10**12):012}")
    profile["connection"]["autoconnect"] = ("b", False)
    profile["802-11-wireless"] |= {"mode": ("s", "ap"), "band": ("s", "bg"), "hidden": ("b", False)}
    # Plain WPA2. A Pi's radio cannot protect management frames as an access point.
    ciphers = {"proto": ("as", ["rsn"]), "pairwise": ("as", ["ccmp"]), "group": ("as", ["ccmp"]), "pmf": ("i", 1)}
    profile["802-11-wireless-security"] |= ciphers
    return profile | {"ipv4": {"method": ("s", "shared")}, "ipv6": {"method": ("s", "ignore")}}
