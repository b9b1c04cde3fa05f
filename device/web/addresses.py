"""Where a phone may find this machine. It is all read from the system's own tables, and no packet is sent."""

import re
import subprocess
import sys
import time
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import ifaddr

from dicewise.device.web.guard import box_name

# By an adapter's name. A VPN's may hold the default route, and a virtual machine's may be listed first.
_TUNNEL = re.compile(r"(?i)^(u?tun|tap|wg|ppp|ipsec|zt|gpd)|vpn|tunnel|wintun|wireguard|tailscale|zerotier|anyconnect")
_VIRTUAL = re.compile(r"(?i)^(docker|br-|bridge|veth|virbr|vmnet|vboxnet|lx[cd]br)|virtual|vmware")
_ROUTES_SECONDS = 10  # For which a reading of the routes is used, since Windows and macOS run a program for it.


class Adapter(NamedTuple):
    name: str
    address: str


def box_addresses() -> list[str]:
    """The likeliest first: that of the default route, unless it is a VPN's."""
    adapters = [
        Adapter(adapter.nice_name, address.ip)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str) and not address.ip.startswith(("127.", "169.254."))  # IPv6 is a tuple.
    ]
    routes = _default_routes(int(time.monotonic() / _ROUTES_SECONDS)) if len(adapters) > 1 else []

    def rank(adapter: Adapter) -> tuple[bool, int, bool]:
        route = next((at for at, way in enumerate(routes) if way in adapter), len(routes))
        return bool(_TUNNEL.search(adapter.name)), route, bool(_VIRTUAL.search(adapter.name))

    return list(dict.fromkeys(adapter.address for adapter in sorted(adapters, key=rank)))


def box_address() -> str:
    """This machine's likeliest address on the network, or else its name."""
    return next(iter(box_addresses()), box_name())


def default_routes(table: str, platform: str) -> list[str]:
    """The adapter of each default route in the system's `table`, the best first: its name or, on Windows, address."""
    rows = [line.split() for line in table.splitlines()]
    if platform == "linux":  # Adapter, destination, gateway, flags, two counts, metric, mask.
        found = [(row[6], row[0]) for row in rows if len(row) > 7 and row[1] == row[7] == "00000000"]
    elif platform == "win32":  # Destination, mask, gateway, adapter, metric. The gateway may be words, in any language.
        found = [(row[-1], row[-2]) for row in rows if len(row) > 4 and row[0] == row[1] == "0.0.0.0"]
    else:  # Destination, gateway, flags, adapter. They are in order already.
        return [row[3] for row in rows if len(row) > 3 and row[0] == "default"]
    return [adapter for _, adapter in sorted((int(metric), adapter) for metric, adapter in found if metric.isdecimal())]


@lru_cache(1)
def _default_routes(_when: int) -> list[str]:
    try:
        return default_routes(_routing_table(), sys.platform)
    except (OSError, subprocess.SubprocessError):
        return []


def _routing_table() -> str:
    if sys.platform == "linux":
        return Path("/proc/net/route").read_text(errors="replace")
    command = ["route", "print", "-4"] if sys.platform == "win32" else ["/usr/sbin/netstat", "-rn", "-f", "inet"]
    return subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=2).stdout
