"""What the self-test finds."""

from dataclasses import dataclass
from typing import Self

from dicewise.device.ports import Eyes


@dataclass(frozen=True)
class Finding:
    part: str
    ok: bool
    advice: str  # What was found and, unless it is well, what to do.

    @classmethod
    def good(cls, part: str, advice: str) -> Self:
        return cls(part, ok=True, advice=advice)

    @classmethod
    def trouble(cls, part: str, advice: str) -> Self:
        return cls(part, ok=False, advice=advice)


def picture_findings(eyes: Eyes) -> list[Finding]:
    return [Finding(f"camera {check.name}", check.ok, check.advice) for check in eyes.checks()]
