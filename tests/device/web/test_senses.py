"""Speech, its captions and the large view, in real Chromium with voices that behave as an iPhone's do."""

import pytest
from playwright.sync_api import expect

from tests.device.web.browsing import LAPTOP, PHONE, SHOTS, tap
from tests.device.web.playing import LONG_CLOCKS, playing

# Every voice is the default, and nothing is said until something has been said inside a tap. No sentence ever ends.
IPHONE = """
    window.queue = [];
    let unlocked = false;
    const voice = (name, lang, more) => ({ name, lang, voiceURI: name, localService: true, default: true, ...more });
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text } };
    speechSynthesis.getVoices = () => [
        voice("Anna", "de-DE"),
        voice("Karen", "en-AU"),
        voice("Bubbles", "en-US", { voiceURI: "com.apple.speech.synthesis.voice.Bubbles" }),
        voice("Elsewhere", "en-GB", { localService: false }),
        voice("Daniel", "en-GB"),
        voice("Samantha", "en-US"),
    ];
    speechSynthesis.speak = ({ text, voice }) => {
        unlocked ||= ["click", "keydown"].includes(window.event?.type);
        if (unlocked && text) queue.push(`${voice.name}: ${text}`);
    };
    speechSynthesis.cancel = () => (queue.length = 0);
    0
"""
SMALLEST_TEXT = """() => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), sizes = [];
    while (walker.nextNode()) {
        const parent = walker.currentNode.parentElement;
        if (parent.checkVisibility() && walker.currentNode.data.trim() && !parent.closest("svg, sup, .index, .unseen"))
            sizes.push(parseFloat(getComputedStyle(parent).fontSize));
    }
    return Math.min(...sizes);
}"""


def speaking(visit, game, **device):
    page = visit(game.url, {**LAPTOP, **device})
    page.evaluate(IPHONE)
    return page


def hears(page, words):
    page.wait_for_timeout(0)
    for _ in range(300):
        if words in (said := " ".join(page.evaluate("queue"))):
            return said
        page.wait_for_timeout(50)
    pytest.fail(f"{words!r} is not in {said!r}")


def test_one_table_speaks_in_its_own_accent_and_drops_what_is_outdated(visit, tmp_path):
    with playing(tmp_path, *LONG_CLOCKS, "names=Ada,Bo") as game:
        other, table = speaking(visit, game, locale="en-US"), speaking(visit, game, locale="en-GB")
        tap(table, "Start")
        assert hears(table, "Roll").startswith("Daniel: ")
        game.throw(d12=(7, 4), d6=(5, 2, 3))
        assert "Roll" not in hears(table, "twenty-eight")
        for sentence in table.views[-1]["board"]["said"]:
            expect(table.locator(".game")).to_contain_text(sentence["text"].rstrip("."))
        expect(other.locator(".target")).to_have_text("28")
        assert other.evaluate("queue") == []

        tap(other, "Ada", 2, 7, "OK")
        assert hears(other, "twenty-seven").startswith("Samantha: ")
        expect(table.locator(".claim")).to_contain_text("27")
        assert table.evaluate("queue") == []

        tap(other, "Seeing and hearing")
        other.get_by_role("switch", name="Say it aloud").click()
        assert other.evaluate("queue") == []


def test_the_large_view_is_large_and_is_remembered_on_the_device(visit, tmp_path):
    with playing(tmp_path, *LONG_CLOCKS, "names=Alexandra,Bo") as game:
        table = visit(game.url, {**PHONE, "viewport": {"width": 360, "height": 640}})

        def check(name):
            assert table.evaluate(SMALLEST_TEXT) >= 17, name
            assert table.evaluate("document.documentElement.scrollWidth") <= 360, name
            if SHOTS:
                table.screenshot(path=f"{SHOTS}/large-{name}.png", full_page=True)

        tap(table, "Seeing and hearing")
        table.get_by_role("switch", name="Large view").tap()
        check("switches")
        table.reload()
        expect(table.locator("html")).to_have_class("large")
        expect(table.locator(".lobby")).to_be_visible()
        check("first-screen")
        tap(table, "Start")
        expect(table.locator(".roll")).to_be_visible()
        game.throw(d12=(7, 4), d6=(5, 2, 3))
        tap(table, "Alexandra", 2, 8)
        check("claim")
        tap(table, "OK", 5, "to the power of", 2, "plus", 3)
        check("proof")
        tap(table, "OK")
        expect(table.locator(".best")).to_be_visible()
        check("reveal")


def test_the_large_view_makes_the_target_and_the_dice_larger(visit, tmp_path):
    with playing(tmp_path, "mode=shout") as game:
        table = visit(game.url, {**PHONE, "viewport": {"width": 360, "height": 640}})
        tap(table, "Start")
        expect(table.locator(".roll")).to_be_visible()
        game.throw(d12=(7, 4), d6=(5, 2, 3))

        def widths():
            expect(table.locator(".target")).to_have_text("28")
            return [table.locator(each).last.bounding_box()["width"] for each in (".target", ".deal .die")]

        ordinary = widths()
        table.evaluate("document.documentElement.classList.add('large'), dispatchEvent(new Event('resize'))")
        assert all(large > usual for large, usual in zip(widths(), ordinary, strict=True))


@pytest.mark.parametrize(("name", "taps"), [("stairs", ("Roll", "Roll")), ("qwixx", ("Ada", "Roll"))])
def test_in_the_large_view_the_widest_sheets_fit_a_narrow_phone(visit, tmp_path, name, taps):
    with playing(tmp_path, f"game={name}", "names=Ada,Bo") as game:
        table = visit(game.url, {**PHONE, "viewport": {"width": 360, "height": 640}})
        table.evaluate("document.documentElement.classList.add('large')")
        tap(table, "Start")
        for each in taps:
            before = table.locator(".stage").inner_text()
            tap(table, each)
            expect(table.locator(".stage")).not_to_have_text(before, use_inner_text=True)
            expect(table.locator(".tray.shaking")).to_have_count(0)
        expect(table.locator("button:is(.step, .cell)").first).to_be_visible()
        table.locator(".controls button").last.scroll_into_view_if_needed()
        expect(table.locator(".stage .die").first).to_be_in_viewport()
        for part in ("html", ".scroller", ".controls"):
            assert table.locator(part).evaluate("(part) => part.scrollWidth <= part.clientWidth + 1"), part
