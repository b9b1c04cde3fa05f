"""Steps through dice, so that players can confirm, correct or type them."""

from dataclasses import dataclass, replace

from dicewise.game.dice import VALUES, Die
from dicewise.game.keys import Key
from dicewise.game.notices import Notice, NotOnTheDie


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
    stops = tuple(at for at, die in enumerate(dice) if not (only_unsure and die.sure) or die.value is None)
    return Editor(dice, stops) if stops else None


def press(editor: Editor, key: Key) -> tuple[Editor, Notice | None]:
    """`ok` keeps a die, digits replace it, and `back` rubs out or returns to the die before."""
    die = editor.dice[editor.at]
    if key.isdigit():
        if (typed := int(editor.text + key)) in VALUES[die.kind]:
            return replace(editor, text=str(typed)), None
        return replace(editor, text=""), NotOnTheDie(die.kind)
    if key is Key.BACK and editor.text:
        return replace(editor, text=editor.text[:-1]), None
    if key is Key.BACK:
        return replace(editor, stop=editor.stop - 1), None
    if key is not Key.OK:
        return editor, None
    value = int(editor.text) if editor.text else die.value
    if value is None:
        return editor, NotOnTheDie(die.kind)
    dice = list(editor.dice)
    dice[editor.at] = replace(die, value=value, sure=True)
    return Editor(tuple(dice), editor.stops, editor.stop + 1), None
