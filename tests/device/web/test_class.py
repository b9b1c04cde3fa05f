"""The teacher's page and a class match, in real Chromium."""

from playwright.sync_api import expect

from dicewise.device.ports import Asked
from dicewise.device.storage.history import read_history
from dicewise.device.storage.learning import learning_of
from dicewise.device.table.requests import FromScript
from dicewise.device.web.guard import box_name
from tests.device.web.browsing import LAPTOP, PHONE, PROJECTOR, SIZES, button, look, tap
from tests.device.web.playing import LONG_CLOCKS, playing

LIST = "Class 4B\r\nName;Level\r\nAda;\r\nBo;add\r\nCy;\r\nDi;\r\nZoë <b>;\r\nLate;\r\n".encode("cp1252")
TWO_SIZES = {name: SIZES[name] for name in ("narrow", "laptop")}


def bring(desk, name, data):
    desk.get_by_label("A list of players").set_input_files({"name": name, "mimeType": "text/csv", "buffer": data})


def test_a_lesson_from_the_list_to_the_drill(visit, tmp_path):
    with playing(tmp_path, "network=on", *LONG_CLOCKS) as game:
        desk = visit(f"{game.url}class", LAPTOP)
        desk.on("dialog", lambda dialog: dialog.accept())
        bring(desk, "4B.csv", LIST)
        expect(desk.locator(".warning")).to_contain_text("CSV UTF-8")
        tap(desk, "Add them")
        expect(desk.locator("#said")).to_contain_text("Added 6")
        look(desk, "class-players", sizes=TWO_SIZES)
        desk.get_by_role("link", name="Lesson").click()
        desk.get_by_label("Late", exact=True).uncheck()
        desk.get_by_label("Kind").select_option("match")
        tap(desk, "Start the match")
        phone = visit(f"{game.url.replace('127.0.0.1', box_name())}join#{desk.locator('.code').text_content()}", PHONE)
        tap(phone, "Bo")
        expect(phone.locator(".me")).to_have_text("Bo")
        assert phone.evaluate("fetch('/class/players').then((reply) => reply.status)") == 403

        desk.goto(f"{game.url}class#lesson")
        desk.get_by_label("A latecomer").select_option(label="Late")
        tap(desk, "Seat")
        expect(desk.locator("#said")).to_contain_text("Seated")
        desk.get_by_label("Target", exact=True).fill("9")
        tap(desk, "Set the deal")
        projector = visit(f"{game.url}scoreboard", PROJECTOR)
        expect(projector.locator(".scene")).to_contain_text("0 of 6 have answered")
        for seat, move in ((1, "(1+2)x3=9"), (3, "3^2x1=9"), (4, "1+2x3=8"), (5, "3+2+1=6"), (6, "pass")):
            game.post(Asked(FromScript(seat, move), 0))
        tap(phone, 1, "plus", 2, "plus", 3, "equals", 6, "Send")
        expect(projector.locator(".slips")).to_contain_text("not 8")
        expect(projector.locator(".seat .name")).to_have_text(["Ada", "Bo", "Cy"])
        expect(phone.locator(".slips")).to_be_visible()
        assert [card["score"] for card in phone.views[-1]["board"]["seats"]] == [1, 1, 1, None, None, None]

        desk.goto(f"{game.url}class#tools")
        with desk.expect_download() as made:
            tap(desk, "Make the sheet")
        assert made.value.path().read_bytes().startswith(b"%PDF")
        desk.get_by_role("link", name="Progress").click()
        desk.get_by_role("link", name="Zoë <b>").click()
        expect(desk.locator("#part")).to_contain_text("too soon to say")
        expect(button(desk, "Start this drill")).to_be_visible()
        expect(desk.locator(".operations tr").last).to_contain_text("not met yet")
        for _ in range(7):  # The page follows them without being reloaded.
            desk.request.post(f"{game.url}class/deal", data={"target": 9, "dice": [1, 2, 3]})
            for seat in range(1, 7):
                game.post(Asked(FromScript(seat, "pass"), 0))
        expect(button(desk, "Start the drill")).to_be_visible()
        look(desk, "class-child", sizes=TWO_SIZES)
        tap(desk, "Start the drill")
        expect(desk.locator(".seat .name")).to_have_text(["Zoë <b>"])

        desk.goto(f"{game.url}class#players")
        tap(desk, "Delete Zoë <b>")
        expect(desk.locator("#said")).to_contain_text("is deleted")
    assert b"<b>" not in (tmp_path / "games.sqlite").read_bytes()
    learnt = learning_of(read_history(tmp_path)).of_each()
    assert [progress["best"] for progress in learnt.values()] == [1, 1, 1, 0, 0]


def test_an_edit_is_saved_and_every_tab_opens_after_it(visit, tmp_path):
    with playing(tmp_path, "names=Ada,Bo") as game:
        desk = visit(f"{game.url}class#players", LAPTOP)
        desk.get_by_label("Level of Ada").select_option("add")
        expect(desk.locator("#said")).to_contain_text("Saved.")
        for tab, heading in (("Tools", "Solver"), ("Progress", "Each player"), ("Lesson", "Set the next deal")):
            desk.get_by_role("link", name=tab).click()
            expect(desk.get_by_role("heading", name=heading)).to_be_visible()


def test_a_list_in_an_unknown_language_is_put_right_before_anybody_is_added(visit, tmp_path):
    with playing(tmp_path) as game:
        desk = visit(f"{game.url}class", PHONE)
        bring(desk, "photo.png", b"\x89PNG\r\n\x1a\n\0\0\0\r")
        expect(desk.locator("#said")).to_contain_text("neither a spreadsheet nor text")
        bring(desk, "list.csv", b"Ainm;Sloinne;Rang\nOrla;Nolan;4A\nFinn;Keane;4A\nMrs;Doyle;4A")
        expect(desk.locator(".warning")).to_contain_text("This is a guess")
        desk.get_by_label("Heading").select_option("1")
        expect(desk.locator(".warning")).to_contain_text("which column has the names?")
        for column, kind, shown in ((1, "first", "Orla new"), (2, "last", "Orla Nolan"), (3, "class", "new in 4A")):
            desk.get_by_label(f"Column {column}").select_option(kind)
            expect(desk.locator(".outcome").nth(1)).to_contain_text(shown)
        desk.get_by_label("Use line 4").uncheck()
        expect(desk.locator(".agree")).to_contain_text("2 new, 1 line left out")
        look(desk, "class-check", sizes=TWO_SIZES)
        assert read_history(tmp_path).pupils == {}
        tap(desk, "Add them")
        expect(desk.get_by_role("heading", name="4A: 2 pupils")).to_be_visible()
    assert [pupil.name for pupil in read_history(tmp_path).pupils.values()] == ["Orla Nolan", "Finn Keane"]
