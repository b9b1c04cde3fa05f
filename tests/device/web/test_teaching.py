"""Teaching from a phone, in real Chromium."""

import cv2
from playwright.sync_api import expect

from dicewise.models.render.tray import render_tray
from tests.device.web.browsing import PHONE, button, look, tap
from tests.device.web.playing import playing
from tests.vision.test_eyes import lessons


def test_a_wrong_face_is_asked_about_and_a_lesson_is_taken_back(visit, tmp_path):
    def show(value):
        cv2.imwrite(photo := str(tmp_path / f"{value}.jpg"), render_tray([("d12", value)], value))
        phone.set_input_files("#photo", photo)
        expect(phone.locator(".picture .mark")).to_contain_text(str(value))

    with playing(tmp_path) as game:
        phone = visit(f"{game.url}setup#teach", PHONE)
        guide = phone.locator(".guide")
        tap(phone, "Teach it")
        expect(guide).to_contain_text("every big die so that 1 is on top")
        expect(button(phone, "Take back last lesson")).to_have_count(0)
        show(1)
        expect(guide).to_contain_text("so that 2")
        show(7)
        look(phone, "teach a face", scrolls=True)
        tap(phone, "That is it")
        expect(guide).to_have_text("The box sees 7 on a die, not 2. Does every die really show 2?")
        look(phone, "teach question", scrolls=True)
        phone.wait_for_timeout(500)  # Or it would be taken for a double press.
        tap(phone, "Yes, it is 2")
        expect(guide).to_contain_text("so that 3")
        tap(phone, "Take back last lesson")
        expect(guide).to_have_text("That lesson is taken back. Pick up each big die and put it down with 2 on top.")
        look(phone, "teach taken back", scrolls=True)
        tap(phone, "Leave", "Teach it", "Take back last lesson")
        expect(guide).to_have_text("The last lesson was the 1 on a big die. Take it back?")
        look(phone, "teach earlier lesson", scrolls=True)
        tap(phone, "Keep it")
        expect(guide).to_contain_text("so that 1")
    assert lessons(tmp_path) == [("d12", 1, True)]
