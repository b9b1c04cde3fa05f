"""Prompts are written for the 4x4 keypad. This puts them in the words of a USB numpad, for a box that has only that."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache

from dicewise.device.display.screen import Line, Screen, cells, cells_of, in_turn, turns_of

CAPS = {"A": "+", "B": "−", "C": "*", "D": "/", "*": "Backspace", "#": "Enter"}  # By the keypad's label.
_ON_LEDS = CAPS | {"B": "-", "*": "←", "STAR": "←", "#": "ENTER"}
_Rewrites = Sequence[tuple[str, str | Callable[[re.Match[str]], str]]]

# Each is narrow, since a lone letter may also be a name, a column or the box's score.
_LINES: _Rewrites = (
    (r"^\*(?= [A-Z])|(?<= )\*(?=[ =]NO$)|(?<=KEY )(STAR|[ABCD*])(?!\w)", lambda key: _ON_LEDS[key[0]]),
    (r"#[ =]OK|#(?!\d)|^OK(?= TO | OR |\?)|(?<=: )OK$", "ENTER"),
    (r"OR BACK$", "OR ←"),
    (r"A↑ B↓", "+↑ -↓"),
    (r"^↑ ↓ OR C$", "+↑ -↓ *C"),
    (r"^A\+ B- C\* D/$", "+ - * /"),
    (r"(?<!\S)[ABCD](?=[:=] ?[A-Z]{2}| (RED|YEL|GRN|BLU|RECAP)$)|(?<=✓ )D(?=✗)", lambda key: _ON_LEDS[key[0]]),
)
_SENTENCES: _Rewrites = (
    (r" A is plus, and B is minus\.", ""),
    (r"[#*A] \((Enter|Backspace|\+)\)", r"\1"),
    (r"the key \S \(on a numpad, (\S+)\)", r"the key \1"),
    (r"\bOK\b|(?<=[Pp]ress )#", "Enter"),
    (r"or Back\.", "or Backspace."),
    (
        r"\b[ABCD](?= (\(up\)|\(down\)|for \w+[,. ]|is for nobody|to skip|if \w+ does|starts \d|gives up|or switch))",
        lambda key: CAPS[key[0]],
    ),
    (r"up, down or choice", "+ for Up, − for Down or * for Choice"),
    (r"Down shows(.*), Choice the", r"Press − to see\1, * for the"),
    (r"or pass(?= to | if )", "or /"),
    (r"or pass\.", "or press / to pass."),
    (r"Pass shows it", "Press / to see it"),
    (r"Pass if", "Press / if"),
    (r"Open the menu for a new", "Hold Enter for the menu and a new"),
)


@lru_cache(maxsize=256)
def sentence_for_numpad(sentence: str) -> str:
    return _rewritten(sentence, _SENTENCES)


@lru_cache(maxsize=256)
def line_for_numpad(line: Line) -> Line:
    return in_turn(*(cells(*(_rewritten(cell, _LINES) for cell in cells_of(text))) for text in turns_of(line)))


def screen_for_numpad(screen: Screen) -> Screen:
    top, bottom, brief = map(line_for_numpad, (screen.top, screen.bottom, screen.brief))
    return replace(screen, top=top, bottom=bottom, brief=brief)


def _rewritten(text: str, rewrites: _Rewrites) -> str:
    for pattern, instead in rewrites:
        text = re.sub(pattern, instead, text)
    return text
