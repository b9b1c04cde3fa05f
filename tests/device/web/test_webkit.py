"""A table and two phones in WebKit, the engine of Safari and of every browser on an iPhone."""

import os
import shutil
import subprocess

import pytest
from selenium import webdriver
from selenium.common import StaleElementReferenceException, TimeoutException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service

from tests.device.web.conftest import PATIENCE
from tests.device.web.playing import LONG_CLOCKS, playing

DRIVER = shutil.which("WebKitWebDriver")
pytestmark = pytest.mark.skipif(not (DRIVER and shutil.which("Xvfb")), reason="WebKitWebDriver or Xvfb is missing")
UNHURRIED = """const now = performance.now.bind(performance);
    performance.now = () => now() + 2000;
    Object.defineProperty(Event.prototype, "timeStamp", { get: performance.now })"""
FITS = """return [...document.querySelectorAll("html, .scroller, .controls")].every(
    (one) => one.scrollHeight <= one.clientHeight + 1 && one.scrollWidth <= one.clientWidth + 1)"""


@pytest.fixture
def webkit(tmp_path):
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x800x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            own = {"DISPLAY": f":{screen.stdout.readline().strip()}", "HOME": str(tmp_path), "no_proxy": "*"}
            plain = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "GTK_A11Y": "none", "GIO_USE_PROXY_RESOLVER": "dummy"}
            with webdriver.WebKitGTK(service=Service(DRIVER, env=os.environ | own | plain)) as browser:
                yield browser
        finally:
            screen.terminate()


class Window:
    def __init__(self, browser, url, size):
        browser.switch_to.new_window("window")
        browser.set_window_size(*size)
        browser.get(url)
        self.browser, self._handle = browser, browser.current_window_handle

    def until(self, found):
        self.browser.switch_to.window(self._handle)
        try:
            return WebDriverWait(self.browser, PATIENCE, 0.1, [StaleElementReferenceException]).until(found)
        except TimeoutException:
            pytest.fail(f"the page says: {self.browser.find_element(By.TAG_NAME, 'body').text!r}")

    def find(self, selector, words=""):
        def match(browser):
            shown = (one for one in browser.find_elements(By.CSS_SELECTOR, selector) if one.is_displayed())
            return next((one for one in shown if words in one.get_property("textContent")), None)

        return self.until(match)

    def tap(self, *names):
        for name in names:
            named = f'[@aria-label="{name}" or normalize-space()="{name}"]'
            path = f"//button[not(@disabled)][not(ancestor::*[@inert or @hidden])]{named}"
            button = self.until(lambda browser, path=path: browser.find_element(By.XPATH, path))
            self.browser.execute_script(UNHURRIED)
            button.click()

    def fits(self):
        self.until(lambda browser: browser.execute_script(FITS))


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Inside Selenium.
def test_both_games_on_three_devices(webkit, tmp_path):
    with playing(tmp_path / "data", *LONG_CLOCKS, "points=1") as game:
        table = Window(webkit, game.url, (1200, 720))
        table.tap("Phones", "Turn the network on")
        code, phones = table.find(".code").text, []
        # Each has a loopback address of its own, and so its own cookies.
        for name, address in [("Ada", "127.0.0.2"), ("Ben", "127.0.0.3")]:
            phones.append(Window(webkit, f"{game.url.replace('127.0.0.1', address)}join#{code}", (400, 680)))
            phones[-1].find("#name").send_keys(name)
            phones[-1].tap("Join")
            phones[-1].find(".me", name)
        ada, ben = phones
        table.tap("Done", "Start", "Tap dice in", 7, 4, 5, 2, 3, "Use these dice")
        ben.tap(2, 7, "OK")
        ada.find(".claim", "27")
        ada.tap(2, 8, "OK")
        ada.find(".pad", "Show how")
        webkit.switch_to.active_element.send_keys("5^2+3")
        ada.fits()
        ada.tap("OK")
        ben.find("h2", "Ada wins")
        table.find(".best", "52+3=28")
        table.fits()

        table.tap("Change game")
        table.find(".option", "Rolie Polie").click()
        table.find('.option[aria-pressed="true"]', "Rolie Polie")
        table.fits()
        table.tap("Start")
        ben.tap("I rolled the first 6")
        table.tap("Tap dice in", 3, 4, 2, 6, "Use these dice")
        ada.tap("Up ↑", 7)
        ben.find('.seat[data-key="1"] .score', "1")
        ben.fits()
        table.find(".written", "4+3")
        table.fits()
