"""Keeps other web sites out: they can neither press a key, nor read a page, nor frame one."""

import re
import socket
from collections.abc import Callable
from ipaddress import IPv4Address, IPv6Address, ip_address

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

HEADERS = {
    # The browser itself then refuses anything from the internet, and any script that is not one of our files.
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    # Also keeps pictures of the table out of the browser's cache.
    "Cache-Control": "no-store",
}
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+?)\.?)(?::[0-9]{1,5})?")
_THIS_MACHINE = {"localhost", "127.0.0.1", "::1"}


def box_name() -> str:
    """This machine's name on the network, as mDNS announces it."""
    return socket.gethostname().lower().partition(".")[0] + ".local"


def _host(request: web.Request) -> str:
    match = _HOST.fullmatch(request.headers.get("Host", "").lower())
    return (match[1] or match[2]) if match else ""


def _address(text: str | None) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(text or "")
    except ValueError:
        return None


def is_local(request: web.Request) -> bool:
    """Whether the browser runs on this machine. A proxy here that passes on another name does not count."""
    peer = _address(request.remote)
    return peer is not None and peer.is_loopback and _host(request) in _THIS_MACHINE


def _names_us(request: web.Request, *, network: bool) -> bool:
    """A site that points its own name at our address (DNS rebinding) still has to send that name."""
    host = _host(request)
    if host in _THIS_MACHINE:
        return True
    if not network:
        return False
    reached = request.get_extra_info("sockname", ("",))[0]
    name = box_name()
    return bool(host) and host in {reached, name, name.removesuffix(".local"), socket.gethostname().lower()}


def _comes_from_us(request: web.Request) -> bool:
    origin = request.headers.get("Origin")
    if origin is not None and origin.lower() != f"{request.scheme}://{request.headers['Host'].lower()}":
        return False
    if request.headers.get("Sec-Fetch-Site", "none") in {"none", "same-origin"}:
        return True
    # Another site may link to a page, and no more.
    return request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "document"


def guard(network: Callable[[], bool]) -> Middleware:
    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        if not _names_us(request, network=network()):
            raise web.HTTPForbidden(text="Dicewise does not answer to that host name.")
        if not _comes_from_us(request):
            raise web.HTTPForbidden(text="Dicewise takes no requests from other sites.")
        return await handler(request)

    return check


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)
    if _host(request):  # Before 15.4, Safari does not count a WebSocket as 'self'.
        response.headers["Content-Security-Policy"] += f"; connect-src 'self' ws://{request.host}"
