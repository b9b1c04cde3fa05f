"""The keys by what they mean. A keypad, a keyboard, a page and a script all press these."""

from enum import StrEnum


class Key(StrEnum):
    """Each value is the key's spelling in a script."""

    ZERO = "0"
    ONE = "1"
    TWO = "2"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    SIX = "6"
    SEVEN = "7"
    EIGHT = "8"
    NINE = "9"
    POINT = "."
    PLUS = "+"
    MINUS = "-"
    TIMES = "x"
    DIVIDE = "/"
    POWER = "^"
    ROOT = "root"
    OPEN = "("
    CLOSE = ")"
    EQUALS = "="
    OK = "ok"
    BACK = "back"
    UNDO = "undo"
    MENU = "menu"
    PASS = "pass"
    UP = "up"
    DOWN = "down"
    CHOICE = "choice"
    RED = "red"
    YELLOW = "yellow"
    GREEN = "green"
    BLUE = "blue"
    OTHER = "?"  # It types nothing, but like any key it cancels a question.


NAMED_KEYS = frozenset(key for key in Key if len(key) > 1)
_BY_SPELLING = {key.value: key for key in Key} | {"*": Key.TIMES}


def key_for(spelling: str) -> Key:
    return _BY_SPELLING.get(spelling, Key.OTHER)
