"""What pages keep on show. The LEDs have room for a message only for a moment; here it stays while it matters."""

from dicewise.device.board import Tone, Viewer
from dicewise.device.table.table import DISMISS, FRESH_START, Happened

_TONES: dict[str | None, Tone] = {
    "right": "good",
    "star": "good",
    "wrong": "bad",
    "refused": "bad",
    "fault": "bad",
    "time": "bad",
}


class News:
    def __init__(self) -> None:
        self.sentence: str | None = None
        self._unnamed: str | None = None
        self.repeats = 0  # How often the same sentence has come again.
        self.staged = False  # The game's stage says it in its own way.
        self.tone: Tone = "plain"
        self.replies: dict[Viewer, str] = {}  # Each stands until that seat's next move.
        self._moment = ""
        self._fleeting = self._stopped = False

    @property
    def for_scripts(self) -> str | None:
        return self._unnamed if self.sentence else None

    def hear(self, happened: Happened, moment: str, *, stopped: bool) -> None:
        if moment != self._moment:
            self._moment, self.sentence, self.replies = moment, None, {}
        if any(message is FRESH_START for message in happened.messages) or stopped != self._stopped:
            self._stopped, self.replies = stopped, {}
        before = self.sentence
        for message in happened.messages:
            if message is FRESH_START or (message is DISMISS and self._fleeting):
                self.sentence = None
            elif message.sentence or message.text:
                self._unnamed = message.sentence or message.text
                self.sentence, self.staged = message.named or self._unnamed, message.staged
                self.repeats = self.repeats + 1 if self.sentence == before else 0
                self.tone = _TONES.get(message.tune, "plain")
                self._fleeting = message.fleeting or message.tune == "refused"
        for seat, reply in happened.replies.items():
            self.replies.pop(seat, None)
            if reply and reply.sentence:
                self.replies[seat] = reply.sentence
