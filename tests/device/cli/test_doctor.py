import json
import os
import sys
from functools import partial

import cv2
import pytest

from dicewise.device.activities import doctor_steps
from dicewise.device.cli import doctor
from dicewise.device.cli.main import main
from dicewise.device.hardware import findings
from dicewise.device.hardware.parts import Parts
from dicewise.device.settings import learnt
from dicewise.models.render.tray import render_tray
from tests.device.hardware.bench import Chips, Header


@pytest.fixture
def a_pi(tmp_path, monkeypatch):
    files = {
        "firmware/devicetree/base/model": "Raspberry Pi 5 Model B Rev 1.0\0",
        "class/hwmon/hwmon2/name": "rpi_volt\n",
        "class/hwmon/hwmon2/in0_lcrit_alarm": "0\n",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.setattr(findings, "_SYSTEM", tmp_path)
    monkeypatch.setattr(doctor, "Parts", partial(Parts, pins=Header(doctor.monotonic_ms), spi=Chips(16)))
    return tmp_path


def film(path, frame):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 30, frame.shape[1::-1])
    for _ in range(3):
        writer.write(frame)
    writer.release()
    return str(path)


def troubles(capsys):
    lines = map(json.loads, capsys.readouterr().out.splitlines())
    return {line["part"]: line["advice"] for line in lines if not line["ok"]}


def test_with_no_parts_each_is_named_and_nothing_is_faked(capsys, monkeypatch, tmp_path):
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    monkeypatch.setattr(findings, "_SYSTEM", tmp_path)
    for name in ("lgpio", "spidev", "picamera2"):
        monkeypatch.setitem(sys.modules, name, None)
    assert main(["doctor", "--json", "--camera", "pi"]) == 1
    assert list(troubles(capsys)) == ["board", "buzzers, lamps, piezo and keypad", "display", "camera"]


def test_a_sound_box_exits_0(a_pi, capsys):
    assert main(["doctor", "--quick", "--camera", film(a_pi / "tray.avi", render_tray([], 1))]) == 0
    assert capsys.readouterr().out.endswith("Nothing wrong was found.\n")


def test_a_weak_supply_a_dark_tray_and_a_useless_folder_are_named(a_pi, capsys):
    (a_pi / "class/hwmon/hwmon2/in0_lcrit_alarm").write_text("1\n")
    dark = film(a_pi / "tray.avi", render_tray([], 1) // 20)
    assert main(["doctor", "--json", "--camera", dark, "--data", f"{dark}/games"]) == 1
    assert list(troubles(capsys)) == ["power", "storage", "camera light"]


@pytest.mark.parametrize("flags", [["--set", "colour=red"], ["--camera", "no-such-film.mp4"]])
def test_bad_input_exits_2_with_one_line(capsys, flags):
    assert main(["doctor", *flags]) == 2
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n")) == ("", 1)


def test_at_a_terminal_it_goes_through_the_parts_and_saves_the_layout(a_pi, capsys, monkeypatch):
    monkeypatch.setattr(doctor_steps, "_BUZZER_SECONDS", 0)
    monkeypatch.setattr(doctor_steps, "_KEY_SECONDS", 0)
    answers = {"readable": [b"n"], "upright": [b"n", b""], "12345678": [b""], "Is lamp": [b"y"] * 4, "tune": [b"s"]}
    keyboard, terminal = os.openpty()

    def respond(line, **_):
        sys.stdout.write(f"{line}\n")
        for words, replies in answers.items():
            if words in line and "Press #" in line:
                os.write(keyboard, replies.pop(0) + b"\n")

    monkeypatch.setattr(doctor, "print", respond, raising=False)
    with open(terminal) as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        assert main(["doctor", "--camera", "987", "--data", str(a_pi)]) == 1
    os.close(keyboard)
    assert learnt.load(a_pi).layout.turn == 180
    assert "To mend: camera; buzzer 1; buzzer 2; buzzer 3; buzzer 4; keypad; sound." in capsys.readouterr().out
