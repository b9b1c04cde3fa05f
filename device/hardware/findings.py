"""The self-test's checks that need nobody's help."""

import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from dicewise.device.activities.findings import Finding
from dicewise.device.hardware.kiosk import why_no_browser
from dicewise.device.hardware.parts import Parts

_SYSTEM = Path("/sys")
_LEAST_FREE_BYTES = 20_000_000


def board_findings() -> Iterator[Finding]:
    model = _read(_SYSTEM / "firmware/devicetree/base/model")
    if "Raspberry Pi" not in model:
        yield Finding.trouble("board", "This is not a Raspberry Pi. `dicewise play` needs none.")
        return
    yield Finding.good("board", f"{model}.")
    for sensor in _SYSTEM.glob("class/hwmon/*"):
        if _read(sensor / "name") == "rpi_volt":
            sagging = _read(sensor / "in0_lcrit_alarm") == "1"
            advice = "The supply is too weak. Use the Pi's official one, and give the display its own."
            yield Finding("power", not sagging, advice if sagging else "The supply is holding up.")


def storage_finding(folder: Path) -> Finding:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder):
            free = shutil.disk_usage(folder).free
    except OSError as error:
        return Finding.trouble("storage", f"Games cannot be kept in {folder}: {error.strerror}.")
    if free < _LEAST_FREE_BYTES:
        return Finding.trouble("storage", f"The disk of {folder} is full. Free some space.")
    return Finding.good("storage", f"Games are kept in {folder}.")


def part_findings(box: Parts) -> Iterator[Finding]:
    """Which parts opened. Whether anything is wired to them takes a person to tell."""
    for name, cause in box.missing.items():
        yield Finding.trouble(name, f"{cause}.")
    for wired in filter(None, (box.buzzers, box.lamps, box.piezo, box.keypad, box.display)):
        yield Finding.good(wired.name, "The pins are ready.")
    if box.television and (size := box.television.size):
        why = box.settings.display == "tv" and why_no_browser()
        yield Finding.good("television", f"Found a screen of {size[0]}x{size[1]}. {why or ''}".strip())
    elif box.television:
        yield Finding.good("television", "None is plugged in, or it is off. A paired phone shows the same.")
    if box.kiosk and box.kiosk.has_given_up:
        yield Finding.trouble(
            "browser", "It showed no page, so the television has dots. See journalctl -u dicewise-tv."
        )
    for usb in (box.numpad, box.quiz_buzzers):
        if usb and usb.plugged_in:
            yield Finding.good(usb.name, f"Found {', '.join(usb.plugged_in)}.")
    for part, message in list(box.faults.items()):
        yield Finding.trouble(part, f"{message.capitalize()}. Check it and its wires.")


def _read(path: Path) -> str:
    try:
        return path.read_text(errors="replace").strip("\0\n ")
    except OSError:
        return ""
