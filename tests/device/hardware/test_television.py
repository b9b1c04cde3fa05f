from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from dicewise.device.display.draw import draw
from dicewise.device.display.screen import Screen
from dicewise.device.hardware import television
from dicewise.device.ports import View
from tests.device.hardware.bench import NO_WIRING

FRAME = draw(Screen("28 | 5 2 3", "BUZZ!"), (16, 64))


def plug_in(width, height, bits):
    """A file in place of the framebuffer. Returns a function that gives its picture."""
    stride = width * bits // 8 + 64
    television._FACTS.mkdir()
    for name, fact in {"virtual_size": f"{width},{height}", "bits_per_pixel": bits, "stride": stride}.items():
        (television._FACTS / name).write_text(f"{fact}\n")
    television._DEVICE.write_bytes(b"\xff" * stride * height)

    def picture():
        rows = np.fromfile(television._DEVICE, np.uint8).reshape(height, stride)[:, :-64].reshape(height, width, -1)
        return cv2.cvtColor(rows, cv2.COLOR_BGR5652BGR if bits == 16 else cv2.COLOR_BGRA2BGR)

    return picture


@pytest.mark.parametrize("screen", [(1920, 1080, 16), (1280, 720, 32), (720, 480, 16)])
def test_a_screen_that_is_plugged_in_late_shows_the_dots_and_the_guide(make_bench, screen):
    bench = make_bench(**NO_WIRING)
    bench.box.show(View(FRAME, (), "Make 28 from 5, 2 and 3 with + − × ÷ and powers, and buzz. " * 9, None))
    bench.wait(100)
    picture = plug_in(*screen)
    bench.wait(2000)
    shown = picture()
    split = len(shown) * 62 // 100
    left, top, width, height = cv2.boundingRect(shown[:split, :, 2].copy())
    rows, columns = (top + (np.arange(16) + 0.5) * height / 16), (left + (np.arange(64) + 0.5) * width / 64)
    blue, _, red = cv2.split(shown[rows.astype(int)][:, columns.astype(int)])
    assert np.array_equal((red > 200) & (blue < 60), FRAME)
    left, top, width, height = cv2.boundingRect(shown[split:, :, 1].copy())
    assert screen[0] * 0.05 < left < left + width < screen[0] * 0.95
    assert split + top + height < screen[1] * 0.96
    bench.box.television.close()
    assert not picture().any()
    assert bench.faults() == []


@pytest.mark.parametrize("bits", [16, 32])
def test_the_camera_s_picture_follows_it_live_and_then_gives_way_to_the_dots(make_bench, bits):
    bench, picture, live = make_bench(**NO_WIRING), plug_in(1280, 720, bits), np.zeros((720, 1280, 3), np.uint8)
    bench.box.eyes = SimpleNamespace(latest=lambda: (live, [SimpleNamespace(box=(10, 10, 90, 90))]))
    bench.box.show(View(FRAME, (), "Roll.", None, shows_tray=True))
    for colour in ([248, 0, 0], [0, 0, 248]):
        live[:] = colour
        bench.wait(300)
        assert list(picture()[300, 640]) == colour
    bench.box.show(View(FRAME, (), "Roll.", None))
    bench.wait(100)
    assert not (picture() == colour).all(axis=2).any()
