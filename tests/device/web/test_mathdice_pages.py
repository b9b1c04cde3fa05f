"""Shout and Today's ten, on the table, a device and the scoreboard."""

from playwright.sync_api import expect

from tests.device.web.browsing import PHONE, PROJECTOR, button, join, look, scores, tap
from tests.device.web.playing import playing

EIGHT = "names=Alexandra,Ben,Christopher,Dee,Eleanora,Finn,Guinevere,Hal"
BEAMERS = {"projector": (1024, 768)}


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
        tap(phone, "15 seconds")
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
