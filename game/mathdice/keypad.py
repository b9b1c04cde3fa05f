"""The shared keypad: keys build up an entry, and `ok` makes a whole move of it."""

import re
from dataclasses import replace

from dicewise.game.events import Pass
from dicewise.game.keys import Key
from dicewise.game.mathdice import claiming, moves, reveal
from dicewise.game.mathdice.moves import AskHint, Heard, StartTimer, Won
from dicewise.game.mathdice.notices import SentBack, WrongDice, WrongOperation
from dicewise.game.mathdice.rounds import next_row, open_round
from dicewise.game.mathdice.state import TABLE, Entry, Round, State, with_entry
from dicewise.game.notices import Cue, Notice
from dicewise.game.rules import Step

MAX_CLAIM = 9
MAX_EQUATION = 40
_WITHOUT_BUZZER = (Key.FIVE, Key.SIX, Key.SEVEN, Key.EIGHT)  # In shout, these players press their own number.
# What each key types: one character, for `back`.
_IN_EQUATION: dict[Key, str] = {Key(sign): sign for sign in "0123456789+-/^()="} | {Key.TIMES: "*", Key.ROOT: "√"}
# Signs are kept in a number too, so that 5+3 is sent back rather than taken for 53.
_IN_NUMBER = _IN_EQUATION | {Key.POINT: "."}
_OUTDATED_SIGN = re.compile(r"[-+*/^√](?=[-+*/^√]$)")  # As on a calculator, a second sign takes the first one's place.


def press(state: State, key: Key) -> Step[State]:
    round = state.round
    if round is None:
        return _browse(state, key)
    if round.phase == "shout":
        return _shouting(state, key)
    if round.entry is None:
        closes = key is Key.OK and (state.options.mode == "match" or state.options.spoken_claims)
        return claiming.close(state, round) if closes else Step(state)
    if round.phase in ("target", "claim", "name"):
        return _claiming(state, round, round.entry, key)
    if round.phase == "prove":
        return _proving(state, round, round.entry, key)
    return _searching(state, round, round.entry, key)


def _shouting(state: State, key: Key) -> Step[State]:
    if key in (Key.PASS, Key.CHOICE):
        return moves.play(state, Pass(TABLE) if key is Key.PASS else StartTimer(TABLE))
    for seat, player in enumerate(state.seats, start=1):
        if key in _WITHOUT_BUZZER and player.buzzer == int(key):
            return moves.play(state, Won(seat))
    return Step(state)


def _claiming(state: State, round: Round, entry: Entry, key: Key) -> Step[State]:
    if key is Key.PASS:
        return moves.play(state, Pass(entry.seat))
    if key is not Key.OK:
        return _type(state, round, entry, key)
    return _send(state, entry) if entry.text else Step(state)


def _proving(state: State, round: Round, entry: Entry, key: Key) -> Step[State]:
    if state.seats[entry.seat - 1].box:
        return Step(state)
    if state.options.spoken_proofs:
        if key in (Key.OK, Key.PASS, Key.BACK):
            return moves.play(state, Heard(entry.seat, right=key is Key.OK))
        return Step(state)
    if key is not Key.OK:
        return _type(state, round, entry, key)
    if entry.text:
        return _send(state, entry)
    if entry.giving_up:
        return moves.play(state, Pass(entry.seat))
    return _ask_to_give_up(state, round, entry)


def _searching(state: State, round: Round, entry: Entry, key: Key) -> Step[State]:
    if key is Key.OK and entry.giving_up:
        return moves.play(state, Pass(entry.seat))
    if key is Key.CHOICE:
        return moves.play(with_entry(state, round, replace(entry, giving_up=False)), AskHint(entry.seat))
    if key is Key.OK and entry.text:
        return _send(state, entry)
    if key in (Key.OK, Key.PASS) and not entry.giving_up:
        return _ask_to_give_up(state, round, entry)
    return _type(state, round, entry, key)


def _type(state: State, round: Round, entry: Entry, key: Key) -> Step[State]:
    characters, longest = (_IN_NUMBER, MAX_CLAIM) if moves.wants_number(state, round) else (_IN_EQUATION, MAX_EQUATION)
    text = entry.text
    if key is Key.BACK:
        text = text[:-1]
    elif len(text) < longest:
        text = _OUTDATED_SIGN.sub("", (text + characters.get(key, "")).replace("**", "^"))
    typed = replace(entry, text=text, giving_up=False)
    return Step(state) if typed == entry else Step(with_entry(state, round, typed), Cue.TYPED)


def _send(state: State, entry: Entry) -> Step[State]:
    move = moves.read(state, entry.seat, entry.text)
    if isinstance(move, Notice):
        return Step(state, move)
    round = state.round
    if round and round.phase == "search":
        # The keypad does not know who of several is typing.
        move = replace(move, seat=1 if len(state.seats) == 1 else TABLE)
    step = moves.play(state, move)
    after = step.state.round
    if after and after.phase in ("target", "search") and not _is_for_mending(step.notice):
        return replace(step, state=with_entry(step.state, after, Entry(1)))
    return step


def _is_for_mending(notice: Notice | None) -> bool:
    return notice is SentBack.UNFINISHED or isinstance(notice, WrongDice | WrongOperation)


def _ask_to_give_up(state: State, round: Round, entry: Entry) -> Step[State]:
    return Step(with_entry(state, round, replace(entry, giving_up=True)), Cue.QUESTION)


def _browse(state: State, key: Key) -> Step[State]:
    """Between rounds the keys turn the pages of the reveal, and after the game those of the recap."""
    if key is Key.OK and not state.over and (row := next_row(state)):
        return open_round(state, row)
    if key is Key.OK and state.revealing:
        return Step(replace(state, revealing=False, page=0), Cue.TYPED)
    if not (state.revealing or state.over) or key not in (Key.UP, Key.DOWN, Key.OK):
        return Step(state)
    count = len(reveal.pages(state, state.records[-1])) if state.revealing else 1 + len(state.records)
    onward = -1 if key is Key.UP else 1
    return Step(replace(state, page=(state.page + onward) % count), Cue.TYPED)
