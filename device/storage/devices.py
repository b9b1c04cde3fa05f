"""The phones and tablets that the box knows, and whether its network is on, kept as devices.json."""

import hashlib
import secrets
import threading
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from dicewise.device.small_store import json_store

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
        self._store = json_store(folder / FILE, _Known, states_format=False) if folder else None
        self._lock = threading.Lock()
        self._known = self._store.load() if self._store else _Known()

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
        if self._store:
            self._store.change(lambda _: self._known)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
