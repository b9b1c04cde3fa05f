"""The parts that are in trouble just now."""

from dicewise.device.display.panel import Message
from dicewise.device.ports import Fault


class Faults:
    def __init__(self) -> None:
        self.by_part: dict[str, str] = {}

    def keep(self, part: str, message: str | None) -> None:
        if message is None:
            self.by_part.pop(part, None)
        else:
            self.by_part[part] = message

    def report(self, fault: Fault) -> Message | None:
        """What to tell the players, if this is news."""
        if self.by_part.get(fault.part) == fault.message:
            return None
        self.keep(fault.part, fault.message)
        if fault.message is None:
            return Message(f"{fault.part} OK", f"The {fault.part} works again.")
        return Message(fault.message, f"{fault.message.capitalize()}.", "fault")
