"""What MathDice says of its settings before a game: which dice it needs, and which settings do nothing."""

from dicewise.game.mathdice.options import Options
from dicewise.game.maths.practice import DRILLS

_CLOCKS = ("first_claim_seconds", "respond_seconds", "entry_seconds", "prove_seconds")


def dice_needed(options: Options) -> str:
    if options.drill:
        return "A drill needs no dice"
    return f"{'One big die' if options.target == 'single' else 'Two big dice'} and three small ones"


def idle(options: Options) -> dict[str, str]:
    """Of several reasons for one setting, the first is given."""
    mode, contest, drill = options.mode, options.competitive, options.drill
    needs_more = drill and DRILLS[drill].operations == "all"
    only_adding = options.operations == "add" and drill in (None, "add") and not options.seat_operations
    reasons = [
        (mode == "shout", ("opponent",), "Dicewise cannot hear, so it cannot play in Shout."),
        (options.spoken_claims, ("opponent",), "Dicewise cannot hear, so it cannot play when numbers are called out."),
        (options.is_starter, ("opponent", "points", "head_start"), "Nobody wins a starter."),
        (not contest, ("opponent", "points", "head_start"), "Nobody has an opponent in this way to play."),
        (not options.to_points, ("points",), "This match lasts for a set time."),
        (options.to_points, ("deals",), "This game goes on until somebody has enough points."),
        (options.length_ms, ("deals",), "This game lasts for a set time."),
        (mode != "match", ("seat_operations",), "Only a match gives players different signs."),
        (mode != "match", ("minutes", "starter"), "Only a match can be a starter, or last for a set time."),
        (options.table and not drill, ("table",), "Only practice and a match can use a drill."),
        (mode == "shout", ("claims", "proof", "brackets", "target_by"), "Nothing is typed in Shout."),
        (mode == "shout", ("first_claim_seconds", "entry_seconds", "prove_seconds"), "Shout has no clock."),
        (not contest, _CLOCKS, "This game has no clock."),
        (mode != "race", ("claims",), "Only a race has numbers to type or call out."),
        (mode == "match", ("respond_seconds",), "In a match, all answer at once."),
        (options.spoken_claims, ("entry_seconds",), "Numbers are called out, not typed against the clock."),
        (drill, ("target", "target_by", "reachable"), "A drill has its own targets."),
        (drill, ("proof",), "A drill always asks for the equation."),
        (needs_more, ("operations", "seat_operations"), "This drill needs all the signs."),
        (options.target == "single", ("target_by",), "One big die needs no working out."),
        (only_adding, ("brackets",), "With only + and −, brackets are never put in for you."),
    ]
    return {name: why for holds, names, why in reversed(reasons) if holds for name in names}
