"""Past games and answers as CSV, in which a name or an equation stays text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from dicewise.device.storage.history import History

GAME_COLUMNS = ("game_number", "started", "game", "finished", "rounds", "seat", "name", "score", "winner", "mode")
ANSWER_COLUMNS = (
    *("game_number", "started", "game", "mode", "round", "seat", "player_id", "name", "target", "dice"),
    *("claim", "equation", "right", "distance", "seconds", "tries", "hints", "partner_id", "class"),
)
Row = tuple[object, ...]


def games_csv(history: History) -> str:
    """A row for each player of each game."""
    return _csv(GAME_COLUMNS, _games(history))


def answers_csv(history: History) -> str:
    return _csv(ANSWER_COLUMNS, _answers(history))


def _csv(columns: Row, rows: Iterable[Row]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(columns)
    writer.writerows(rows)
    return text.getvalue()


def _games(history: History) -> Iterator[Row]:
    for game in history.games.values():
        standing = game.summary.standing
        rounds = standing.round if standing.over else standing.round - 1
        common = game.number, game.started, game.game, _yes(standing.over), rounds
        for seat, score in enumerate(standing.scores if game.summary.decisions else (), start=1):
            yield *common, seat, _as_text(history.name(game, seat)), score, _yes(seat in standing.winners), game.mode


def _answers(history: History) -> Iterator[Row]:
    members = history.members
    for game, number, answers in history.rounds():
        for answer in answers:
            seat = answer.seat
            theirs = [members[each] for each in game.summary.seats[seat - 1].ids if each in members] if seat else []
            if history.class_name is not None and not theirs:
                continue
            who = (
                (seat, game.summary.seats[seat - 1].player, _as_text(history.name(game, seat)))
                if seat
                else ("", "", "Everyone")
            )
            yield (
                *(game.number, game.started, game.game, game.mode, number, *who),
                *(answer.target, " ".join(map(str, answer.dice)), _as_sum(answer.claim), _as_sum(answer.equation)),
                *(_yes(answer.right), _number(answer.distance), _number(answer.seconds), answer.tries, answer.hints),
                game.summary.seats[seat - 1].partner if seat else "",
                _as_class(theirs[0].class_name) if theirs else "",
            )


def _yes(truth: bool) -> str:
    return "yes" if truth else "no"


def _number(value: float | None) -> str:
    return "" if value is None else f"{value:.10g}"


def _as_text(name: str) -> str:
    """A spreadsheet would run `=...` as a formula, and turn `007` or `1/2` into a number or a date."""
    risky = re.match(r"\s*[-=+@\d.\uff1d\uff0b\uff0d\uff20]|(true|false)$|.*[;,]\s*[-=+@]", name, re.IGNORECASE)
    return f"'{name}" if risky else name


def _as_class(name: str) -> str:
    """`5B` is safe as it stands, but `5E1` would be a number."""
    return name if re.fullmatch(r"(?i)\d{1,2}[a-z]{1,2}", name) else _as_text(name)


def _as_sum(text: str) -> str:
    """A spreadsheet would take `6-3-2` or `5/2` for a date, and run what starts with a sign, unless it is a number."""
    return f"'{text}" if re.fullmatch(r"\d+([-/]\d+)+|-\d+\D.*", text) else text
