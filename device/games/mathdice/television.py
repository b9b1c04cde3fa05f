"""How MathDice is played at a television. Its page shows the whole reveal at once, so nothing is stepped through."""

from dicewise.device.display.panel import GAME_OVER, YES_OR_NO, OnScreen
from dicewise.game.keys import Key
from dicewise.game.mathdice import claiming, searching
from dicewise.game.mathdice.options import Options
from dicewise.game.mathdice.state import Entry, Round, State
from dicewise.game.maths.equation import OPERATIONS

_BUZZ_FIRST = "Buzz first, and then type your number."
_SIGNS = {"*": (Key.TIMES, "×"), "/": (Key.DIVIDE, "÷"), "^": (Key.POWER, "Power"), "root": (Key.ROOT, "Root")}
_MODES = {
    "shout": [
        "Shout your number. Anybody who can get closer shouts theirs.",
        "The closest player says how. If everybody agrees, they buzz and get a point.",
    ],
    "race": [
        "Buzz, and give the number that you can make. The others then have a little time to get closer.",
        "The closest player shows how. If it is right, they get a point.",
    ],
    "match": ["Everybody answers in secret. The closest right answers each get a point."],
    "together": ["You are one team. Each different way to the closest number is a point."],
    "practice": ["Try as often as you like. The closest number is a point, and a star too if you needed no hint."],
}


def on_screen(state: State) -> OnScreen | None:
    round = state.round
    if round and round.phase == "shout":
        return OnScreen("The winner buzzes.", {Key.PASS: "Nobody won", Key.CHOICE: "Timer"})
    if round:
        return _typing(state, round, round.entry) if round.entry else _open(state, round)
    if state.over:
        return OnScreen(keys={Key.OK: "Every round", **GAME_OVER.keys}) if state.revealing else GAME_OVER
    if state.options.drill or state.coming:
        return OnScreen(keys={Key.OK: "Next deal"})
    if state.revealing:
        return OnScreen("Roll for the next round.")
    return None if state.hand.amiss(state.options.kinds) else OnScreen()


def _open(state: State, round: Round) -> OnScreen | None:
    options = state.options
    if options.is_starter:
        return OnScreen(keys={Key.OK: "Show the answer"})
    if options.spoken_claims:
        called = claiming.leading_seat(state, round) is not None
        return OnScreen("Buzz, and say your number.", {Key.OK: "Nobody is closer" if called else "Give up"})
    if options.mode == "match":
        return (
            OnScreen(keys={Key.OK: "Close the round"})
            if state.is_class
            else OnScreen("Buzz to type your secret number.", to_a_digit=_BUZZ_FIRST)
        )
    say = "Buzz to get closer, or to pass." if claiming.leader(state, round) else "Buzz when you have a number."
    return OnScreen(say, to_a_digit=_BUZZ_FIRST)


def _typing(state: State, round: Round, entry: Entry) -> OnScreen | None:
    done = {Key.OK: "Done"} if entry.text else {}
    if state.seats[entry.seat - 1].box:
        return OnScreen()
    if entry.giving_up:
        return YES_OR_NO
    if round.phase in ("target", "name", "claim"):
        way_out = {"target": "Show it", "name": "Give up", "claim": "Pass"}[round.phase]
        return OnScreen("Type just the number.", {**done, Key.PASS: way_out})
    if round.phase == "prove" and state.options.spoken_proofs:
        return OnScreen("Say it aloud.", {Key.OK: "It is right", Key.PASS: "It is wrong"})
    allowed = OPERATIONS[state.operations_of(entry.seat)]
    signs = {Key.PLUS: "+", Key.MINUS: "−", **dict(_SIGNS[sign] for sign in allowed if sign in _SIGNS)}
    signs |= {Key.OPEN: "(", Key.CLOSE: ")"}
    if round.phase == "prove":
        return OnScreen("Type your equation.", {**signs, **(done or {Key.OK: "Give up"})})
    hint = {
        Key.CHOICE: "Last hint, for no point" if searching.next_hint(state, round) == searching.ALL_HINTS else "Hint"
    }
    say = f"Type your {'number' if state.options.spoken_proofs else 'equation'}."
    return OnScreen(say, {**signs, **done, **hint, Key.PASS: "Show me"})


def how_to_play(options: Options) -> list[str]:
    signs = {"add": "Add and take away.", "basic": "Add, take away, multiply or divide."}
    return [
        "Dicewise gives you a target and three dice."
        if options.drill
        else "Roll the dice. The big ones make the target, and you play with the three small ones.",
        "Use each small die once, to get as close to the target as you can. "
        + signs.get(options.operations, "Add, take away, multiply or divide, or use powers and roots."),
        *_MODES[options.mode],
    ]
