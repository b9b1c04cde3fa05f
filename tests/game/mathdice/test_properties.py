"""No sequence of events crashes the referee, strands it, leaks an answer or gives a point without a proof."""

import json
import random
from dataclasses import replace

import pytest

from dicewise.device.display.draw import draw, scroll_ms
from dicewise.device.games.mathdice import GAME
from dicewise.device.storage.snapshots import freeze, thaw
from dicewise.game.dice import Die, Scene, Trouble
from dicewise.game.events import Buzz
from dicewise.game.keys import key_for
from dicewise.game.mathdice.answers import sought
from dicewise.game.mathdice.lessons import CountHands, NeedsHelp
from dicewise.game.mathdice.options import Options
from dicewise.game.mathdice.referee import MathDice
from dicewise.game.mathdice.state import State
from dicewise.game.maths.judge import check
from dicewise.game.maths.solver import makeable
from dicewise.game.rules import Seat, Setup
from dicewise.game.session import Session

KEYS = [*"0123456789+-x/^()=.?", "root", "ok", "ok", "ok", "back", "undo", "pass", "up", "down", "choice", "", "²"]


def random_session(chance):
    def clock():
        return chance.choice([None, None, 0.001, 2, 15, 15, 60])

    options = Options(
        mode=chance.choice(["race", "race", "match", "together", "practice"]),
        target=chance.choice(["product", "sum", "single"]),
        operations=chance.choice(["all", "basic", "add"]),
        answers=chance.choice(["whole", "fractions"]),
        brackets=chance.choice(["forgiving", "strict"]),
        proof=chance.choice(["typed", "typed", "spoken"]),
        claims=chance.choice(["typed", "typed", "spoken"]),
        target_by=chance.choice(["box"] * 4 + ["players"]),
        reachable=chance.choice([None] * 4 + ["add"]),
        points=chance.choice([2, 99]),
        first_claim_seconds=clock(),
        respond_seconds=clock(),
        entry_seconds=clock(),
        prove_seconds=clock(),
        seat_operations=chance.choice([(), ("add", "all")]),
    )
    rules = MathDice()
    seats = [Seat(buzzer) for buzzer in range(1, chance.choice(rules.seat_range(options)[:5]) + 1)]
    if rules.seats_box(options) and chance.random() < 0.3:
        seats[-1] = Seat(None, box=chance.choice(["easy", "hard"]))
    return Session("mathdice", rules, tuple(seats), rules.start(options, Setup(tuple(seats), chance.randrange(99))))


def press(session, *keys):
    for key in keys:
        session.handle(key_for(key))


def throw(session, chance, kinds, doubt=0.0):
    first = session.last_die_id + 1
    dice = tuple(
        Die(kind, None if kind == "other" else chance.randint(1, int(kind[1:])), chance.random() >= doubt, first + at)
        for at, kind in enumerate(kinds)
    )
    session.handle(Scene(dice, chance.choice([None] * 9 + [Trouble.TOO_DARK])))


def random_move(session, chance):
    round, kind = session.state.round, chance.random()
    if kind < 0.1:
        throw(session, chance, session.state.options.kinds, doubt=0.05)
    elif kind < 0.14:
        throw(session, chance, chance.choices(["d6", "d12", "other"], k=chance.randint(0, 6)), doubt=0.3)
    elif kind < 0.35:
        session.handle(Buzz(chance.randint(0, 5)))
    elif kind < 0.45:
        session.elapse(chance.choice([0, 1, 900, 3000, 16_000]))
    elif kind < 0.46:
        session.edit_dice()
    elif kind < 0.54:
        whole = "{}+{}+{}={}".format(*round.deal.scoring, sum(round.deal.scoring)) if round else ""
        text = chance.choice(["pass", "hint", "7", "12", "-1", "1+2+3", whole, whole, "", "9" * 5000, "²"])
        session.send(chance.randint(0, 5), text)
    elif kind < 0.6 and session.editor:
        press(session, *[chance.choice("1237"), "ok"] * 5)
    elif kind < 0.85 and round and round.entry:
        answers = makeable(round.deal.scoring, answers=session.state.options.answers)
        claim = round.claim_of(round.entry.seat)
        answer = next((a for a in answers if claim and a.value == claim.value), chance.choice(answers))
        number = round.phase in ("target", "claim", "name") or session.state.options.proof == "spoken"
        press(session, *["back"] * len(round.entry.text))
        press(session, *str(answer.value if number else answer.equation).replace(" root ", "^"), "ok")
    else:
        press(session, chance.choice(KEYS))


def assert_points_were_proved(state):
    options = state.options
    for seat, score in enumerate(state.scores, start=1):
        won = [record for record in state.records if seat in record.winners]
        if not options.competitive:
            assert score == sum(len(record.found) for record in won)
            continue
        assert score == len(won)
        for record in won:
            [proof] = [proof for proof in record.proofs if proof.seat == seat]
            operations = state.operations_of(seat)
            assert proof.claim == [claim.value for claim in record.claims if claim.seat == seat][-1]
            if proof.equation:
                assert check(proof.equation, record.deal.scoring, proof.claim, operations=operations)
            else:
                assert options.proof == "spoken"
                made = makeable(record.deal.scoring, operations=operations, answers=options.answers)
                assert proof.claim in [answer.value for answer in made]


def assert_nothing_leaks(session):
    """No viewer is shown a best equation that nobody typed or asked for, nor in a match another's claim."""
    state, round = session.state, session.state.round
    notices, session.outbox.notices = session.outbox.notices, []
    said = [GAME.word(notice, session.seats) for notice in notices]
    if round is None:
        return
    panel = GAME.panel(state)
    boards = {viewer: GAME.board(state, viewer) for viewer in ("table", "scoreboard", *round.seats)}
    shown = repr([panel, said]) + json.dumps([{**board, "last": None} for board in boards.values()])
    if not (round.hints or round.found or round.proofs or (round.entry and round.entry.text)):
        assert [way for way in sought(state, round.deal) if str(way.equation) in shown] == []
    if state.options.mode == "match":
        # Whatever the claims are, all that others see is the same.
        other = replace(round, claims=tuple(replace(claim, value=claim.value + 1000) for claim in round.claims))
        for viewer, board in boards.items():
            if viewer not in [claim.seat for claim in round.claims]:
                assert GAME.board(replace(state, round=other), viewer) == board


def finish_the_round(session):
    """What any table can do: back out of questions, pass, give up and wait."""
    for _ in range(30):
        if session.state.round is None and not session.waiting:
            return
        while session.waiting:
            press(session, "back")
        if (round := session.state.round) and not round.entry:
            press(session, "ok")
        for seat in range(1, len(session.seats) + 1):
            session.handle(Buzz(seat))
            if (round := session.state.round) and round.entry:
                press(session, *["back"] * len(round.entry.text), "pass")
            if (round := session.state.round) and round.entry:
                press(session, "ok", "ok")
        session.elapse(20_000)
    raise AssertionError(f"stranded: {session.state}")


@pytest.mark.parametrize("seed", range(60))
def test_random_play(seed):
    chance = random.Random(seed)
    session = random_session(chance)
    for _ in range(250):
        random_move(session, chance)
        state = session.state
        shown = GAME.panel(state)
        assert_nothing_leaks(session)
        assert draw(shown.screen, (8, 32)).any()
        if shown.screen.bar is not None:
            assert scroll_ms(shown.screen, (16, 64)) == 0, shown.screen
            assert scroll_ms(shown.screen, (8, 32)) == 0, shown.screen
    assert_points_were_proved(session.state)
    assert thaw(freeze(session.state), State) == session.state
    finish_the_round(session)
    if not session.state.over:
        throw(session, chance, session.state.options.kinds)
        assert session.state.round
    while session.past:
        press(session, "undo", "ok")
    assert not any(session.state.scores)


@pytest.mark.parametrize("seed", range(12))
def test_a_random_lesson_leaks_nothing_and_ends_when_its_time_is_up(seed):
    chance, rules = random.Random(seed), MathDice()
    options = replace(
        random_session(chance).state.options,
        mode="match",
        starter=seed % 2 == 0,
        minutes=chance.choice([1, 3]),
        table=chance.choice([None, None, "add", "roots", "ways1"]),
        reachable="fair",
    )
    seats = tuple(Seat(buzzer) for buzzer in range(1, chance.randint(2, 5) + 1))
    session = Session("mathdice", rules, seats, rules.start(options, Setup(seats, seed, lesson=True)))
    throw(session, chance, options.kinds)
    for _ in range(150):
        random_move(session, chance)
        if chance.random() < 0.05:
            session.decree(
                chance.choice([CountHands(0, chance.randint(-1, 50)), NeedsHelp(chance.randint(0, 6), True)])
            )
        assert_nothing_leaks(session)
        assert draw(GAME.panel(session.state).screen, (8, 32)).any()
        assert not any(GAME.board(session.state, "scoreboard")["levels"])
    assert_points_were_proved(session.state)
    assert thaw(freeze(session.state), State) == session.state
    finish_the_round(session)
    throw(session, chance, options.kinds)
    if session.state.round is None:  # A drill deals at OK. Undoing the last deal leaves one more to play.
        press(session, "ok")
    session.elapse(180_000)
    finish_the_round(session)
    session.elapse(180_000)
    assert session.state.over


def test_random_play_does_score_points():
    chance, proved = random.Random(0), []
    for _ in range(20):
        session = random_session(chance)
        for _ in range(250):
            random_move(session, chance)
        proved += [proof.claim for record in session.state.records for proof in record.proofs if proof.right]
    assert len(proved) > 3
