"""The few calls that are made to NetworkManager. They go over D-Bus, so no password is ever on a command line."""

import time
from typing import Any

from jeepney import DBusAddress, DBusErrorResponse, new_method_call
from jeepney.io.blocking import DBusConnection
from jeepney.wrappers import unwrap_msg

from dicewise.game.errors import BadInput

Profile = dict[str, dict[str, tuple[str, Any]]]  # Each value with its D-Bus type.
_NAME, _ROOT, _NOTHING = "org.freedesktop.NetworkManager", "/org/freedesktop/NetworkManager", "/"
_WIFI, _UNAVAILABLE, _ACTIVATING, _ACTIVATED, _TO_DISK = 2, 20, 1, 2, 1
_CALL_SECONDS, _POLL_SECONDS = 25, 0.5


class NetworkManager:
    """For the first Wi-Fi radio. Profiles are known by their D-Bus paths."""

    def __init__(self, bus: DBusConnection) -> None:
        self._bus = bus
        radios = [
            path for path in self._call(_ROOT, "", "GetDevices") if self._get(path, ".Device", "DeviceType") == _WIFI
        ]
        if not radios:
            raise BadInput("This box has no Wi-Fi radio.")
        self._radio = radios[0]
        if self._get(self._radio, ".Device", "State") <= _UNAVAILABLE:
            raise BadInput("The Pi's Wi-Fi is switched off. Give it a country, with sudo raspi-config.")

    def profiles(self) -> dict[str, Profile]:
        paths = self._call(f"{_ROOT}/Settings", ".Settings", "ListConnections")
        found = {path: self._call(path, ".Settings.Connection", "GetSettings") for path in paths}
        return {path: profile for path, profile in found.items() if "802-11-wireless" in profile}

    def password(self, path: str) -> str:
        secrets = self._call(path, ".Settings.Connection", "GetSecrets", "s", "802-11-wireless-security")
        return str(secrets["802-11-wireless-security"]["psk"][1])

    def add(self, profile: Profile) -> str:
        return str(self._call(f"{_ROOT}/Settings", ".Settings", "AddConnection", "a{sa{sv}}", profile))

    def keep(self, path: str) -> None:
        self._call(path, ".Settings.Connection", "Update2", "a{sa{sv}}ua{sv}", {}, _TO_DISK, {})

    def delete(self, path: str) -> None:
        self._call(path, ".Settings.Connection", "Delete")

    def current(self) -> str | None:
        """The profile that the radio is on."""
        active = self._get(self._radio, ".Device", "ActiveConnection")
        return self._settled(active, 0)

    def in_reach(self) -> list[bytes]:
        """The names that it heard lately, the strongest first."""
        points = self._call(self._radio, ".Device.Wireless", "GetAllAccessPoints")
        heard = [
            (self._get(path, ".AccessPoint", "Strength"), self._get(path, ".AccessPoint", "Ssid")) for path in points
        ]
        return [name for _, name in sorted((each for each in heard if each[1]), key=lambda each: -(each[0] or 0))]

    def go_to(self, path: str, seconds: float) -> str | None:
        """This and the next two give the profile that the radio is then on, or None if it failed."""
        return self._settled(self._call(_ROOT, "", "ActivateConnection", "ooo", path, self._radio, _NOTHING), seconds)

    def try_out(self, profile: Profile, seconds: float) -> str | None:
        """Unless it is then kept, the profile is forgotten as soon as the radio leaves it, or the power is cut."""
        body = profile, self._radio, _NOTHING, {"persist": ("s", "volatile")}
        _, active, _ = self._call(_ROOT, "", "AddAndActivateConnection2", "a{sa{sv}}ooa{sv}", *body)
        if not (path := self._settled(active, seconds)):
            self._leave()
        return path

    def let_it_choose(self, seconds: float) -> str | None:
        self._leave()
        until = time.monotonic() + seconds
        while not (path := self.current()) and time.monotonic() < until:
            time.sleep(_POLL_SECONDS)
        return path

    def _leave(self) -> None:
        active = self._get(self._radio, ".Device", "ActiveConnection")
        if self._get(active, ".Connection.Active", "State") in (_ACTIVATING, _ACTIVATED):
            self._call(_ROOT, "", "DeactivateConnection", "o", active)

    def _settled(self, active: str, seconds: float) -> str | None:
        until = time.monotonic() + seconds
        while (state := self._get(active, ".Connection.Active", "State")) in (
            0,
            _ACTIVATING,
        ) and time.monotonic() < until:
            time.sleep(_POLL_SECONDS)
        return self._get(active, ".Connection.Active", "Connection") if state == _ACTIVATED else None

    def _get(self, path: str, interface: str, name: str) -> Any:
        """None for what has gone meanwhile, as access points and failed connections do."""
        address = DBusAddress(path, _NAME, "org.freedesktop.DBus.Properties")
        try:
            return self._send(new_method_call(address, "Get", "ss", (_NAME + interface, name)))[1]
        except DBusErrorResponse:
            return None

    def _call(self, path: str, interface: str, method: str, signature: str | None = None, *body: object) -> Any:
        return self._send(new_method_call(DBusAddress(path, _NAME, _NAME + interface), method, signature, body))

    def _send(self, message: Any) -> Any:
        reply = unwrap_msg(self._bus.send_and_get_reply(message, timeout=_CALL_SECONDS))
        return reply[0] if len(reply) == 1 else reply
