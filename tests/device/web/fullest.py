"""Each game at its fullest: the most players, the longest names, and the largest sheets, well filled in.

Each function yields a name for the moment that its `Box` has reached.
"""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from dicewise.device.games.plans import Plan
from dicewise.device.games.registry import CLASSWORK
from dicewise.device.ports import Asked
from dicewise.device.settings.schema import MAX_NAME
from dicewise.device.table.todays_ten import TodaysTen
from dicewise.game.qwixx import sheets as qwixx
from dicewise.game.rolie import sheets as rolie
from dicewise.game.rules import Lesson
from tests.device.playing import BOOKLET, Box

LONG = "Wolfeschlegelsteinhausenbergerdorff Maximiliana-Wilhelmina Montgomery"
QWIXX_ROLL = "roll d6 white 6 6 red 5 yellow 6 green 1 blue 2"


def crowded(game, players, *settings, data=None):
    names = [f"{chr(ord('A') + at % 26)}{at // 26 * 'h'}{LONG.lower()}"[:MAX_NAME] for at in range(players)]
    return Box(f"game={game}", f"players={players}", f"names={','.join(names)}", *settings, data=data)


def given(box, sheets):
    box.table.session.state = replace(box.state, settled=tuple(sheets))


def send_all(box, move, first=1):
    box.play(*(f"send {seat} {move}" for seat in range(first, len(box.state.seats) + 1)))


def back_to_the_roll_off(box):
    box.table.session.state = replace(box.state, phase="roll-off")
    box.post()
    yield "roll-off", box
    box.table.session.state = replace(box.state, phase="roll")


def stairs(players):
    box = crowded("stairs", players, "steps=12", "discards=any")
    full = (10, 18, 26, 34, 42, None, 58, 66, 74, 82, 90, 98)
    given(box, [(*full[:4], None, *full[5:])] * (players - 1) + [(*full[:4], 57, 58, 59, None, *full[8:])])
    yield "place", box.play("roll d10 4 8")
    yield "star", box.play("send 1 6", "send 2 5", "keys ok")
    given(box, [full] * players)
    box.play("roll d10 5 0")
    for seat in range(1, 5):
        box.play(f"send {seat} 6")
    yield "over", box.play("keys ok")


def junior(players):
    box = crowded("junior", players, "track=50")
    box.table.session.state = replace(box.state, banked=(49, 49, *[44] * (players - 2)))
    yield "find", box.play("roll d12 12 d6 6 6 5 4 3")
    yield "pad", box.play("send 1 6+6", "send 2 5-4-3", "buzz 2")
    yield "over", box.play("keys 5+4+3 ok")
    box = crowded("junior", players)
    yield "best", box.play("roll d12 6 d6 6 6 6 5 1", "send 1 6", "send 2 6", "send 3 5+1", "keys pass ok")


def qwixx_game(players):
    box = crowded("qwixx", players)
    yield from back_to_the_roll_off(box)
    rows = {"red": range(2, 9), "yellow": range(2, 11), "green": range(12, 6, -1), "blue": range(12, 4, -1)}
    crosses = tuple(qwixx.Cross(number, row) for row, numbers in rows.items() for number in numbers)
    given(box, [qwixx.Sheet(crosses, 2)] * players)
    yield "action 1", box.play(QWIXX_ROLL, "send 2 12 red")
    yield "action 2", box.play("keys ok")
    yield "advice", box.play("send 1 pass")
    box.play(QWIXX_ROLL)
    send_all(box, "12 yellow")
    yield "over", box


def rolie_game(players):
    box = crowded("rolie-polie", players, "rows=14")
    yield from back_to_the_roll_off(box)
    columns = {"up": (1, 2, 3, 4, 5, 12, 15, 16, 18, 20, 24), "down": (36, 30, 25, 24, 20, 12, 10), "choice": (30, 24)}
    boxes = tuple(rolie.FilledBox(value, name, "6*4") for name, values in columns.items() for value in values)
    given(box, [rolie.Sheet(14, boxes, 2)] + [rolie.Sheet(14, boxes, 3)] * (players - 1))
    yield "action 1", box.play("roll d6 6 6", "roll d6 5 2", "send 2 36 up")
    yield "action 2", box.play("keys ok")
    yield "advice", box.play("send 1 pass")
    yield "over", box.play("roll d6 6 6", "roll d6 5 2", "keys ok", "send 2 pass")


def race(players):
    box = crowded("mathdice", players, "points=2")
    yield "claims", box.play(BOOKLET, "send 2 25", "send 3 27")
    yield "proof", box.play("send 1 28")
    yield "reveal", box.play("send 1 5^2+3")
    yield "over", box.play(BOOKLET, "send 1 28", "send 1 5^2+3")


def long_race(players):
    box = crowded("mathdice", players, "points=10")
    for seat in [1, 2, 3] * 9 + [1]:
        box.play("roll d12 12 12 d6 6 6 4", f"send {seat % 3 + 1} 30", f"send {seat} 144", f"send {seat} 6*6*4")
    yield "over", box


def shout(players):
    box = crowded("mathdice", players, "mode=shout", "points=2")
    yield "overtaken", box.play(BOOKLET, "roll d12 12 12 d6 6 6 6", "send 1 timer")
    yield "reveal", box.play("send 1 won")


def match(players):
    box = crowded("mathdice", players, "mode=match", "points=2")
    yield "answering", box.play(BOOKLET, "send 2 5^2+3=28")
    send_all(box, "5*3*2=30", first=3)
    yield "reveal", box.play("send 1 5^2-3=22")


def together(players):
    box = crowded("mathdice", players, "mode=together")
    yield "search", box.play(BOOKLET, "send 1 5^2+3")


def starter(players):
    box = crowded("mathdice", players, "mode=match")
    box.table.choice.pick_all(CLASSWORK.lesson(Plan("starter", "ways3", 10)))
    box.table.new_game(Lesson())
    yield "deal", box.play("wait 1")
    yield "reveal", box.play("keys ok")
    while not box.board["over"]:
        box.play("keys ok", "wait 30", "keys ok")
    yield "over", box


def ten(players):
    with TemporaryDirectory() as folder:
        box = crowded("mathdice", players, data=Path(folder))
        box.post(Asked(TodaysTen(1), box.now))
        assert box.game["is_ten"]
        yield "hints", box.play("send 1 hint", "send 1 hint")
        yield "over", box.play(*["send 1 pass", "keys ok"] * 9, "send 1 pass")
        box.switch_off()


# The most that each seats.
GAMES = {
    "stairs": [(stairs, 40)],
    "junior": [(junior, 6)],
    "qwixx": [(qwixx_game, 5)],
    "rolie-polie": [(rolie_game, 8)],
    "mathdice": [
        (race, 8),
        (long_race, 8),
        (shout, 8),
        (match, 8),
        (match, 40),
        (together, 8),
        (starter, 40),
        (ten, 2),
    ],
}
# The most sheets that lie side by side at the table.
SIDE_BY_SIDE = {"stairs": [(stairs, 4)], "qwixx": [(qwixx_game, 4)], "rolie-polie": [(rolie_game, 4)]}
