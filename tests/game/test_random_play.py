"""Seeded random play with illegal moves, stray dice and undo: nothing raises, and every game can still end."""

import json
import random

import pytest

from dicewise.device.display.draw import draw
from dicewise.device.storage.snapshots import freeze, thaw
from dicewise.game.dice import VALUES, Die, Trouble
from dicewise.game.events import Buzz
from dicewise.game.junior.sums import ways, written
from dicewise.game.keys import Key
from dicewise.game.qwixx.adviser import advise
from dicewise.game.stairs.adviser import best_step
from tests.game.playing import Playing

COLOURS = ("white", "white", "red", "yellow", "green", "blue", "black", None)
MOVES = (
    "pass",
    "pass",
    "1",
    "4",
    "7",
    "13",
    "6-1",
    "3+2",
    "2",
    "5x1",
    "7 red",
    "5 yellow",
    "9 green",
    "8 blue",
    "?",
    "",
)
KEYS = (*Key, *(Key.OK,) * 8, Key.UNDO)


def stairs_move(state, seat):
    return str(best_step(state.settled[seat - 1], state.turn.number, state.options.stairs_dice))


def junior_move(state, seat):
    return written(ways(state.round.target, state.round.free)[0])


def qwixx_move(state, seat):
    best = advise(state.action, seat)[0].write
    return f"{best.number} {best.row}" if best else "pass"


GAMES = [
    ("qwixx", 2, {}, qwixx_move),
    ("qwixx", 4, {"box": "easy"}, qwixx_move),
    ("stairs", 1, {"steps": 4}, stairs_move),
    ("stairs", 3, {"stairs_dice": "d6", "discards": "any", "tens_die": "red", "box": "easy"}, stairs_move),
    ("junior", 6, {}, junior_move),
    ("junior", 1, {"track": 20, "box": "medium"}, junior_move),
]


def roll(game, chance):
    throw = game.session.rules.throw(game.state)
    colours = throw.colours or (None,) * len(throw.kinds)
    dice = zip(throw.kinds, colours, strict=True)
    game.roll(*(Die(kind, chance.choice(VALUES[kind]), id=chance.randrange(10**6), colour_name=c) for kind, c in dice))


def stray_die(chance):
    kind = chance.choice(["d6", "d6", "d6", "d10", "d12", "other"])
    value = None if kind == "other" else chance.choice(VALUES[kind])
    seen = {"place": (chance.random(), 0.5), "colour": tuple(chance.randbytes(3))} if chance.random() < 0.7 else {}
    sure, thrown = chance.random() < 0.8, chance.random() < 0.8
    return Die(kind, value, sure, chance.randint(1, 9), thrown, colour_name=chance.choice(COLOURS), **seen)


def do_anything(game, chance):
    session, what = game.session, chance.random()
    seat = chance.randint(1, len(session.seats) + 1)
    if what < 0.3:
        session.send(seat, chance.choice(MOVES))
    elif what < 0.7:
        session.handle(chance.choice([key for key in KEYS if key is not Key.MENU]))
    elif what < 0.78:
        session.handle(Buzz(seat))
    elif what < 0.86:
        game.see(*(stray_die(chance) for _ in range(chance.randrange(8))), trouble=chance.choice([None, *Trouble]))
    elif what < 0.88:
        session.edit_dice()
    elif what < 0.92:
        session.elapse(chance.choice([100, 30_000]))
    elif session.rules.throw(game.state):
        roll(game, chance)


def show_and_store(game, chance):
    session = game.session
    for notice in (*session.outbox.notices, *filter(None, session.outbox.replies.values())):
        game.game.word(notice, session.seats)
    session.outbox.notices.clear()
    screen = game.game.panel(game.state).screen
    json.dumps(game.board(chance.choice(["table", "scoreboard", 1])))
    if chance.random() < 0.1:
        assert draw(screen, chance.choice([(16, 64), (8, 32)])).any()
        assert thaw(freeze(game.state), type(game.state)) == game.state


@pytest.mark.parametrize(("name", "players", "options", "good_move"), GAMES)
@pytest.mark.parametrize("seed", range(4))
def test_random_play_never_raises_and_can_always_end(name, players, options, good_move, seed):
    chance, game = random.Random(seed), Playing(name, players, seed=seed, **options)
    for _ in range(300):
        do_anything(game, chance)
        show_and_store(game, chance)
    session = game.session
    for _ in range(3000):
        if session.standing.over:
            break
        if session.editor:
            game.play("keys 1 ok")
        elif session.asking_undo:
            game.play("keys back")
        elif session.rules.throw(game.state):
            roll(game, chance)
        else:
            before, seat = game.state, chance.randint(1, players)
            session.send(seat, good_move(game.state, seat))
            if game.state == before and chance.random() < 0.2:
                game.play("keys back back back back ok")
    show_and_store(game, chance)
    assert session.standing.winners
