"""Children at a box: some real play, so that games get somewhere, among a lot of random presses."""

import random

from dicewise.game.maths.solver import makeable

KEYS = ("ok", "ok", "ok", "back", "pass", "up", "down", "choice", "root", "undo", "undo ok", *"0123456789+-x/^()")


def next_line(chance: random.Random, board) -> str:
    """A script line for a table that shows `board`."""
    luck, entry = chance.random(), board.get("entry")
    dice = [die["value"] for die in board.get("dice", ()) if die["kind"] == "d6" and die["value"]]
    if (board["roll"] and luck < 0.7) or luck < 0.02:
        kinds = board["roll"]["dice"] if board["roll"] else ["d6"] * chance.randint(1, 4)
        return "roll " + " ".join(f"{kind} {chance.randint(1, int(kind[1:]))}" for kind in kinds)
    if luck < 0.2:
        return f"wait {chance.choice([0, 1, 6, 16, 61])}"
    if luck < 0.4 or (luck < 0.6 and not entry):
        return f"buzz {chance.randint(1, len(board['seats']))}"
    if luck < 0.8 and entry and board["game"] == "mathdice":
        answers = makeable(dice)
        claim = board["seats"][entry["seat"] - 1]["claim"]
        answer = next((a for a in answers if str(a.value) == claim), None) or chance.choice(answers)
        typed = answer.equation if entry["kind"] == "proof" else answer.value
        return f"keys {'back ' * len(entry['text'])}{typed} ok"
    if luck < 0.8 and len(dice) == 4:
        return f"keys {dice[0] + dice[chance.choice([1, 2])]} {chance.choice(['up', 'choice'])}"
    return "keys " + " ".join(chance.choices(KEYS, k=chance.randint(1, 3)))
