"""Tells whoever props a phone over the table the one thing to do next."""

from typing import TypedDict

from dicewise.device.camera.eyes import BoxEyes
from dicewise.device.camera.tray import reflected
from dicewise.vision import Reading

_ADVICE = {
    "size": "The dice look too small. Move the phone closer.",
    "focus": "The dice look blurred. Wipe the lens, or move the phone back a little.",
}
_NO_DICE = "Point it straight down, and put your dice in the picture."
_IN_DOUBT = "One of the dice is hard to read. Point the phone straight down, and keep the dice apart."


class AimedDie(TypedDict):
    box: list[int]  # Left, top, right and bottom, in the frame's pixels.
    value: int | None
    sure: bool


class Aim(TypedDict):
    ready: bool
    advice: str
    dice: list[AimedDie]


def aim_at(eyes: BoxEyes) -> Aim | None:
    """None until a frame has been read."""
    faults = {check.name: check.advice for check in eyes.checks() if not check.ok}
    if (latest := eyes.latest()) is None:
        return None
    frame, readings = latest
    dice = [reflected(die, frame.shape[1]) if eyes.mirrored else die for die in readings if die.kind != "other"]
    advice = _advice(faults, dice)
    return Aim(
        ready=advice is None,
        advice=advice or "Ready. Leave the phone there, and throw the dice.",
        dice=[AimedDie(box=list(map(int, die.box)), value=die.value, sure=bool(die.sure)) for die in dice],
    )


def _advice(faults: dict[str, str], dice: list[Reading]) -> str | None:
    if "light" in faults:
        return faults["light"]
    if not dice:
        return _NO_DICE
    for name, advice in _ADVICE.items():
        if name in faults:
            return advice
    return None if all(die.sure for die in dice) else _IN_DOUBT
