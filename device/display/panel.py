"""What a game, the menu or an activity puts on the box's front panel."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from dicewise.device.board import Awaited, Button, DiceQuestion, MenuPage
from dicewise.device.display.keypad import MENU_KEYS, Meanings
from dicewise.device.display.screen import Frame, Screen
from dicewise.device.display.tunes import Tune
from dicewise.game.keys import Key


@dataclass(frozen=True)
class OnScreen:
    """A television's page shows what is asked. This adds only how to answer."""

    say: str = ""
    keys: Mapping[Key, str] = field(default_factory=dict)  # What each does. One that no key means just now is left out.
    # These two hold for any box's keypad.
    before_ok: str = ""  # What OK would cost. It must then be pressed twice.
    to_a_digit: str = ""  # The reply to one that does nothing.


YES_OR_NO = OnScreen(keys={Key.OK: "Yes", Key.BACK: "No"})
GAME_OVER = OnScreen(keys={Key.MENU: "New game"})


@dataclass(frozen=True)
class Panel:
    screen: Screen | Frame  # A ready frame must have the display's shape.
    guide: str  # One sentence that tells a newcomer what to do next.
    lamps: tuple[int, ...] = ()  # The seats whose lamps are lit; outside a game, the buzzers.
    keypad: Meanings = field(default_factory=lambda: MENU_KEYS)
    # The same for pages. Anyone in the room may see these.
    buttons: Sequence[Button] = ()
    question: str | None = None
    headline: str | None = None
    menu: MenuPage | None = None
    editor: DiceQuestion | None = None
    roll: Awaited | None = None  # Dice that an activity wants thrown.
    details: Mapping[str, Any] = field(default_factory=dict)  # For an activity's own page. Only the table gets them.
    on_screen: OnScreen | None = None  # In place of the guide, on a television.


@dataclass(frozen=True)
class Message:
    """Shown over the panel for a moment, until the next key. With no text it is only a tune."""

    text: str = ""  # For the LED display: 16 letters fit the large one and 8 the small, and more will scroll.
    sentence: str = ""  # The same in full, for pages.
    tune: Tune | None = None
    named: str = ""  # For pages, where `sentence` does not say whose move it was. Scripts still print `sentence`.
    staged: bool = False  # The game's stage says this in its own way, so pages leave it out.
    fleeting: bool = False  # Pages drop it at the next key or buzz, as they do a refusal.

    def filled(self, **facts: object) -> "Message":
        """With each `{name}` in its words replaced."""
        return Message(self.text.format(**facts), self.sentence.format(**facts), self.tune)
