"""Turns a page's message, a JSON list of presses or one request, into what the loop takes."""

import json

import cattrs

from dicewise.device.display.keypad import LABELS
from dicewise.device.ports import BUZZERS, Buzzed, Input, Pad, Pressed, Request
from dicewise.device.table.requests import FROM_A_SEAT, FROM_THE_TABLE, FromDevice
from dicewise.game.errors import BadInput
from dicewise.game.keys import NAMED_KEYS, key_for

MAX_MESSAGE_BYTES = 4096
MAX_PRESSES = 64
MAX_ID = 32
_STEP_MS = 0.001  # The loop orders events by stamp, so those of one message must differ.


def read_presses(message: str, *, at: float) -> list[Input]:
    """All of a message's events, or BadInput: half of a tapped entry is worse than none.

    >>> read_presses('[{"buzz": 2}]', at=5)
    [Buzzed(buzzer=2, at=5.0)]
    """
    presses = _parse(message)
    if not isinstance(presses, list) or len(presses) > MAX_PRESSES:
        raise BadInput(f"a message is a list of at most {MAX_PRESSES} presses")
    return [_event(press, at + index * _STEP_MS) for index, press in enumerate(presses)]


def read_request(message: str, device: str | None) -> tuple[str, Request[object]]:
    """A request and its id. From a seat's `device` it is for that device's owner, whatever player it names."""
    match _parse(message):
        case {"do": str(name), "id": str(request_id), **fields} if len(request_id) <= MAX_ID:
            try:
                if device is None and name in FROM_THE_TABLE:
                    return request_id, cattrs.structure({**fields, "id": request_id}, FROM_THE_TABLE[name])
                if device is not None and name in FROM_A_SEAT:
                    own = cattrs.structure({**fields, "id": request_id, "player": 0}, FROM_A_SEAT[name])
                    return request_id, FromDevice(device, own)
            except cattrs.BaseValidationError:
                raise BadInput(f"{name} lacks a field, or has a wrong one") from None
    raise BadInput("this page may not ask for that")


def _parse(message: str) -> object:
    try:
        return json.loads(message)
    except (ValueError, RecursionError):
        raise BadInput("a message must be JSON") from None


def _event(press: object, at: float) -> Input:
    match press:
        case {"buzz": int(buzzer)} if not isinstance(buzzer, bool) and 1 <= buzzer <= BUZZERS:
            return Buzzed(buzzer, at)
        case {"key": str(name)} if name in NAMED_KEYS or (len(name) == 1 and name.isprintable()):
            return Pressed(key_for(name), at)
        case {"pad": str(label), **rest} if label in set(LABELS):
            return Pad(label, at, held=rest.get("held") is True)
    raise BadInput(f"no such buzzer or key: {json.dumps(press)[:40]}")
