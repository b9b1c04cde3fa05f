import errno
from dataclasses import replace
from itertools import product
from types import SimpleNamespace
from unittest.mock import Mock

import numpy as np
import pytest

from dicewise.device.activities import doctor_steps
from dicewise.device.activities.doctor import doctor_entry
from dicewise.device.display.draw import draw, scroll_ms
from dicewise.device.display.keypad import LABELS
from dicewise.device.display.layout import Layout
from dicewise.device.display.screen import Screen
from dicewise.device.ports import Buzzed, Fault, Pad, Pressed, Seen, Tick
from dicewise.device.settings import learnt
from dicewise.game.dice import Die, Scene
from dicewise.game.keys import Key
from tests.device.hardware.bench import NO_WIRING, showing


class Maker:
    """Somebody at the bench who does as the self-test says, and judges by what the parts really do."""

    def __init__(self, bench, eyes=None, boards=None):
        self.bench, self.boards = bench, boards or Layout()
        self.doctor = doctor_entry(bench.box, eyes).open(bench.now)
        self.buttons = {seat: seat for seat in range(1, 5)}
        self.broken_keys, self.looks, self.tunes = "", [], []

    def tell(self, *events):
        for event in (*self.bench.posted, *events, Tick(self.bench.now)):
            self.tunes += self.doctor.handle(event)
        self.bench.posted.clear()

    def sees(self, frame, rows):
        """Whether these rows of dots show as in `frame`, on boards that are made as `self.boards` says."""
        self.bench.box.show(showing(frame))
        self.bench.wait(0)
        wanted = np.zeros_like(frame)
        wanted[:rows] = True
        return not ((np.hstack(self.bench.chips.blocks()) ^ self.boards.chain(frame)) & self.boards.chain(wanted)).any()

    def act(self):
        look, bench = self.doctor.panel(self.bench.now), self.bench
        self.looks.append(look)
        screen, words = look.screen, look.guide.replace(",", "").split()
        frame = draw(screen, bench.settings.display_shape) if isinstance(screen, Screen) else screen
        if look.guide.startswith("Press buzzer") and int(words[2]) in self.buttons:
            bench.buzz(self.buttons[int(words[2])])
        elif look.guide.startswith("Press the key") and words[3] not in self.broken_keys:
            bench.type(words[3])
        elif look.guide.startswith("Press"):
            bench.now += 15_000
        elif look.guide.startswith("Roll"):
            return self.tell(Seen(Scene((Die("d12", 7), Die("d6", 2, sure=False))), bench.now))
        else:
            return self.tell(
                Pressed(Key.OK if self.sees(frame, 8 if "top row" in look.guide else 16) else Key.UP, bench.now)
            )
        self.tell()

    def finish(self):
        while not self.doctor.finished:
            assert len(self.looks) < 100
            self.act()
        return {finding.part: finding.advice for finding in self.doctor.findings if not finding.ok}


@pytest.fixture
def eyes():
    return SimpleNamespace(latest=lambda: (None, ()), checks=list, settling=lambda: False)


@pytest.mark.parametrize("size", ["64x16", "32x8"])
def test_a_sound_box_passes_and_every_screen_fits(make_bench, eyes, size):
    maker = Maker(make_bench(display=size), eyes)
    assert maker.finish() == {}
    parts = " ".join(finding.part for finding in maker.doctor.findings)
    assert parts == "display buzzer 1 buzzer 2 buzzer 3 buzzer 4 lamp 1 lamp 2 lamp 3 lamp 4 keypad sound camera"
    assert [look.lamps for look in maker.looks if "Is lamp" in look.guide] == [(1,), (2,), (3,), (4,)]
    assert "win" in maker.tunes
    assert [maker.looks[-2].screen.top, maker.looks[-1].screen.top] == ["7, ?", "✓ ALL GOOD"]
    assert [look.screen for look in maker.looks if scroll_ms(look.screen, maker.bench.settings.display_shape)] == []


def test_however_the_boards_are_made_and_chained_the_layout_is_found_and_kept(bench, tmp_path):
    for boards in (Layout(*choice) for choice in product((0, 90, 180, 270), *[(False, True)] * 4)):
        bench.box.learn(learnt.Learnt())
        maker = Maker(bench, boards=boards)
        while not maker.doctor.findings:
            assert len(maker.looks) <= 17
            maker.act()
        assert (maker.doctor.findings[0].ok, learnt.load(tmp_path).layout) == (True, boards)


@pytest.mark.parametrize(("settles_at", "judged_at"), [(2500, 3000), (10**9, 25_000)])
def test_the_picture_is_judged_once_the_camera_has_settled_or_had_its_time(make_bench, eyes, settles_at, judged_at):
    bench, judged = make_bench(**NO_WIRING), []
    eyes.settling, eyes.checks = lambda: bench.now < settles_at, lambda: judged.append(bench.now) or []
    maker = Maker(bench, eyes)
    maker.act()
    while not judged:
        bench.now += 500
        maker.tell()
    assert judged == [judged_at]


def test_leaving_halfway_puts_the_display_back(bench):
    maker = Maker(bench)
    maker.tell(*[Pad("A", 0)] * 3)
    frame = maker.doctor.panel(0).screen
    assert not maker.sees(frame, 16)
    maker.doctor.close()
    assert maker.sees(frame, 16)


def test_a_ribbon_plugged_in_backwards_is_learnt(make_bench):
    for _ in range(2):  # The second time, what was learnt is loaded and must not be undone.
        bench = make_bench(before=lambda bench: setattr(bench, "ribbon", bench.ribbon[::-1]))
        assert Maker(bench).finish() == {}
        bench.type(LABELS)
        assert "".join(event.label for event in bench.posted) == LABELS


def test_keys_pressed_in_the_wrong_order_teach_nothing():
    assert not doctor_steps.wires_explain("213A456B789C*0#D")


def test_each_broken_part_is_named_with_the_pin_to_check(bench):
    bench.edges(4)
    bench.wait(10_100)
    bench.posted.clear()
    maker = Maker(bench)
    maker.buttons, maker.broken_keys = {1: 1, 2: 3}, "456B"
    assert maker.finish() == {
        "buzzer 2": "It acts as buzzer 3. Move its wire to header pin 31 (GPIO 6).",
        "buzzer 3": "No press arrived. Check its wires to header pin 36 (GPIO 16) and to ground.",
        "buzzer 4": "It is stuck down. Free it, or use its NO and COM tags, on header pin 37 (GPIO 26).",
        "keypad": "These keys do not work: 4 5 6 B. Check the wire to header pin 35.",
    }
    assert [look.screen.top for look in maker.looks[-4:]] == ["✗ buzzer 2", "✗ buzzer 3", "✗ buzzer 4", "✗ keypad"]


def test_two_buzzers_can_answer_when_the_keypad_is_dead(bench):
    maker = Maker(bench)
    maker.broken_keys = LABELS
    maker.tell(Buzzed(1, 0), *[Buzzed(seat, 0) for seat in (1, 2, 3, 4)], *[Buzzed(seat, 0) for seat in (1, 2, 1, 1)])
    troubles = maker.finish()
    assert list(troubles) == ["lamp 2", "keypad"]
    assert troubles["keypad"].startswith("No key works")


def test_a_full_disk_is_named_and_the_layout_still_holds(bench, monkeypatch):
    monkeypatch.setattr("os.fsync", Mock(side_effect=OSError(errno.ENOSPC, "No space left on device")))
    boards = replace(Layout(), from_right=True)
    assert list(Maker(bench, boards=boards).finish()) == ["saving"]
    assert bench.box.learnt.layout == boards


def test_left_alone_it_ends_and_passes_nothing_that_was_not_tested():
    doctor = doctor_entry(None, SimpleNamespace(latest=lambda: None)).open(0)
    doctor.handle(Fault("camera", "NO CAMERA", 0))
    for minute in range(120):
        doctor.handle(Tick(60_000 * minute))
    assert doctor.finished
    assert not any(finding.ok for finding in doctor.findings)
    assert [doctor.findings[0].part, doctor.findings[-1].part] == ["Pi parts", "camera"]
