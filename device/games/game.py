"""What the box needs to know of a game, beside its rules."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic

from dicewise.device.board import Play, Viewer
from dicewise.device.display.panel import Message, OnScreen, Panel
from dicewise.device.games.plans import Plan
from dicewise.device.games.rule_words import RuleWords
from dicewise.device.games.telling import Listener, tell_plainly
from dicewise.device.games.wording import joined, second, undone
from dicewise.game.events import Event
from dicewise.game.notices import Notice, Second, Several, Undone
from dicewise.game.rules import Rules, S, Seat
from dicewise.game.session import Session


@dataclass(frozen=True)
class Preset:
    """A named choice of settings."""

    name: str
    summary: str
    settings: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Classwork:
    """What a class can do with a game. The functions raise `BadInput` for what the game does not have."""

    match: Mapping[str, str]  # The settings, as they are typed, by which all answer at once at their own level.
    is_match: Callable[[Any], bool]  # Given a game's options.
    drill: Callable[[str], Any]  # The options of the drill with this name.
    deal: Callable[[int, Sequence[int]], Event]  # What makes this target and these dice the next deal.
    lesson: Callable[[Plan], Mapping[str, str]]  # The settings, as they are typed. They undo any other plan's.
    # The teacher's notes on the deal of a starter that was last revealed.
    hands_up: Callable[[int], Event]  # So many had it.
    needs_help: Callable[[int, bool], Event]  # This seat does, or does not after all.


@dataclass(frozen=True)
class Daily:
    """Today's ten: a game for one, that is dealt from their own record."""

    options: Any
    begin: Callable[[Iterable[Any]], Event]  # Given the states of the games that they played alone, the latest first.
    is_one: Callable[[Any], bool]  # Given a game's state.


@dataclass(frozen=True)
class Game(Generic[S]):
    name: str  # As in `--game`, and in the store.
    title: str
    rules: Rules[S]
    wording: Callable[[Notice, Sequence[Seat]], Message]
    panel: Callable[[S], Panel]
    board: Callable[[S, Viewer], Play]
    summary: str = ""  # What a player does, in a line.
    tell: Callable[[Any, Listener], Iterable[str | None]] = tell_plainly  # What to say, given its `Play`.
    on_screen: Callable[[S], OnScreen | None] = lambda state: None  # For a television. None leaves it the guide.
    how_to_play: Callable[[Any], Sequence[str]] = lambda options: ()  # For the box's menu, a screen at a time.
    dice_needed: Callable[[Any], str] = lambda options: ""  # In a child's words.
    # Each of the `choices` that does nothing with these options, and why. So too `opponent`, if the box cannot play.
    idle: Callable[[Any], Mapping[str, str]] = lambda options: {}
    for_youngest: bool = False  # It needs hardly any reading, so pages offer it first.
    sheet: Callable[[Any, str], bytes] | None = None  # A PDF to play on, given the options and the paper's size.
    presets: tuple[Preset, ...] = ()  # The first is the published rules.
    # Settings that the menu offers, each with the values that it steps through. The first is on its main page.
    # One named `seat_NAME` lists a value for each seat, and falls back on the setting `NAME`.
    choices: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    rule_words: Mapping[str, RuleWords] = field(default_factory=dict)  # For each of the `choices`.
    hidden_scores: Callable[[S, Viewer], Collection[int]] = lambda state, viewer: ()  # By seat.
    # What else changes with a setting, given those that stand beside it.
    implied: Callable[[str, Any, Mapping[str, Any]], dict[str, Any]] = lambda name, value, beside: {}
    classwork: Classwork | None = None
    daily: Daily | None = None

    def word(self, notice: Notice, seats: Sequence[Seat]) -> Message:
        if isinstance(notice, Several):
            return joined([self.word(each, seats) for each in notice.notices])
        if isinstance(notice, Undone):
            return undone(self.word(notice.what, seats))
        if isinstance(notice, Second):
            return second(seats[notice.seat - 1], seats[notice.first - 1])
        return self.wording(notice, seats)

    def preset_values(self, preset: Preset) -> dict[str, Any]:
        """A preset also puts back the default of whatever the other presets change."""
        defaults = self.rules.options_type()
        touched = {name: getattr(defaults, name) for other in self.presets for name in other.settings}
        return {**touched, **preset.settings}


def moment_of(session: Session[Any], play: Play) -> str:
    """The same after a restart, so that a move that was on its way still counts."""
    return f"{session.game} {session.standing.round} {play['phase']} {[die['value'] for die in play['dice']]}"
