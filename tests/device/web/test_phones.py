"""A table and two phones at once, in real Chromium."""

import json
from urllib.parse import urlsplit

import cv2
import numpy as np
from playwright.sync_api import expect

from tests.device.web.browsing import LAPTOP, button, join, look, scores, seat, tap
from tests.device.web.playing import LONG_CLOCKS, playing

PERFECT = ("5", "to the power of", "2", "plus", "3")


def test_a_race_goes_on_through_a_reload_and_a_restart(visit, tmp_path):
    with playing(tmp_path, *LONG_CLOCKS) as game:
        table = visit(game.url, LAPTOP)
        ada, ben = join(visit, game, table, "Ada", "Ben")
        expect(table.locator(".dialog .player")).to_have_text(["Adahere✕", "Benhere✕"])
        picture = cv2.imdecode(np.frombuffer(table.locator(".qr").screenshot(), np.uint8), cv2.IMREAD_COLOR)
        address, code = (table.locator(part).text_content() for part in (".address", ".code"))
        assert cv2.QRCodeDetectorAruco().detectAndDecode(picture)[0] == f"http://{address}/join#{code}"
        look(table, "phones", scrolls=True)
        look(ada, "seat-waiting")
        tap(table, "Done", "Start")
        expect(table.locator(".roll")).to_be_visible()
        game.throw(d12=(7, 4), d6=(5, 2, 3))

        tap(ada, 2)
        tap(ben, 2, 5, "OK")
        expect(seat(ada, 2)).to_contain_text("Leading")
        ada.reload()
        tap(ada, 8)
        expect(ada.locator(".pad .entry")).to_have_text("28")
        look(ada, "seat-claim")
        tap(ada, "OK", *PERFECT[:3], "OK")
        expect(ada.locator(".message.bad")).to_contain_text("exactly once")
        expect(ben.locator(".prompt")).to_contain_text("Ada is showing how")
        assert "exactly once" not in json.dumps(ben.views + table.views)
    expect(ada.locator("#offline")).to_be_visible()
    with playing(tmp_path, f"port={urlsplit(game.url).port}"):
        expect(ada.locator(".scene")).to_have_text("The game is paused")
        tap(table, "Go on with the game")
        tap(ada, *PERFECT[3:], "OK")
        for page in (table, ada, ben):
            scores(page, 1, 0)
        look(ben, "seat-reveal", scrolls=True)

        tap(table, "Menu", "Phones", "Remove Ben’s device")
        expect(ben.locator("#code")).to_be_visible()
        expect(table.locator(".code")).not_to_have_text(code)
        ben.fill("#code", table.locator(".code").text_content())
        tap(ben, "Go")
        expect(button(ben, "Ben")).to_be_visible()
        look(ben, "name")
        tap(ben, "Ben")
        expect(ben.locator(".me")).to_have_text("Ben")


def test_in_a_match_all_answer_at_once_and_in_secret(visit, tmp_path):
    with playing(tmp_path, *LONG_CLOCKS, "mode=match") as game:
        table = visit(game.url, LAPTOP)
        ada, ben = join(visit, game, table, "Ada", "Ben")
        tap(table, "Done", "Start")
        expect(table.locator(".roll")).to_be_visible()
        game.throw(d12=(7, 4), d6=(5, 2, 3))
        tap(ben, 5, "times")
        tap(ada, 5, "plus", 2, "plus", 3, "equals", 1, 0, "Send")
        expect(ada.locator(".prompt")).to_have_text("You sent 5+2+3=10")
        look(ada, "seat-sent")
        tap(ada, "Change it", *PERFECT, "equals", 2, 8, "Send")
        expect(ada.locator(".prompt")).to_have_text("You sent 52+3=28")
        assert "5^2" not in json.dumps(ben.views + table.views)
        tap(ben, 2, "times", 3, "equals", 3, 0, "Send")
        scores(table, 1, 0)


def test_in_rolie_polie_a_picker_closes_with_its_action(visit, tmp_path):
    with playing(tmp_path, "game=rolie-polie") as game:
        table = visit(game.url, LAPTOP)
        ada, ben = join(visit, game, table, "Ada", "Ben")
        tap(table, "Done", "Start")
        tap(ada, "I rolled the first 6")
        expect(table.locator(".prompt")).to_contain_text("Ada’s turn: roll")
        game.throw(d6=(3, 4))
        game.throw(d6=(2, 6), beside=True)
        expect(button(ada, "Up ↑")).to_be_visible()
        look(ada, "seat-sheet")
        tap(ada, "Up ↑")
        tap(ben, "Up ↑", 7)
        scores(table, 0, 1)
        tap(table, "Everyone is done", "Go on")
        expect(ada.locator(".dialog")).to_have_count(0)
        expect(button(ben, "Up ↑")).to_have_count(0)
        tap(ada, "Down ↓", 18)
        scores(ben, 1, 1)
