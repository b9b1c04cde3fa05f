"""A phone as the camera, in a browser whose camera is a film."""

import re
from contextlib import closing

import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright

from dicewise.device.camera.film import Film
from dicewise.device.web.guard import box_name
from dicewise.models.render.die import render_die
from dicewise.models.render.lens import to_bytes
from dicewise.models.render.tray import felt, place, toy_style
from tests.device.web.browsing import LAPTOP, SHOTS, SIZES, look, scores, tap
from tests.device.web.conftest import CHROMIUM, PATIENCE
from tests.device.web.filming import CAMERA_PHONE, camera_flags, go_on, held, invite, jpeg, scanned
from tests.device.web.playing import playing

LOOKED_AT = SIZES if SHOTS else {"narrow": SIZES["narrow"]}
BIG, SMALL = [("d12", 7), ("d12", 4)], [("d6", 5), ("d6", 2), ("d6", 3)]
# Headless, a page is never hidden and is granted no wake lock.
SLEEPER = """{
    let hidden = false;
    window.locks = [];
    Object.defineProperty(document, "hidden", { get: () => hidden });
    window.sleep = (asleep) => { hidden = asleep; document.dispatchEvent(new Event("visibilitychange")); };
    const request = async () => locks[locks.push({ released: false, release() { this.released = true; } }) - 1];
    Object.defineProperty(navigator, "wakeLock", { value: { request } });
}"""


@pytest.fixture(scope="module")
def film(tmp_path_factory):
    return tmp_path_factory.mktemp("camera") / "film.mjpeg"


@pytest.fixture(scope="module")
def chromium(film):
    if CHROMIUM is None:
        pytest.skip("there is no chromium on the PATH")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=camera_flags(film))
        yield browser
        browser.close()


def with_dice(canvas, dice):
    rng = np.random.default_rng(0)
    for at, (kind, value) in enumerate(dice):
        across = 100 if kind == "d12" else 80
        die = render_die(rng, toy_style(rng, kind), value, across, 5)
        place(rng, canvas, die, 90 + 150 * (at % 2), 120 + 120 * at, across)
    return to_bytes(canvas)


def upright_tray(dice):
    return with_dice(felt(0)[:, :400].copy(), dice)


def scan(visit, game, table):
    return visit(invite(game, table), CAMERA_PHONE)


@pytest.fixture
def visit(visit):
    """The box is no other site at its HTTPS port, nor at the one that it has after a restart."""
    pages = []
    yield lambda url, device: pages.append(visit(url, device)) or pages[-1]
    for page in pages:
        page.close()
        page.troubles[:] = [each for each in page.troubles if not re.match(f"https?://{box_name()}:", each)]


def test_a_round_of_shout_with_a_real_film_takes_one_tap(visit, film, shared, tmp_path):
    """No film of a thrown d12 is to be had, so two are drawn on the film's own table before each throw."""
    with closing(Film(shared / "films/real/ciechan-test10es.mp4", realtime=False, warn=print)) as real:
        thrown = [frame for frame, _ in iter(real.read, None)]
    bare, small = held(thrown[0], 2), [*map(jpeg, thrown), *held(thrown[-1], 4)]
    targets = [held(with_dice(thrown[0] / np.float32(255), big), 2) for big in (BIG, [("d12", 3), ("d12", 8)])]
    film.write_bytes(b"".join(frame for target in targets for frame in (*bare, *target, *small)))

    def deal():
        expect(table.locator("main.game")).to_have_attribute("data-phase", "shout")
        dice = [die["value"] for die in table.views[-1]["board"]["play"]["dice"]]
        return sorted(dice[:2]), sorted(dice[2:])

    with playing(tmp_path, "mode=shout", "names=Ada,Ben") as game:
        table = visit(game.url, LAPTOP)
        phone = scan(visit, game, table)
        go_on(phone)
        expect(table.locator(".phone-status")).to_have_text("The phone is watching.")
        tap(table, "Done")

        table.evaluate("window.taps = 0; addEventListener('pointerdown', () => taps++, true)")
        assert deal() == ([4, 7], [1, 3, 5])
        tap(table, "Ada")
        scores(table, 1, 0)
        assert deal() == ([3, 8], [1, 3, 5])
        assert table.evaluate("taps") == 1


def test_it_is_aimed_goes_quiet_and_comes_back_by_itself_until_it_is_stopped(visit, film, tmp_path):
    film.write_bytes(jpeg(upright_tray(BIG + SMALL)) * 30)

    def see(page, name):
        look(page, f"phone camera {name}", scrolls=True, sizes=LOOKED_AT)

    with playing(tmp_path) as game:
        table = visit(game.url, LAPTOP)
        phone = scan(visit, game, table)
        expect(phone.locator(".warning")).to_contain_text("Your connection is not private")
        see(phone, "warning")
        expect(table.locator(".phone-status")).to_contain_text("not watching yet")
        phone.add_init_script(SLEEPER)
        phone.on("websocket", lambda line: phone.troubles.append(line.url))
        go_on(phone)
        expect(phone.locator(".said")).to_contain_text("Ready.")
        expect(phone.locator("#marks .mark")).to_have_count(5)
        see(phone, "aiming")
        with phone.expect_request(lambda asked: "/frame" in asked.url and not asked.post_data_buffer):
            see(table, "dialog")
        tap(table, "Done")
        expect(table.locator(".prompt")).to_have_text("The phone is watching. Throw the dice.")
        see(table, "watching")

        phone.evaluate("sleep(true)")
        expect(table.locator(".fault")).to_contain_text("PHONE NOT WATCHING")
        expect(table.locator(".message")).to_have_count(0)
        expect(phone.locator("#finder")).to_be_hidden()
        see(table, "away")
        phone.evaluate("sleep(false)")
        expect(table.locator(".fault")).to_have_count(0)
        expect(phone.locator(".said")).to_contain_text("Ready.")
        assert phone.evaluate("locks.map((lock) => lock.released)")[-2:] == [True, False]
        table.close()
    expect(phone.locator(".said")).to_contain_text("Looking for Dicewise")

    with playing(tmp_path) as game:
        table = visit(game.url, LAPTOP)
        tap(table, "Start", "Stop using the phone")
        expect(phone.locator(".said")).to_have_text("This phone is not the camera now.")
        assert phone.evaluate("[video.srcObject, locks.pop().released]") == [None, True]
        see(phone, "dismissed")

        tap(table, "Use my phone", "The phone cannot open it?")
        see(table, "code")
        phone.goto(scanned(game.url, ""))
        phone.fill("#code", table.locator(".code").text_content())
        tap(phone, "Go")
        expect(phone.locator(".warning")).to_be_visible()
        tap(table, "Done")
        with phone.expect_file_chooser() as chooser:
            tap(phone, "Take a photo instead")
        chooser.value.set_files({"name": "a.jpg", "mimeType": "image/jpeg", "buffer": jpeg(upright_tray(BIG + SMALL))})
        expect(phone.locator(".said")).to_have_text("5 dice were found. Look at the table.")
        see(phone, "photos")
        expect(table.locator(".stage")).to_contain_text("28")
