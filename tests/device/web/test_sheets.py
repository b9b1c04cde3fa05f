"""Whose sheet a shared page shows, and what a tap there means, in real Chromium on a small phone."""

import pytest
from playwright.sync_api import expect

from dicewise.device import app
from dicewise.device.ports import Seen
from dicewise.game.dice import Die, Scene
from tests.device.web.browsing import PHONE, button, scores, seat, tap
from tests.device.web.playing import playing

# A move stays in view for a moment. Here that lasts until the test calls `goOn()`.
HOLD_THE_LANDING = """
    const later = setTimeout;
    window.setTimeout = (act, ms) => (ms === 1500 ? ((window.goOn = act), -1) : later(act, ms));
    0
"""


@pytest.fixture
def start(visit, tmp_path, request):
    def begin(*settings):
        running = playing(tmp_path, "names=Ada,Bo", *settings)
        game = running.__enter__()
        request.addfinalizer(lambda: running.__exit__(None, None, None))
        table = visit(game.url, PHONE)
        table.evaluate(HOLD_THE_LANDING)
        tap(table, "Start")
        expect(table.locator(".game")).to_be_visible()
        return game, table

    return begin


def stairs(table, name):
    return table.get_by_role("group", name=f"{name}’s stairs")


def test_in_stairs_each_sees_their_number_land_on_their_own_stairs(start):
    game, table = start("game=stairs", "stairs_dice=d6")
    game.throw(d6=(3,))
    game.throw(d6=(6,), beside=True)
    expect(stairs(table, "Ada").locator(".tread")).to_have_text(["small", *"????????", "big"])
    stairs(table, "Ada").get_by_role("button", name="Step 2").tap()
    expect(stairs(table, "Ada").locator(".newest")).to_be_visible()
    expect(table.locator(".prompt")).to_have_text("Over to Bo.")
    table.evaluate("goOn()")
    stairs(table, "Bo").get_by_role("button", name="Step 5").tap()
    expect(stairs(table, "Bo").locator(".newest")).to_be_visible()
    expect(stairs(table, "Bo").locator(".newest")).to_have_text("36★")
    expect(stairs(table, "Bo")).to_contain_text("Bo took the best step!")
    expect(stairs(table, "Ada").locator(".climber")).to_have_text("Ada would have done better on step 5.")
    expect(seat(table, 2)).to_have_attribute("aria-pressed", "true")


def test_in_qwixx_a_card_wins_the_roll_off_and_advice_is_on_the_sheet_that_it_is_about(start):
    game, table = start("game=qwixx")
    seat(table, 2).tap()
    expect(table.locator(".prompt")).to_contain_text("Bo’s turn")
    faces = [("white", 1), ("white", 1), ("red", 2), ("yellow", 4), ("green", 1), ("blue", 1)]
    dice = tuple(Die("d6", value, id=at, colour_name=colour) for at, (colour, value) in enumerate(faces, 1))
    game.post(Seen(Scene(dice), app.monotonic_ms()))
    expect(table.locator(".six .colour-name")).to_have_text([colour for colour, _ in faces])
    tap(table, "Ada passes", "Bo passes")
    expect(table.locator(".prompt")).to_contain_text("Action 2")
    tap(table, "Red", 3)
    expect(table.locator(".prompt")).to_contain_text("Ada’s turn")
    front = table.locator(".score-sheet.front")
    expect(front).to_have_accessible_name("Bo’s sheet")
    expect(front.locator(".newest")).to_contain_text("3")
    expect(front.locator(".verdict")).to_contain_text("Bo had a move worth about")
    tap(table, "Best move?")
    plan = table.locator(".reviewed").first.locator(".moves li")
    expect(plan).to_have_text(["Action 1: white+white=2 red", "Action 2: white+red=3 red"])
    expect(plan.locator(".die")).to_have_count(4)


def test_lots_can_be_drawn_for_the_first_turn(start):
    _, table = start("game=rolie-polie")
    table.evaluate("Math.random = () => 0.99; 0")
    tap(table, "Pick for us")
    expect(table.locator(".prompt")).to_contain_text("Bo’s turn")


def test_in_jr_a_tap_on_a_die_begins_a_sum_and_a_second_sign_replaces_the_first(start):
    game, table = start("game=junior")
    game.throw(d12=(5,), d6=(6, 1, 3, 2, 4))
    table.locator(".junior-deal").get_by_role("button", name="six-sided die showing 6").tap()
    expect(table.locator(".prompt")).to_have_text("Whose sum is it? Tap your name.")
    expect(table.locator(".dialog")).to_have_count(0)
    tap(table, "Bo", "plus", "minus")
    expect(button(table, "OK")).to_be_disabled()
    tap(table, "six-sided die showing 1", "OK")
    scores(table, 0, 2)
    tap(table, "Wrong dice?")
    expect(table.get_by_role("dialog", name="Correct the dice")).to_be_visible()
