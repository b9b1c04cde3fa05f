"""What every game's rules offer, so that one loop can run, pause, undo and save any of them.

A state is a frozen dataclass of plain data (numbers, strings, fractions, enums, tuples and other such dataclasses),
which is stored by its field names. So a new field needs a default, and a field is never renamed. A state holds time
remaining and never a clock reading: pausing is simply not telling it that time has passed.
"""

from dataclasses import dataclass
from typing import Any, Generic, Literal, Protocol, TypeVar

from dicewise.game.dice import Colour, Die, Kind
from dicewise.game.events import Event, Move
from dicewise.game.notices import Notice
from dicewise.game.throws import Wanted

S = TypeVar("S")
Level = Literal["easy", "medium", "hard"]


@dataclass(frozen=True)
class Seat:
    """A player, a pair, or the box itself at some level."""

    buzzer: int | None  # The number on the display. The first four have a buzzer, and the box has none.
    given_name: str = ""
    box: Level | None = None
    player: int | None = None  # In the list of players. A guest has no entry.
    partner: int | None = None  # A second player who shares the seat.
    level: str = ""  # That player's own operations, if any.
    extra_seconds: int = 0
    away: bool = False  # Nobody waits for this seat, though it may still move.

    @property
    def ids(self) -> tuple[int, ...]:
        """Of the listed players who sit here."""
        return tuple(each for each in (self.player, self.partner) if each)

    @property
    def label(self) -> str:
        """Short enough for the LED display."""
        return "BOX" if self.box else f"P{self.buzzer}"

    @property
    def name(self) -> str:
        return self.given_name or ("Dicewise" if self.box else f"Player {self.buzzer}")


@dataclass(frozen=True)
class Lesson:
    """What a game is, if a teacher began it."""

    class_id: int = 0  # For players who are in no class, 0.
    private: bool = False  # It is one pupil's drill, which only they and the table may see.
    code_shown: bool = True  # The projector shows the code to join by.
    # The id of each whose device has been awake, and how many rounds were over when it first was.
    arrivals: tuple[tuple[int, int], ...] = ()


@dataclass(frozen=True)
class Setup:
    seats: tuple[Seat, ...]
    seed: int = 0  # All of a game's chance comes from this.
    first_seat: int | None = None  # A script names who starts. Otherwise the game finds out in its own way.
    lesson: bool = False  # However few play, nobody's level, last place or slip is shown to the others.


@dataclass(frozen=True)
class Decision(Generic[S]):
    """Something that `undo` can take back."""

    what: Notice
    back_to: S
    # A seal swallows the decisions since the last one: they belong to a round that cannot be replayed.
    seals: bool = False


@dataclass(frozen=True)
class Step(Generic[S]):
    """What came of an event. One that changes nothing is `Step(state)`."""

    state: S
    notice: Notice | None = None
    decision: Decision[S] | None = None
    ask: bool = False  # Ask the players about the unsure dice in `Rules.dice`. The answer comes as `Confirmed`.


@dataclass(frozen=True)
class Standing:
    over: bool
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    round: int  # Or turn. Presses with equal stamps go by a priority that rotates with it.


@dataclass(frozen=True)
class Throw:
    """The dice that the game would take now."""

    kinds: tuple[Kind, ...]
    fresh: bool = True  # False when they join dice that already lie in the tray.
    colours: tuple[Colour, ...] = ()  # One for each, if they have any.
    wanted: Wanted | None = None  # The whole throw that they are part of. A roll-off gathers none.
    optional: bool = False  # The game would take them, but is in the middle of something else.


class Rules(Protocol[S]):
    """A game. The box's own moves as an opponent are made inside `step`, when `due` runs out."""

    @property
    def state_type(self) -> type[S]: ...

    @property
    def record_type(self) -> type[Any]:
        """Of each finished round, if the state keeps them in a tuple `records`. They are stored once each."""

    @property
    def options_type(self) -> type[Any]:
        """A frozen dataclass with defaults. Each field is a setting, and `__post_init__` may raise `BadInput`."""

    @property
    def most_seats(self) -> int:
        """With any options."""

    def seat_range(self, options: Any) -> range:
        """How many seats, the box's included, may play with these options."""

    def seats_box(self, options: Any) -> bool:
        """Whether the box can take a seat with these options."""

    def start(self, options: Any, setup: Setup) -> S:
        """A new game, which keeps `options` and `seats` in its state. Who sits in a seat may change at any time."""

    def step(self, state: S, event: Event) -> Step[S]:
        """Never raises. A refused move leaves the state as it is. The keys `undo` and `menu` do not come here."""

    def read_move(self, state: S, seat: int, text: str) -> Move | Notice:
        """The move that a seat means by text such as `27` or `7 up`, or why it is none."""

    def due(self, state: S) -> float | None:
        """Milliseconds until something happens by itself, or None if nothing will."""

    def standing(self, state: S) -> Standing: ...

    def kinds(self, state: S) -> frozenset[Kind]:
        """The kinds of dice that this game is played with."""

    def throw(self, state: S) -> Throw | None:
        """None while a roll would be ignored."""

    def dice(self, state: S) -> tuple[Die, ...]:
        """The dice that may be typed or corrected now, if any. One that is yet to come has no value."""
