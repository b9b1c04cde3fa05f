import sys

import numpy as np
import pytest
from luma.core.interface.serial import noop, spi
from luma.led_matrix.device import max7219
from PIL import Image

from dicewise.device.display.layout import Layout
from tests.device.hardware.bench import Chips, showing


def show(bench, seed=0):
    frame = np.random.default_rng(seed).random(bench.settings.display_shape) < 0.5
    bench.box.show(showing(frame))
    return frame


@pytest.mark.parametrize(("size", "chips"), [("64x16", 16), ("32x8", 4)])
def test_the_bytes_on_the_bus_light_the_frame_as_luma_would_for_common_boards(make_bench, size, chips):
    bench = make_bench(display=size, brightness=3)
    frame = show(bench)
    bench.wait(0)
    assert np.array_equal(bench.chips.picture(), frame)
    assert set(bench.chips.registers[:, 10]) == {3}
    assert bench.chips.max_speed_hz == 1_000_000

    plain, (height, width) = Chips(chips), frame.shape
    max7219(spi(spi=plain, gpio=noop()), width, height, block_orientation=-90).display(Image.fromarray(frame))
    assert bench.chips.writes[-8:] == plain.writes[-8:]


def test_rpi_gpio_is_never_loaded(bench):
    assert "RPi.GPIO" not in sys.modules


def test_only_the_newest_frame_is_sent_and_only_once(bench):
    bench.chips.writes.clear()
    for seed in range(5):
        show(bench, seed)
    assert bench.chips.writes == []  # The loop's thread never touches the bus.
    bench.wait(10)
    frame = show(bench, 4)
    bench.wait(10)
    assert len(bench.chips.writes) == 8
    assert np.array_equal(bench.chips.picture(), frame)


def test_a_chip_that_glitches_is_right_again_within_two_seconds(bench):
    frame = show(bench)
    bench.wait(100)
    bench.chips.registers[5] = 0xFF
    bench.chips.registers[9] = 0
    bench.wait(2000)
    assert np.array_equal(bench.chips.picture(), frame)


def test_closing_leaves_the_display_dark(bench):
    show(bench)
    bench.wait(0)
    bench.box.close()
    assert bench.chips.closed and not bench.chips.picture().any()


@pytest.mark.parametrize(
    ("layout", "block", "dot"),
    [
        (Layout(0), 8, (0, 1)),
        (Layout(90), 8, (6, 0)),
        (Layout(0, mirrored=True), 8, (0, 6)),
        (Layout(0, from_right=True), 15, (0, 1)),
        (Layout(0, from_bottom=True), 0, (0, 1)),
        (Layout(0, zigzag=True), 15, (7, 6)),
    ],
)
def test_where_a_dot_of_the_bottom_left_block_goes(layout, block, dot):
    frame = np.zeros((16, 64), bool)
    frame[8, 1] = True
    assert np.argwhere(layout.chain(frame)).tolist() == [[dot[0], 8 * block + dot[1]]]
