"""MathDice for pages. Nothing in it gives away an answer before the reveal, or another's secret claim."""

import math
from typing import Literal, TypedDict

from dicewise.device.board import Countdown, Play, Status, Typing, Viewer, face
from dicewise.device.games.mathdice import results
from dicewise.device.games.mathdice.reveal_board import Found, PastRound, Reveal, past_round, reveal_board, shown_find
from dicewise.device.games.mathdice.round_panel import shown_text, target_sum
from dicewise.device.games.mathdice.wording import DRILL_WORDS, hint_cost, word_hint
from dicewise.game.dice import Die
from dicewise.game.mathdice import claiming, lessons, matching, reveal, searching, shouting
from dicewise.game.mathdice.options import Operations
from dicewise.game.mathdice.rounds import length
from dicewise.game.mathdice.state import Deal, Record, Round, State, target_of
from dicewise.game.maths.equation import OPERATIONS

Wants = Literal["buzz", "claim", "answer", "proof", "verdict", "target", "won"]


class LastRound(TypedDict):
    target: int
    dice: list[int]
    reveal: Reveal


class Notes(TypedDict):
    """The teacher's, on the deal of a starter that is revealed."""

    had_it: int | None  # None until they have counted.
    on_devices: int  # So many sent the best answer.
    most: int
    needs_help: list[int]  # Seats. Only the table is told.
    listed: list[int]  # The seats whose progress is kept. Only the table is told.


class MathDicePlay(Play):
    round: int
    points: int | None  # To win. A game has this, or so many `rounds`, or `minutes_left`.
    rounds: int | None
    minutes_left: int | None  # Rounded up. At 0, this deal is the last.
    aim: str  # The words before the target, such as "Get close to".
    target: int | None
    picked: bool  # The box chose the target, in place of the one that was rolled.
    stars: list[int]  # By seat.
    claims: list[str | None]  # By seat.
    hints: list[str]
    found: list[Found]
    reveal: Reveal | None
    last: LastRound | None  # It can be seen again during the next round.
    overtaken: bool  # The last round was cut short by this deal, so its best answer stays in view.
    timer_seconds: float | None  # Of the timer that anybody may start.
    recap: list[PastRound]
    ending: str | None  # Why the game is over.
    is_ten: bool
    ten: results.TenResult | None
    is_starter: bool
    notes: Notes | None
    mode: str
    competitive: bool
    is_class: bool
    leaders: list[int]
    spoken_claims: bool
    spoken_proofs: bool
    fractions: bool
    wants: list[Wants | None]  # By seat.
    levels: list[Operations | None]  # By seat.
    signs: list[list[str]]  # By seat.
    answer: str | None  # The viewer's own, in a match.
    goal: int | None
    next_hint: str | None  # What it would cost.
    drill: str | None  # What this row asks for.


def board(state: State, viewer: Viewer) -> MathDicePlay:
    round, options = state.round, state.options
    record = state.records[-1] if state.revealing else None
    deal = round.deal if round else record.deal if record else None
    clock = round.running_clock if round else None
    if round and round.phase == "claim" and options.mode == "match" and not round.entry and viewer != "table":
        clock = matching.own_clock(state, round, None if viewer == "scoreboard" else viewer)
    seats = range(1, len(state.seats) + 1)
    search = round if round and round.phase == "search" else None
    levels, last = _levels(state, viewer), _last(state, viewer)
    drill = (deal and deal.drill) or options.drill
    hidden = hidden_scores(state, viewer)
    # A pupil sees only their own part, so their device is not sent a new page for each of the others' answers.
    known = [viewer] if state.is_class and isinstance(viewer, int) else seats
    return MathDicePlay(
        phase=_phase(state),
        headline=_headline(state),
        dice=[face(die) for die in _dice(state, deal)],
        clock=Countdown(left_ms=int(clock.left), total_ms=int(clock.total)) if clock else None,
        entry=_typing(state, round) if round else None,
        statuses=[_status(state, round, seat) if round and seat in known else None for seat in seats],
        round=state.played if record or state.over else state.played + 1,
        points=options.points if options.to_points else None,
        rounds=None if options.to_points or options.length_ms else length(state),
        minutes_left=math.ceil((options.length_ms - state.played_ms) / 60_000) if options.length_ms else None,
        aim=_aim(state),
        target=_target(state, deal),
        picked=bool(deal and deal.dice and deal.target != target_of(deal.dice, options)),
        stars=[0 if seat in hidden else stars for seat, stars in enumerate(state.stars, start=1)],
        claims=[_claim(state, round, seat, viewer) if round else None for seat in seats],
        hints=[word_hint(hint).sentence for hint in searching.hints(state, round)] if round else [],
        found=[shown_find(find) for find in round.found] if round else [],
        reveal=last["reveal"] if last and record else None,
        last=last,
        overtaken=state.overtaken is not None,
        timer_seconds=shouting.timer_seconds(state) if options.mode == "shout" else None,
        recap=[past_round(state, past, viewer) for past in state.records] if state.over else [],
        ending=results.of_game(state).reason if state.over else None,
        is_ten=state.ten is not None,
        ten=results.of_ten(state),
        is_starter=options.is_starter,
        notes=_notes(state, record, viewer) if record and options.is_starter else None,
        mode=options.mode,
        competitive=options.competitive,
        is_class=state.is_class,
        leaders=reveal.leaders(state),
        spoken_claims=options.spoken_claims,
        spoken_proofs=options.spoken_proofs,
        fractions=options.answers == "fractions",
        wants=[_wants(state, round, seat) if round and seat in known else None for seat in seats],
        levels=levels,
        signs=[list(OPERATIONS[level]) if level else [] for level in levels],
        answer=_own_answer(state, round, viewer) if round else None,
        goal=searching.goal(state, search.deal) if search else None,
        next_hint=hint_cost(state, search) if search else None,
        drill=DRILL_WORDS[drill].ask if drill else None,
    )


def hidden_scores(state: State, viewer: Viewer) -> set[int]:
    """A class sees its leaders, and each pupil themselves. Only the teacher sees who is last."""
    if not state.is_class or viewer == "table":
        return set()
    shown = {viewer, *reveal.leaders(state), *state.winners}
    return {seat for seat in range(1, len(state.seats) + 1) if seat not in shown}


def _notes(state: State, record: Record, viewer: Viewer) -> Notes:
    at_table = viewer == "table"
    return Notes(
        had_it=record.hands_up.had_it if record.hands_up else None,
        on_devices=len(record.stars),
        most=lessons.most_hands(state),
        needs_help=[missed.seat for missed in record.missed if at_table and missed.why == "help"],
        listed=[number for number, seat in enumerate(state.seats, start=1) if at_table and seat.ids],
    )


def _phase(state: State) -> str:
    if state.round:
        return state.round.phase
    if state.revealing:
        return "reveal"
    return "over" if state.over else "roll"


def _dice(state: State, deal: Deal | None) -> tuple[Die, ...]:
    if deal is None:
        return state.hand.dice
    return deal.dice or tuple(Die("d6", value) for value in deal.scoring)


def _headline(state: State) -> str:
    round = state.round
    if state.over:
        return results.of_game(state).headline
    if round is None:
        if state.revealing:
            return results.of_round(state, state.records[-1]).headline
        return "Ready for the next deal" if state.options.drill or state.coming else "Roll the dice"
    if round.phase == "search":
        goal = searching.goal(state, round.deal)
        return f"{len(round.found)} of {goal} found" if goal > 1 else f"Deal {state.played + 1} of {length(state)}"
    if round.phase == "target":
        return f"What is {target_sum(state, round.deal.dice).replace('*', ' × ').replace('+', ' + ')}?"
    if round.entry and round.phase == "name":
        return f"What did {state.name(round.entry.seat)} call?"
    if round.calls and round.phase == "claim":
        return f"{state.name(round.calls[-1].seat)} leads"
    if round.entry:
        return f"{state.name(round.entry.seat)} is {'proving' if round.phase == 'prove' else 'claiming'}"
    lead = claiming.leader(state, round)
    return f"{state.name(lead.seat)} leads with {lead.value}" if lead else f"{_aim(state)} {round.deal.target}"


def _aim(state: State) -> str:
    return "Make" if state.options.drill else "Get close to"


def _claim(state: State, round: Round, seat: int, viewer: Viewer) -> str | None:
    claim = round.claim_of(seat)
    secret = state.options.mode == "match" and viewer != seat
    return str(claim.value) if claim and not secret else None


def _typing(state: State, round: Round) -> Typing | None:
    if round.entry is None:
        return None
    number = round.phase in ("target", "claim", "name") or state.options.spoken_proofs
    text = shown_text(state, round.entry).replace("√", " root ")
    return Typing(seat=round.entry.seat, kind="claim" if number else "proof", text=text)


def _status(state: State, round: Round, seat: int) -> Status | None:
    player = round.player(seat)
    if round.phase in ("target", "search", "shout"):
        return None
    if round.entry and round.entry.seat == seat:
        return "proving" if round.phase == "prove" else "typing"
    if state.options.mode == "match":  # Even a pass or a failed proof is secret.
        return "done" if player.passed or round.claim_of(seat) else None
    if player.out:
        return "out"
    if claiming.leading_seat(state, round) == seat:
        return "leading"
    return "passed" if player.passed else "barred" if player.barred_ms else None


def _wants(state: State, round: Round, seat: int) -> Wants | None:
    """What this seat may do now. A verdict on its spoken proof is the table's to give."""
    spoken = state.options.spoken_proofs
    if state.seats[seat - 1].box:
        return None
    if round.phase == "target":
        return "target"
    if round.phase == "shout":
        return "won"
    if round.phase == "search":
        return "claim" if spoken else "proof"
    if round.entry and round.entry.seat == seat:
        return ("verdict" if spoken else "proof") if round.phase == "prove" else "claim"
    if round.phase != "claim" or round.player(seat).late:
        return None
    if state.options.mode == "match":
        return "claim" if spoken else "answer"
    if claiming.hold(state, round, seat) and not (round.entry and claiming.is_in(state, round, seat)):
        return None
    return "buzz" if state.options.spoken_claims else "claim"


def _own_answer(state: State, round: Round, viewer: Viewer) -> str | None:
    if state.options.mode != "match" or not isinstance(viewer, int) or viewer not in round.seats:
        return None
    if claim := round.claim_of(viewer):
        # A sent equation is given back as it came: the grouping that was judged would tell whether it is right.
        return round.player(viewer).sent or str(claim.value)
    return "pass" if round.player(viewer).passed else None


def _levels(state: State, viewer: Viewer) -> list[Operations | None]:
    """In a class, a pupil's level is for them and the teacher."""
    seats = range(1, len(state.seats) + 1)
    return [state.operations_of(seat) if not state.is_class or viewer in ("table", seat) else None for seat in seats]


def _target(state: State, deal: Deal | None) -> int | None:
    if state.options.players_multiply and (deal is None or (state.round and state.round.phase == "target")):
        return None
    return deal.target if deal else target_of(state.hand.dice, state.options)


def _last(state: State, viewer: Viewer) -> LastRound | None:
    if not state.records:
        return None
    record = state.records[-1]
    return LastRound(
        target=record.deal.target, dice=list(record.deal.scoring), reveal=reveal_board(state, record, viewer)
    )
