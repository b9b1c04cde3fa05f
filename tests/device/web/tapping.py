"""Taps that carry the time at which the finger landed, however late the page gets round to them."""

import time

from playwright.sync_api import expect

from tests.device.web.browsing import button


def middle_of(found):
    expect(found).to_be_enabled()
    box = found.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def touch(page, spot, at):
    """`at` is a `time.time()` that has passed."""
    time.sleep(max(at - time.time(), 0))
    browser = page.context.new_cdp_session(page)
    browser.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [spot], "timestamp": at})
    browser.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": [], "timestamp": at + 0.01})
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


def double_tap(page, name):
    """The second tap lands on whatever has taken the button's place."""
    spot, before = middle_of(button(page, name)), page.locator(".game").inner_text()
    touch(page, spot, first := time.time())
    page.evaluate("hasty = true")
    expect(page.locator(".game")).not_to_have_text(before, use_inner_text=True)
    touch(page, spot, first + 0.6)
    page.evaluate("hasty = false")
