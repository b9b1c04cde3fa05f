"""When two spellings are one name, how a pair is written, and how namesakes are told apart."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_APOSTROPHES = "\u2018\u2019\u201b`\u00b4\u02b9\u02bb\u02bc\u2032"
_HYPHENS = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"
_ALIKE = str.maketrans(dict.fromkeys(_APOSTROPHES, "'") | dict.fromkeys(_HYPHENS, "-"))
_UNSEEN = re.compile("[\\s\u034f\ufe00-\ufe0f]")
_STROKED = str.maketrans("øłđħ\u0131", "oldhi")  # Unicode does not count these as accents.
_BETWEEN_A_PAIR = re.compile(r"[&+]| and ", re.IGNORECASE)
_MARK = re.compile(r" \((?:no\. |P)\d+\)$")
_remembered = lru_cache(maxsize=4096)  # Each child who joins is compared with the whole list.


@_remembered
def name_key(name: str) -> str:
    """The same for names that differ only in case, spacing, invisible marks, or the kind of apostrophe or hyphen."""
    seen = "".join(letter for letter in name if unicodedata.category(letter) != "Cf")
    return _UNSEEN.sub("", unicodedata.normalize("NFKC", seen.translate(_ALIKE)).casefold())


@_remembered
def without_accents(name: str) -> str:
    """Names that share only this key may be one child's or two children's, so the child is asked."""
    letters = unicodedata.normalize("NFD", name_key(name)).translate(_STROKED)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@_remembered
def words_of(name: str) -> frozenset[str]:
    """A first name, a surname and so on, each as `without_accents` gives it."""
    return frozenset(map(without_accents, unmarked(name).split()))


def names_in(name: str) -> list[str]:
    """Both of a pair, as in `Ada & Bo`, or else the one name."""
    parts = [part.strip() for part in _BETWEEN_A_PAIR.split(name)]
    return parts if all(any(map(str.isalpha, part)) for part in parts) else [name]


def pair_name(names: Iterable[str]) -> str:
    return " & ".join(names)


@_remembered
def seat_key(name: str) -> str:
    """`name_key`, and the same for a pair in either order."""
    return pair_name(sorted(map(name_key, names_in(name))))


def with_id(name: str, number: int) -> str:
    """For a listed player who has a namesake on the list."""
    return f"{name} (no. {number})"


def with_number(name: str, number: int | None) -> str:
    """For a guest who has a namesake at the table: the number that the display shows for them."""
    return f"{unmarked(name)} (P{number})"


def unmarked(name: str) -> str:
    return _MARK.sub("", name)
