"""Runs inside installer.sh's root: the new version opens what the first release stored."""

from pathlib import Path

from first_start_checks import check

from dicewise.device.settings import learnt
from dicewise.device.settings.file import load_settings
from dicewise.vision.taught import TaughtDice

DATA = Path("/var/lib/dicewise")

taught, parts = TaughtDice(DATA), learnt.load(DATA)
taught.load()
check("the taught dice are known", taught.lessons and not taught.damage)
check("what the self-test learnt holds", (parts.layout.turn, parts.layout.zigzag, parts.keys[:4]) == (90, True, "DCBA"))
check("the settings hold", load_settings("/etc/dicewise/settings.toml").values["brightness"] == 5)
