"""Shout, a starter and Today's ten, on the table, a device and the scoreboard."""

from playwright.sync_api import expect

from dicewise.device.ports import Asked
from dicewise.device.table.requests import FromScript
from dicewise.device.table.todays_ten import TodaysTen
from dicewise.game.mathdice.answers import best_ways
from tests.device.web.browsing import LAPTOP, PHONE, PROJECTOR, SIZES, button, join, look, scores, tap
from tests.device.web.playing import LONG_CLOCKS, playing

EIGHT = "names=Alexandra,Ben,Christopher,Dee,Eleanora,Finn,Guinevere,Hal"
BEAMERS = {"projector": (1024, 768)}
TWO_SIZES = {name: SIZES[name] for name in ("phone", "laptop")}


def test_a_round_of_shout_takes_one_tap(visit, tmp_path):
    with playing(tmp_path, "mode=shout", EIGHT, "points=2") as game:
        table, board = visit(game.url, PHONE), visit(game.url + "scoreboard", PROJECTOR)
        [phone] = join(visit, game, table, "Ben")
        tap(table, "Close", "Start")
        expect(table.locator(".roll")).to_be_visible()
        game.throw(d12=(3, 4), d6=(6, 1, 4))
        expect(table.locator(".target")).to_have_text("12")
        expect(table.locator(".roll")).to_be_hidden()
        game.throw(d12=(7, 4), d6=(5, 2, 3))
        expect(board.locator(".overtaken")).to_contain_text("the best for 12")
        tap(phone, "Timer: 15 seconds")
        expect(board.locator(".clock")).to_be_visible()
        look(table, "shout")
        look(phone, "shout-device")
        look(board, "shout-scoreboard", sizes=BEAMERS)
        tap(table, "Ben")
        scores(board, 0, 1, 0, 0, 0, 0, 0, 0)
        expect(table.locator(".best")).to_have_text("52+3=28")
        look(table, "shout-reveal", scrolls=True)
        game.throw(d12=(2, 4), d6=(5, 2, 3))
        tap(phone, "I won")
        expect(button(table, "Play again")).to_be_visible()


def ask(game, request):
    game.post(asked := Asked(request, 0))
    return asked.outcome.result(timeout=30)


def best_way(game):
    state = game.table.session.state
    return best_ways(state, state.round.deal)[0]


def test_a_starter_is_run_from_the_table_and_a_pupil_with_a_device_joins_in(visit, tmp_path):
    with playing(tmp_path, "starter=on", "mode=match", "table=multiply", "minutes=10", EIGHT, *LONG_CLOCKS) as game:
        table, board = visit(game.url, LAPTOP), visit(game.url + "scoreboard", PROJECTOR)
        [phone] = join(visit, game, table, "Ben")
        tap(table, "Close", "Start")
        expect(board.locator(".clock")).to_be_visible()
        phone.locator("[data-draft]").fill(str(best_way(game)))
        phone.keyboard.press("Enter")
        expect(board.locator(".scene")).to_contain_text("1 answered on a device")
        look(table, "starter", sizes=TWO_SIZES)
        look(board, "starter-scoreboard", sizes=BEAMERS)
        tap(table, "Reveal", "How many had it?")
        look(table, "starter-hands", sizes=TWO_SIZES)
        tap(table, 6, "Who needs help?", "Finn")
        expect(button(table, "Finn")).to_have_attribute("aria-pressed", "true")
        look(table, "starter-help", sizes=TWO_SIZES)
        tap(table, "Done")
        expect(board.locator(".scene")).to_contain_text("6 of us had it")
        for page in (table, board, phone):
            expect(page.locator("#app")).not_to_contain_text("Finn")
        look(table, "starter-reveal", scrolls=True, sizes=TWO_SIZES)
        look(board, "starter-reveal-scoreboard", sizes=BEAMERS)
        tap(table, "Next deal")
        expect(phone.locator("header")).to_contain_text("Deal 2")


def test_todays_ten_ends_with_today_against_their_best(visit, tmp_path):
    with playing(tmp_path, "names=Ada,Ben") as game:
        table = visit(game.url, PHONE)
        ask(game, TodaysTen(1))
        expect(table.locator("header")).to_contain_text("Today’s ten: 1 of 10")
        expect(table.locator(".said")).to_have_count(0)  # All that is said is on the stage already.
        look(table, "ten", sizes=TWO_SIZES)
        for move in ("hint", "hint", "hint", best_way(game).equation):
            ask(game, FromScript(1, str(move)))
        expect(table.locator(".scene h2")).to_have_text("The hint showed it")
        expect(table.locator(".stage")).not_to_contain_text("found")
        look(table, "ten-hinted", scrolls=True, sizes=TWO_SIZES)
        for _ in range(9):
            ask(game, FromScript(1, "next"))
            ask(game, FromScript(1, str(best_way(game).equation)))
        expect(table.locator(".scene h2")).to_have_text("9 out of 10")
        expect(table.locator(".up-next")).to_have_text("Next time: more adding and subtracting.")
        look(table, "ten-end", scrolls=True, sizes=TWO_SIZES)
        tap(table, "Play again")
        expect(table.locator("header")).to_contain_text("Today’s ten: 1 of 10")
