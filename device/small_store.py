"""A small file in the data folder that holds one value, such as the tray's edges or the paired devices.

No state of such a file keeps the box from starting: a damaged one is as good as empty, and a newer release's is left
alone. A power cut leaves either the old file or the new one.
"""

import json
import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

import cattrs

from dicewise.device.files import write_whole
from dicewise.game.errors import BadInput

log = logging.getLogger(__name__)
T = TypeVar("T")
_UNREADABLE = (OSError, ValueError, TypeError, AttributeError, KeyError, BadInput, cattrs.BaseValidationError)
_LOCKS: dict[Path, "threading.RLock"] = {}


class NotSaved(BadInput):
    """Names the file and the cause."""


class _Newer(Exception):
    pass


@dataclass(frozen=True)
class SmallStore(Generic[T]):
    """Safe on any thread."""

    path: Path
    empty: T
    from_text: Callable[[str], T]
    to_text: Callable[[T], str]

    def load(self) -> T:
        try:
            return self._read()
        except FileNotFoundError:
            pass
        except _Newer:
            log.warning("%s is from a newer Dicewise, and was not used", self.path)
        except _UNREADABLE as error:
            log.warning("%s is damaged, and was not used: %s", self.path, error)
        return self.empty

    def save(self, value: T) -> None:
        """Raises `NotSaved`."""
        with self._lock:
            try:
                with suppress(*_UNREADABLE):
                    self._read()
                self.path.parent.mkdir(parents=True, exist_ok=True)
                write_whole(self.path, self.to_text(value).encode())
            except _Newer:
                raise NotSaved(f"{self.path} is from a newer Dicewise, and was left as it is") from None
            except OSError as error:
                raise NotSaved(f"{self.path} could not be saved: {error.strerror}") from error

    def change(self, changed: Callable[[T], T]) -> bool:
        """Saves what `changed` makes of the stored value. Says whether it could, and logs why not."""
        with self._lock:
            try:
                self.save(changed(self.load()))
            except NotSaved as error:
                log.warning("%s", error)
                return False
        return True

    def _read(self) -> T:
        return self.from_text(self.path.read_text(encoding="utf-8-sig"))

    @property
    def _lock(self) -> "threading.RLock":
        return _LOCKS.setdefault(self.path.absolute(), threading.RLock())


def json_store(path: Path, kind: type[T], *, states_format: bool = True) -> SmallStore[T]:
    """The fields of the dataclass `kind`, beside `"format": 1`.

    Every field needs a default, so a field can be added within the format. `__post_init__` may refuse a value.
    """

    def from_text(text: str) -> T:
        stored = json.loads(text)
        if stored.get("format", 1) > 1:
            raise _Newer
        return cattrs.structure(stored, kind)

    def to_text(value: Any) -> str:
        return json.dumps(({"format": 1} if states_format else {}) | asdict(value), indent=2)

    return SmallStore(path, kind(), from_text, to_text)
