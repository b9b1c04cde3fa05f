"""The television's page, played by quiz buzzers and a numpad alone."""

import io
import re
import sys
import zipfile

import pytest
from playwright.sync_api import expect

from dicewise.device import app
from dicewise.device.ports import Fault
from dicewise.device.storage.class_list import Listed
from dicewise.device.web.guard import box_name
from tests.device.numpad_games import BOOKLET, GAMES
from tests.device.web.at_the_television import box_with_a_television
from tests.device.web.browsing import PHONE, look, tap
from tests.device.web.test_voice import PIPER
from tests.device.wifi.stand_in import Manager

TELEVISION = {"viewport": {"width": 1280, "height": 720}}
# Notes each sound that is started or cut off. None ends by itself, as if it were very long.
LISTEN = """window.sounds = [];
for (const what of ["start", "stop"]) AudioBufferSourceNode.prototype[what] = () => sounds.push(what);"""


def keys(page):
    return page.locator(".keys li")


def chosen(page):
    return page.locator('.items [aria-current="true"]')


@pytest.mark.parametrize("name", GAMES)
def test_each_game_is_played_to_its_end(visit, tmp_path, name):
    settings, lines, scores = GAMES[name]
    with box_with_a_television(tmp_path, *settings) as box:
        television = visit(f"{box.url}tv", TELEVISION)
        for line in ("type <", "type E", *lines):
            box.do(line)
        expect(television.locator(".seat .score")).to_have_text(
            [f"score {score}".replace("-", "−") for score in scores]
        )
        expect(keys(television).filter(has_text="New game")).to_have_text("Hold Enter New game")
    prompts = [view["prompt"] for view in television.views if not view["board"]["paused"]]
    assert {hint["cap"] for prompt in prompts for hint in prompt["keys"]} <= {*"+−*/7890", "Enter", "Backspace"}
    assert not [prompt["guide"] for prompt in prompts if re.search(r"OK|#|\b[BCD]\b|[Tt]ap", prompt["guide"])]


def test_from_the_first_start_to_an_equation_that_is_being_typed(visit, tmp_path):
    with box_with_a_television(tmp_path) as box:
        box.ask(lambda table: table.roster.listing.bring([Listed("Ada"), Listed("Bo")], as_new=False))
        television = visit(f"{box.url}tv", TELEVISION)
        expect(keys(television)).to_contain_text(["Enter Test it", "+ Not now"])
        box.do("type +")
        expect(television.locator("img.qr")).to_be_visible()
        expect(television.locator(".code")).to_have_text(re.compile(r"^\d{6}$"))
        for line in ("type <", "buzz 1", "buzz 2"):
            box.do(line)
        expect(television.locator(".buzzed .in")).to_have_count(2)
        box.do("type E---E")
        expect(chosen(television)).to_have_text("Buzzer 1a guest")
        box.do("type E")
        expect(chosen(television)).to_have_text("Buzzer 1Ada")
        box.do("type <-----")
        expect(chosen(television)).to_have_text("How to playRace")
        box.do("type <E")
        box.post(Fault("camera", "NO CAMERA", app.monotonic_ms()))
        box.do("type 7E4E5")
        expect(television.locator(".asked.now .die")).to_have_attribute("aria-label", re.compile("5"))
        for line in ("type E2E3E", "buzz 1", "type 28E", "type 592"):
            box.do(line)
        expect(television.locator(".entry sup")).to_have_text("2")
        expect(keys(television)).to_contain_text(["9 Power", "7 (", "Enter Done", "Backspace Rub out"])
        box.do("hold E")
        expect(chosen(television)).to_have_text("Go on with the game")


@pytest.mark.parametrize("count", [1, 2, 3])
def test_faults_leave_the_first_start_and_the_menu_on_their_card(visit, tmp_path, count):
    with box_with_a_television(tmp_path) as box:
        television = visit(f"{box.url}tv", TELEVISION)
        for part in ("camera", "display", "buzzers")[:count]:
            box.post(Fault(part, f"NO {part.upper()}", app.monotonic_ms()))
        for line, shown in (("type +", "img.qr"), ("type <", ".items"), ("buzz 1", ".buzzed")):
            box.do(line)
            expect(television.locator(shown)).to_be_visible()
            expect(television.locator("main")).to_contain_text("NO CAMERA")
            card = television.locator("main").bounding_box()
            assert television.locator("main > *").first.bounding_box()["y"] > card["y"], shown


def test_it_speaks_and_cuts_off_what_no_longer_holds(visit, tmp_path, monkeypatch):
    monkeypatch.setattr(app, "piper_command", lambda voice: [sys.executable, "-c", PIPER, str(tmp_path / "heard")])
    with box_with_a_television(tmp_path, "mode=shout", "names=Ada,Bo") as box:
        for line in ("type <", "type E", BOOKLET):
            box.do(line)
        television = visit(f"{box.url}static/icon.svg", TELEVISION)
        television.add_init_script(LISTEN)
        television.goto(f"{box.url}tv")
        television.wait_for_function("() => sounds.length === 1")
        box.do("buzz 2")
        television.wait_for_function("() => sounds.join() === 'start,stop,start'")
    heard = (tmp_path / "heard").read_text()
    assert (heard.startswith("Get close to twenty eight."), "Bo" in heard, "Shout it out" in heard) == (
        True,
        True,
        False,
    )


def test_a_phone_on_the_boxs_own_wifi_gives_it_another(visit, tmp_path, monkeypatch):
    manager = Manager({"<b>Zoë’s</b>": "right password", "Next door": "a secret"})
    monkeypatch.setenv("DICEWISE_WIFI_SOCKET", "a stand-in")
    monkeypatch.setattr("dicewise.device.hardware.wifi.ask_helper", manager)
    monkeypatch.setattr("dicewise.device.web.wifi_routes.WARNING_MS", 300)
    monkeypatch.setattr("dicewise.device.web.listener.box_address", box_name)
    with box_with_a_television(tmp_path) as box:
        television = visit(f"{box.url}tv", TELEVISION)
        box.do("type +*")
        expect(television.locator("body")).to_contain_text("Shall it make its own?")
        box.do("type E")
        expect(television.locator("h2")).to_have_text("The box's own Wi-Fi")
        password = television.locator(".password").text_content()
        phone = visit(f"{box.url}setup#wifi", PHONE)
        tap(phone, "<b>Zoë’s</b>")
        for typed, news in [("short", "8 to 63"), ("wrong password", "Check the password"), ("right password", "")]:
            phone.get_by_label("Password").fill(typed)
            look(phone, "setup-wifi", sizes={"narrow": (360, 640)})
            tap(phone, "Join it")
            expect(phone.locator(".note")).to_contain_text(news)
        expect(phone.locator("h2")).to_have_text("The box is on “<b>Zoë’s</b>”")
        report = phone.request.get(f"{box.url}setup/report").body()
    with zipfile.ZipFile(io.BytesIO(report)) as archive:
        kept = [
            *map(archive.read, archive.namelist()),
            *(path.read_bytes() for path in (tmp_path / "data").glob("*.*")),
        ]
    assert not [
        secret
        for secret in (password, "right password", "wrong password")
        if any(secret.encode() in text for text in kept)
    ]
