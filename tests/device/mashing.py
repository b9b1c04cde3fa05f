"""Children at a box: some real play, so that games get somewhere, among a lot of random presses."""

import random

from dicewise.game.maths.solver import makeable

KEYS = ("ok", "ok", "ok", "back", "pass", "up", "down", "choice", "root", "undo", "undo ok", *"0123456789+-x/^()")


def next_line(chance: random.Random, board) -> str:
    """A script line for a table that shows `board`."""
    play = board["play"]
    buzz = f"buzz {chance.randint(1, len(board['seats']))}"
    if chance.random() < 0.35:
        keys = "keys " + " ".join(chance.choices(KEYS, k=chance.randint(1, 3)))
        stray = _roll(chance, ["d6"] * chance.randint(1, 4))
        return chance.choices([keys, buzz, f"wait {chance.randint(0, 9)}", stray], [10, 6, 3, 1])[0]
    if board["roll"]:
        return buzz if play["phase"] == "roll-off" else _roll(chance, board["roll"]["dice"])
    entry, dice = play["entry"], [die["value"] for die in play["dice"] if die["kind"] == "d6"]
    if board["game"] != "mathdice":
        write = (
            f"keys {sum(dice[1:3] if play['phase'] == 'action2' else dice[:2])} {chance.choice(['up', 'choice'])} ok"
        )
        return chance.choice([write, "keys pass ok"] if entry else [buzz, "keys ok", "keys ok"])
    if not entry:
        return chance.choice([buzz, "wait 61", "keys ok"] if play["phase"] != "claim" else [buzz, buzz, "wait 61"])
    if chance.random() < (0.5 if play["phase"] == "search" else 0.2):
        return "keys pass ok ok"
    answers, claim = makeable(dice), play["claims"][entry["seat"] - 1]
    answer = next((answer for answer in answers if str(answer.value) == claim), None) or chance.choice(answers)
    return f"keys {'back ' * len(entry['text'])}{answer.equation if entry['kind'] == 'proof' else answer.value} ok"


def _roll(chance, kinds):
    return "roll " + " ".join(f"{kind} {chance.randint(1, int(kind[1:]))}" for kind in kinds)
