"""The two questions that any game can be stopped by: undo, and the dice."""

from dicewise.device.board import DiceQuestion, button, face
from dicewise.device.display.keypad import NUMBER_KEYS
from dicewise.device.display.panel import Message, Panel
from dicewise.device.display.screen import Screen, cells, in_turn
from dicewise.game.dice import FACES
from dicewise.game.editor import Editor
from dicewise.game.keys import Key


def undo_panel(what: Message) -> Panel:
    question = f"Take back {what.text}?"
    screen = Screen(what.text, "UNDO? # YES", in_turn(what.text, "UNDO? #"))
    buttons = [button("Take it back", Key.OK), button("Keep it", Key.BACK)]
    return Panel(screen, f"{question} Press OK for yes, or any other key for no.", buttons=buttons, question=question)


def editor_panel(editor: Editor) -> Panel:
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
    screen = Screen(" ".join(values), f"{die.kind}? {ask}", cells(die.kind, values[editor.at]))
    buttons = [button("That is right", Key.OK)] if editor.text or die.value else []
    question = DiceQuestion(dice=[face(each) for each in editor.dice], at=editor.at, text=editor.text)
    return Panel(screen, guide, keypad=NUMBER_KEYS, buttons=buttons, editor=question)


def _ordinal(editor: Editor) -> str:
    same = [at for at, die in enumerate(editor.dice) if die.kind == editor.dice[editor.at].kind]
    return ("first ", "second ", "third ", "fourth ")[same.index(editor.at)] if 1 < len(same) <= 4 else ""
