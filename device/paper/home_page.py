"""A page for each child to take home. None names another child, or ranks this one."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from reportlab.lib.utils import simpleSplit

from dicewise.device.paper.names import print_name
from dicewise.device.paper.page import BOLD, PLAIN, Document
from dicewise.device.paper.typeset import print_equation
from dicewise.game.maths.equation import Term, numbers_in, value_of
from dicewise.game.maths.exact import number_text
from dicewise.game.maths.parser import parse
from dicewise.game.progress import Progress, Spell
from dicewise.game.records import Answered

_OPERATIONS = {"+": "adding", "-": "taking away", "*": "multiplying", "/": "dividing", "^": "powers", "root": "roots"}


@dataclass(frozen=True)
class Child:
    name: str
    class_name: str
    level: str
    progress: Progress
    spells: Sequence[Spell]  # Then and now, or only one, or none.
    proudest: Answered | None


@dataclass(frozen=True)
class _Game:
    """For five ordinary dice. Its example is a target and an answer that hits it."""

    title: str
    twist: str
    target: str
    answer: str


_GAMES = {
    "add": _Game("Add and take away", "Only add and take away.", "3+4", "6+5-4"),
    "multiply": _Game("Times first", "Begin each answer by multiplying two dice.", "3*6", "4*5-2"),
    "divide": _Game("Share it out", "Score double if you divide.", "3+5", "6/2+5"),
    "powers": _Game("Use a power", "Score double if you use a power, as when 5 squared is 5 × 5.", "4*6", "5^2-1"),
    "roots": _Game(
        "Find a root",
        "Score double if you use a root. The square root of 4 is 2, since 2 × 2 is 4. It uses up a 2 and a 4.",
        "1+6",
        "(2 root 4)+5",
    ),
    "": _Game("Two ways", "Then look for a second way to get as close.", "2*5", "3*4-2"),
}


def home_pages(children: Sequence[Child], paper: str) -> tuple[bytes, list[tuple[int, str]]]:
    """The PDF, and each name that could not be printed, with its page."""
    document, unprinted = Document("Dicewise reports", paper), []
    for page, child in enumerate(children, start=1):
        left, top, width = document.left, document.top, document.right - document.left
        document.text(left, top - 10, "My maths with dice", 12, grey=0.35)
        if not print_name(document, left, top - 48, child.name, 28, width):
            unprinted.append((page, child.name))
        if child.class_name:
            after = document.text(left, top - 72, "Class", 12)
            if not print_name(document, after + 5, top - 72, child.class_name, 12, width - 40):
                unprinted.append((page, child.class_name))
        _then_and_now(document, top - 110, child)
        _proud_of(document, top - 330, child.proudest)
        _to_try(document, top - 475, _GAMES[child.progress["drill"] or ("add" if child.level == "add" else "")])
        document.end_page("Dicewise. “The best answer” is the closest to the target that the dice allowed.")
    return document.finish(), unprinted


def _heading(document: Document, y: float, words: str) -> None:
    document.text(document.left, y, words, 15, font=BOLD)
    document.rule(document.left, document.right, y - 8)


def _paragraph(document: Document, y: float, words: str) -> float:
    """Returns the baseline of the line that would come next."""
    for line in simpleSplit(words, PLAIN, 12, document.right - document.left):
        document.text(document.left, y, line, 12)
        y -= 17
    return y


def _then_and_now(document: Document, y: float, child: Child) -> None:
    spells = child.spells
    _heading(document, y, "Then and now" if len(spells) == 2 else "So far")
    if not (spells or child.progress["right"]):
        _paragraph(document, y - 30, "None of your answers is on record yet. Work on paper does not show here.")
    half = (document.right - document.left) / 2
    for at, spell in enumerate(spells):
        x, width = document.left + at * (half + 10), half - 10
        when = " to ".join(dict.fromkeys(filter(None, map(_day, (spell.since, spell.until)))))
        label = ("At first", "Lately")[at] if len(spells) == 2 else ""
        document.text(x, y - 30, ": ".join(filter(None, (label, when))), 10, grey=0.35)
        document.text(x, y - 62, f"{spell.best} of {spell.rounds}", 26, font=BOLD)
        document.box(x, y - 88, width, 14)
        if spell.best:
            document.box(x, y - 88, width * spell.best / spell.rounds, 14, shade=0.45)
        document.text(x, y - 106, "rounds had the best answer", 12)
        if spell.seconds is not None and spell.seconds >= 1:
            document.text(x, y - 123, f"An answer took about {_count(round(spell.seconds), 'second')}.", 12)
    used = [_OPERATIONS[each["sign"]] for each in child.progress["operations"] if each["used"]]
    words = f"You have given {_count(child.progress['right'], 'right answer')}"
    if used:
        words += f", with {', '.join(used[:-1])}{' and ' if len(used) > 1 else ''}{used[-1]}"
    if child.progress["right"]:
        _paragraph(document, y - (155 if spells else 30), f"{words}.")


def _proud_of(document: Document, y: float, answer: Answered | None) -> None:
    _heading(document, y, "One to be proud of")
    if answer is None:
        _paragraph(document, y - 30, "Write a favourite equation of yours here.")
        document.rule(document.left, document.right, y - 92)
        return
    if answer.target is None:
        document.text(document.left, y - 36, "You made:", 12)
    else:
        end = document.text(document.left, y - 36, f"The target was {answer.target}. From", 12)
        _dice(document, end, y - 32, answer.dice, "you made:")
    _equation(document, document.left + 20, y - 92, parse(answer.equation).term, 32)


def _to_try(document: Document, y: float, game: _Game) -> None:
    _heading(document, y, f"Try this at home: {game.title}")
    how = (
        f"You need five ordinary dice. Roll two and {'add' if '+' in game.target else 'multiply'} them: that is the"
        " target. Then roll the other three, and use each of them once to get as close to the target as you can."
        f" Whoever is closest scores a point. {game.twist}"
    )
    y = _paragraph(document, y - 30, how) - 16
    for words, text in (("The target:", game.target), ("An answer:", game.answer)):
        term = parse(text).term
        document.text(document.left, y - 4, words, 12)
        _dice(document, document.left + 75, y, [int(number) for number in numbers_in(term)])
        _equation(document, document.left + 200, y - 6, term, 18)
        y -= 38


def _equation(document: Document, x: float, y: float, term: Term, size: float) -> None:
    end = print_equation(document, x, y, term, size)
    document.text(end + size / 3, y, f"= {number_text(value_of(term))}".replace("-", "−"), size)


def _dice(document: Document, x: float, y: float, values: Sequence[int], then: str = "") -> None:
    for value in values:
        document.die(x + 20, y, 24, value)
        x += 30
    document.text(x + 12, y - 4, then, 12)


def _day(stored: str) -> str:
    with suppress(ValueError):
        day = date.fromisoformat(stored)
        return f"{day.day} {day:%b %Y}"
    return ""


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
