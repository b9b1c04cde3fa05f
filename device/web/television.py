"""What the television's page gets beside the scoreboard's board: a prompt, its keys, and what to say."""

from typing import TypedDict

from dicewise.device.board import Board, Sentence
from dicewise.device.display.aloud import aloud
from dicewise.device.display.keypad import HELD_KEYS
from dicewise.device.ports import View
from dicewise.game.keys import Key


class KeyHint(TypedDict):
    cap: str  # What is printed on the key.
    does: str
    held: bool


class Prompt(TypedDict):
    guide: str
    keys: list[KeyHint]
    speaks: bool  # The box has a voice.


def television_board(view: View) -> Board:
    """Everybody sees it, so it has no player's secret. But it is the box's own screen, and shows its codes."""
    board, table = view.board("scoreboard"), view.board("table")
    if board["paused"]:
        return {**board, "activity": table["activity"], "lobby": table["lobby"], "said": _said(_menus_words(table))}
    return board if _is_private(board) else {**board, "said": [*board["said"], *_said(view.on_screen.say)]}


def prompt(view: View, board: Board, *, speaks: bool) -> Prompt:
    if _is_private(board):
        return Prompt(guide="", keys=[], speaks=speaks)
    keys, entry = dict(view.on_screen.keys), board["play"] and board["play"]["entry"]
    if entry and not (board["stopped"] or board["question"]):
        keys |= {Key.BACK: "Rub out"} if entry["text"] else {}
    elif not (board["stopped"] or board["question"]):
        keys |= {Key.UNDO: "Undo"} if view.board("table")["undo"] else {}
        keys.setdefault(Key.MENU, "Menu")
    labels = {key: label for label, key in (*view.keypad.items(), *HELD_KEYS.items())}
    hints = [
        KeyHint(cap=view.caps.get(labels[key], labels[key]), does=does, held=key in HELD_KEYS.values())
        for key, does in keys.items()
        if key in labels
    ]
    return Prompt(guide=view.on_screen.say, keys=[hint for hint in hints if hint["cap"] != hint["does"]], speaks=speaks)


def _is_private(board: Board) -> bool:
    return board["play"] is not None and board["play"]["phase"] == "private"


def _said(text: str) -> list[Sentence]:
    return [Sentence(key=text, text=text, aloud=aloud(text))] if text else []


def _menus_words(table: Board) -> str:
    """For a child who cannot read the menu yet. An activity's guide is not said, since it may hold a code."""
    menu = table["menu"]
    if table["activity"] or menu is None:
        return table["headline"] or ""
    if menu["joined"] is not None:
        return "Everyone who wants to play, press your buzzer."
    return table["question"] or menu["items"][menu["at"]]
