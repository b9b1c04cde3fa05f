"""What happens at the table. `at` is monotonic milliseconds, and seats count from 1."""

from dataclasses import dataclass

from dicewise.game.dice import Scene


@dataclass(frozen=True)
class Buzz:
    seat: int
    at: float


@dataclass(frozen=True)
class Key:
    """A key by its meaning: one character, or ok, back, undo, menu, pass, up, down, choice or root."""

    name: str
    at: float


@dataclass(frozen=True)
class Seen:
    """The tray came to rest."""

    scene: Scene
    at: float


@dataclass(frozen=True)
class Tick:
    """Time has passed."""

    at: float


Event = Buzz | Key | Seen | Tick
