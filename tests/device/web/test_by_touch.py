"""Each game and mode played to its end on one small screen, by touch alone, and looked at in every size on the way."""

import pytest
from playwright.sync_api import expect

from dicewise.game.mathdice.answers import drill
from tests.device.web.browsing import PHONE, PROJECTOR, button, look, scores, seat, starting, tap
from tests.device.web.playing import LONG_CLOCKS, playing
from tests.device.web.tapping import double_tap

NAMES = "names=Alexandra,Ben,Christopher,Dee"
PERFECT = ("5", "to the power of", "2", "plus", "3")
BEAMERS = {"projector": (1024, 768), "television": (1920, 1080)}


@pytest.fixture
def start(visit, tmp_path, request):
    def begin(*settings, taps=()):
        running = playing(tmp_path, *LONG_CLOCKS, *settings)
        game = running.__enter__()
        request.addfinalizer(lambda: running.__exit__(None, None, None))
        table = visit(game.url, PHONE)
        tap(table, *taps, "Start")
        expect(table.locator(".game")).to_be_visible()
        return game, table

    return begin


def test_a_race(start, visit):
    game, table = start(NAMES, "points=1")
    board = visit(game.url + "scoreboard", PROJECTOR)
    tap(table, "Tap dice in", 7, 4, 5, 2)
    look(table, "tap-dice-in")
    tap(table, 3, "Use these dice", "Ben", 2, 7)
    look(table, "claim")
    tap(table, "OK")
    expect(button(table, "Ben")).to_be_disabled()
    look(table, "race")
    look(board, "scoreboard-race", sizes=BEAMERS)
    tap(table, "Alexandra", 2, 8, "OK", 5, "times", 2, "plus", 3)
    look(table, "proof")
    tap(table, "OK")
    expect(table.locator(".message.bad")).to_contain_text("13")
    look(table, "wrong")
    tap(table, "Undo")
    expect(table.locator(".takes-back")).to_contain_text("Alexandra")
    look(table, "undo")
    tap(table, "Take it back", *PERFECT)
    double_tap(table, "OK")
    scores(table, 1, 0, 0, 0)
    expect(table.locator(".best")).to_have_text("52+3=28")
    look(table, "result", scrolls=True)
    look(board, "scoreboard-result", sizes=BEAMERS)
    tap(table, "Show every round")
    expect(table.locator(".recap td").first).to_have_text("28")
    look(table, "recap")
    tap(table, "Change game", "Last result", "Play again")
    scores(table, 0, 0, 0, 0)


def test_a_finger_that_comes_second_is_told_so_and_types_nothing(start):
    game, table = start("names=Ada,Ben")
    game.throw(d12=(7, 4), d6=(5, 2, 3))
    table.evaluate("timers = []; setTimeout = (act, ms) => ms < 1000 && timers.push(act); 0")
    tap(table, "Ada")
    expect(seat(table, 1)).to_contain_text("Typing")
    tap(table, "Ben")
    expect(table.locator(".message")).to_contain_text("Ben")
    table.evaluate("timers.forEach((act) => act())")
    expect(table.locator(".pad .prompt")).to_contain_text("Ada")
    expect(table.locator(".pad .entry")).to_have_text("")


def test_a_race_that_is_called_out_and_proved_aloud(start):
    game, table = start("names=Ada,Ben", "points=1", "claims=spoken", "proof=spoken")
    game.throw(d12=(7, 4), d6=(5, 2, 3))
    tap(table, "Ada")
    expect(button(table, "Ada")).to_be_disabled()
    tap(table, "Ben")
    look(table, "calling")
    tap(table, "Nobody is closer", 2, 7, "OK")
    expect(button(table, "✗ Wrong")).to_be_visible()
    look(table, "verdict")
    double_tap(table, "✗ Wrong")
    tap(table, 2, 5, "OK", "✓ Right")
    scores(table, 1, 0)


def test_a_match_at_two_levels(start):
    game, table = start("names=Ada,Ben,Cy", "points=1", "seat_operations=add", taps=[starting("Match")])
    game.throw(d12=(7, 4), d6=(5, 2, 3))
    expect(button(table, "Ada")).to_be_visible()
    look(table, "match")
    tap(table, "Ada", 5, "plus", 2, "plus", 3)
    expect(button(table, "times")).to_have_count(0)
    look(table, "match-answer")
    tap(table, "equals", 1, 0, "Send", "Ben", *PERFECT, "equals", 2, 8, "Send")
    expect(seat(table, 2)).to_contain_text("Done")
    tap(table, "Close the round", "Close it")
    scores(table, 1, 1, 0)
    look(table, "match-result", scrolls=True)


def test_together(start):
    game, table = start("deals=1", taps=[starting("Together")])
    game.throw(d12=(7, 4), d6=(5, 2, 3))
    tap(table, *PERFECT, "OK")
    expect(table.locator(".found")).to_contain_text("1 of")
    look(table, "together")
    tap(table, "Show me")
    look(table, "question")
    tap(table, "Show me")
    expect(table.locator(".missed")).to_be_visible()
    expect(table.locator(".game")).not_to_contain_text("Winner")
    look(table, "together-result", scrolls=True)


def test_a_drill(start):
    game, table = start("deals=2", "table=add")
    row = drill(game.table.session.state).rows[0]
    tap(table, "Hint")
    expect(table.locator(".dialog")).to_contain_text("costs the star")
    tap(table, "Hint")
    expect(table.locator(".hints")).to_be_visible()
    look(table, "drill")
    words = {"+": "plus", "-": "minus", "(": "open bracket", ")": "close bracket"}
    tap(table, *(words.get(sign, sign) for sign in str(row.ways[0]).replace(" ", "")))
    double_tap(table, "OK")
    scores(table, 1)
    look(table, "reveal", scrolls=True)
    double_tap(table, "Next deal")
    expect(table.locator(".dialog")).to_have_count(0)
    tap(table, "Menu", "Last answer")
    expect(table.locator(".dialog .best")).to_contain_text(str(row.target))
    tap(table, "Close", "Go on with the game", "Show me", "Show me")
    expect(button(table, "Play again")).to_be_visible()


def test_rolie_polie_for_four(start, visit):
    game, table = start(NAMES, taps=[starting("Rolie Polie")])
    board = visit(game.url + "scoreboard", PROJECTOR)
    look(table, "roll-off")

    def roll():
        expect(table.locator(".roll")).to_be_visible()
        game.throw(d6=(3, 4))
        game.throw(d6=(2, 6), beside=True)
        expect(button(table, "Everyone is done")).to_be_visible()

    tap(table, "Alexandra")
    expect(table.locator(".prompt")).to_contain_text("roll two dice")
    roll()
    tap(table, "Up ↑")
    look(table, "picker")
    tap(table, 36)
    expect(table.locator(".message.bad")).to_contain_text("36 cannot be made from 3 and 4")
    tap(table, "Alexandra passes")
    expect(table.locator(".prompt")).to_contain_text("Ben")
    tap(table, "Up ↑", 12)
    expect(table.locator(".dialog")).to_contain_text("5 rows")
    tap(table, "Write 12")
    expect(table.locator(".prompt")).to_contain_text("Christopher")
    table.locator('.front .open[data-column="down"]').tap()
    tap(table, 12, "Write 12")
    scores(board, 0, 1, 1, 0)
    look(table, "sheets")
    look(board, "scoreboard-sheets", sizes=BEAMERS)
    double_tap(table, "Dee passes")
    expect(table.locator(".prompt")).to_contain_text("one die of each pair")
    expect(table.locator(".dialog")).to_have_count(0)
    tap(table, "Alexandra passes", "Pass", "Best move?")
    expect(table.locator(".reviewed").first).to_contain_text("Played: pass, then pass.")
    look(table, "advice", scrolls=True)
    tap(table, "Close")
    look(table, "sheets-roll")
    for turn in range(1, 13):
        roll()
        tap(table, "Everyone is done", "Go on")
        expect(table.locator(".prompt")).to_contain_text("one die of each pair")
        tap(table, f"{NAMES[6:].split(',')[turn % 4]} passes", "Pass")
    scores(table, "−20", "−14", "−14", "−15")
    expect(table.locator(".turn")).to_contain_text("fourth penalty")
    look(table, "sheets-result")
