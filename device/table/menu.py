"""The menu: A and B move, # chooses or changes, * goes back. A game is paused while it is open."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from dicewise.device.display.panel import Panel, Screen, button
from dicewise.device.table.choice import Choice
from dicewise.game.rules import MAX_SEATS, Message


@dataclass(frozen=True)
class Item:
    label: str
    summary: str
    act: Callable[[], Message | None]
    value: str = ""
    confirm: str = ""  # A question to ask first.


class Menu:
    """`first` and `last` come before and after the items that choose a game. The last of `first` starts it."""

    def __init__(self, choice: Choice, first: Sequence[Item], last: Sequence[Item], leave: Callable[[], None]) -> None:
        self._choice, self._first, self._last, self._leave = choice, first, last, leave
        self._in_rules = False
        self._at = 0
        self._changed = False
        self._asking: Item | None = None
        self._joined: list[int] | None = None

    def press(self, key: str) -> Message | None:
        items, self._changed = self._items(), key == "ok"
        if self._asking:
            asked, self._asking = self._asking, None
            return asked.act() if key == "ok" else None
        if self._joined is not None:
            return self._finish_joining(key)
        if key in ("up", "down"):
            self._at = (self._at + (1 if key == "down" else -1)) % len(items)
        elif key == "ok" and items[self._at].confirm:
            self._asking = items[self._at]
        elif key == "ok":
            return items[self._at].act()
        elif key in ("back", "menu") and self._in_rules:
            self._in_rules, self._at = False, 0
        elif key == "back" and self._at:
            self._at = 0
        elif key in ("back", "menu"):
            self._leave()
        return None

    def buzz(self, buzzer: int) -> Message | None:
        """A buzz joins, and a second one leaves again."""
        if self._joined is None or not 1 <= buzzer <= MAX_SEATS:
            return None
        self._joined = sorted({*self._joined} ^ {buzzer})
        return Message(tune="buzz")

    def start_joining(self) -> None:
        if self._joined is None and not self._asking:
            self._joined = []

    def _finish_joining(self, key: str) -> Message | None:
        if key in ("ok", "back", "menu"):
            if key == "ok" and self._joined:
                self._choice.join(self._joined)
            self._joined, self._in_rules = None, False
            self._at = len(self._first) - 1 if key == "ok" else self._at
        return None

    def _open_rules(self) -> None:
        self._in_rules, self._at = True, 0

    def _items(self) -> list[Item]:
        choice = self._choice
        rules = [
            Item(label, f"Change {name.replace('_', ' ')}", partial(choice.step, name), choice.spelt(name))
            for name, label in choice.adjustable().items()
        ]
        if self._in_rules:
            return rules
        items = [Item("GAME", "Change the game", partial(choice.step, "game"), choice.game.title)]
        items.append(Item("PLAYERS", "Join by buzzing", self.start_joining, choice.players()))
        if choice.game.presets:
            name, summary = (preset.name, preset.summary) if (preset := choice.preset) else ("custom", "Your own rules")
            items.append(Item("PRESET", summary, choice.next_preset, name))
        items += rules[:1]
        items.append(Item("BOX PLAYS", "Let the box take a seat", partial(choice.step, "opponent"), choice.opponent()))
        if rules[1:]:
            items.append(Item("RULES", "Change any rule", self._open_rules))
        return [*self._first[:-1], replace(self._first[-1], value=choice.game.title), *items, *self._last]

    def look(self) -> Panel:
        items = self._items()
        item = items[self._at]
        listed = [entry.label.capitalize() + f": {entry.value}" * bool(entry.value) for entry in items]
        title = "Rules" if self._in_rules else "Menu"
        menu = {"title": title, "items": listed, "at": self._at, "joining": self._joined is not None}
        board: dict[str, Any] = {"menu": menu, "buttons": []}
        if self._joined is not None:
            joined = " ".join(f"P{buzzer}" for buzzer in self._joined)
            screen = Screen(joined or "BUZZ TO JOIN", "# DONE", " ".join(map(str, self._joined)) or "BUZZ IN")
            guide = "Everyone who wants to play, press your buzzer. Then press OK."
            board |= {"menu": menu | {"joined": self._joined}, "buttons": [button("Done", "ok")]}
            return Panel(screen, guide, tuple(self._joined), board=board)
        if self._asking:
            board |= {"question": self._asking.confirm, "buttons": [button("Yes", "ok"), button("No", "back")]}
            screen = Screen(f"{item.label}?", "# YES  * NO", f"{item.label}?\n# YES")
            return Panel(screen, f"{self._asking.confirm} Press OK for yes, or any other key for no.", board=board)
        # A changed value must show at once, even where there is room for only one line.
        brief = "\n".join((item.value, item.label) if self._changed else (item.label, item.value)).strip()
        guide = f"{item.summary}: press OK. A (up) and B (down) show the other choices."
        return Panel(Screen(item.label, item.value or "# OK   A↑ B↓", brief), guide, board=board)
