"""What an MP4 or MOV file says of itself that OpenCV does not pass on: a mirror, its length, whether it is whole."""

import os
import struct
from collections.abc import Iterator
from itertools import islice
from typing import BinaryIO, NamedTuple

import numpy as np

_FIRST_BOXES = (b"ftyp", b"moov", b"mdat", b"wide", b"free")
_MOST_BOXES = 100_000


class Header(NamedTuple):
    whole: bool
    milliseconds: float = 0
    # A player shows the pixel (x, y) at (a x + c y, b x + d y), for the matrix (a, b, c, d).
    matrix: tuple[float, ...] = (1, 0, 0, 1)


class _Box(NamedTuple):
    name: bytes
    start: int  # Of its contents.
    end: int


def read_header(file: BinaryIO) -> Header | None:
    """None for a file of another kind."""
    file.seek(4)
    if file.read(4) not in _FIRST_BOXES:
        return None
    length = file.seek(0, os.SEEK_END)
    boxes = list(islice(_boxes(file, _Box(b"", 0, length)), _MOST_BOXES))
    # Some phones add bytes of their own after the last box, so only a box of the film itself counts.
    whole = all(box.end <= length for box in boxes if box.name in (b"moov", b"moof", b"mdat"))
    try:
        movie = next(box for box in boxes if box.name == b"moov")
        track = next(track for track in _boxes(file, movie, b"trak") if _is_video(file, track))
        each_second, _, outer = _fields(file, next(_boxes(file, movie, b"mvhd")), ">12xII16x5i", ">20xIQ16x5i")
        _, ticks, inner = _fields(file, next(_boxes(file, track, b"tkhd")), ">12xI4xI16x5i", ">20xI4xQ16x5i")
        return Header(whole, 1000 * ticks / each_second, tuple((inner @ outer).ravel().tolist()))
    except (StopIteration, struct.error, ZeroDivisionError):
        return Header(whole)


def _boxes(file: BinaryIO, parent: _Box, named: bytes | None = None) -> Iterator[_Box]:
    at, end = parent.start, min(parent.end, file.seek(0, os.SEEK_END))
    while at + 8 <= end:
        file.seek(at)
        size, name, long_size = struct.unpack(">I4sQ", file.read(16).ljust(16, b"\0"))
        head, size = (16, long_size) if size == 1 else (8, size or end - at)
        if size < head:
            return
        if named in (None, name):
            yield _Box(name, at + head, at + size)
        at += size


def _is_video(file: BinaryIO, track: _Box) -> bool:
    for media in _boxes(file, track, b"mdia"):
        for handler in _boxes(file, media, b"hdlr"):
            file.seek(handler.start + 8)
            return file.read(4) == b"vide"
    return False


def _fields(file: BinaryIO, box: _Box, layout: str, long_layout: str) -> tuple[int, int, np.ndarray]:
    file.seek(box.start)
    data = file.read(128)
    first, duration, a, b, _, c, d = struct.unpack_from(long_layout if data[:1] == b"\1" else layout, data)
    return first, duration, np.array([[a, b], [c, d]]) / 65536
