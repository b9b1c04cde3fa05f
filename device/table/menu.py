"""The menu: A and B move, # chooses or changes, * goes back. A game is paused while it is open."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from typing import Any

from dicewise.device.board import MenuPage, button
from dicewise.device.display.panel import YES_OR_NO, Message, OnScreen, Panel
from dicewise.device.display.screen import Screen, in_turn
from dicewise.device.ports import BUZZERS
from dicewise.device.settings.choice import Choice
from dicewise.device.settings.spelling import spell
from dicewise.device.table.activity import MenuEntry
from dicewise.device.table.lineup import no_opponent, seats_for
from dicewise.device.table.roster import Roster
from dicewise.game.errors import BadInput
from dicewise.game.keys import Key
from dicewise.game.session import Session

MAIN, RULES, NAMES = "Menu", "Rules", "Names"


class Wish(Enum):
    """What the menu leaves to the table."""

    RESUME = auto()
    DICE = auto()
    NEW_GAME = auto()
    SHUT_DOWN = auto()


@dataclass(frozen=True)
class Item:
    label: str
    summary: str
    does: Wish | MenuEntry | Callable[[], None]  # A function changes something within the menu.
    value: str = ""
    confirm: str = ""  # A question to ask first.
    idle: str | None = None  # Why it does nothing with the other settings as they are.
    title: str = ""  # The label and the value for a television, which has room for more words.
    in_words: str = ""
    about: str = ""

    @property
    def listed(self) -> str:
        title, value = self.title or self.label.capitalize(), self.in_words or self.value
        return f"{title}: {value}" if value else title


class Menu:
    def __init__(
        self,
        choice: Choice,
        session: Session[Any] | None,
        activities: Sequence[MenuEntry],
        roster: Roster,
        *,
        can_shut_down: bool,
        scripted: bool = False,
    ) -> None:
        self._scripted = scripted
        self._roster = roster
        self._choice = choice
        self._playing = session if session and not session.standing.over else None
        self._activities = activities
        self._can_shut_down = can_shut_down
        self._page = MAIN
        self._at = 0
        self._changed = False
        self._asking = False
        self._joined: list[int] | None = None

    def press(self, key: Key) -> Wish | MenuEntry | None:
        items, self._changed = self._items(), key is Key.OK
        if self._asking:
            self._asking = False
            return self._choose(items[self._at]) if key is Key.OK else None
        if self._joined is not None:
            self._finish_joining(key)
        elif key in (Key.UP, Key.DOWN):
            self._at = (self._at + (1 if key is Key.DOWN else -1)) % len(items)
        elif key is Key.OK and items[self._at].confirm:
            self._asking = True
        elif key is Key.OK:
            return self._choose(items[self._at])
        elif key in (Key.BACK, Key.MENU) and self._page != MAIN:
            self._open(MAIN)
        elif key is Key.BACK and self._at:
            self._at = 0
        elif key in (Key.BACK, Key.MENU):
            return Wish.RESUME
        return None

    def buzz(self, buzzer: int) -> Message | None:
        """A buzz joins, and a second one leaves again."""
        # In the middle of a game, a stray buzz must not take the menu off RESUME.
        if self._joined is None and not (self._playing or self._asking):
            self._start_joining()
        if self._joined is None or not 1 <= buzzer <= BUZZERS:
            return None
        self._joined = sorted({*self._joined} ^ {buzzer})
        return Message(tune="buzz")

    def panel(self) -> Panel:
        items = self._items()
        item = items[self._at]
        page = MenuPage(title=self._page, items=[each.listed for each in items], at=self._at, joined=self._joined)
        if self._joined is not None:
            brief = " ".join(map(str, self._joined)) or "BUZZ IN"
            screen = Screen(_labels(self._joined) or "BUZZ TO JOIN", "# DONE", brief)
            guide = "Everyone who wants to play, press your buzzer. Then press OK."
            on_screen = OnScreen("Press your buzzer to play. Press it again to leave.", {Key.OK: "Done"})
            return Panel(
                screen, guide, tuple(self._joined), buttons=[button("Done", Key.OK)], menu=page, on_screen=on_screen
            )
        if self._asking:
            screen = Screen(f"{item.label}?", "# YES  * NO", in_turn(f"{item.label}?", "# YES"))
            guide = f"{item.confirm} Press OK for yes, or any other key for no."
            buttons = [button("Yes", Key.OK), button("No", Key.BACK)]
            return Panel(screen, guide, buttons=buttons, question=item.confirm, menu=page, on_screen=YES_OR_NO)
        guide = f"{item.summary}: press OK. A (up) and B (down) show the other choices."
        does = "Start" if item.does is Wish.NEW_GAME else "Change" if item.value else "Choose"
        keys = {Key.UP: "Up", Key.DOWN: "Down", Key.OK: does}
        on_screen = OnScreen(item.idle or item.about, keys | ({} if self._page == MAIN else {Key.BACK: "Back"}))
        if not item.value:
            return Panel(Screen(item.label, "# OK   A↑ B↓", item.label), guide, menu=page, on_screen=on_screen)
        value = in_turn(item.value, "NOT USED") if item.idle else item.value
        # A changed value must show at once, even where there is room for only one line.
        turns = in_turn(value, item.label) if self._changed else in_turn(item.label, value)
        return Panel(
            Screen(item.label, value, turns), f"{item.idle or ''} {guide}".strip(), menu=page, on_screen=on_screen
        )

    def _choose(self, item: Item) -> Wish | MenuEntry | None:
        if isinstance(item.does, Wish | MenuEntry):
            return item.does
        item.does()
        return None

    def _start_joining(self) -> None:
        self._joined = []

    def _finish_joining(self, key: Key) -> None:
        if key is Key.OK:
            if self._joined:
                self._roster.buzz_in(self._joined)
            self._at = len(self._game_items()) - 1
        if key in (Key.OK, Key.BACK, Key.MENU):
            self._joined, self._page = None, MAIN

    def _open(self, page: str) -> None:
        self._page, self._at = page, 0

    def _items(self) -> list[Item]:
        items = self._all_items()
        self._at = min(self._at, len(items) - 1)  # A page may have chosen a game that has fewer.
        return items

    def _all_items(self) -> list[Item]:
        if self._page != MAIN:
            return (self._rule_items() if self._page == RULES else self._name_items()) or self._game_items()
        items = [*self._game_items(), *self._choice_items()]
        items += [
            Item(entry.label, entry.summary, entry, title=entry.label.title(), in_words=entry.summary)
            for entry in self._activities
        ]
        if self._can_shut_down:
            items.append(Item("SHUT DOWN", "Switch the box off", Wish.SHUT_DOWN, confirm="Switch the box off?"))
        return items

    def _game_items(self) -> list[Item]:
        """The last of them starts a game."""
        playing, title = self._playing, self._choice.game.title
        if playing is None:
            return [Item("PLAY", "Start a new game", Wish.NEW_GAME, title)]
        items = [Item("RESUME", "Go on with the game", Wish.RESUME, title="Go on with the game")]
        if playing.rules.dice(playing.state):
            items.append(Item("DICE", "Correct the dice, or type them", Wish.DICE, title="Correct the dice"))
        confirm = "Leave this game and start another?" if playing.past else ""
        return [*items, Item("NEW GAME", "Start a new game", Wish.NEW_GAME, title, confirm)]

    def _choice_items(self) -> list[Item]:
        choice, rules = self._choice, self._rule_items()
        items = [
            Item("GAME", "Change the game", partial(choice.step, "game"), choice.game.title),
            Item("PLAYERS", "Join by buzzing", self._start_joining, self._players(), in_words=self._how_many()),
        ]
        if self._name_items():
            items.append(Item("NAMES", "Say who is at each buzzer", partial(self._open, NAMES), title="Who is who"))
        if preset := choice.preset:
            items.append(
                Item(
                    "PRESET",
                    preset.summary,
                    choice.next_preset,
                    preset.name,
                    title="How hard",
                    about=f"{preset.summary}.",
                )
            )
        elif choice.game.presets:
            items.append(
                Item(
                    "PRESET",
                    "Your own rules",
                    choice.next_preset,
                    "custom",
                    title="How hard",
                    in_words="Your own rules",
                )
            )
        items += rules[:1]
        change, level = partial(choice.step, "opponent"), spell(choice.general.opponent)
        items.append(
            Item(
                "BOX PLAYS",
                "Let the box take a seat",
                change,
                level,
                idle=no_opponent(choice),
                title="Dicewise plays too",
            )
        )
        if len(rules) > 1:
            items.append(Item("RULES", "Change any rule", partial(self._open, RULES), title="More rules"))
        return items

    def _rule_items(self) -> list[Item]:
        choice, items = self._choice, []
        idle = choice.game.idle(choice.options)
        for name in choice.game.choices:
            if choice.is_by_seat(name):
                values = enumerate(choice.by_seat(name, BUZZERS), start=1)
                items += [self._rule(name, spell(value), idle.get(name), seat) for seat, value in values]
            else:
                items.append(self._rule(name, spell(choice.value(name)), idle.get(name)))
        return items

    def _rule(self, name: str, value: str, idle: str | None, seat: int | None = None) -> Item:
        choice, words = self._choice, self._choice.game.rule_words[name]
        label, title = words.short or words.label.upper(), words.label
        if seat:
            label, title = f"P{seat} {label}", f"Player {seat}’s {title}"
        summary = f"Change “{title}”"
        if self._scripted:
            label, summary = _as_scripts_print(name, seat)
        change = partial(choice.step_seat, name, seat) if seat else partial(choice.step, name)
        about = f"{words.about[value]}." if value in words.about else ""
        return Item(label, summary, change, value, idle=idle, title=title, in_words=words.value(value), about=about)

    def _name_items(self) -> list[Item]:
        """The box's tiles: OK steps through the remembered players. A player with a device names themselves."""
        roster = self._roster
        on_devices = {each.coming for each in roster.on_devices.values()}
        seats = {
            number: seat
            for seat in roster.lineup
            if (number := seat.buzzer or 0) <= BUZZERS and number not in on_devices
        }
        if not (roster.tiles() or any(seat.ids for seat in seats.values())):
            return []
        names = {number: seat.given_name or "a guest" for number, seat in seats.items()}
        return [
            Item(
                f"P{number} IS",
                f"Change who is at buzzer {number}",
                partial(roster.step_name, number),
                name,
                title=f"Buzzer {number}",
            )
            for number, name in names.items()
        ]

    def _how_many(self) -> str:
        return str(len(self._roster.lineup))

    def _players(self) -> str:
        try:
            return " ".join(seat.label for seat in seats_for(self._choice))
        except BadInput:
            return _labels(self._choice.buzzers) or "none"


def _as_scripts_print(name: str, seat: int | None) -> tuple[str, str]:
    """A setting's label and summary. What scripts print is public, so there it keeps its own name."""
    words = name.split("_")
    label = [f"P{seat}", *words[1:]] if seat else ["drill"] if name == "table" else words
    return " ".join(label).removesuffix(" seconds").upper(), f"Change {' '.join(words)} {seat or ''}".strip()


def _labels(buzzers: Sequence[int]) -> str:
    return " ".join(f"P{buzzer}" for buzzer in buzzers)
