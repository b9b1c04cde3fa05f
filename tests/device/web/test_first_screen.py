"""The first screen and remembered players, in real Chromium."""

from playwright.sync_api import expect

from dicewise.device.ports import Fault
from tests.device.web.browsing import PHONE, button, look, scores, tap
from tests.device.web.playing import LONG_CLOCKS, playing


def part(page, title):
    return page.get_by_role("region", name=title, exact=True)


def test_a_family_plays_with_real_dice_and_is_remembered(visit, tmp_path):
    with playing(tmp_path, *LONG_CLOCKS, "points=1") as game:
        table = visit(game.url, PHONE)

        def ada_wins():
            expect(table.locator(".roll")).to_contain_text("Tap dice in")
            expect(button(table, "Roll for me")).to_be_visible()
            game.throw(d12=(7, 4), d6=(5, 2, 3))
            tap(table, "Ada")
            scores(table, 1, 0)

        table.get_by_label("Name of player 1").fill("Ada")
        table.get_by_label("Name of player 2").fill("Bo")
        expect(button(table, "Remember Bo")).to_be_visible()
        look(table, "first-guests")
        tap(table, "Real dice")
        expect(part(table, "How to play").get_by_role("button").first).to_have_text("Shout")
        expect(part(table, "How to play").locator('[aria-pressed="true"]')).to_have_text("Shout")
        expect(button(table, "Use my phone as the camera")).to_be_visible()
        look(table, "first-real-dice")
        tap(table, "Start")
        ada_wins()
        tap(table, "Play again")
        ada_wins()
        look(table, "result-with-offer", scrolls=True)

        tap(table, "Remember Ada and Bo?", "Remember Ada")
        expect(table.locator(".past-games li")).to_contain_text(["MathDice with Bo"])
        expect(table.locator(".past-games")).to_contain_text("won with 1 point")
        look(table, "adopting", scrolls=True)
        tap(table, "Yes, keep it")
        expect(button(table, "Remember Bo?")).to_be_visible()
        tap(table, "Change game", "Remember Bo", "No, start afresh", "Remove Bo")
        expect(button(table, "Add Bo")).to_be_visible()
        look(table, "first-tiles")
        tap(table, "Add Bo")
        expect(table.get_by_label("Name of player 2")).to_have_value("Bo")

        table.get_by_label("Name of player 2").fill("Bö")
        expect(table.locator(".doubt")).to_have_text("Are you Bo?")
        look(table, "first-doubt")
        tap(table, "Yes, I am Bo")
        expect(button(table, "Today’s ten for Bo")).to_be_visible()


def test_nothing_moves_when_the_box_has_heard_a_name(visit, tmp_path):
    with playing(tmp_path) as game:
        table = visit(game.url, PHONE)
        table.evaluate("document.fonts.load('1em Fredoka').then(() => 0)")
        before = button(table, "Phones").bounding_box()
        table.get_by_label("Name of player 1").fill("Ada")
        expect(button(table, "Remember Ada")).to_be_visible()
        assert button(table, "Phones").bounding_box() == before


def test_real_dice_are_tapped_in_on_keys_that_stay_put(visit, tmp_path):
    with playing(tmp_path) as game:
        table = visit(game.url, PHONE)
        tap(table, "Real dice", "Start")
        look(table, "real-dice-by-hand")
        tap(table, "Tap dice in")
        before = button(table, "1").bounding_box()
        tap(table, 7, 4, 5, 2)
        assert button(table, "1").bounding_box() == before
        tap(table, 3, "Use these dice", "Help")
        expect(table.locator(".help h3")).to_have_text(["The idea", "Shout", "Equations", "Rolling"])
        expect(table.locator(".help")).not_to_contain_text("★")


def test_todays_ten_speaks_of_no_camera_and_no_big_dice(visit, tmp_path):
    with playing(tmp_path) as game:
        table = visit(game.url, PHONE)
        table.get_by_label("Name of player 1").fill("Ada")
        button(table, "Remember Ada").evaluate("(button) => (button.click(), button.click())")
        expect(button(table, "Today’s ten for Ada")).to_be_visible()
        game.post(Fault("camera", "PHONE NOT WATCHING", 0))
        expect(table.locator(".fault")).to_have_count(1)
        expect(table.locator(".message.bad")).to_have_count(0)
        tap(table, "Today’s ten for Ada")
        expect(button(table, "Show me")).to_be_visible()
        expect(table.locator(".fault")).to_have_count(0)
        tap(table, "Help")
        expect(table.locator(".help p").first).to_have_text(
            "Use each of the three dice exactly once to make the target."
        )
        expect(table.locator(".help h3")).to_have_text(["The idea", "Today’s ten", "Equations"])
        tap(table, "Got it", "Show me", "Show me")
        expect(table.locator(".best")).to_be_visible()
        expect(table.locator(".stage")).not_to_contain_text("Next closest")
        game.post(Fault("printer", "NO PAPER", 0))
        expect(table.locator(".fault")).to_have_text("⚠ NO PAPER")


def test_children_meet_no_grown_ups_matter(visit, tmp_path):
    with playing(tmp_path) as game:
        table = visit(game.url, PHONE)
        for title in ("MathDice Jr", "Fill the Stairs", "Rolie Polie", "Qwixx", "MathDice"):
            tap(table, title)
            expect(part(table, "Which game?").locator('[aria-pressed="true"]')).to_have_text(title)
            assert table.locator(".lobby a, .lobby .tool").count() == 0
            assert table.locator(".lobby select").count() <= 1
            if title == "Qwixx":
                tap(table, "Real dice")
        expect(part(table, "How to play").locator('[aria-pressed="true"]')).to_have_text("Shout")
        tap(table, "Race", "Qwixx", "MathDice")
        for word in ("raction", "racket", "seconds", "keypad", "ettings"):
            expect(table.locator(".lobby")).not_to_contain_text(word)
        tap(table, "For grown-ups")
        expect(table.get_by_label("Brackets")).to_be_visible()
        expect(table.get_by_label("How to play")).to_have_value("race")
        look(table, "grown-ups")
