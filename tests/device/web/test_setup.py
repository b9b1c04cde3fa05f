"""A new box with nothing on its pins, set up from a phone."""

import queue
import threading
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import datetime

from playwright.sync_api import expect

from dicewise.device import app
from dicewise.device.camera.source import CameraLost
from dicewise.device.settings.schema import Settings
from dicewise.device.storage.history import read_history
from dicewise.device.web.guard import box_name
from dicewise.game.errors import BadInput
from tests.device.camera.test_tray import table_with
from tests.device.hardware.bench import NO_WIRING
from tests.device.web.browsing import LAPTOP, PHONE, SHOTS, SIZES, look, tap

LOOKED_AT = SIZES if SHOTS else {"phone": SIZES["phone"]}
SPARE = (2, 130, 300)


class Camera:
    frame = None

    def read(self):
        time.sleep(0.1)
        if self.frame is None:
            raise CameraLost("webcam 0 was unplugged")
        return self.frame, app.monotonic_ms()

    def close(self):
        pass


@contextmanager
def switched_on(data):
    stop, starts = threading.Event(), queue.SimpleQueue()
    settings = Settings(NO_WIRING, {"port": 0})
    with ThreadPoolExecutor(1) as thread:
        box = thread.submit(app.play, settings, data, hardware=True, stopping=stop.is_set, started=starts.put)
        try:
            yield starts
        finally:
            stop.set()
            box.result()


def no_leds(_):
    raise BadInput("SPI is off")


def step(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def test_from_the_first_start_to_a_report(visit, tmp_path, monkeypatch):
    camera = Camera()
    camera.frame = table_with(SPARE, (4, 600, 300))
    monkeypatch.setattr(app, "open_source", lambda *_, **__: camera)
    monkeypatch.setattr(app, "network_set_the_clock", lambda: False)
    monkeypatch.setattr("dicewise.device.web.listener.box_address", lambda: "192.0.2.7")  # Only shown.
    monkeypatch.setattr("dicewise.device.hardware.display.open_spi", no_leds)
    (tmp_path / "misread").mkdir()
    (tmp_path / "misread/1.json").write_text("{}")
    (tmp_path / "misread/1.jpg").write_text("a die")
    (tmp_path / "dicewise.log").write_text("Ada has won")

    def see(page, name):
        look(page, f"set-up {name}", scrolls=True, sizes=LOOKED_AT)

    with switched_on(tmp_path) as starts:
        wired = starts.get(timeout=60)
        table = visit(wired.url, LAPTOP)
        tap(table, "Not now")
        code = table.locator(".code").text_content()
        see(table, "code")
        table.close()

        phone = visit(wired.url.replace("127.0.0.1", box_name()), PHONE)
        phone.add_init_script("Date.now = () => Date.UTC(2040, 5, 15)")
        for path in ("tray", "settings", "checks", "report"):
            assert phone.evaluate("async (path) => (await fetch(path)).status", f"/setup/{path}") == 403
        phone.fill("#code", code)
        tap(phone, "Go")
        expect(phone.locator(".onward")).to_be_visible()
        see(phone, "paired")
        step(phone, "Set up the box")
        expect(phone.locator("#picture .mark")).to_have_count(2)
        expect(phone.locator("#checks .good")).to_have_count(3)
        see(phone, "aim")

        step(phone, "Next")
        expect(phone.locator(".corner")).to_have_count(4)
        area = phone.locator("#picture image").bounding_box()
        for across, down in [(0.25, 0.05), (0.8, 0.95)]:
            phone.touchscreen.tap(area["x"] + across * area["width"], area["y"] + down * area["height"])
        see(phone, "tray")
        tap(phone, "Save the tray")
        expect(phone.locator("#picture .mark")).to_have_count(1)

        camera.frame = table_with(SPARE)
        expect(phone.locator("#picture .mark")).to_have_count(0)
        with phone.expect_response("**/setup/tray"):
            step(phone, "Next")
        camera.frame = table_with(SPARE, (5, 800, 450))
        expect(phone.locator(".words h2")).to_have_text("Throw 1 was caught.")
        expect(phone.locator(".words .die")).to_have_attribute("aria-label", "white six-sided die showing 5")
        see(phone, "throw")

        step(phone, "Next")
        tap(phone, "Teach it", "Skip big dice")
        expect(phone.locator(".wanted")).to_contain_text("Face 13 of 18")
        see(phone, "teach")
        tap(phone, "Leave")

        step(phone, "Next")
        phone.get_by_label("LED brightness").fill("99")
        tap(phone, "Save")
        expect(phone.locator(".message.bad")).to_contain_text("0 to 15")
        phone.get_by_label("LED brightness").fill("4")
        phone.locator("[name=display]").select_option("64x16")
        tap(phone, "Save")
        expect(phone.locator(".message.bad")).to_contain_text("earlier settings: no display (SPI is off)")
        expect(phone.get_by_label("LED brightness")).to_have_value("4")  # Only the display has gone back.
        see(phone, "settings")
        phone.get_by_label("LED brightness").fill("5")
        phone.get_by_label("Settings of").select_option("mathdice")
        phone.locator("[name=points]").fill("7")
        see(phone, "rules")
        tap(phone, "Save")
        expect(phone.locator(".message.good")).to_contain_text("Saved.")
        expect(phone.locator("#offline")).to_be_hidden()

        step(phone, "Next")
        expect(phone.locator(".findings")).to_contain_text("Games are kept")
        see(phone, "check")
        frame, camera.frame = camera.frame, None
        expect(phone.locator(".findings .bad", has_text="Webcam 0 was unplugged.")).to_be_visible()
        expect(phone.locator(".words h2")).to_have_text("Something needs a look.")
        step(phone, "Aim")
        expect(phone.locator(".words")).to_have_text("No picture yet.Webcam 0 was unplugged.")
        see(phone, "no picture")
        camera.frame = frame
        expect(phone.locator(".fault")).to_have_count(0)
        step(phone, "Check")
        tap(phone, "Self-test")
        expect(phone.locator(".activity .picture")).to_be_visible()
        tap(phone, "Skip")
        expect(phone.locator(".activity .findings")).to_contain_text("It saw no roll")
        see(phone, "self-test")
        tap(phone, "Leave")
        step(phone, "Play")
        phone.locator(".player input").first.fill("Ada")
        phone.keyboard.press("Enter")
        tap(phone, "Start")
        expect(phone.locator(".title")).to_contain_text("first to 7")

        phone.goto(f"{phone.url}setup#check")
        expect(phone.locator(".findings")).to_be_visible()
        tap(phone, "Report a problem")
        see(phone, "report")
        for agreed in (False, True):
            phone.get_by_label("Add close-ups").set_checked(agreed)
            with phone.expect_download() as download:
                step(phone, "Save the report")
            with zipfile.ZipFile(download.value.path()) as report:
                assert ("photos/misread/1.jpg" in report.namelist()) == agreed
                assert b"It saw no roll" in report.read("checks.txt")
                assert b"brightness = 5" in report.read("settings.txt")
                assert report.read("dicewise.log").startswith(b"NAME has won")
        phone.close()

    with switched_on(tmp_path) as starts:
        assert starts.get(timeout=60).loop.table.activity is None
    assert [datetime.fromisoformat(game.started).year for game in read_history(tmp_path).games.values()] == [2040]
