"""Switches the box off without being root: systemd/dicewise-power-off.path watches for a file."""

import os
from pathlib import Path

from dicewise.game.errors import BadInput

_REQUEST = "DICEWISE_POWER_OFF_FILE"  # Only the service sets it, so no other machine can be switched off from the menu.


def can_power_off() -> bool:
    return bool(os.environ.get(_REQUEST))


def power_off() -> None:
    """Ask for a clean shutdown. systemd then ends this process with SIGTERM."""
    if not can_power_off():
        raise BadInput("only the dicewise service can switch the box off")
    try:
        Path(os.environ[_REQUEST]).touch()
    except OSError as error:
        raise BadInput(f"could not ask for a shutdown: {error.strerror}") from error
