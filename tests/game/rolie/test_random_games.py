"""Properties of whole games, against a checker that is written from the printed rules alone."""

import random
from contextlib import suppress
from functools import cache
from itertools import pairwise

from dicewise.device.games.rolie.panel import panel
from dicewise.device.storage.snapshots import freeze, thaw
from dicewise.game.dice import Die
from dicewise.game.rolie.column import NAMES, Progress
from dicewise.game.rolie.state import State
from dicewise.game.rolie.values import VALUES
from tests.game.rolie.playing import Rolie


def is_legal(name, values, rows):
    rising = {"up": [True], "down": [False], "choice": [True, False]}[name]
    return any(_is_legal([value if up else -value for value in values], 12 if up else -12, rows) for up in rising)


def _is_legal(values, twelve, rows):
    lock = 36 if twelve > 0 else 0
    above, below = [v for v in values if v < twelve], [v for v in values if twelve < v != lock]
    return (
        all(a < b for a, b in pairwise(values))
        and len(above) <= 5
        and len(below) <= rows - 7
        and (twelve in values or values == above)
        and (lock not in values or len(values) > 6)
    )


@cache
def made(a, b):
    return {value for value in range(37) if value in (a + b, abs(a - b), a * b) or value * a == b or value * b == a}


@cache
def fitting(name, values, rows):
    return {value for value in range(37) if is_legal(name, [*values, value], rows)}


def has_lock(values):
    return 12 in values and values[-1] in (0, 36)


def score(sheet):
    crosses = [len(sheet.values(name)) + has_lock(sheet.values(name)) for name in NAMES]
    return sum(sum(range(n + 1)) for n in crosses) - 5 * sheet.penalties


def test_every_state_of_a_column_allows_just_what_the_rules_do():
    for rows in (7, 8, 11, 14):
        for name in NAMES:
            waiting, seen = [(Progress.empty(name, rows), [])], set()
            while waiting:
                column, values = waiting.pop()
                for value in VALUES:
                    fits = column.refusal(value) is None
                    assert fits == is_legal(name, [*values, value], rows), (name, rows, values, value)
                    if fits and (after := column.after(value)) not in seen:
                        seen.add(after)
                        waiting.append((after, [*values, value]))


def random_table(chance):
    return Rolie(chance.choice([2, 2, 3, 4]), rows=chance.randint(7, 14), end=chance.choice(["one-player", "any-two"]))


def take_action(table, seat, chance, pairs, locked):
    """Try a likely entry, and see that it is taken if and only if it is legal. Returns whether it was."""
    name, rows = chance.choice(NAMES), table.state.options.rows
    before = table.values(seat, name)
    likely = sorted(set().union(*(made(*pair) for pair in pairs)) & fitting(name, tuple(before), rows))
    value = chance.choice(likely if likely and chance.random() < 0.8 else VALUES)
    table.keys(f"{value} {name}")
    if table.state.entry and table.state.entry.skipping:
        table.keys("ok")
    legal = value in likely and name not in locked
    assert table.values(seat, name) == before + [value] * legal
    return legal


def locks(table):
    return [sheet.locks for sheet in table.state.sheets]


def should_be_over(table):
    own, anyone = max(map(len, locks(table))), len(set().union(*locks(table)))
    fourth = any(sheet.penalties == 4 for sheet in table.state.sheets)
    return fourth or own >= 2 or anyone >= (2 if table.state.options.end == "any-two" else 3)


def play_turn(table, chance, rests):
    """`rests` gains the state before each decision."""
    a, b, c, d = chance.choices(range(1, 7), k=4)
    active, wrote = table.roll(a, b, c, d).state.active, False
    locked = set().union(*locks(table))
    for seat in chance.sample(range(1, len(table.scores) + 1), chance.randint(0, 2)):
        before = table.state
        if take_action(table.buzz(seat), seat, chance, [(a, b)], locked):
            rests.append(before)
            wrote |= seat == active
        else:
            table.keys("pass")
    rests.append(table.state)
    if table.keys("ok").state.phase == "over":
        return
    assert not should_be_over(table)
    rests.append(table.state)
    penalties = [sheet.penalties for sheet in table.state.sheets]
    if not take_action(table, active, chance, [(a, c), (a, d), (b, c), (b, d)], set().union(*locks(table))):
        table.keys("pass" if wrote else "pass ok")
        penalties[active - 1] += not wrote
    assert [sheet.penalties for sheet in table.state.sheets] == penalties


def test_two_hundred_games_end_with_legal_sheets_and_undo_restores_exactly():
    endings = set()
    for seed in range(200):
        chance = random.Random(seed)
        table, rests = random_table(chance), []
        if seed % 2:  # Random entries seldom get as far as a lock.
            for seat in (1, 2):
                table.given(seat, up=(1, 2, 3, 4, 5, 12), down=(36, 30, 25, 24, 20, 12), choice=(0, 1, 2, 3, 4))
        while table.state.phase != "over":
            play_turn(table, chance, rests)
            assert table.state.turn < 200
        assert should_be_over(table)
        assert table.scores == [score(sheet) for sheet in table.state.sheets]
        assert [table.scores[seat - 1] for seat in table.state.winners] == [max(table.scores)] * len(
            table.state.winners
        )
        endings.add(len(set().union(*locks(table))))
        for rest in reversed(rests):
            assert table.keys("undo ok").state == rest
    assert endings == {0, 1, 2, 3}


def mash(table, chance):
    def die(number):
        value, place = chance.choice([None, 9, *range(1, 7), *range(1, 7)]), (chance.random(), chance.random())
        kind = chance.choice(["d6"] * 8 + ["d12", "other"])
        return Die(kind, value, chance.random() < 0.9, number, chance.random() < 0.6, place, 0.1, (200, 9, 9))

    match chance.choices(range(6), [14, 3, 2, 2, 6, 0.3])[0]:
        case 0:
            table.keys(chance.choice(["ok", "ok", "ok", "pass", "back", "up", "down", "choice", "undo", *"0127+"]))
        case 1:
            table.buzz(chance.randint(0, 5))
        case 2:
            table.roll(*chance.choices(range(1, 7), k=chance.randint(1, 4)))
        case 3:
            table.see(*map(die, chance.sample(range(1, 8), chance.randint(0, 5))))
        case 4 if table.state.action and table.state.entry:
            with suppress(IndexError):
                write = chance.choice(table.state.action.legal_writes(table.state.entry.seat))
                table.keys(f"{write.value} {write.column}")
        case 5:
            table.correct(*chance.choices(range(1, 7), k=4))


def test_no_mashing_crashes_or_strands_a_game_and_every_state_can_be_shown_and_stored():
    for seed in range(30):
        chance = random.Random(seed)
        table = Rolie(chance.randint(2, 3), box=chance.choice([None, "easy"]), first_seat=None, seed=seed)
        for step in range(300):
            mash(table, chance)
            assert panel(table.state).guide
            if step % 10 == 0:
                assert thaw(freeze(table.state), State) == table.state
        assert all(is_legal(name, sheet.values(name), 11) for sheet in table.state.sheets for name in NAMES)
        table.keys("1 ok " * 4).buzz(1)
        for _ in range(60):
            table.see().roll(1, 1, 1, 1).keys("pass ok pass ok")
        assert table.state.phase == "over"
