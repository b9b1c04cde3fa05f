"""What teaching shows and says. A guide names the keys, and `say` is the same for a page, which has buttons."""

from typing import Literal, TypedDict

from dicewise.device.board import Button, button
from dicewise.device.display.panel import Panel
from dicewise.device.display.screen import Line, Screen, cells, in_turn
from dicewise.game.dice import Die, Kind
from dicewise.game.keys import Key

Remark = Literal["", "TURN THEM", "NO DICE", "TAKEN BACK"]
_NAMES = {"d6": "small", "d10": "ten-sided", "d12": "big"}
_TAKE_BACK, _FORGET = button("Take back last lesson", Key.UNDO), button("Forget all lessons", Key.CHOICE)
_TAKEN_BACK = "That lesson is taken back."


class Wanted(TypedDict):
    kind: Kind
    value: int
    step: int
    steps: int


def turn_to(wanted: Wanted, remark: Remark, *, can_take_back: bool) -> Panel:
    kind, value, name = wanted["kind"], wanted["value"], _NAMES[wanted["kind"]]
    words = {
        "": "Turn every {die} so that {value} is on top. If the box does not move on, {ok}.",
        "TURN THEM": "A die has not moved. Pick up each {die} and put it down with {value} on top.",
        "NO DICE": "No {die} is in view. Put one in the tray with {value} on top, or {skip}.",
        "TAKEN BACK": _TAKEN_BACK + " Pick up each {die} and put it down with {value} on top.",
    }[remark]
    guide = words.format(die=kind, value=value, ok="press OK", skip="pass")
    say = words.format(die=f"{name} die", value=value, ok="tap “That is it”", skip="skip it")
    buttons = [button("That is it", Key.OK), button("Skip this face", Key.PASS), button(f"Skip {name} dice", Key.DOWN)]
    buttons += [_TAKE_BACK, _FORGET] if can_take_back else []
    keys = in_turn("#=OK D=SKIP", "A=TAKE BACK") if can_take_back else "#=OK D=SKIP"
    face = cells(kind, str(value))
    brief: Line = in_turn("UNDONE", face) if remark == "TAKEN BACK" else remark or face
    screen = Screen(cells(kind, f"{value} UP"), remark or keys, brief)
    return Panel(screen, guide, buttons=buttons, details={"say": say, "wanted": wanted})


def done(faces: int, remark: Remark, *, can_take_back: bool) -> Panel:
    say = f"{_TAKEN_BACK} " * (remark == "TAKEN BACK") + f"Faces learnt: {faces}."
    screen = Screen("LEARNT", f"{faces} FACES", brief=f"{faces} FACES")
    buttons = [button("Done", Key.OK), *[_TAKE_BACK] * can_take_back]
    return Panel(screen, f"{say} Press OK.", buttons=buttons, details={"say": say})


def is_it_really(wanted: Wanted, read: Die) -> Panel:
    """No comes first, where a second tap on “That is it” lands."""
    value = wanted["value"]
    if read.value is None:
        doubt, top = f"One die does not look like a {_NAMES[wanted['kind']]} die.", "ODD DIE"
    else:
        doubt, top = f"The box sees {read.value} on a die, not {value}.", f"I SEE {read.value}"
    say = f"{doubt} Does every die really show {value}?"
    screen = Screen(top, in_turn(f"REALLY {value}?", "#=YES *=NO"), in_turn(top, f"IS {value}?", "#=YES"))
    buttons = [button("No, I will fix it", Key.BACK), button(f"Yes, it is {value}", Key.OK)]
    guide = f"{say} If so, press OK. If not, fix it."
    return Panel(screen, guide, buttons=buttons, details={"say": say, "wanted": wanted})


def take_back(kind: Kind, value: int) -> Panel:
    screen = Screen("TAKE BACK?", cells(f"{kind} {value}", "#=YES"), in_turn("UNDO?", cells(kind, str(value))))
    say = f"The last lesson was the {value} on a {_NAMES[kind]} die. Take it back?"
    buttons = [button("Take it back", Key.OK), button("Keep it", Key.BACK)]
    return _question(screen, say, "OK takes it back; any other key keeps it.", buttons)


def forget_all() -> Panel:
    screen = Screen("FORGET ALL?", "#=YES", brief="FORGET?")
    buttons = [button("Forget them", Key.OK), button("Keep them", Key.BACK)]
    return _question(screen, "Forget all taught dice?", "OK forgets them; any other key keeps them.", buttons)


def _question(screen: Screen, say: str, keys: str, buttons: list[Button]) -> Panel:
    return Panel(screen, f"{say} {keys}", buttons=buttons, details={"say": say})
