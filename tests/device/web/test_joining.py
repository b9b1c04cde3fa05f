"""Joining, and what becomes of a pupil's page during a lesson, in real Chromium on a narrow phone."""

from playwright.sync_api import expect

from dicewise.device.web.guard import box_name
from tests.device.web.browsing import SIZES, button, look, seat, tap
from tests.device.web.playing import playing

NARROW = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
ONE_SIZE = {"narrow": SIZES["narrow"]}
LIST = "Name,Extra time\nZoë,500\nAlexandria,\nAlexandria,\nAda & Bo,\n"


def call(page, path, body):
    return page.evaluate(
        "([path, body]) => import('/static/live.js').then((live) => live.post(path, body))", [path, body]
    )


def test_children_find_their_own_seats_and_see_their_own_time(visit, tmp_path):
    with playing(tmp_path, "network=on", "first_claim_seconds=0.01") as game:
        desk = visit(f"{game.url}class", NARROW)
        desk.get_by_label("Names").fill(LIST)
        tap(desk, "Next", "Add them")
        expect(desk.locator("#said")).to_contain_text("More than one player is called Alexandria: add an initial")
        expect(desk.locator(".notes").first).to_contain_text("Shares a seat with Bo")
        desk.locator(".namesake").last.scroll_into_view_if_needed()
        look(desk, "namesakes", sizes=ONE_SIZE)
        call(desk, "/class/match", {"ids": [1, 2, 3, 4, 5]})
        address = f"{game.url.replace('127.0.0.1', box_name())}join#{call(desk, '/invite', {})['code']}"

        zoe, alex = visit(address, NARROW), visit(address, NARROW)
        expect(zoe.locator("#free button")).to_have_text(
            ["Zoë", "Alexandria (no. 2)", "Alexandria (no. 3)", "Ada & Bo"]
        )
        look(zoe, "join-offers", sizes=ONE_SIZE)
        for phone, typed, question, answer, name in (
            (zoe, "Zoe", "Are you Zoë?", "Yes, that is me", "Zoë"),
            (alex, "alexandria", "Which one are you?", "Alexandria (no. 3)", "Alexandria (no. 3)"),
        ):
            phone.fill("#name", typed)
            tap(phone, "Join")
            expect(phone.locator("#doubt h2")).to_have_text(question)
            look(phone, f"join-{typed}", sizes=ONE_SIZE)
            tap(phone, answer)
            expect(phone.locator(".me")).to_have_text(name)

        call(desk, "/class/deal", {"target": 28, "dice": [5, 2, 3]})
        expect(alex.locator(".prompt")).to_have_text("Your time is up.")
        expect(alex.locator(".clock, .pad")).to_have_count(0)
        expect(alex.locator(".seat .name")).to_have_text(["Alexandria (no. 3)"])  # In a lesson, only their own.
        desk.goto(game.url)
        # However long the name, its mark shows.
        for card in (seat(desk, 2), seat(desk, 3), seat(alex, 3), alex.locator(".me")):
            assert card.locator(".apart").evaluate("(mark) => mark.offsetLeft + mark.offsetWidth <= innerWidth")
        look(alex, "time-is-up", sizes=ONE_SIZE)
        tap(zoe, 5, "plus")
        look(zoe, "extra-time", sizes=ONE_SIZE)

        call(desk, "/class/delete", {"id": 3})
        expect(alex.locator("#code")).to_be_visible()
        expect(desk.locator(".seat .name")).to_have_text(["Zoë", "Alexandria", "Ada & Bo"])
        expect(zoe.locator(".pad .entry")).to_have_text("5+")

        spare = visit(address, NARROW)  # Zoë's new phone waits for her old one to be removed, which changes the code.
        spare.fill("#name", "Zoe")
        tap(spare, "Join", "Yes, that is me")
        expect(spare.locator("#refusal")).to_contain_text("has a device already")
        call(desk, "/unseat", {"player": 1})
        tap(spare, "Yes, that is me")
        expect(spare.locator("#refusal")).to_contain_text("The code has changed")
        spare.fill("#code", call(desk, "/invite", {})["code"])
        tap(spare, "Go")
        expect(button(spare, "Zoë")).to_be_visible()
        spare.close()
        table = visit(game.url, NARROW)
        expect(seat(table, 1)).to_contain_text("Away")
        look(table, "away", sizes=ONE_SIZE, scrolls=True)
        seat(table, 1).tap()
        expect(seat(table, 1)).not_to_contain_text("Away")

        call(desk, "/class/drill", {"drill": "add", "id": 2})
        expect(table.locator(".seat .name")).to_have_text(["Alexandria"])
        call(desk, "/class/delete", {"id": 2})
        expect(button(table, "Start")).to_be_visible()
        tap(table, "Add a player")
        table.get_by_label("Name of player 1").fill("Zoe")
        expect(button(table, "Yes, I am Zoë")).to_be_visible()
        button(table, "Yes, I am Zoë").scroll_into_view_if_needed()
        look(table, "lobby-doubt", sizes=ONE_SIZE, scrolls=True)
