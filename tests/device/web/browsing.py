"""What the browser tests do with a page, as a player would."""

import os
import re
from pathlib import Path

from playwright.sync_api import expect

from dicewise.device.web.guard import box_name

SIZES = {
    "phone": (375, 553),
    "narrow": (360, 640),
    "sideways": (750, 342),
    "tablet": (768, 1024),
    "laptop": (1366, 680),
}
LAPTOP = {"viewport": {"width": 1366, "height": 680}}
PROJECTOR = {"viewport": {"width": 1024, "height": 768}}
PHONE = {"viewport": {"width": 375, "height": 553}, "has_touch": True, "is_mobile": True}
SHOTS = os.environ.get("DICEWISE_SHOTS")  # A folder for a picture of every screen at every size.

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
# Tests tap faster than any child. Unless one means a double tap, two seconds have passed before each.
UNHURRIED = """{
    const now = performance.now.bind(performance);
    const stamp = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp").get;
    let later = 0;
    performance.now = () => now() + later;
    Object.defineProperty(Event.prototype, "timeStamp", { get() { return stamp.call(this) + later } });
    addEventListener("pointerdown", () => window.hasty || (later += 2000), true);
}"""
SETTLED = "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
FAULTS = """(scrolls) => {
    const faults = [], root = document.documentElement, dialog = document.querySelector(".dialog");
    const all = (selector) => [...document.querySelectorAll(selector)].filter((one) => one.getClientRects().length);
    const spills = (one) => one.scrollWidth > one.clientWidth + 1;
    const name = (one) => one.getAttribute("aria-label") ?? one.textContent.trim();
    if (spills(root) || (all("#app").length && root.scrollHeight > innerHeight + 1)) faults.push("the page scrolls");
    for (const one of all(".scroller, .sheet, .dialog, .controls, .box, .column > b, .chunky"))
        if (spills(one)) faults.push(`too wide: ${one.className} ${name(one).slice(0, 20)}`);
    for (const one of scrolls ? [] : all(".scroller, .controls, .dialog"))
        if (one.scrollHeight > one.clientHeight + 1) faults.push(`too tall: ${one.className}`);
    for (const one of dialog ? [] : all(".controls button, .foot button, header button, .pad .entry")) {
        if (one.closest(".crowd[data-more]")) continue; // A class's names scroll, and say so.
        const box = one.getBoundingClientRect();
        const top = document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
        if (box.bottom > innerHeight + 1 || !one.contains(top)) faults.push(`out of reach: ${name(one)}`);
        if (Math.min(box.width, box.height) < 32) faults.push(`too small: ${name(one)}`);
    }
    for (const one of all("button, a, input, select, [role=img], img"))
        if (!(one.labels?.length || name(one) || one.hasAttribute("alt"))) faults.push(`no label: ${one.outerHTML}`);
    return faults;
}"""


def button(page, name):
    """In the dialog, if one is open: the rest of the page is then hidden from screen readers."""
    return page.get_by_role("button", name=name, exact=True)


def tap(page, *names):
    for name in names:
        found = button(page, name if isinstance(name, re.Pattern) else str(name)).and_(page.locator(":enabled")).first
        found.tap() if page.touch else found.click()


def starting(words):
    return re.compile(f"^(✓ )?{words}")


def seat(page, number):
    return page.locator(f'.seat[data-key="{number}"]')


def scores(page, *points):
    expect(page.locator(".seat .score")).to_have_text([f"score {each}" for each in points])


def look(page, name, *, scrolls=False, sizes=SIZES):
    """At every size, all that is needed must be in view, large enough to tap, and labelled."""
    before, faults = page.viewport_size, {}
    for size, (width, height) in sizes.items():
        page.set_viewport_size({"width": width, "height": height})
        faults[size] = page.evaluate(f"(scrolls) => ({SETTLED})().then(() => ({FAULTS})(scrolls))", scrolls)
        if SHOTS:
            page.screenshot(path=Path(SHOTS, f"{name}.{size}.png"))
    page.set_viewport_size(before)
    page.troubles += [f"{name}, {size}: {fault}" for size, found in faults.items() for fault in found]


def join(visit, game, table, *names):
    """A phone for each name, by the code on the table."""
    tap(table, "Phones")
    expect(table.locator(".dialog .chunky").first).to_be_visible()
    if button(table, "Turn the network on").count():
        tap(table, "Turn the network on")
    code, phones = table.locator(".code").text_content(), []
    for name in names:
        phones.append(visit(f"{game.url.replace('127.0.0.1', box_name())}join#{code}", PHONE))
        phones[-1].fill("#name", name)
        tap(phones[-1], "Join")
        expect(phones[-1].locator(".me")).to_have_text(name)
    return phones
