"""The phones and tablets that the box knows, and whether its network is on, kept as devices.json."""

import hashlib
import json
import logging
import secrets
import threading
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

import cattrs

from dicewise.device.files import write_whole

log = logging.getLogger(__name__)
FILE = "devices.json"
MAX_PAIRED = 64


@dataclass(frozen=True)
class _Known:
    """Only a digest of each device's token, so that the file lets nobody in."""

    network: bool = False
    paired: tuple[str, ...] = ()  # Oldest first.
    seated: dict[str, int] = field(default_factory=dict)  # With each one's player.


class Devices:
    """Safe on any thread. Without a folder it remembers nothing past this run."""

    def __init__(self, folder: Path | None = None) -> None:
        self._path = folder / FILE if folder else None
        self._lock = threading.Lock()
        self._known = _load(self._path) if self._path else _Known()

    @property
    def network(self) -> bool:
        return self._known.network

    def keep_network(self, *, on: bool) -> None:
        with self._lock:
            self._change(network=on)

    @property
    def any_paired(self) -> bool:
        return bool(self._known.paired)

    def is_paired(self, token: str) -> bool:
        return _digest(token) in self._known.paired

    def pair(self) -> str:
        """Returns the new device's token."""
        token = secrets.token_urlsafe(24)
        with self._lock:
            self._change(paired=(*self._known.paired, _digest(token))[-MAX_PAIRED:])
        return token

    def unpair_all(self) -> None:
        with self._lock:
            self._change(paired=())

    def player_of(self, token: str) -> int | None:
        return self._known.seated.get(_digest(token))

    def players(self) -> list[int]:
        return sorted(self._known.seated.values())

    def seat(self, player: int) -> str:
        """Returns the new device's token."""
        token = secrets.token_urlsafe(24)
        with self._lock:
            self._change(seated=self._known.seated | {_digest(token): player})
        return token

    def unseat(self, player: int) -> None:
        with self._lock:
            self._change(seated={digest: own for digest, own in self._known.seated.items() if own != player})

    def _change(self, **changes: Any) -> None:
        self._known = replace(self._known, **changes)
        try:
            if self._path:
                write_whole(self._path, json.dumps(asdict(self._known), indent=2).encode())
        except OSError as error:
            log.warning("%s was not saved, so devices must join again after a restart: %s", self._path, error)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _load(path: Path) -> _Known:
    """No state of this file may keep the box from starting."""
    try:
        return cattrs.structure(json.loads(path.read_bytes()), _Known)
    except FileNotFoundError:
        return _Known()
    except (OSError, ValueError, TypeError, cattrs.BaseValidationError) as error:
        log.warning("%s was not used, so devices must join again: %s", path, error)
        return _Known()
