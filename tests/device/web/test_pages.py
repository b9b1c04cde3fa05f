"""The table's own screens in real Chromium, against the real loop and the real models."""

import base64
import json
import re
import time
from urllib.parse import urlsplit

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from dicewise.device import app
from dicewise.device.web import tray
from dicewise.device.web.guard import box_name
from dicewise.models.render.tray import render_tray
from tests.device.web.browsing import LAPTOP, PHONE, PROJECTOR, button, look, scores, seat, tap
from tests.device.web.playing import LONG_CLOCKS, playing

MARKUP = "<i>Ada</i>"
BOOKLET = [("d12", 7), ("d12", 4), ("d6", 5), ("d6", 2), ("d6", 3)]


@pytest.fixture
def rendered(monkeypatch):
    """The dice that were really drawn in each roll, which the game itself is never told."""
    rolls = []
    monkeypatch.setattr(tray, "render_tray", lambda dice, seed: rolls.append(list(dice)) or render_tray(dice, seed))
    return rolls


def read(page, dice):
    """Wait for the stage to have this many. The box may ask about one, but its best guess must be right."""
    held = page.locator(".deal:not(.awaited) .die").nth(dice - 1)
    expect(held.or_(button(page, "That is right"))).to_be_visible()
    if not held.count():
        tap(page, "That is right")
    expect(held).to_be_visible()
    expect(page.locator(".shaking")).to_have_count(0)
    return [(die["kind"], die["value"]) for die in page.views[-1]["board"]["play"]["dice"]]


class Still:
    """A webcam over an empty tray."""

    closed, picture = False, np.full((360, 640, 3), 120, np.uint8)

    def read(self):
        time.sleep(0.2)
        return self.picture, time.monotonic()

    def close(self):
        self.closed = True


def photo(picture):
    return {"name": "tray.jpg", "mimeType": "image/jpeg", "buffer": cv2.imencode(".jpg", picture)[1].tobytes()}


def test_from_the_first_screen_to_the_reveal_by_keyboard(visit, tmp_path, rendered):
    with playing(tmp_path, *LONG_CLOCKS) as game:
        table, board = visit(game.url, LAPTOP), visit(game.url + "scoreboard", PROJECTOR)
        table.evaluate("notes = 0; OscillatorNode = class extends OscillatorNode { count = notes++ }; 0")
        table.get_by_label("Name of player 1").press_sequentially(MARKUP)
        expect(board.locator(".chips li")).to_have_text([MARKUP, "Player 2"])
        look(table, "first-screen")
        button(table, "Start").press("Enter")
        expect(table.locator(".roll")).to_be_visible()
        look(table, "roll")
        table.keyboard.press("Space")
        assert sorted(read(table, 5)) == sorted(rendered[0])
        first, second, *small = (value for _, value in rendered[0])
        expect(board.locator(".target")).to_have_text(str(first * second))
        expect(table.locator(".mark")).to_have_count(5)
        look(table, "buzzers")

        # The Q of a Russian keyboard.
        table.dispatch_event("body", "keydown", {"key": "й", "code": "KeyQ"})
        expect(table.locator(".pad input")).to_be_focused()
        table.keyboard.type(f"{sum(small)}\n")
        expect(seat(board, 1).locator(".claim")).to_contain_text(str(sum(small)))
        expect(board.get_by_role("timer")).to_be_visible()
        button(table, "Player 2 passes").press("Enter")
        expect(table.locator(".pad")).to_contain_text("show how")
        proof = "+".join(map(str, small))
        table.keyboard.type(f"\n\n\n{proof}={sum(small)}")
        before_the_reveal = json.dumps(table.views + board.views)
        table.keyboard.type("\n\n\n")

        for page in (table, board):
            scores(page, 1, 0)
            expect(seat(page, 1).locator(".name")).to_have_text(MARKUP)
            expect(page.locator(".proofs")).to_contain_text(MARKUP)
            expect(page.locator(".outcome h2")).to_have_text(f"A point for {MARKUP}")
        best = table.views[-1]["board"]["play"]["reveal"]["best"]
        expect(board.locator(".best")).to_have_count(len(best))
        ways = {way for answer in best for way in answer["ways"]} - {proof}
        assert ways
        assert not [way for way in ways if way in before_the_reveal]
        assert board.locator("button, input, a").count() == 0
        assert table.evaluate("notes") > 0


def test_the_menu_the_rules_help_and_the_boxs_own_keypad(visit, tmp_path):
    with playing(tmp_path, *LONG_CLOCKS) as game:
        table = visit(game.url, LAPTOP)
        tap(table, "Start")
        expect(table.locator(".roll")).to_be_visible()
        game.throw(d12=(7, 4), d6=(5, 2, 3))
        expect(table.locator(".target")).to_have_text("28")
        tap(table, "Help")
        look(table, "help")
        assert game.table.paused
        table.keyboard.press("Escape")
        expect(button(table, "Menu")).to_be_visible()

        tap(table, "Menu")
        expect(button(table, "Go on with the game")).to_be_visible()
        look(table, "pause")
        tap(table, "New game", "For grown-ups")
        table.get_by_label("Points to win").select_option("2")
        expect(table.locator(".field", has_text="Points to win")).to_contain_text("from the next game")
        look(table, "rules")
        tap(table, "Teach the box your dice")
        expect(table.locator(".guide")).to_contain_text("on top")
        look(table, "teach")
        tap(table, "Leave", "Test the box's parts")
        expect(table.locator(".activity .led")).to_be_visible()
        look(table, "self-test")
        tap(table, "Leave", "Show the display and keypad", "#: ok")
        expect(table.locator(".title")).to_contain_text("first to 4")
        tap(table, "Buzzer 2", "2", "2")
        expect(table.locator(".stage .entry")).to_have_text("22")
        look(table, "box", scrolls=True)

        # Held, # opens the menu. Its screen stays still, so it can be compared dot for dot.
        table.hover('.key[data-key="#"]')
        table.mouse.down()
        expect(table.locator(".pause")).to_be_visible()
        table.mouse.up()
        bits, picture = table.locator(".led").evaluate("led => [led.dataset.bits, led.toDataURL()]")
        assert bits in [view["frame"]["bits"] for view in table.views]
        dots = cv2.imdecode(np.frombuffer(base64.b64decode(picture.split(",")[1]), np.uint8), cv2.IMREAD_COLOR)
        lit = dots[8::16, 8::16, 2] > 128
        assert lit.any()
        assert np.packbits(lit).tobytes() == base64.b64decode(bits)


def test_the_first_pair_can_be_corrected_and_survives_a_restart(visit, tmp_path, rendered):
    with playing(tmp_path, "game=rolie-polie") as game:
        table = visit(game.url, LAPTOP)
        tap(table, "Start", "Player 1")
        expect(table.locator(".prompt")).to_contain_text("roll two dice")
        tap(table, "Roll")
        (_, one), (_, two) = read(table, 2)
        right = next(value for value in (1, 2, 3) if value not in (one, two))
        table.locator(".live").first.click()
        tap(table, right)
        look(table, "correct")
        tap(table, "Use these dice")
        expect(table.locator(".live").first).to_have_accessible_name(re.compile(f"showing {right}: correct it"))
        assert sorted(table.locator(".mark text").all_text_contents()) == sorted([str(right), str(two)])
    with playing(tmp_path, f"port={urlsplit(game.url).port}", seed=2):
        tap(table, "Go on with the game", "Roll")
        dice = [value for _, value in read(table, 4)]
        assert (sorted(dice[:2]), sorted(dice[2:])) == (sorted([right, two]), sorted(v for _, v in rendered[-1]))


def test_a_photo_of_the_first_pair_stands_when_the_second_is_rolled(visit, tmp_path, rendered):
    with playing(tmp_path, "game=rolie-polie") as game:
        table = visit(game.url, LAPTOP)
        tap(table, "Start", "Player 1")
        expect(table.locator(".prompt")).to_contain_text("roll two dice")
        table.set_input_files("#photo", photo(render_tray([("d6", 6), ("d6", 5)], seed=1)))
        read(table, 2)
        tap(table, "Roll")
        assert sorted(value for _, value in read(table, 4)[:2]) == [5, 6]


def test_the_laptops_camera_is_switched_on_and_off_and_asked_about(visit, tmp_path, monkeypatch):
    films = []
    monkeypatch.setattr(app, "open_source", lambda *_, **__: films.append(Still()) or films[-1])
    with playing(tmp_path) as game:
        table = visit(game.url, LAPTOP)
        tap(table, "Start", "Use camera")
        expect(table.locator(".tray.live image")).to_be_visible()
        expect(table.locator(".roll")).to_have_count(0)
        game.throw(d12=(7, 6), d6=(5, 2, 3), unsure=1)
        expect(button(table, "That is right")).to_be_visible()
        look(table, "doubt")
        tap(table, 4, "Use these dice")
        expect(table.locator(".target")).to_have_text("28")
        tap(table, "Player 1 passes", "Player 2 passes", "Camera off")
        expect(table.locator(".roll")).to_be_visible()
        assert [film.closed for film in films] == [True]
        tap(table, "Use camera", "Menu", "New game", "On the screen", "Stop")
        expect(button(table, "✓ On the screen")).to_be_visible()
        assert [film.closed for film in films] == [True, True]


def test_equations_are_typeset(visit, tmp_path):
    # In these sketches {} is raised, and [index|radicand] is a root.
    sketches = {
        "5^2+3": "5{2}+3",
        "2^3^2": "2{3{2}}",
        "5^(2+1)": "5{2+1}",
        "4^(5/2)": "4{5/2}",
        "(6-2)*3": "(6−2)×3",
        "3 root (5+3)": "[3|5+3]",
        "(3 root 5)^6": "([3|5]){6}",
        "(2 root 4)+6": "[2|4]+6",
        "(1+2) root 5^3": "[1+2|5{3}]",
        "(-1)^3 = -1": "(−1){3}=−1",
        "5 / (1/3) = 15": "5÷(1÷3)=15",
        "(5^": "(5{}",
        ")(": ")(",
        "Use a root, twelve-sided <b>": "Use a root, twelve-sided <b>",
    }
    sketch = """async (equations) => {
        const { typeset } = await import("/static/typeset.js");
        const marks = [["sup", "{", "}"], [".index", "[", "|"], [".radicand", "", "]"]];
        return equations.map((equation) => {
            const maths = typeset(equation);
            for (const [part, open, close] of marks)
                for (const node of maths.querySelectorAll(part)) node.prepend(open), node.append(close);
            return maths.textContent;
        });
    }"""
    with playing(tmp_path) as game:
        assert visit(game.url + "scoreboard", PROJECTOR).evaluate(sketch, list(sketches)) == list(sketches.values())


def test_a_phone_pairs_sends_photos_and_is_still_paired_after_a_restart(visit, tmp_path):
    with playing(tmp_path, *LONG_CLOCKS) as game:
        box = visit(game.url, LAPTOP)
        tap(box, "For grown-ups", "Give another device these controls", "Turn it on")
        expect(box.locator(".invitation .code")).to_have_text(re.compile(r"\d{6}"))
        look(box, "pair")
        phone = visit(game.url.replace("127.0.0.1", box_name()), PHONE)
        look(phone, "code")
        phone.fill("#code", box.locator(".code").text_content())
        tap(phone, "Go", "Done", "Start")
        expect(button(phone, "Take a photo")).to_be_visible()

        phone.set_input_files("#photo", {"name": "notes.jpg", "mimeType": "image/jpeg", "buffer": b"not a photo"})
        expect(phone.locator(".message.bad")).to_contain_text("it is not a photo")
        phone.set_input_files("#photo", photo(render_tray([], seed=1)))
        expect(phone.locator(".message.bad")).to_contain_text("no dice in that photo")
        drop = """(data) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([Uint8Array.from(atob(data), (c) => c.charCodeAt())], "tray.jpg"));
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }"""
        tray_photo = photo(render_tray(BOOKLET, seed=1))
        phone.evaluate(drop, base64.b64encode(tray_photo["buffer"]).decode())
        assert sorted(read(phone, 5)) == sorted(BOOKLET)
        phone.set_input_files("#photo", tray_photo)
        expect(phone.locator(".message.bad")).to_contain_text("the photo was not used")

        box.goto(game.url + "setup")
        expect(box.locator("#checks .good b")).to_contain_text(["size", "focus", "light"])
        expect(box.locator("#picture .mark")).to_have_count(5)
        expect(box.locator(".words h2")).to_have_text("There is no camera yet.")
        expect(phone.locator(".pause")).to_be_visible()
        look(box, "set-up")
    expect(phone.locator("#offline")).to_be_visible()
    with playing(tmp_path, f"port={urlsplit(game.url).port}"):
        expect(phone.locator("#offline")).to_be_hidden()
        tap(phone, "Go on with the game")
        expect(phone.locator(".target")).to_have_text("28")
