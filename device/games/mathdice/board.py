"""MathDice for pages. Nothing in it gives away an answer before the reveal, or another's secret claim."""

from typing import TypedDict

from dicewise.device.board import Countdown, Play, Status, Typing, Viewer, face
from dicewise.device.games.mathdice.round_panel import shown_text
from dicewise.device.games.mathdice.wording import word_hint
from dicewise.game.dice import Die
from dicewise.game.mathdice import claiming, reveal, searching
from dicewise.game.mathdice.answers import Way, best_ways, solution, ways_to
from dicewise.game.mathdice.rounds import length
from dicewise.game.mathdice.state import Deal, Find, Record, Round, State, target_of


class Sum(TypedDict):
    value: str
    equation: str  # Empty if it was spoken.


class OwnBest(Sum):
    seat: int


class Best(TypedDict):
    value: str
    ways: list[str]


class Judged(TypedDict):
    seat: int
    claim: str
    equation: str
    right: bool
    makes: str | None
    star: bool


class Reveal(TypedDict):
    best: list[Best]
    next: list[Sum]
    proofs: list[Judged]
    steps: list[str]  # Those turned to so far.
    found: list[Sum]
    missed: list[Sum]
    levels: list[OwnBest]


class PastClaim(TypedDict):
    seat: int
    value: str


class PastRound(TypedDict):
    round: int
    target: int
    dice: list[int]
    claims: list[PastClaim]
    best: Sum
    winners: list[int]
    stars: list[int]


class MathDicePlay(Play):
    round: int
    points: int | None  # To win a race or a match.
    rounds: int | None  # The length of any other game.
    target: int | None
    stars: list[int]  # By seat.
    claims: list[str | None]  # By seat.
    hints: list[str]
    found: list[Sum]
    reveal: Reveal | None
    recap: list[PastRound]


def board(state: State, viewer: Viewer) -> MathDicePlay:
    round, options = state.round, state.options
    record = state.records[-1] if state.revealing else None
    deal = round.deal if round else record.deal if record else None
    clock = round.running_clock if round else None
    seats = range(1, len(state.seats) + 1)
    return MathDicePlay(
        phase=_phase(state),
        headline=_headline(state),
        dice=[face(die) for die in _dice(state, deal)],
        clock=Countdown(left_ms=int(clock.left), total_ms=int(clock.total)) if clock else None,
        entry=_typing(state, round) if round else None,
        statuses=[_status(state, round, seat) if round else None for seat in seats],
        round=state.played if record or state.over else state.played + 1,
        points=options.points if options.competitive else None,
        rounds=None if options.competitive else length(state),
        target=deal.target if deal else target_of(state.hand.dice, options),
        stars=list(state.stars),
        claims=[_claim(state, round, seat, viewer) if round else None for seat in seats],
        hints=[word_hint(hint).sentence for hint in searching.hints(state, round)] if round else [],
        found=[_sum(find) for find in round.found] if round else [],
        reveal=_reveal(state, record) if record else None,
        recap=[_recap(state, past) for past in state.records] if state.over else [],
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
        names = " and ".join(map(state.name, state.winners))
        verb = "wins" if len(state.winners) == 1 else "win"
        return f"{names} {verb}!" if state.options.competitive else "All done!"
    if round is None:
        if not state.revealing:
            return "Ready for the next deal" if state.options.drill else "Roll the dice"
        record = state.records[-1]
        if not state.options.competitive:
            return f"{len(record.found)} found" if state.options.mode == "together" else "The best answer"
        return f"A point for {' and '.join(map(state.name, record.winners))}" if record.winners else "No point"
    if round.phase == "search":
        goal = searching.goal(state, round.deal)
        return f"{len(round.found)} of {goal} found" if goal > 1 else f"Deal {state.played + 1} of {length(state)}"
    if round.entry:
        return f"{state.name(round.entry.seat)} is {'proving' if round.phase == 'prove' else 'claiming'}"
    lead = claiming.leader(state, round)
    return f"{state.name(lead.seat)} leads with {lead.value}" if lead else f"Get close to {round.deal.target}"


def _claim(state: State, round: Round, seat: int, viewer: Viewer) -> str | None:
    claim = round.claim_of(seat)
    secret = state.options.mode == "match" and viewer != seat
    return str(claim.value) if claim and not secret else None


def _typing(state: State, round: Round) -> Typing | None:
    if round.entry is None:
        return None
    number = round.phase == "claim" or state.options.proof == "spoken"
    text = shown_text(state, round.entry).replace("√", " root ")
    return Typing(seat=round.entry.seat, kind="claim" if number else "proof", text=text)


def _status(state: State, round: Round, seat: int) -> Status | None:
    player, lead = round.player(seat), claiming.leader(state, round)
    if round.phase == "search":
        return None
    if round.entry and round.entry.seat == seat:
        return "proving" if round.phase == "prove" else "typing"
    if state.options.mode == "match":  # Even a pass or a failed proof is secret.
        return "done" if player.passed or round.claim_of(seat) else None
    if player.out:
        return "out"
    if lead and lead.seat == seat:
        return "leading"
    return "passed" if player.passed else "barred" if player.barred_ms else None


def _sum(way: Way | Find) -> Sum:
    return Sum(value=str(way.value), equation=str(way.equation))


def _reveal(state: State, record: Record) -> Reveal:
    ways, pages = best_ways(state, record.deal), reveal.pages(state, record)
    return Reveal(
        best=[
            Best(value=str(first.value), ways=[str(way.equation) for way in ways if way.value == first.value])
            for first in reveal.simplest(ways)
        ],
        next=[_sum(way) for way in reveal.simplest(ways_to(solution(state, record.deal).next_closest))],
        proofs=[
            Judged(
                seat=proof.seat,
                claim=str(proof.claim),
                equation=proof.equation,
                right=proof.right,
                makes=proof.makes or None,
                star=proof.right and proof.seat in record.stars,
            )
            for proof in record.proofs
        ],
        steps=[page.equation for page in pages[: state.page + 1] if page.kind == "step"],
        found=[_sum(find) for find in record.found],
        missed=[_sum(way) for way in reveal.missed(state, record)],
        levels=[OwnBest(seat=seat, **_sum(way)) for seat, way in reveal.own_levels(state, record).items()],
    )


def _recap(state: State, record: Record) -> PastRound:
    return PastRound(
        round=record.number,
        target=record.deal.target,
        dice=list(record.deal.scoring),
        claims=[PastClaim(seat=claim.seat, value=str(claim.value)) for claim in record.claims],
        best=_sum(best_ways(state, record.deal)[0]),
        winners=list(record.winners),
        stars=list(record.stars),
    )
