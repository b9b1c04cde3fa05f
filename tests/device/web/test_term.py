"""Three classes, from a spreadsheet to a backup that restores on another box, in real Chromium."""

import io
import queue
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from playwright.sync_api import expect
from pypdf import PdfReader

from dicewise.device import app
from dicewise.device.settings.file import load_settings
from dicewise.device.storage.devices import Devices
from dicewise.device.web.guard import box_name
from tests.device.storage.test_class_list import workbook
from tests.device.web.browsing import LAPTOP, PHONE, PROJECTOR, button, look, tap
from tests.device.web.conftest import PATIENCE
from tests.device.web.playing import LONG_CLOCKS
from tests.device.web.test_class import TWO_SIZES, bring

CLASSES = {
    "4A": ["Ada King", "Bo Li", "Cy Hart", "Di Moss"],
    "4B": ["Ola Wójcik", "Sam Reed", "Ida Roth"],
    "5C": ["Page Hart", "Юлия Лядова"],
}
ROWS = [[*reversed(name.split()), form] for form, names in CLASSES.items() for name in names]


@contextmanager
def tablet_of_a_box(visit, data):
    """The whole program, and the class page on a paired device that reaches it by its name on the network."""
    token, stop, starts = Devices(data).pair(), threading.Event(), queue.SimpleQueue()
    settings = load_settings(None, ["port=0", "network=on", *LONG_CLOCKS])
    with ThreadPoolExecutor(1) as thread:
        box = thread.submit(app.play, settings, data, hardware=False, stopping=stop.is_set, started=starts.put)
        try:
            url = starts.get(timeout=PATIENCE).url.replace("127.0.0.1", box_name())
            desk = visit(f"{url}static/icon.svg", LAPTOP)
            desk.context.add_cookies([{"name": "dicewise", "value": token, "url": url}])
            desk.on("dialog", lambda dialog: dialog.accept())
            desk.goto(f"{url}class")
            yield desk, url
        finally:
            stop.set()
            box.result()


def go(desk, tab):
    desk.get_by_role("link", name=tab, exact=True).click()


def pick(desk, name):
    desk.locator(".picker").get_by_role("button", name=name).click()


def downloaded(desk, label):
    with desk.expect_download() as made:
        tap(desk, label)
    return made.value.path().read_bytes()


def lessons(desk):
    return desk.locator(".lessons tr + tr")


def starter_on_paper(desk, url):
    pick(desk, "4A")
    for label, name in (("One of a pair", "Ada King"), ("The other of a pair", "Di Moss")):
        desk.get_by_label(label).select_option(label=name)
    tap(desk, "Pair them")
    expect(desk.locator(".pairs")).to_contain_text("Ada King and Di Moss")
    desk.get_by_label("Topic").select_option("divide")
    desk.get_by_label("Length").select_option("5")
    look(desk, "class-lesson", sizes=TWO_SIZES)
    tap(desk, "Start the starter")
    button(desk, "Reveal").evaluate("(button) => (button.click(), button.click())")
    expect(button(desk, "Next deal")).to_be_visible()
    desk.wait_for_timeout(300)  # For the second click's refusal, which is not shown.
    expect(desk.locator("#app")).not_to_contain_text("Too late")
    tap(desk, "How many had it?", 2, "Who needs help?", "Bo Li")
    expect(button(desk, "Bo Li")).to_have_attribute("aria-pressed", "true")
    desk.goto(f"{url}class#lesson")


def match_on_devices(visit, desk, url):
    pick(desk, "4B")
    desk.get_by_label("Kind").select_option("match")
    tap(desk, "Start the match")
    expect(desk.get_by_role("dialog").locator(".code")).to_be_visible()
    desk.evaluate("localStorage.clear()")  # A window that has picked no class opens at the one that is being taught.
    desk.goto(f"{url}class#lesson")
    expect(desk.locator("#part h2").first).to_have_text("The lesson of 4B, in progress")
    desk.get_by_label("Target", exact=True).fill("6")
    tap(desk, "Set the deal")
    projector, onlooker = (visit(f"{url}scoreboard", PROJECTOR) for _ in range(2))
    projector.context.add_cookies(desk.context.cookies())  # It is a window of the teacher's.
    projector.reload()
    code = projector.locator(".join-code .digits").text_content()
    look(projector, "join-code", sizes={"projector": (1024, 768)})
    ola, sam = (visit(f"{url}join#{code}", PHONE) for _ in range(2))
    expect(ola.locator("#free button")).to_have_text(sorted(CLASSES["4B"]))
    tap(sam, "Sam Reed")
    tap(ola, "Ola Wójcik", 1, "plus", 2, "plus", 3, "equals", 6, "Send")
    expect(onlooker.locator(".scene")).to_contain_text("1 of 3 have answered")
    expect(sam.locator(".pad")).to_be_visible()
    assert not any(view["board"]["paused"] for view in onlooker.views)
    expect(onlooker.locator(".join-code")).to_have_count(0)
    tap(desk, "Take the code off the projector")
    expect(projector.locator(".join-code")).to_have_count(0)
    desk.goto(url)
    tap(desk, "Close the round", "Close it")
    expect(onlooker.locator(".scene")).not_to_contain_text("have answered")
    desk.goto(f"{url}class#lesson")
    for page in (projector, onlooker, ola, sam):
        page.close()


def test_three_classes_from_a_spreadsheet_to_a_restored_backup(visit, tmp_path):
    with tablet_of_a_box(visit, tmp_path / "old") as (desk, url):
        bring(desk, "school.xlsx", workbook(Pupils=[["Autumn 2026"], [], ["Surname", "Forename", "Form"], *ROWS]))
        expect(desk.locator(".agree")).to_contain_text("9 new")
        tap(desk, "Add them")
        expect(desk.locator(".picker button")).to_have_text(list(CLASSES))
        go(desk, "Lesson")
        starter_on_paper(desk, url)
        match_on_devices(visit, desk, url)
        for name, task in (("5C", "Roll"), ("4A", "Reveal")):  # Two clicks, and 4A has its own drill and pair again.
            pick(desk, name)
            tap(desk, "Start the starter")
            expect(button(desk, task)).to_be_visible()
            seats = [card["name"] for card in desk.views[-1]["board"]["seats"]]
            desk.goto(f"{url}class#lesson")
        assert seats == ["Ada King & Di Moss", "Bo Li", "Cy Hart"]

        go(desk, "Progress")
        expect(lessons(desk)).to_contain_text(["Starter: dividingNeeded help: Bo Li167%"])
        expect(desk.locator(".facts")).to_have_count(0)  # Two of three had it on paper, which is not 0%.
        pick(desk, "4B")
        # Ida was away. Sam was there, and let the round run out.
        expect(desk.locator(".everyone td:nth-child(3)")).to_have_text(["–", "100%", "0%"])
        look(desk, "class-progress", sizes=TWO_SIZES)
        pages = [page.extract_text() for page in PdfReader(io.BytesIO(downloaded(desk, "Make the reports"))).pages]
        assert [[name for name in CLASSES["4B"] if name in page] for page in pages] == [
            [name] for name in sorted(CLASSES["4B"])
        ]
        assert "The target was 6" in pages[1]
        answers = downloaded(desk, "Every answer")
        go(desk, "Tools")
        backup = downloaded(desk, "Make a backup")
        desk.close()

    with tablet_of_a_box(visit, tmp_path / "new") as (desk, url):
        for data, said in ((backup[:-50], "cannot be restored"), (backup, "with 9 players")):
            desk.get_by_label("A backup").set_input_files(
                {"name": "b.zip", "mimeType": "application/zip", "buffer": data}
            )
            expect(desk.locator("#said")).to_contain_text(said)
        go(desk, "Lesson")
        expect(desk.get_by_label("Topic")).to_have_value("divide")
        expect(desk.locator(".pairs")).to_contain_text("Ada King and Di Moss")
        go(desk, "Progress")
        expect(lessons(desk)).to_have_count(1)
        assert downloaded(desk, "Every answer") == answers
