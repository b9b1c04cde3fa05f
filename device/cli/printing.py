"""The flags of the commands that print, and the writing of their file."""

import argparse
import sys
from pathlib import Path

from dicewise.device.files import write_whole
from dicewise.device.paper.page import PAPERS
from dicewise.game.errors import BadInput


def add_paper_arguments(parser: argparse.ArgumentParser, default_file: str) -> None:
    parser.add_argument("--paper", type=str.lower, choices=PAPERS, default="a4", help="the paper's size (default: a4)")
    parser.add_argument(
        "-o", "--output", metavar="FILE", help=f"the PDF to write, or - for standard output (default: {default_file})"
    )


def save_pdf(pdf: bytes, name: str) -> None:
    """Write the file. It may replace an older PDF, but nothing else."""
    if name == "-":
        sys.stdout.buffer.write(pdf)
        return
    path = Path(name)
    try:
        if path.is_file():
            with path.open("rb") as old:
                if old.read(5) not in (b"%PDF-", b""):
                    raise BadInput(f"{name} exists and is not a PDF: choose another name")
        write_whole(path, pdf)
    except OSError as error:
        raise BadInput(f"cannot write {name}: {error.strerror}") from None
