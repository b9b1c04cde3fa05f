"""Steps through dice, so that players can confirm, correct or type them."""

from dataclasses import dataclass, replace

from dicewise.game.dice import FACES, Die
from dicewise.game.rules import Message


@dataclass(frozen=True)
class Editor:
    dice: tuple[Die, ...]
    stops: tuple[int, ...]  # The places in `dice` that it asks about.
    stop: int = 0  # Past the last stop it is done; before the first it was left.
    text: str = ""

    @property
    def at(self) -> int:
        return self.stops[self.stop]

    @property
    def done(self) -> bool:
        return self.stop == len(self.stops)

    @property
    def left(self) -> bool:
        return self.stop < 0


def edit(dice: tuple[Die, ...], *, only_unsure: bool) -> Editor | None:
    stops = tuple(at for at, die in enumerate(dice) if not (only_unsure and die.sure and die.value))
    return Editor(dice, stops) if stops else None


def press(editor: Editor, key: str) -> tuple[Editor, Message | None]:
    """`ok` keeps a die, digits replace it, and `back` rubs out or returns to the die before."""
    die = editor.dice[editor.at]
    faces = FACES[die.kind]
    out_of_range = Message(f"1 TO {faces}", f"Type a number from 1 to {faces}.", "refused")
    if len(key) == 1 and key in "0123456789":
        fits = 1 <= int(editor.text + key) <= faces
        return (replace(editor, text=editor.text + key), None) if fits else (replace(editor, text=""), out_of_range)
    if key == "back":
        return replace(editor, text=editor.text[:-1]) if editor.text else replace(editor, stop=editor.stop - 1), None
    if key != "ok":
        return editor, None
    value = int(editor.text) if editor.text else die.value
    if value is None:
        return editor, out_of_range
    dice = (*editor.dice[: editor.at], replace(die, value=value, sure=True), *editor.dice[editor.at + 1 :])
    return Editor(dice, editor.stops, editor.stop + 1), None
