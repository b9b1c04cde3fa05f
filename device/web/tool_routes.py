"""The solver, worksheets and score sheets, for the teacher's page."""

import asyncio
import random

from aiohttp import web

from dicewise.device.games.registry import GAMES
from dicewise.device.table.requests import Errand
from dicewise.device.web.site import Site
from dicewise.game.errors import BadInput
from dicewise.game.maths.deal import check_choice
from dicewise.game.maths.practice import practice_tables, target_range
from dicewise.game.maths.solver import solve

_PAPERS = ("a4", "letter")


class ToolRoutes:
    def __init__(self, site: Site) -> None:
        self._site = site

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/tools/solve", self._solve),
            web.get("/tools/sheets", self._sheets),
            web.get("/tools/sheet.pdf", self._sheet),
            web.get("/tools/worksheet.pdf", self._worksheet),
        ]

    async def _solve(self, request: web.Request) -> web.Response:
        numbers = [request.query.get("target", ""), *request.query.getall("die", [])]
        if not all(number.isascii() and number.isdecimal() and len(number) < 9 for number in numbers):
            raise BadInput("Give a target and three dice, as whole numbers.")
        target, *dice = map(int, numbers)
        solved = await asyncio.to_thread(solve, target, dice, operations=request.query.get("operations", "all"))
        return web.json_response(solved.as_json(all_ways=True))

    async def _sheets(self, request: web.Request) -> web.Response:
        return web.json_response({name: game.title for name, game in GAMES.items() if game.sheet})

    async def _sheet(self, request: web.Request) -> web.Response:
        """With the rules that are chosen for that game."""
        paper, game = paper_of(request), GAMES.get(request.query.get("game", ""))
        if game is None or game.sheet is None:
            raise BadInput("That game has no sheet.")
        options = await self._site.ask(Errand(lambda table: table.choice.options_of(game)))
        return download(
            await asyncio.to_thread(game.sheet, options, paper), f"{game.name}-sheet.pdf", "application/pdf"
        )

    async def _worksheet(self, request: web.Request) -> web.Response:
        query, paper, seed = request.query, paper_of(request), random.randrange(1, 10_000)
        names = [name for name in query.getall("table", []) if name]
        targets = target_range(query["targets"]) if query.get("targets", "").strip() else None

        def make() -> bytes:
            from dicewise.device.games.mathdice.worksheet import worksheets  # Slow to import.

            return worksheets(practice_tables(names, seed, query.get("operations", "all"), targets), seed, paper)

        return download(await asyncio.to_thread(make), f"practice-{seed}.pdf", "application/pdf")


def download(body: bytes, name: str, kind: str) -> web.Response:
    return web.Response(body=body, content_type=kind, headers={"Content-Disposition": f'attachment; filename="{name}"'})


def paper_of(request: web.Request) -> str:
    paper = request.query.get("paper", _PAPERS[0])
    check_choice("the paper", paper, _PAPERS)
    return paper
