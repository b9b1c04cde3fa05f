"""A whole class, and the teacher's tools, over real connections."""

import aiohttp

from tests.benchmarks.classroom import measure
from tests.device.web.playing import playing


def test_forty_answer_at_once_and_a_kill_loses_none(tmp_path):
    assert len(measure(tmp_path, 40, rounds=1)) == 1


async def test_the_tools_refuse_bad_input_in_words(tmp_path):
    with playing(tmp_path) as game:
        async with aiohttp.ClientSession(game.url) as http:
            solved = await (await http.get("/tools/solve?target=28&die=5&die=2&die=3")).json()
            assert solved["best"] == [{"value": 28, "equation": "5^2+3"}]
            assert (await (await http.get("/tools/worksheet.pdf?table=add&targets=5-9")).read()).startswith(b"%PDF")
            for path, cause in (
                ("solve?target=28&die=7&die=1&die=1", "1 to 6"),
                ("worksheet.pdf?targets=9-1", "10-30"),
            ):
                reply = await http.get(f"/tools/{path}")
                assert (reply.status, cause in await reply.text()) == (400, True)
