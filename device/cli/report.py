"""`dicewise doctor --report`: gathers the archive, and asks before it takes any picture."""

import os
import sys
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from dicewise.device.activities.findings import Finding
from dicewise.device.camera.misreads import kept_misreads
from dicewise.device.files import write_whole
from dicewise.device.settings.schema import Settings
from dicewise.device.storage.report import WHAT_TO_DO, make_report, stored_names
from dicewise.game.errors import BadInput


def check_destination(path: Path) -> None:
    """Before the self-test, which takes minutes."""
    if os.path.lexists(path):
        raise BadInput(f"{path} is already there")
    if not os.path.isdir(path.parent) or not os.access(path.parent, os.W_OK):
        raise BadInput(f"{path}: its folder is missing, or may not be written to")


def save_report(
    path: Path, folder: Path, findings: Sequence[Finding], settings: Settings, *, pictures: bool, may_ask: bool
) -> None:
    photos = kept_misreads(folder)
    if photos and not pictures and not (may_ask and _agrees(len(photos) - 1)):
        photos = {}
    archive = make_report(
        folder, [asdict(finding) for finding in findings], settings.values, stored_names(folder), photos
    )
    try:
        write_whole(path, archive)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None
    holds = f"{len(photos) - 1} of the last misread dice" if photos else "no pictures"
    print(f"The report is saved as {path}. It has {holds}, and no names.\n{WHAT_TO_DO}", file=sys.stderr)


def _agrees(count: int) -> bool:
    print(f"May the report have close-ups of the dice that were misread ({count})? [y/N] ", end="", flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")
