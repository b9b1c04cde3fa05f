"""The two questions that any game can be stopped by: undo, and the dice."""

from typing import Any

from dicewise.device.display.panel import NUMBER_KEYS, Panel, Screen, button
from dicewise.game.dice import FACES
from dicewise.game.editor import Editor
from dicewise.game.rules import Decision


def undo_look(decision: Decision[Any]) -> Panel:
    question = f"Take back {decision.name}?"
    screen = Screen(decision.name, "UNDO? # YES", f"{decision.name}\nUNDO? #")
    board = {"question": question, "buttons": [button("Take it back", "ok"), button("Keep it", "back")]}
    return Panel(screen, f"{question} Press OK for yes, or any other key for no.", board=board)


def editor_look(editor: Editor) -> Panel:
    die = editor.dice[editor.at]
    values = [str(die.value or "?") for die in editor.dice]
    values[editor.at] = f"[{editor.text or values[editor.at]}]"
    if editor.text:
        ask, guide = "# OK", f"Press OK if this {die.kind} shows {editor.text}."
    elif die.value is None:
        ask, guide = f"TYPE 1-{FACES[die.kind]}", f"Type what the {_ordinal(editor)}{die.kind} shows, and press OK."
    else:
        ask = "# OR TYPE"
        guide = f"Does a {die.kind} show {die.value}? Press OK if so, or type the right number."
    board = {
        "editor": {
            "dice": [{"kind": die.kind, "value": die.value, "sure": die.sure} for die in editor.dice],
            "at": editor.at,
            "text": editor.text,
        },
        "buttons": [button("That is right", "ok")] if editor.text or die.value else [],
    }
    screen = Screen(" ".join(values), f"{die.kind}? {ask}", f"{die.kind}\t{values[editor.at]}")
    return Panel(screen, guide, keypad=NUMBER_KEYS, board=board)


def _ordinal(editor: Editor) -> str:
    same = [at for at, die in enumerate(editor.dice) if die.kind == editor.dice[editor.at].kind]
    return ("first ", "second ", "third ", "fourth ")[same.index(editor.at)] if 1 < len(same) <= 4 else ""
