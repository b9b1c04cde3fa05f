"""Taps and keys that used to go astray, in real Chromium."""

import time

import pytest
from playwright.sync_api import expect

from tests.device.web.browsing import LAPTOP, PHONE, button, scores, tap
from tests.device.web.playing import LONG_CLOCKS, playing
from tests.device.web.tapping import middle_of, touch

PERFECT = ("5", "to the power of", "2", "plus", "3")
# By where each is drawn, from left to right.
AS_SEEN = r"""(part) => {
    const walker = document.createTreeWalker(part, NodeFilter.SHOW_TEXT), range = document.createRange(), signs = [];
    while (walker.nextNode())
        for (const { index } of walker.currentNode.data.matchAll(/[0-9+−=]/g)) {
            range.setStart(walker.currentNode, index), range.setEnd(walker.currentNode, index + 1);
            signs.push([range.getBoundingClientRect().left, range.toString()]);
        }
    return signs.sort((a, b) => a[0] - b[0]).map(([, sign]) => sign).join("");
}"""


@pytest.fixture
def start(visit, tmp_path, request):
    def begin(device, *settings):
        running = playing(tmp_path, *LONG_CLOCKS, *settings)
        game = running.__enter__()
        request.addfinalizer(lambda: running.__exit__(None, None, None))
        table = visit(game.url, device)
        tap(table, "Start")
        expect(table.locator(".game")).to_be_visible()
        return game, table

    return begin


def slow_down(page, rate=4):
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": rate})


def test_a_second_tap_after_the_winning_one_starts_no_game_on_a_slow_phone(start):
    game, table = start(PHONE, "names=Ada,Bo", "points=1")
    won = game.table.session
    game.throw(d12=(7, 4), d6=(5, 2, 3))
    tap(table, "Ada", 2, 8, "OK", *PERFECT)
    slow_down(table)
    touch(table, middle_of(button(table, "OK")), first := time.time())
    table.evaluate("hasty = true")
    again = middle_of(button(table, "Play again"))
    for gap in (0.15, 0.6, 1.2):
        touch(table, again, first + gap)
    table.evaluate("hasty = false")
    tap(table, "Change game", "Last result")
    assert game.table.session is won
    tap(table, "Play again")
    scores(table, 0, 0)


def test_a_tap_that_landed_before_a_slow_phone_drew_the_next_button_does_not_press_it(start):
    game, table = start(PHONE, "names=Ada,Bo", "claims=spoken", "proof=spoken")
    game.throw(d12=(7, 4), d6=(5, 2, 3))
    tap(table, "Ada")
    expect(button(table, "Ada")).to_be_disabled()
    tap(table, "Bo", "Nobody is closer", 2, 7, "OK")
    slow_down(table)
    spot = middle_of(button(table, "✗ Wrong"))
    table.evaluate("""() => {
        const stall = () => { for (const until = Date.now() + 1200; Date.now() < until; ); };
        document.addEventListener("click", stall, { once: true });
        addEventListener("click", () => (window.clicks += 1));
        clicks = 0;
    }""")
    touch(table, spot, first := time.time())
    table.evaluate("hasty = true")
    expect(table.locator(".pad")).to_contain_text("Ada")
    touch(table, spot, first + 1)
    assert table.evaluate("clicks") == 1


def test_typing_goes_on_after_a_click_or_help_and_in_any_digits(start):
    _, table = start(LAPTOP, "names=Ada,Bo")
    entry, keys = table.locator(".pad .entry"), table.keyboard

    def type_in(text):
        """As a keyboard does. Playwright knows only the keys of a US one."""
        browser = table.context.new_cdp_session(table)
        for key in text:
            browser.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "text": key})

    tap(table, "Tap dice in")
    type_in("12")
    expect(table.locator(".slot").first).to_contain_text("12")
    keys.press("Backspace")
    type_in("\u06674\u0665923")  # Its 7 and 5 are Arabic. No small die has a 9.
    keys.press("Enter")
    expect(table.locator(".target")).to_have_text("28")

    keys.press("q")
    expect(entry).to_be_visible()
    type_in("٢")
    table.locator(".scroller").click(position={"x": 3, "y": 3})
    type_in("۸")
    expect(entry).to_have_text("28")
    table.locator(".seat").first.click()
    keys.press("Enter")
    expect(table.locator(".pad")).to_contain_text("show how")

    keys.type("5+**")
    table.locator(".scroller").click(position={"x": 3, "y": 3})
    tap(table, "Help", "Got it")
    expect(button(table, "Menu")).to_be_visible()
    keys.type("2")
    button(table, "Help").press("Enter")
    keys.press("Escape")
    expect(button(table, "Menu")).to_be_visible()
    tap(table, "times", "minus")
    keys.type("+3")
    expect(table.locator(".pad input")).to_have_value("5^2+3")
    keys.press("Enter")
    scores(table, 1, 0)


def test_a_name_from_right_to_left_mirrors_no_equation(start):
    game, table = start(LAPTOP, "names=ليلى,דוד")
    game.throw(d12=(2, 2), d6=(5, 3, 2))
    expect(table.locator(".target")).to_have_text("4")
    table.keyboard.press("q")
    tap(table, 4, "OK", 5, "minus", 3, "plus", 2, "OK")
    proof = table.locator(".scene :is(li, p)", has_text="ليلى").filter(has_text="=").first
    assert "5−3+2=4" in proof.evaluate(AS_SEEN)

    # Every page's text goes through one of these two.
    table.evaluate("""async () => {
        const [{ h }, { typeset }] = await Promise.all(["dom", "typeset"].map((name) => import(`/static/${name}.js`)));
        for (const name of ["ليلى", "דוד", "عبد الله", "\u202eAda", "نیلو\u200cفر"])
            for (const draw of [String, typeset])
                document.body.append(h("p.tried", draw(`${name} 5−3+2=4 ${name}: 1+6`)));
    }""")
    assert {each.evaluate(AS_SEEN) for each in table.locator(".tried").all()} == {"5−3+2=41+6"}
