"""The pages in real Chromium, played against the real loop and the real models."""

import base64
import json
import shutil
from urllib.parse import urlsplit

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright

from dicewise.device.web import tray
from dicewise.device.web.guard import box_name
from dicewise.models.render.tray import render_tray
from tests.device.web.playing import LONG_CLOCKS, playing

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="there is no chromium on the PATH")

LAPTOP = {"viewport": {"width": 1366, "height": 680}}
PROJECTOR = {"viewport": {"width": 1024, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
MARKUP = "<i>Ada</i>"
# Holds the pages to the typed state: reading a field that Python does not send throws.
STRICT_BOARD = """{
    const strict = (value, path) => value === null || typeof value !== "object" ? value : new Proxy(value, {
        get(target, field) {
            if (Array.isArray(target) || field in target) return strict(target[field], `${path}.${String(field)}`);
            if (field !== "toJSON") throw new Error(`the box sends no ${path}.${String(field)}`);
        },
    });
    const parse = JSON.parse;
    JSON.parse = (text) => {
        const message = parse(text);
        return message?.board ? { ...message, board: strict(message.board, "board") } : message;
    };
}"""


@pytest.fixture(scope="module")
def chromium():
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        # The box's network name leads to the same loopback port.
        flags = [f"--host-resolver-rules=MAP {box_name()} 127.0.0.1", "--no-proxy-server"]
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=flags)
        yield browser
        browser.close()


@pytest.fixture
def visit(chromium):
    """Opens a page, and keeps in `page.views` all that it is sent. No page may throw, or ask another site."""
    contexts, troubles = [], []

    def open_page(url, device):
        contexts.append(chromium.new_context(reduced_motion="reduce", **device))
        page, site = contexts[-1].new_page(), urlsplit(url).netloc
        page.add_init_script(STRICT_BOARD)
        page.views = []
        page.on("websocket", lambda line: line.on("framereceived", lambda text: page.views.append(json.loads(text))))
        page.on("pageerror", lambda error: troubles.append(error))
        page.on("console", lambda line: "Content Security Policy" in line.text and troubles.append(line.text))
        page.on("request", lambda asked: urlsplit(asked.url).netloc in (site, "") or troubles.append(asked.url))
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not troubles


@pytest.fixture
def rendered(monkeypatch):
    """The dice that were really drawn in each roll, which the game itself is never told."""
    rolls = []
    monkeypatch.setattr(tray, "render_tray", lambda dice, seed: rolls.append(list(dice)) or render_tray(dice, seed))
    return rolls


def seat(page, number):
    return page.locator(f'.seat[data-seat="{number}"]')


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def enter(page, text):
    page.keyboard.type(f"{text}\n")


def confirm_doubts(page, dice):
    """Wait for the tray's picture. The box may ask about a die, but its best guess must be right."""
    expect(page.locator("#picture .mark")).to_have_count(dice)
    for _ in range(page.locator("#picture .doubt").count()):
        page.keyboard.press("Enter")


def dice_on_stage(page):
    return sorted((die["kind"], die["value"]) for die in page.views[-1]["board"]["play"]["dice"])


def fits(page):
    """Whether nothing has to be scrolled to."""
    whole = "e => e.scrollHeight <= e.clientHeight + 1 && e.scrollWidth <= e.clientWidth + 1"
    return all(page.locator(part).evaluate(whole) for part in ("html", "#stage"))


def test_a_whole_round_from_the_roll_button_to_the_reveal(visit, tmp_path, rendered):
    with playing(tmp_path, *LONG_CLOCKS, f"names={MARKUP},Grace") as game:
        table, board = visit(game.url, LAPTOP), visit(game.url + "scoreboard", PROJECTOR)
        table.evaluate("notes = 0; OscillatorNode = class extends OscillatorNode { count = notes++ }; 0")
        expect(table.locator("#guide")).to_contain_text("Roll")
        table.click("#roll")
        confirm_doubts(table, 5)
        expect(table.locator("#guide")).to_contain_text("Buzz")
        assert dice_on_stage(table) == sorted(rendered[0])
        first, second, *small = (value for _, value in rendered[0])
        expect(board.locator(".target")).to_have_text(str(first * second))
        expect(table.locator("#roll")).to_be_disabled()

        table.keyboard.press("q")
        enter(table, sum(small))
        expect(seat(board, 1).locator(".claim")).to_have_text(str(sum(small)))
        expect(board.get_by_role("timer")).to_be_visible()
        seat(table, 2).locator("button").click()
        table.click('.key[data-meaning="pass"]')
        expect(table.locator("#guide")).to_contain_text("equation")
        proof = "+".join(map(str, small))
        for meaning in proof:
            table.click(f'.key[data-meaning="{meaning}"]')
        expect(board.locator(".entry")).to_have_text(proof)
        before_the_reveal = json.dumps(table.views + board.views)
        button(table, "ok").click()

        for page in (table, board):
            expect(seat(page, 1).locator(".score")).to_have_text("1")
            expect(seat(page, 1).locator(".name")).to_have_text(MARKUP)
            expect(page.locator(".proofs")).to_contain_text(MARKUP)
            assert fits(page)
        best = table.views[-1]["board"]["play"]["reveal"]["best"]
        expect(board.locator(".best")).to_have_count(len(best))
        ways = {way for answer in best for way in answer["ways"]} - {proof}
        assert ways
        assert not [way for way in ways if way in before_the_reveal]
        assert board.locator("button, input, a").count() == 0
        assert table.evaluate("notes") > 0

        # Held, # opens the menu. Its screen stays still, so it can be compared dot for dot.
        table.hover('.key[data-label="#"]')
        table.mouse.down()
        expect(table.locator(".menu")).to_be_visible()
        table.mouse.up()
        bits, picture = table.evaluate("[led.dataset.bits, led.toDataURL()]")
        assert bits in [view["frame"]["bits"] for view in table.views]
        dots = cv2.imdecode(np.frombuffer(base64.b64decode(picture.split(",")[1]), np.uint8), cv2.IMREAD_COLOR)
        lit = dots[8::16, 8::16, 2] > 128
        assert lit.any()
        assert np.packbits(lit).tobytes() == base64.b64decode(bits)


def test_rolie_polie_by_touch_on_a_phone(visit, tmp_path, rendered):
    with playing(tmp_path, "game=rolie-polie", "players=4", "rows=14") as game:
        phone, board = visit(game.url, PHONE), visit(game.url + "scoreboard", PROJECTOR)
        seat(phone, 1).locator(".player").tap()
        expect(board.locator("#headline")).to_have_text("Player 1's turn")
        for lying in (2, 4):
            phone.tap("#roll")
            confirm_doubts(phone, lying)
            expect(phone.locator("#stage .die:not(.unsure)")).to_have_count(lying)
            expect(phone.locator("#picture.shaking")).to_have_count(0)
        assert rendered[1][:2] == rendered[0]
        assert dice_on_stage(phone) == sorted(rendered[1])
        first_two = [die["value"] for die in phone.views[-1]["board"]["play"]["dice"][:2]]
        assert sorted(first_two) == sorted(value for _, value in rendered[0])

        def write(number, column, value):
            seat(phone, number).get_by_role("button", name=f"Write in {column}, row 1", exact=True).tap()
            button(phone.locator("#picker"), str(value)).tap()

        gap = abs(first_two[0] - first_two[1])
        write(2, "up", 36)
        expect(seat(phone, 2)).to_contain_text("Typing")
        write(3, "up", gap)  # Seat 2's refused entry is still open.
        for page in (phone, board):
            expect(seat(page, 3).locator('[data-column="up"] .written .value')).to_have_text(str(gap))
            expect(page.locator(".written .how")).to_have_text(f"{max(first_two)}−{min(first_two)}")
        assert board.locator(".box").count() == 4 * 3 * 14
        assert fits(board)

        button(phone, "Everyone is done").tap()
        button(phone, "Pass").tap()
        button(phone, "Yes").tap()
        expect(seat(board, 1).locator(".score")).to_have_text("−5")
        expect(seat(board, 1).locator(".penalties")).to_contain_text("✗")
        button(phone, "Best move").tap()
        expect(board.locator(".moves")).to_contain_text("played")


def test_practice_chosen_from_the_menu_with_hints_steps_and_a_recap(visit, tmp_path):
    with playing(tmp_path, "deals=1") as game:
        table = visit(game.url, LAPTOP)
        for name in ["Menu", "Mode: race", "Mode: match", "Mode: together"]:
            button(table, name).click()
        expect(button(table, "Mode: practice")).to_be_visible()
        table.locator(".menu button", has_text="New game").click()
        expect(table.locator("#title")).to_contain_text("Deal 1 of 1")
        game.throw(d12=(7, 4), d6=(5, 2, 3))
        button(table, "Hint").click()
        expect(table.locator(".hints")).to_contain_text("28")
        enter(table, "5^2+3")
        expect(table.locator(".best sup")).to_have_text("2")
        button(table, "Next step").click()
        expect(table.locator(".steps .maths")).to_have_attribute("aria-label", "5^2 = 25")
        table.keyboard.press("Enter")  # The button that was clicked has not kept the keyboard.
        expect(table.locator(".recap td").nth(1)).to_have_text("28")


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


def test_a_phone_pairs_sends_a_photo_checks_the_set_up_and_pairs_again_after_a_restart(visit, tmp_path):
    dice = [("d12", 7), ("d12", 4), ("d6", 5), ("d6", 2), ("d6", 3)]
    photo = cv2.imencode(".jpg", render_tray(dice, seed=1))[1].tobytes()
    with playing(tmp_path, *LONG_CLOCKS, "network=on") as game:
        box, phone = visit(game.url, LAPTOP), visit(game.url.replace("127.0.0.1", box_name()), PHONE)
        button(box, "Menu").click()
        button(box, "Pair").click()
        expect(box.locator("#guide")).to_contain_text("type the code")
        phone.fill("#code", game.table.panel().screen.brief)
        button(phone, "Pair").tap()
        button(phone, "Done").tap()
        button(phone, "Resume").tap()
        expect(phone.locator("#roll")).to_be_enabled()

        phone.set_input_files("#photo", {"name": "notes.jpg", "mimeType": "image/jpeg", "buffer": b"not a photo"})
        expect(phone.locator("#toast")).to_contain_text("not a JPEG")
        drop = """(data) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([Uint8Array.from(atob(data), (c) => c.charCodeAt())], "tray.jpg"));
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }"""
        phone.evaluate(drop, base64.b64encode(photo).decode())
        confirm_doubts(phone, 5)
        expect(phone.locator(".target")).to_have_text("28")
        assert fits(phone)

        box.goto(game.url + "setup")
        expect(box.locator("#checks .good b")).to_have_text(["size", "focus", "light"])
        expect(box.locator("#picture .mark")).to_have_count(5)
    expect(phone.locator("#offline")).to_be_visible()
    with playing(tmp_path, "network=on", f"port={urlsplit(game.url).port}"):
        expect(phone.locator("#code")).to_be_visible()
