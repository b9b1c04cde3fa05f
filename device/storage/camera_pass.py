"""Which phone may be the camera, and the port at which it looks for the box, kept as phone.json."""

import secrets
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from dicewise.device.small_store import json_store
from dicewise.device.storage.devices import digest


@dataclass(frozen=True)
class _Stored:
    phone: str = ""  # Only a digest of its token, so that the file lets nobody in.
    port: int = 0

    def __post_init__(self) -> None:
        if not 0 <= self.port <= 65535:
            raise ValueError(f"{self.port} is no port")


class CameraPass:
    """One phone holds it at a time. Without a folder it remembers nothing past this run."""

    def __init__(self, folder: Path | None = None) -> None:
        self._store = json_store(folder / "phone.json", _Stored) if folder else None
        self._stored = self._store.load() if self._store else _Stored()

    @property
    def is_given(self) -> bool:
        return bool(self._stored.phone)

    @property
    def port(self) -> int:
        return self._stored.port

    def admits(self, token: str) -> bool:
        return digest(token) == self._stored.phone

    def give(self) -> str:
        """Returns the new phone's token. The last phone's stops working."""
        token = secrets.token_urlsafe(24)
        self._change(phone=digest(token))
        return token

    def take_back(self) -> None:
        self._change(phone="")

    def keep_port(self, port: int) -> None:
        self._change(port=port)

    def _change(self, **changes: Any) -> None:
        before, self._stored = self._stored, replace(self._stored, **changes)
        if self._store and self._stored != before:
            self._store.change(lambda _: self._stored)
