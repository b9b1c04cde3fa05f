import io
from pathlib import Path

from gpiozero.pins.mock import MockFactory
from pypdf import PdfReader

from dicewise.device.settings.header import PINS
from dicewise.device.settings.parts import PartSettings
from docs.guide.wiring import guide_files, pin_table

DOCS = Path(__file__).resolve().parents[2] / "docs"


def drawn(path, content):
    """A PDF's bytes also hold its fonts, which change with ReportLab."""
    return PdfReader(io.BytesIO(content)).pages[0].extract_text() if path.suffix == ".pdf" else content


def test_the_pin_table_wiring_picture_and_sticker_are_current():
    stale = [path.name for path, new in guide_files(DOCS).items() if drawn(path, new) != drawn(path, path.read_bytes())]
    assert not stale, "run: python -m docs.guide.wiring"
    assert pin_table(PartSettings()) in (DOCS / "wiring.md").read_text(encoding="utf-8")


def test_the_table_follows_the_settings():
    assert "| Buzzers 1 to 2 | 7, 8 | 4, 14 |" in pin_table(PartSettings(buzzer_pins=(4, 14)))


def test_our_header_is_gpiozeros():
    theirs = MockFactory(revision="c04170").board_info.headers["J8"].pins
    names = {"3.3 V": "3V3", "5 V": "5V", "ground": "GND"}
    assert [names.get(pin, f"GPIO{pin}") for pin in PINS] == [theirs[number].name for number in range(1, 41)]
