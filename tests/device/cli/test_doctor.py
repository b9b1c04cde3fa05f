import json
import logging
import os
import sys
import zipfile
from functools import partial
from pathlib import Path

import cv2
import pytest

from dicewise.device.activities import doctor_steps
from dicewise.device.camera.eyes import BoxEyes
from dicewise.device.cli import doctor
from dicewise.device.cli.main import main
from dicewise.device.hardware import findings
from dicewise.device.hardware.parts import Parts
from dicewise.device.settings import learnt
from dicewise.device.storage.logbook import keeping_log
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


def test_a_box_with_no_wiring_misses_nothing(a_pi, capsys, monkeypatch):
    monkeypatch.setattr(doctor, "Parts", Parts)
    for name in ("lgpio", "gpiozero", "spidev"):
        monkeypatch.setitem(sys.modules, name, None)
    settings = str(Path(__file__).parents[3] / "systemd/no-wiring.toml")
    assert main(["doctor", "--json", "--settings", settings, "--camera", film(a_pi / "a.avi", render_tray([], 1))]) == 0
    parts = [json.loads(line)["part"] for line in capsys.readouterr().out.splitlines()]
    assert parts == ["board", "power", "storage", "television", "camera", "camera light"]


@pytest.mark.parametrize("pictures", [False, True])
def test_a_report_has_no_names_and_has_pictures_only_if_asked(a_pi, pictures):
    data, script = a_pi / "data", a_pi / "game.txt"
    script.write_text("roll d12 7 4 d6 5 2 3\nbuzz 1\nkeys 28 ok\n")
    assert main(["play", "--script", str(script), "--data", str(data), "--set", "names=Zoë, Bo Li"]) == 0
    with BoxEyes(lambda _: None, lambda: 0, data) as eyes:
        eyes.show_picture(render_tray([("d12", 7)], 1))
        eyes.tutor.correct(eyes.scene().dice[0].id, "d12", 1)
    with pytest.raises(KeyError), keeping_log(data):
        logging.warning("zoë and Bo Li of 192.168.1.9 lost /home/smith/a.mp4\nline 2: names = [Quentin")
        raise KeyError("Wendy")
    flags = [
        "--data",
        str(data),
        "--set",
        "names=Wendy",
        "--set",
        "brightness=5",
        *(["--pictures"] if pictures else []),
    ]
    assert main(["doctor", "--quick", "--camera", "987", "--report", str(a_pi / "report.zip"), *flags]) == 1
    with zipfile.ZipFile(a_pi / "report.zip") as report:
        texts = {name: report.read(name).decode() for name in report.namelist() if not name.endswith(".jpg")}
        photos = [name for name in report.namelist() if name.startswith("photos/")]
    assert photos == (["photos/misread/1.jpg", "photos/labels.jsonl"] if pictures else [])
    assert "FAIL  camera: no webcam 987" in texts["checks.txt"]
    assert texts["settings.txt"] == "brightness = 5\n"
    assert {"game = mathdice", "players = 2", "mode = race", "points = 4"} <= set(texts["rules.txt"].splitlines())
    assert "attach this file" in texts["READ-ME.txt"]
    assert {"python", "numpy", "dicewise"} <= json.loads(texts["versions.json"]).keys()
    assert "NAME and NAME of ADDRESS lost /home/USER/a.mp4" in texts["dicewise.log"]
    assert "KeyError" in texts["dicewise.log"]
    assert not [name for name in ("zoë", "bo li", "wendy", "quentin", "smith") if name in str(texts).lower()]


def test_a_weak_supply_a_dark_tray_and_a_useless_folder_are_named(a_pi, capsys):
    (a_pi / "class/hwmon/hwmon2/in0_lcrit_alarm").write_text("1\n")
    dark = film(a_pi / "tray.avi", render_tray([], 1) // 20)
    assert main(["doctor", "--json", "--camera", dark, "--data", f"{dark}/games"]) == 1
    assert list(troubles(capsys)) == ["power", "storage", "camera light"]


@pytest.mark.parametrize(
    "flags",
    [
        ["--set", "colour=red"],
        ["--camera", "no-such-film.mp4"],
        ["--report", "."],
        ["--report", "no/r.zip"],
        ["--pictures"],
    ],
)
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
