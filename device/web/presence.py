"""Tells a lesson whose devices are awake, so that a pupil who is away is not marked down for sending nothing."""

import asyncio

from dicewise.device.table.classroom import Present
from dicewise.device.web.site import Site

LOOK_SECONDS = 0.5


async def note_who_is_here(site: Site) -> None:
    """Again whenever the game moves on, since it may be another lesson by then."""
    audience, noted = site.audience, None
    while True:
        await asyncio.sleep(LOOK_SECONDS)
        awake = sorted({page.device for page in audience.pages if page.device})
        if awake and audience.board and (audience.board["moment"], awake) != noted:
            noted = audience.board["moment"], awake
            await site.ask(Present(awake))
