"""MathDice as JSON for pages. Nothing in it gives away an answer before the reveal, or a secret claim."""

from typing import Any

from dicewise.device.games.mathdice.round_panel import shown_text
from dicewise.game.dice import Die
from dicewise.game.mathdice import claiming, reveal, searching
from dicewise.game.mathdice.answers import Way, best_ways, solution, ways_to
from dicewise.game.mathdice.rounds import length
from dicewise.game.mathdice.state import Deal, Record, Round, State, target_of

Json = dict[str, Any]


def board(state: State) -> Json:
    round, options = state.round, state.options
    record = state.records[-1] if state.revealing else None
    deal = round.deal if round else record.deal if record else None
    phase = round.phase if round else "reveal" if record else "over" if state.over else "roll"
    fields: Json = {
        "mode": options.mode,
        "phase": phase,
        "points" if options.competitive else "rounds": options.points if options.competitive else length(state),
        "headline": _headline(state),
        "target": deal.target if deal else target_of(state.hand.dice, options),
        "dice": [{"kind": die.kind, "value": die.value, "sure": die.sure} for die in _dice(state, deal)],
        "seats": [{"stars": stars, "claim": None, "status": None} for stars in state.stars],
        "clock": None,
        "entry": None,
        "reveal": record and _reveal(state, record),
        "recap": [_recap(state, past) for past in state.records] if state.over else [],
    }
    if record:
        fields["round"] = record.number
    return fields | _round(state, round) if round else fields


def _dice(state: State, deal: Deal | None) -> tuple[Die, ...]:
    if deal is None:
        return state.hand.dice
    return deal.dice or tuple(Die("d6", value) for value in deal.scoring)


def _headline(state: State) -> str:
    round = state.round
    if state.over:
        names = " and ".join(map(state.name, state.winners))
        return f"{names} win{'s' * (len(state.winners) == 1)}!" if state.options.competitive else "All done!"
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


def _round(state: State, round: Round) -> Json:
    secret = state.options.mode == "match"
    fields: Json = {
        "seats": [
            {
                "stars": state.stars[seat - 1],
                "claim": str(claim.value) if (claim := round.claim_of(seat)) and not secret else None,
                "status": _status(state, round, seat),
            }
            for seat in round.seats
        ]
    }
    if clock := round.running_clock:
        fields["clock"] = {"left_ms": int(clock.left), "total_ms": int(clock.total), "running": True}
    if entry := round.entry:
        kind = "claim" if round.phase == "claim" or state.options.proof == "spoken" else "proof"
        text = shown_text(state, entry).replace("√", " root ")
        fields["entry"] = {"seat": entry.seat, "kind": kind, "text": text}
        if entry.giving_up:
            fields["question"] = "Give up?"
    if round.phase == "search":
        fields["hints"] = [hint.sentence for hint in searching.hints(state, round)]
        fields["found"] = [{"value": str(find.value), "equation": find.equation} for find in round.found]
        fields["goal"] = searching.goal(state, round.deal)
    return fields


def _status(state: State, round: Round, seat: int) -> str | None:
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


def _way(way: Way) -> Json:
    return {"value": str(way.value), "equation": str(way.equation)}


def _reveal(state: State, record: Record) -> Json:
    ways, pages = best_ways(state, record.deal), reveal.pages(state, record)
    return {
        "best": [
            {"value": str(first.value), "ways": [str(way.equation) for way in ways if way.value == first.value]}
            for first in reveal.simplest(ways)
        ],
        "next": [_way(way) for way in reveal.simplest(ways_to(solution(state, record.deal).next_closest))],
        "proofs": [
            {
                "seat": proof.seat,
                "claim": str(proof.claim),
                "equation": proof.equation,
                "right": proof.right,
                "makes": proof.makes or None,
                "star": proof.right and proof.seat in record.stars,
            }
            for proof in record.proofs
        ],
        "steps": [page.equation for page in pages[: state.page + 1] if page.kind == "step"],
        "found": [{"value": str(find.value), "equation": find.equation} for find in record.found],
        "missed": [_way(way) for way in reveal.missed(state, record)],
        "levels": [{"seat": seat} | _way(way) for seat, way in reveal.own_levels(state, record).items()],
        "winners": list(record.winners),
        "stars": list(record.stars),
    }


def _recap(state: State, record: Record) -> Json:
    return {
        "round": record.number,
        "target": record.deal.target,
        "dice": list(record.deal.scoring),
        "claims": [{"seat": claim.seat, "value": str(claim.value)} for claim in record.claims],
        "best": _way(best_ways(state, record.deal)[0]),
        "winners": list(record.winners),
        "stars": list(record.stars),
    }
