"""Where games, taught dice and settings are kept. Under systemd the unit says where."""

import os
from pathlib import Path


def _folder(from_unit: str, from_desktop: str, in_home: str) -> Path:
    if given := os.environ.get(from_unit):
        return Path(given.split(":")[0])
    return Path(os.environ.get(from_desktop) or os.path.expanduser(in_home)) / "dicewise"


def data_folder(given: str | Path | None = None) -> Path:
    """The folder that `--data` gave, or the usual one. It may not exist yet."""
    return Path(given) if given else _folder("STATE_DIRECTORY", "XDG_DATA_HOME", "~/.local/share")


def settings_file() -> Path:
    """The settings file that is read when none is named. It need not exist."""
    return _folder("CONFIGURATION_DIRECTORY", "XDG_CONFIG_HOME", "~/.config") / "settings.toml"
