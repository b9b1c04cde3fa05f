"""The players' buttons. Wire each between its GPIO pin and ground."""

from collections import deque
from collections.abc import Callable
from typing import Any

from gpiozero import InputDevice

from dicewise.device.hardware.debounce import Switch
from dicewise.device.hardware.driver import Driver
from dicewise.device.ports import Buzzed, Clock, Fault, Post

_DELIVERY_MS = 2  # An edge is usually on its way from the kernel for less than this.
_LOST_EDGE_MS = 200


class Buzzers(Driver):
    name = "buzzers"

    def __init__(self, factory: Any, pins: tuple[int, ...], post: Post, clock: Clock) -> None:
        super().__init__()
        self._factory, self._post, self._clock = factory, post, clock
        # One fixed pair, so that no delay between two readings of the time can reorder two edges.
        self._start_ticks, self._start = factory.ticks(), clock()
        self._edges: deque[tuple[int, bool, Any]] = deque()
        self._inputs = [InputDevice(pin, pull_up=True, pin_factory=factory) for pin in pins]
        self._switches = [Switch(closed=button.is_active, at=self._start) for button in self._inputs]
        self._named_stuck = [False] * len(pins)
        self._listeners = [self._listener(index) for index in range(len(pins))]  # gpiozero holds them only weakly.
        for button, listener in zip(self._inputs, self._listeners, strict=True):
            button.pin.bounce = None
            button.pin.edges = "both"
            button.pin.when_changed = listener  # Unlike `when_pressed`, this gets the kernel's time of the edge.

    def step(self) -> float | None:
        now = self._clock() - _DELIVERY_MS
        while self._edges:
            index, closed, ticks = self._edges.popleft()
            self._report(index, self._switches[index].edge(closed, self._stamp(ticks)))
        for index, switch in enumerate(self._switches):
            if not switch.closed:
                # No hurry: its next bounce may be held up behind a busy thread, and belongs to the same press.
                self._report(index, switch.advance(now - _LOST_EDGE_MS))
            elif self._inputs[index].is_active:
                self._report(index, switch.advance(now))
            elif now - switch.changed_at > _LOST_EDGE_MS:
                # It is open, and no edge has said so. The kernel drops edges in a storm, which must not kill a button.
                self._report(index, switch.edge(False, switch.changed_at if switch.deciding else now))
        if any(switch.deciding and switch.closed for switch in self._switches):
            return 1
        return None if all(switch.idle for switch in self._switches) else 50

    def close(self) -> None:
        for button in self._inputs:
            button.pin.when_changed = None
            button.close()

    def _listener(self, index: int) -> Callable[[Any, int], None]:
        def listen(ticks: Any, state: int) -> None:
            # Nothing more: one exception here would end lgpio's only callback thread, and every button with it.
            self._edges.append((index, not state, ticks))
            self.wake.set()

        return listen

    def _stamp(self, ticks: Any) -> float:
        return self._start + 1000 * float(self._factory.ticks_diff(ticks, self._start_ticks))

    def _report(self, index: int, press: float | None) -> None:
        buzzer, stuck = index + 1, self._switches[index].stuck
        if press is not None:
            self._post(Buzzed(buzzer, press))
        if stuck != self._named_stuck[index]:
            self._named_stuck[index] = stuck
            self._post(Fault(f"buzzer {buzzer}", f"BUZZER {buzzer} STUCK" if stuck else None, self._clock()))
