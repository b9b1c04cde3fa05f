"""What a table shows to let another device in: an address, a code, and both as a QR code."""

from dataclasses import dataclass
from typing import TypedDict

import segno
from aiohttp import web

from dicewise.device.activities.pairing import SharedCode
from dicewise.device.web.guard import is_local
from dicewise.device.web.site import Site, read_form


class Invited(TypedDict):
    address: str  # To type.
    code: str
    qr: str
    others: list[str]  # Addresses that the table may ask for instead.


@dataclass(frozen=True)
class _Wanted:
    address: str | None = None


async def invitation(site: Site, request: web.Request, code: SharedCode, page: str, *, typed: str = "") -> Invited:
    """The QR code opens `page`. Somebody who types the address adds `typed` to it."""
    wanted = (await read_form(request, _Wanted)).address if request.body_exists else None
    if not site.listener.on:
        raise web.HTTPConflict(text="Turn the network on first.")
    # An address that this table has reached the box by is better than any guess.
    reached = [] if is_local(request) else [request.host]
    addresses = list(dict.fromkeys([*reached, *site.listener.addresses()]))
    address = wanted if wanted in addresses else addresses[0]
    digits = code.show(site.clock())
    qr = segno.make(f"http://{address}{page}#{digits}", micro=False).svg_data_uri(light="#fff", omitsize=True)
    others = [other for other in addresses if other != address]
    return Invited(address=f"{address}{typed}", code=digits, qr=qr, others=others)
