"""MathDice's settings in the players' words."""

from dicewise.device.games.rule_words import RuleWords

_LEVELS = {"all": "+ − × ÷, powers, roots", "basic": "+ − × ÷", "add": "+ and −"}
_NO_LIMIT = {"off": "No limit"}
_DRILLS = {"add": "Add and subtract", "ways1": "Find two ways", "ways2": "Find three ways", "ways3": "Find four ways"}

RULE_WORDS = {
    "mode": RuleWords(
        "How to play",
        "MODE",
        {"practice": "Practice or drill"},
        {
            "shout": "Call it out, and the winner takes the point",
            "race": "Buzz first, get closer",
            "match": "Everybody answers, no hurry",
            "together": "Find the ways as a team",
            "practice": "On your own, with hints",
        },
    ),
    "table": RuleWords("Drill", values={"off": "None: roll the dice", **_DRILLS}),
    "target": RuleWords(
        "Target", values={"product": "Two big dice multiplied", "sum": "Two big dice added", "single": "One big die"}
    ),
    "target_by": RuleWords(
        "Who works out the target", "WHO WORKS IT OUT", {"box": "Dicewise", "players": "The players"}
    ),
    "reachable": RuleWords(
        "Targets within reach",
        "TARGETS IN REACH",
        {"off": "Any target", **_LEVELS, "fair": "Fair to each player’s signs"},
    ),
    "operations": RuleWords("Signs", values=_LEVELS),
    "seat_operations": RuleWords("signs", values=_LEVELS),
    "answers": RuleWords("Answers", values={"whole": "Whole numbers", "fractions": "Fractions too"}),
    "brackets": RuleWords("Brackets", values={"forgiving": "May be left out", "strict": "Must be right"}),
    "claims": RuleWords("Giving a number", "NUMBERS ARE", {"spoken": "Called out"}),
    "proof": RuleWords("Giving an equation", "EQUATIONS ARE", {"spoken": "Said aloud"}),
    "points": RuleWords("Points to win"),
    "head_start": RuleWords("head start", "START", {"0": "None"}, unit="point"),
    "deals": RuleWords("Deals in a game"),
    "minutes": RuleWords("Length of a match", "MATCH MINUTES", {"off": "No set time"}, unit="minute"),
    "starter": RuleWords(
        "Kind of match",
        "STARTER",
        {"off": "A contest", "on": "A starter"},
        {"on": "Nobody wins, and the teacher reveals each answer"},
    ),
    "first_claim_seconds": RuleWords("Time to think", values=_NO_LIMIT, unit="second"),
    "respond_seconds": RuleWords("Time to get closer", "TIME TO BEAT IT", _NO_LIMIT, unit="second"),
    "entry_seconds": RuleWords("Time to type a number", "TIME TO TYPE", _NO_LIMIT, unit="second"),
    "prove_seconds": RuleWords("Time to prove it", "TIME TO PROVE", _NO_LIMIT, unit="second"),
}
