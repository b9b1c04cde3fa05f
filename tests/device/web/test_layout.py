"""Every game at its fullest, at every size: nothing is cut off, and no text is too small.

Four pages are fed ready boards, so no game has to be played in the browser.
"""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from dicewise.device.display.numpad import CAPS
from dicewise.device.web.television import prompt, television_board
from tests.device.web.browsing import FAULTS, PHONE, PROJECTOR, SETTLED, SHOTS, SIZES, UNHURRIED, button, tap
from tests.device.web.fullest import GAMES, SIDE_BY_SIDE
from tests.device.web.playing import playing

LEAST_PX = 14
PROJECTORS = {"projector": (1024, 768), "television": (1920, 1080)}
SCREENS = {"table": SIZES, "seat": {name: SIZES[name] for name in ("phone", "sideways")}, "scoreboard": PROJECTORS}
SCREENS["tv"] = {"720p": (1280, 720), "1080p": (1920, 1080)}
FAR_AWAY = ("scoreboard", "tv")
# These may scroll under a finger, with a sign that there is more. A projector cannot.
LISTS = ".crowd, .help"
LONG_READS = {"mathdice": ("reveal", "over")}

_MEASURE = f"(limits) => [...({FAULTS})(true), ...textFaults(limits)]"
# All of a game's moments are measured before the next frame, since painting them would take most of the time.
_MEASURE_EACH = f"(each) => each.map(([message, limits]) => (hear(message), ({_MEASURE})(limits)))"


@cache
def moments(game, role):
    """The board that a page gets at each moment. The seat is the first."""

    def board(view):
        if role != "tv":
            return view.board(1 if role == "seat" else role)
        shown = television_board(view)
        return {**shown, "prompt": prompt(replace(view, caps=CAPS), shown, speaks=False)}

    plays = GAMES[game] + (SIDE_BY_SIDE.get(game, []) if role == "table" else [])
    return {
        f"{play.__name__.removesuffix('_game')}-{players}-{name}": {
            **board(box.view),
            "own_name": box.state.seats[0].name,
        }
        for play, players in plays
        for name, box in play(players)
    }


@pytest.fixture(scope="module")
def pages(chromium, tmp_path_factory):
    """Each role's page, and a real message of the table's to put the boards in."""
    with playing(tmp_path_factory.mktemp("data")) as game:
        # Each has a window of its own, since a tab behind another gets one frame a second.
        opened = {
            role: chromium.new_page(reduced_motion="reduce", **(PROJECTOR if role in FAR_AWAY else PHONE))
            for role in SCREENS
        }
        message = first_message(opened["table"], game.url)
        for role, page in opened.items():
            page.touch, page.errors = role not in FAR_AWAY, []
            page.on("pageerror", lambda error, page=page: page.errors.append(error.stack))
            page.add_init_script(UNHURRIED)
            page.add_init_script(path=Path(__file__).with_name("layout.js"))
            page.goto(f"{game.url}static/{role}.html")
            page.evaluate("document.fonts.load('1em Fredoka').then(() => 0)")
        yield opened, message
        for page in opened.values():
            page.close()


def first_message(page, url):
    page.goto(f"{url}static/icon.svg")
    return page.evaluate("""() => new Promise((done) => {
        new WebSocket(`ws://${location.host}/live/table`).onmessage = ({ data }) => done(JSON.parse(data));
    })""")


def sent(message, board, role):
    return json.dumps(
        {**message, "board": board, "prompt": board.get("prompt"), "player": 1 if role == "seat" else None}
    )


def may_scroll(game, moment, role):
    if role in FAR_AWAY:
        return None
    return f"{LISTS}, .scroller" if moment.endswith(LONG_READS.get(game, ())) else LISTS


@pytest.mark.parametrize("role", SCREENS)
@pytest.mark.parametrize("game", GAMES)
def test_nothing_is_cut_off_or_too_small(pages, game, role):
    (opened, message), faults = pages, []
    page = opened[role]
    messages = {name: sent(message, board, role) for name, board in moments(game, role).items()}
    for size, (width, height) in SCREENS[role].items():
        page.evaluate("document.getElementById('app').replaceChildren()")
        page.set_viewport_size({"width": width, "height": height})
        least = height / 40 if role in FAR_AWAY else LEAST_PX
        each = [[text, {"least": least, "mayScroll": may_scroll(game, name, role)}] for name, text in messages.items()]
        for name, found in zip(messages, page.evaluate(_MEASURE_EACH, each), strict=True):
            faults += [f"{name}.{role}.{size}: {fault}" for fault in found]
            if SHOTS:
                page.evaluate("hear", messages[name])
                page.screenshot(path=Path(SHOTS, f"{name}.{role}.{size}.png".replace(" ", "-")))
    faults += page.errors
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("moment", ["shout-8-overtaken", "shout-8-reveal", "race-8-over", "ten-2-hints"])
def test_the_large_view_keeps_the_controls_in_reach(pages, moment):
    opened, message = pages
    table = opened["table"]
    table.set_viewport_size({"width": 390, "height": 664})
    table.evaluate("document.documentElement.classList.add('large')")
    table.evaluate("hear", sent(message, moments("mathdice", "table")[moment], "table"))
    faults = table.evaluate(f"({FAULTS})(true)")
    table.evaluate("document.documentElement.classList.remove('large')")
    assert faults == []


@pytest.mark.parametrize("moment", ["race-8-over", "long_race-8-over", "starter-40-over", "ten-2-over"])
def test_a_long_recap_is_not_cut_off(pages, moment):
    opened, message = pages
    table = opened["table"]
    table.evaluate("hear", sent(message, moments("mathdice", "table")[moment], "table"))
    tap(table, "Show every round")
    for width, height in SIZES.values():
        table.set_viewport_size({"width": width, "height": height})
        table.evaluate(SETTLED)
        assert table.evaluate(_MEASURE, {"least": LEAST_PX, "mayScroll": f"{LISTS}, .scroller"}) == [], width
    table.locator("button.more").dispatch_event("click")


def test_a_lesson_fits_the_projector_above_the_code_to_join_by(pages):
    opened, message = pages
    page, (width, height) = opened["scoreboard"], PROJECTORS["projector"]
    page.set_viewport_size({"width": width, "height": height})
    invitation = {"qr": "/static/icon.svg", "address": "192.168.100.100:8000/join", "code": "888888"}
    page.route("**/invite", lambda route: route.fulfill(json=invitation))
    for name in ("starter-40-deal", "starter-40-reveal", "match-40-answering", "match-40-reveal"):
        board = {**moments("mathdice", "scoreboard")[name], "shows_code": True}
        page.evaluate("hear", sent(message, board, "scoreboard"))
        page.locator(".join-code").wait_for()
        assert page.evaluate(_MEASURE, {"least": height / 40, "mayScroll": None}) == [], name
    page.unroute("**/invite")


@pytest.mark.parametrize("game", GAMES)
def test_help_names_the_dice_and_shows_that_there_is_more(pages, game):
    opened, message = pages
    table = opened["table"]
    table.set_viewport_size(PHONE["viewport"])
    table.evaluate("hear", sent(message, next(iter(moments(game, "table").values())), "table"))
    tap(table, "Help")
    assert table.evaluate(_MEASURE, {"least": LEAST_PX, "mayScroll": LISTS}) == []
    assert "dice" in table.locator(".help p").first.inner_text()
    more = button(table, "More rules ↓")
    assert more.is_visible()
    while more.is_visible():
        more.dispatch_event("click")
        table.evaluate(SETTLED)
    last, edge = table.locator(".help p").last.bounding_box(), table.locator(".help").bounding_box()
    assert last["y"] + last["height"] <= edge["y"] + edge["height"] + 1
    table.keyboard.press("Escape")
