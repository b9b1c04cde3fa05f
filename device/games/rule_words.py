"""A game's settings in the players' words, for the box's menu and for pages."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class RuleWords:
    label: str
    short: str = ""  # For the LEDs, where 16 letters fit. By default it is the label.
    values: Mapping[str, str] = field(default_factory=dict)  # By the way that each is typed.
    about: Mapping[str, str] = field(default_factory=dict)  # Likewise, a line more.
    unit: str = ""  # Of a number.

    def value(self, typed: str) -> str:
        if typed in self.values:
            return self.values[typed]
        return f"{typed} {self.unit}{'s' * (typed != '1')}" if self.unit else typed.capitalize()
