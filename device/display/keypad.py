"""The 4x4 keypad's printed labels, and what they may mean."""

from collections.abc import Mapping

from dicewise.game.keys import Key

KEYPAD_SIDE = 4
LABELS = "123A456B789C*0#D"  # Row by row.
HOLD_MS = 800

Meanings = Mapping[str, Key]
HELD_KEYS: Meanings = {"*": Key.UNDO, "#": Key.MENU}  # Whatever is on show.
NUMBER_KEYS: Meanings = {digit: Key(digit) for digit in "0123456789"} | {"*": Key.BACK, "#": Key.OK}
MENU_KEYS: Meanings = {**NUMBER_KEYS, "A": Key.UP, "B": Key.DOWN, "C": Key.CHOICE, "D": Key.PASS}
EQUATION_KEYS: Meanings = {
    **NUMBER_KEYS,
    "A": Key.PLUS,
    "B": Key.MINUS,
    "C": Key.TIMES,
    "D": Key.DIVIDE,
    # Dice show 1 to 6, so the other digits are free.
    "7": Key.OPEN,
    "8": Key.CLOSE,
    "9": Key.POWER,
    "0": Key.ROOT,
}
