"""Rolie Polie as the loop sees it: what each buzz and key means."""

from dataclasses import replace

from dicewise.game.dice import Die
from dicewise.game.events import Buzz, Key, Seen
from dicewise.game.rolie import turns
from dicewise.game.rolie.column import NAMES
from dicewise.game.rolie.sheets import Action, Options, Sheet, Write
from dicewise.game.rolie.state import Entry, Phase, Review, State
from dicewise.game.rules import MAX_SEATS, Confirmed, Decision, Message, Move, Setup, Standing, Step, Throw

_LONGEST_ENTRY = 3  # One more than any value has, so that a slip is refused and not cut short.
_UNROLLED = Die("d6", None, sure=False)


class RoliePolie:
    state_type = State
    options_type = Options

    def seat_range(self, options: Options) -> range:
        return range(2, MAX_SEATS + 1)

    def seats_box(self, options: Options) -> bool:
        return True

    def start(self, options: Options, setup: Setup) -> State:
        sheets = (Sheet(options.rows),) * len(setup.seats)
        phase: Phase = "roll" if setup.first_seat else "roll-off"
        return State(options, setup.seats, setup.seed, phase, sheets, setup.first_seat or 1)

    def step(self, state: State, move: Move) -> Step[State]:
        match move:
            case Buzz(seat=seat) if 1 <= seat <= len(state.seats) and not state.seats[seat - 1].box:
                return _buzz(state, seat)
            case Key(name=name):
                return _press(state, name)
            case Seen(scene=scene):
                return turns.see(state, scene)
            case Confirmed(dice=dice):
                return turns.type_dice(state, dice)
        return Step(state)

    def due(self, state: State) -> float | None:
        return None

    def standing(self, state: State) -> Standing:
        return Standing(state.phase == "over", tuple(sheet.score for sheet in state.sheets), state.winners, state.turn)

    def throw(self, state: State) -> Throw | None:
        if state.phase != "roll":
            return Throw(("d6",)) if state.phase == "roll-off" else None
        tray = state.tray
        if len(tray.loose) == 1:
            return Throw(("d6",), fresh=False)
        return Throw(("d6", "d6"), fresh=len(tray.dice) != 2 or bool(tray.loose))

    def dice(self, state: State) -> tuple[Die, ...]:
        if state.phase != "roll":
            return state.dice if state.action else ()
        dice = state.tray.dice
        # A doubt about the first two is settled before the others are rolled.
        return dice if not all(die.sure for die in dice) else (*dice, *(_UNROLLED,) * (4 - len(dice)))


def _buzz(state: State, seat: int) -> Step[State]:
    if state.phase == "roll-off":
        return _begin(state, seat)
    if state.review:
        # Each buzz shows that seat's next advice.
        pages = [page for page, (_, whose) in enumerate(state.reviews) if whose == seat]
        return Step(replace(state, review=Review(next((p for p in pages if p > state.review.page), pages[0]))))
    if state.phase != "action1":
        busy = state.entry is not None and state.entry != Entry(state.active)
        return Step(state if busy else replace(state, peek=None if state.peek == seat else seat))
    if state.entry:
        return Step(state)
    if seat not in state.yet_to_write:
        sentence = f"{state.name(seat)} has written in this action already."
        return Step(state, Message(f"{state.label(seat)} DONE", sentence))
    return Step(replace(state, entry=Entry(seat)), Message(tune="buzz"))


def _begin(state: State, seat: int) -> Step[State]:
    message = Message("", f"{state.name(seat)} starts.", "buzz")
    return Step(replace(state, phase="roll", active=seat), message, Decision(f"{state.label(seat)} FIRST", state))


def _press(state: State, key: str) -> Step[State]:
    if state.review and key in ("up", "down", "choice"):
        return Step(replace(state, review=_leafed(state, state.review, key)))
    if state.review or state.peek:
        state = replace(state, review=None, peek=None)
        if key in ("ok", "back"):
            return Step(state)
    if key == "choice" and state.reviews and state == turns.at_rest(state):
        return Step(replace(state, review=Review()))
    if state.action and state.entry:
        return _enter(state, state.action, state.entry, key)
    if key != "ok":
        return Step(state, Message("BUZZ", "Buzz first, and then type your value.") if state.action else None)
    if state.action:
        return turns.close_first_action(state, state.action)
    boxes = [number for number, seat in enumerate(state.seats, 1) if seat.box]
    if state.phase == "roll-off" and boxes:
        return _begin(state, boxes[0])
    return Step(state, ask=not all(die.sure for die in state.tray.dice))


def _leafed(state: State, review: Review, key: str) -> Review | None:
    if key == "choice":
        return Review(review.page + 1) if review.page + 1 < len(state.reviews) else None
    action, seat = state.reviews[review.page]
    moves = len(action.legal_writes(seat)) + 1
    return replace(review, move=(review.move + (1 if key == "down" else -1)) % moves)


def _enter(state: State, action: Action, entry: Entry, key: str) -> Step[State]:
    def showing(entry: Entry | None, message: Message | None = None) -> Step[State]:
        return Step(replace(state, entry=entry), message)

    seat, cleared = entry.seat, Entry(entry.seat)
    if entry.skipping or entry.passing:
        return turns.write(state, action, seat, entry.skipping) if key == "ok" else showing(cleared)
    if len(key) == 1 and key in "0123456789":
        return showing(Entry(seat, (entry.text + key)[:_LONGEST_ENTRY]))
    if key == "back":
        return showing(Entry(seat, entry.text[:-1]))
    if key == "pass":
        if action.must_write:
            return showing(Entry(seat, passing=True), Message(tune="ask"))
        return showing(None) if action.number == 1 else turns.write(state, action, seat, None)
    column = next((name for name in NAMES if name == key), None)
    if column is None or not entry.text:
        if entry.text:
            return Step(state, Message("↑ ↓ OR C", "Press up, down or choice to write the value."))
        return Step(state, Message("VALUE OR PASS", "Type a value and then its column, or pass."))
    move = Write(int(entry.text), column)
    if refusal := action.refusal(seat, move):
        return showing(cleared, refusal)
    if action.sheets[seat - 1].progress(column).skips(move.value):
        return showing(replace(entry, skipping=move), Message(tune="ask"))
    return turns.write(state, action, seat, move)
