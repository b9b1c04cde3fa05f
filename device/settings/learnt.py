"""What the self-test has learnt about this box's parts, kept as parts.json in the data folder."""

from dataclasses import dataclass, field
from pathlib import Path

from dicewise.device.display.keypad import LABELS
from dicewise.device.display.layout import Layout
from dicewise.device.small_store import json_store

FILE = "parts.json"


@dataclass(frozen=True)
class Learnt:
    layout: Layout = field(default_factory=Layout)
    keys: str = LABELS  # The key at each crossing of the keypad's pins.

    def __post_init__(self) -> None:
        if sorted(self.keys) != sorted(LABELS):
            raise ValueError("those are not the keypad's keys")


def load(folder: Path) -> Learnt:
    return json_store(folder / FILE, Learnt).load()


def save(folder: Path, learnt: Learnt) -> None:
    """Raises `BadInput` if it cannot."""
    json_store(folder / FILE, Learnt).save(learnt)
