"""Keeps the game's warnings in the data folder, where a report can find them on any kind of computer."""

import logging
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from logging.handlers import RotatingFileHandler
from pathlib import Path

_BYTES = 100_000


class _Logbook(RotatingFileHandler):
    def handleError(self, record: logging.LogRecord) -> None:
        """A full or read-only disk is named elsewhere."""


@contextmanager
def keeping_log(folder: Path) -> Iterator[None]:
    """An error that ends the game is kept too. With nothing to say, no file is made."""
    book = _Logbook(folder / "dicewise.log", maxBytes=_BYTES, backupCount=1, encoding="utf-8", delay=True)
    book.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    logging.getLogger().addHandler(book)
    with closing(book):
        try:
            yield
        except Exception:
            book.handle(logging.makeLogRecord({"msg": "the game stopped", "exc_info": sys.exc_info()}))
            raise
        finally:
            logging.getLogger().removeHandler(book)
