"""The two questions that any game can be stopped by: undo, and the dice."""

from dicewise.device.board import DiceQuestion, button, face
from dicewise.device.display.keypad import NUMBER_KEYS
from dicewise.device.display.panel import YES_OR_NO, Message, OnScreen, Panel
from dicewise.device.display.screen import Screen, cells, in_turn
from dicewise.game.dice import VALUES
from dicewise.game.editor import Editor
from dicewise.game.keys import Key


def undo_panel(what: Message) -> Panel:
    question = f"Take this back? {what.sentence or what.text}"
    screen = Screen(what.text, "UNDO? # YES", in_turn(what.text, "UNDO? #"))
    buttons = [button("Take it back", Key.OK), button("Keep it", Key.BACK)]
    guide = f"{question} Press OK for yes, or any other key for no."
    return Panel(screen, guide, buttons=buttons, question=question, on_screen=YES_OR_NO)


def editor_panel(editor: Editor) -> Panel:
    die = editor.dice[editor.at]
    values = ["?" if each.value is None else str(each.value) for each in editor.dice]
    values[editor.at] = f"[{editor.text or values[editor.at]}]"
    name, faces = f"{die.colour_name} {die.kind}" if die.colour_name else die.kind, VALUES[die.kind]
    if editor.text:
        ask, guide = "# OK", f"Press OK if this {name} shows {editor.text}."
    elif die.value is None:
        ask, guide = f"TYPE {faces[0]}-{faces[-1]}", f"Type what the {_ordinal(editor)}{name} shows, and press OK."
    else:
        ask = "# OR TYPE"
        guide = f"Does a {name} show {die.value}? Press OK if so, or type the right number."
    screen = Screen(" ".join(values), f"{die.kind}? {ask}", cells(die.kind, values[editor.at]))
    if die.colour_name:
        short = die.colour_name.replace("yellow", "yel")  # So that it fits beside the value on the small display.
        screen = Screen(screen.top, in_turn(f"{name}?", ask), cells(short, values[editor.at]))
    buttons = [button("That is right", Key.OK)] if editor.text or die.value is not None else []
    question = DiceQuestion(dice=[face(each) for each in editor.dice], at=editor.at, text=editor.text)
    say = "Type what the ringed die shows." if die.value is None else "If the ringed die is wrong, type its number."
    on_screen = OnScreen(say, {Key.OK: "That is right"} if buttons else {})
    return Panel(screen, guide, keypad=NUMBER_KEYS, buttons=buttons, editor=question, on_screen=on_screen)


def _ordinal(editor: Editor) -> str:
    looks = [(die.kind, die.colour_name) for die in editor.dice]
    same = [at for at, look in enumerate(looks) if look == looks[editor.at]]
    return ("first ", "second ", "third ", "fourth ", "fifth ")[same.index(editor.at)] if 1 < len(same) <= 5 else ""
