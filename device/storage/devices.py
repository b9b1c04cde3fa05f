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
class Owner:
    """Whom a seat's device belongs to."""

    ids: tuple[int, ...] = ()  # A listed player's, or a pair's. A guest has none.
    names: tuple[str, ...] = ()  # Digests, so that the file holds no name.


@dataclass(frozen=True)
class _Known:
    """Only a digest of each device's token, so that the file lets nobody in."""

    network: bool = False
    paired: tuple[str, ...] = ()  # Oldest first.
    seated: dict[str, int] = field(default_factory=dict)  # By number, as an earlier release kept them.
    owners: dict[str, Owner] = field(default_factory=dict)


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
        return digest(token) in self._known.paired

    def pair(self) -> str:
        """Returns the new device's token."""
        token = secrets.token_urlsafe(24)
        with self._lock:
            self._change(paired=(*self._known.paired, digest(token))[-MAX_PAIRED:])
        return token

    def unpair_all(self) -> None:
        with self._lock:
            self._change(paired=())

    @property
    def owners(self) -> dict[str, Owner]:
        """By the digest of each device's token."""
        return self._known.owners

    @property
    def by_number(self) -> dict[str, int]:
        """Those that have yet to be given an owner."""
        return {device: number for device, number in self._known.seated.items() if device not in self.owners}

    def seat(self, owner: Owner) -> str:
        """Returns the new device's token."""
        token = secrets.token_urlsafe(24)
        self.keep(self.owners | {digest(token): owner})
        return token

    def keep(self, owners: dict[str, Owner]) -> None:
        """In place of all the seats' devices that have an owner."""
        with self._lock:
            if owners != self.owners:
                seated = {device: number for device, number in self.by_number.items() if device not in owners}
                self._change(owners=owners, seated=seated)

    def _change(self, **changes: Any) -> None:
        self._known = replace(self._known, **changes)
        if self._store:
            self._store.change(lambda _: self._known)


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
