"""One game to a data folder: a second would save its own stale copy over the first's."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from dicewise.game.errors import BadInput


@contextmanager
def only_game_in(folder: Path) -> Iterator[Callable[[str], None]]:
    """Raises `BadInput`, saying where the other game is. Yields a function that notes this one's address.

    The system drops the lock with its process, so a power cut leaves none behind.
    """
    note = folder / "playing.txt"

    def say_where(where: str) -> None:
        with suppress(OSError):
            note.write_text(f"{where} (process {os.getpid()})", encoding="utf-8")

    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(folder / "playing.lock", timeout=0))
            stack.callback(_remove, note)
        except Timeout:
            raise BadInput(f"{folder} is in use by a game {_where(note)}: stop it, or give another --data") from None
        except OSError:
            pass  # Where nothing can be written, no game can be spoilt. The journal will say so.
        say_where("that is starting")
        yield say_where


def _where(note: Path) -> str:
    with suppress(OSError):
        if where := note.read_text(encoding="utf-8", errors="replace"):
            return where
    return "in another process"


def _remove(note: Path) -> None:
    with suppress(OSError):
        note.unlink()
