"""A film as the camera of Chromium, and a phone's way from the table's code to watching."""

import cv2

from dicewise.device.web.guard import box_name
from tests.device.web.browsing import PHONE, tap

RATE = 30  # Chromium plays a file of JPEGs at this rate, again and again.
CAMERA_PHONE = {**PHONE, "ignore_https_errors": True}


def camera_flags(film):
    """The file is read each time that a page opens the camera."""
    fake = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    network = [f"--host-resolver-rules=MAP {box_name()} 127.0.0.1", "--no-proxy-server"]
    return [*fake, f"--use-file-for-fake-video-capture={film}", *network]


def jpeg(frame, quality=90):
    return cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def held(frame, seconds):
    return [jpeg(frame)] * round(seconds * RATE)


def scanned(url, code):
    """What the QR code opens, under the name that leads to the game on loopback."""
    return f"{url.replace('127.0.0.1', box_name())}phone#{code}"


def invite(game, table):
    """Starts a game, and returns what its QR code opens."""
    tap(table, "Start", "Use my phone", "Turn the network on")
    return scanned(game.url, table.locator(".code").text_content())


def go_on(phone):
    with phone.expect_navigation():
        phone.get_by_role("link", name="Go on").tap()
