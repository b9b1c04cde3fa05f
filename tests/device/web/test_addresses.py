"""The addresses here are only listed and shown. Nothing is sent to any."""

import socket
from types import SimpleNamespace

import pytest

from dicewise.device.web import addresses
from dicewise.device.web.addresses import box_address, box_addresses, default_routes
from dicewise.device.web.guard import box_name

LINUX = """Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\tWindow\tIRTT
tun0\t00000000\t0100080A\t0003\t0\t0\t0\t00000080\t0\t0\t0
wlan0\t00000000\t0101A8C0\t0003\t0\t0\t600\t00000000\t0\t0\t0
eth0\t00000000\t0102A8C0\t0003\t0\t0\t100\t00000000\t0\t0\t0
wlan0\t0001A8C0\t00000000\t0001\t0\t0\t600\t00FFFFFF\t0\t0\t0
"""
WINDOWS = """Aktive Routen:
     Netzwerkziel    Netzwerkmaske          Gateway    Schnittstelle Metrik
          0.0.0.0          0.0.0.0      192.168.1.1     192.168.1.20     35
          0.0.0.0          0.0.0.0   Auf Verbindung         10.8.0.2      5
          0.0.0.0        128.0.0.0         10.9.0.1         10.9.0.2      1
Ständige Routen:
          0.0.0.0          0.0.0.0      192.168.1.1  Standard
"""
MAC = """Internet:
Destination        Gateway            Flags               Netif Expire
default            link#21            UCSg                utun4
default            192.168.1.1        UGScIg                en0
127                127.0.0.1          UCS                   lo0
"""


@pytest.mark.parametrize(
    ("table", "platform", "routes"),
    [
        (LINUX, "linux", ["eth0", "wlan0"]),
        (WINDOWS, "win32", ["10.8.0.2", "192.168.1.20"]),
        (MAC, "darwin", ["utun4", "en0"]),
    ],
    ids=["linux", "windows", "mac"],
)
def test_default_routes_are_read_from_each_systems_table(table, platform, routes):
    assert default_routes(table, platform) == routes


def have(monkeypatch, adapters, routes):
    listed = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in adapters.items()]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: listed)
    monkeypatch.setattr(addresses, "_default_routes", lambda _: routes)


@pytest.mark.parametrize(
    ("adapters", "routes"),
    [
        ({"corp0": "10.8.0.2", "wlan0": "192.168.1.20"}, ["wlan0"]),
        ({"utun4": "10.8.0.2", "en0": "192.168.1.20"}, ["utun4", "en0"]),
        ({"WireGuard Tunnel": "10.8.0.2", "Intel(R) Wi-Fi 6": "192.168.1.20"}, ["10.8.0.2", "192.168.1.20"]),
        ({"Realtek Ethernet": "10.8.0.2", "Hyper-V Virtual Ethernet Adapter": "192.168.1.20"}, ["192.168.1.20"]),
        ({"lo": "127.0.0.1", "docker0": "10.8.0.2", "eth0": "169.254.3.4", "wlan0": "192.168.1.20"}, []),
    ],
)
def test_the_home_network_comes_first_and_the_other_is_offered(monkeypatch, adapters, routes):
    have(monkeypatch, adapters, routes)
    assert box_addresses() == ["192.168.1.20", "10.8.0.2"]


def test_without_a_network_there_is_only_the_name(monkeypatch):
    have(monkeypatch, {"lo": "127.0.0.1", "wlan0": ("fe80::1", 0, 2)}, [])
    assert box_address() == box_name()


def test_finding_the_address_opens_no_socket(monkeypatch):
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=f"10.0.0.{len(name)}")]) for name in ("a", "bb")
    ]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(socket, "socket", pytest.fail)
    addresses._default_routes.cache_clear()
    assert box_address() == "10.0.0.1"


@pytest.mark.parametrize(("route", "typed"), [("/invite", ""), ("/phone/invite", "/phone")])
async def test_the_table_may_choose_another_address_but_only_of_this_machine(
    serve, monkeypatch, tmp_path, route, typed
):
    have(monkeypatch, {"tun0": "10.8.0.2", "wlan0": "192.168.1.20"}, ["wlan0"])
    site = serve(network=True, data=tmp_path, phone=SimpleNamespace(in_use=False))
    home, vpn, name = (f"{host}:{site.pages.port}" for host in ("192.168.1.20", "10.8.0.2", box_name()))
    async with site.browser() as table:
        first, second, third = [
            await (await table.post(route, json={"address": wanted})).json() for wanted in (None, vpn, "other.example")
        ]
    assert (first["address"], first["others"]) == (home + typed, [vpn, name])
    assert (second["address"], second["others"], second["code"]) == (vpn + typed, [home, name], first["code"])
    assert second["qr"] != first["qr"] == third["qr"]
