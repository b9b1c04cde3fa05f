"""Prints each screen of a script as its text."""

import json
import sys

from dicewise.device.display.draw import as_text
from dicewise.device.ports import Clock, View


class Transcript:
    def __init__(self, clock: Clock, *, as_json: bool, dots: bool) -> None:
        self._clock = clock
        self._as_json = as_json
        self._dots = dots
        self._last: object = None

    def show(self, view: View) -> None:
        board = view.board("table")
        lines = [str(line).replace("√", " root ").strip() for line in view.lines]
        scores = [seat["score"] for seat in board["seats"]]
        if (lines, scores) == self._last:
            return
        self._last, at = (lines, scores), round(self._clock() / 1000, 1)
        if self._as_json:
            fields = {"at": at, "screen": lines, "guide": view.guide, "message": view.message, "scores": scores}
            if self._dots:
                fields["dots"] = as_text(view.frame).split("\n")
            text = json.dumps(fields)
        else:
            text = f"{at:7.1f}  " + "  //  ".join(filter(None, lines))
            if self._dots:
                text += f"\n{as_text(view.frame)}"
        encoding = sys.stdout.encoding or "ascii"
        print(text.encode(encoding, "replace").decode(encoding), flush=True)
