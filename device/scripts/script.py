"""Reads a script: the format for tests and bug reports."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

from dicewise.device.files import at_line, numbered_lines, quoted, words
from dicewise.device.games.registry import MOST_SEATS
from dicewise.game.dice import VALUES, Colour, Die, Kind
from dicewise.game.errors import BadInput
from dicewise.game.keys import NAMED_KEYS, Key, key_for

MAX_WAIT_S = 1_000_000
MAX_DICE = 20
_SIGNS = str.maketrans({"×": "x", "*": "x", "·": "x", "÷": "/", "−": "-", "–": "-", "[": "(", "]": ")", "√": " root "})
_KINDS: dict[str, Kind] = {"d6": "d6", "d10": "d10", "d12": "d12"}
_COLOURS: dict[str, Colour] = {colour: colour for colour in get_args(Colour)}


@dataclass(frozen=True)
class RollLine:
    dice: tuple[Die, ...]


@dataclass(frozen=True)
class PhotoLine:
    path: Path


@dataclass(frozen=True)
class BuzzLine:
    seat: int


@dataclass(frozen=True)
class SendLine:
    seat: int
    move: str


@dataclass(frozen=True)
class KeysLine:
    words: tuple[tuple[Key, ...], ...]  # The keys of each word.


@dataclass(frozen=True)
class WaitLine:
    ms: float


ScriptLine = RollLine | PhotoLine | BuzzLine | SendLine | KeysLine | WaitLine


def parse_script(text: str, source: str) -> list[tuple[int, ScriptLine]]:
    """Each line with its number. Raises `BadInput`, naming the first bad line."""
    lines = []
    for number, line in numbered_lines(text, source):
        with at_line(source, number):
            lines.append((number, _parse(line, Path(source).parent)))
    return lines


def _parse(line: str, folder: Path) -> ScriptLine:
    command, rest = [*line.split(maxsplit=1), ""][:2]
    match command.lower().rstrip(":,"):
        case "roll":
            return _roll(words(rest))
        case "photo" if rest:
            return PhotoLine(_photo_path(rest, folder))
        case "photo":
            raise BadInput("photo needs the name of a picture")
        case "buzz":
            seat = " ".join(words(rest))
            if not re.fullmatch(r"\d{1,9}", seat) or not 1 <= int(seat) <= MOST_SEATS:
                raise BadInput(f"buzz needs a seat from 1 to {MOST_SEATS}, not {quoted(rest)}")
            return BuzzLine(int(seat))
        case "send":
            sent = re.fullmatch(r"([1-9][0-9]{0,8})[\s,:]+(.+)", rest)
            if not sent:
                raise BadInput("send needs a seat and its move, as in: send 2 27")
            return SendLine(int(sent[1]), sent[2])
        case "keys" if keys := _keys(rest):
            return KeysLine(keys)
        case "keys":
            raise BadInput("keys needs at least one key")
        case "wait":
            seconds = re.fullmatch(r"(\d{1,9}(?:[.,]\d*)?|\.\d+)\s*(?:s|secs?|seconds?)?", rest.lower())
            if not seconds or float(seconds[1].replace(",", ".")) > MAX_WAIT_S:
                raise BadInput(f"wait needs 0 to {MAX_WAIT_S:,} seconds, not {quoted(rest)}")
            return WaitLine(round(float(seconds[1].replace(",", ".")) * 1000, 3))
    raise BadInput(f"{quoted(command)} is not one of roll, photo, buzz, keys, send and wait")


def _roll(parts: list[str]) -> RollLine:
    dice: list[Die] = []
    kind, colour, bare = None, None, False
    for word in parts:
        if word.rstrip(":") in _KINDS and not bare:
            kind, colour, bare = _KINDS[word.rstrip(":")], None, True
        elif kind and word.rstrip(":") in _COLOURS and not (bare and colour):
            colour, bare = _COLOURS[word.rstrip(":")], True
        elif kind is None or (word.startswith("d") and not bare):
            raise BadInput(f"roll needs d12, d10 or d6, not {quoted(word)}")
        elif re.fullmatch(r"\d{1,9}", word) and int(word) in VALUES[kind]:
            dice.append(Die(kind, int(word), colour_name=colour))
            bare = False
        else:
            raise BadInput(f"a {kind} shows {VALUES[kind][0]} to {VALUES[kind][-1]}, not {quoted(word)}")
    if bare or not dice:
        raise BadInput("roll needs dice and their values, as in: roll d12 7 4 d6 5 2 3")
    if len(dice) > MAX_DICE:
        raise BadInput(f"a roll has at most {MAX_DICE} dice")
    return RollLine(tuple(dice))


def _photo_path(name: str, folder: Path) -> Path:
    if len(name) > 1 and name[0] == name[-1] and name[0] in "\"'":
        name = name[1:-1]
    return folder / name.replace("\\", "/")


def _keys(text: str) -> tuple[tuple[Key, ...], ...]:
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹]+", r"^\g<0>", text).replace("**", "^").translate(_SIGNS)
    spellings = ([word] if word in NAMED_KEYS else re.findall("root|.", word) for word in words(text))
    return tuple(tuple(map(key_for, word)) for word in spellings)
