"""What the self-test has learnt about this box's parts, kept as parts.json in the data folder."""

import json
import logging
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, get_args

from dicewise.device.display.keypad import LABELS
from dicewise.device.display.layout import Layout, Turn
from dicewise.device.files import write_whole
from dicewise.game.errors import BadInput

log = logging.getLogger(__name__)
FILE = "parts.json"
FORMAT = 1


@dataclass(frozen=True)
class Learnt:
    layout: Layout = field(default_factory=Layout)
    keys: str = LABELS  # The key at each crossing of the keypad's pins.


def load(folder: Path) -> Learnt:
    """What was saved, or the defaults: no state of this file may keep the box from starting."""
    try:
        stored = _read(folder / FILE)
        learnt = Learnt(Layout(**stored["layout"]), stored["keys"])
        if stored["format"] != FORMAT:
            raise ValueError("it is from a newer Dicewise")
        if learnt.layout.turn not in get_args(Turn) or sorted(learnt.keys) != sorted(LABELS):
            raise ValueError("it is damaged")
    except FileNotFoundError:
        return Learnt()
    except (OSError, ValueError, KeyError, TypeError) as error:
        log.warning("%s was not used (%s): run `dicewise doctor`", folder / FILE, error)
        return Learnt()
    return learnt


def save(folder: Path, learnt: Learnt) -> None:
    """A power cut leaves either the old file or the new one."""
    path = folder / FILE
    if _is_newer(path):
        raise BadInput(f"{path} is from a newer Dicewise, and was left as it is")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        write_whole(path, json.dumps({"format": FORMAT} | asdict(learnt), indent=2).encode())
    except OSError as error:
        raise BadInput(f"{path} could not be saved: {error.strerror}") from error


def _read(path: Path) -> Any:
    return json.loads(path.read_bytes())


def _is_newer(path: Path) -> bool:
    try:
        return bool(_read(path)["format"] > FORMAT)
    except (OSError, ValueError, KeyError, TypeError):
        return False
