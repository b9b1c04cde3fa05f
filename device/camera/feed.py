"""Keeps one source's frames coming, on a thread of its own."""

import logging
import threading
from collections.abc import Callable
from contextlib import closing

from dicewise.device.camera.source import CameraLost, Shot, Source, is_settling, wake
from dicewise.device.ports import Clock, Fault, Post
from dicewise.game.errors import BadInput

log = logging.getLogger(__name__)
_HUNG_MS, _RETRY_SECONDS = 60_000, 3


class Feed:
    """A camera that is missing or lost is tried again until it is back, and is a `Fault` meanwhile."""

    def __init__(
        self, post: Post, clock: Clock, open_source: Callable[[], Source], take: Callable[[Source, Shot], None]
    ) -> None:
        self.trouble: str | None = None  # Why there are no frames just now.
        self._source: Source | None = None
        self._post, self._clock, self._take = post, clock, take
        self._stop, self._beat = threading.Event(), clock()
        self._thread = threading.Thread(target=self._run, args=(open_source,), name="camera", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stop.set()
        wake(self._source)
        self._thread.join(10)

    @property
    def away(self) -> bool:
        return self.trouble is not None

    @property
    def ended(self) -> bool:
        return self._stop.is_set()

    @property
    def settling(self) -> bool:
        return not self.away and is_settling(self._source)

    def alive(self) -> bool:
        """False if the thread has died, or hangs inside a driver."""
        return self.ended or (self._thread.is_alive() and self._clock() - self._beat < _HUNG_MS)

    def _run(self, open_source: Callable[[], Source]) -> None:
        while not self.ended:
            self._beat = self._clock()
            try:
                with closing(open_source()) as self._source:
                    self._read(self._source)
            except (BadInput, CameraLost) as error:
                was_away, self.trouble = self.away, str(error)
                if not (was_away or self.ended):
                    log.warning("%s", error)
                    self._report(error.fault if isinstance(error, CameraLost) else "NO CAMERA")
                if isinstance(error, BadInput) or error.needs_a_rest:
                    self._stop.wait(_RETRY_SECONDS)

    def _read(self, source: Source) -> None:
        while not self.ended and (shot := source.read()):
            self._beat = self._clock()
            if self.away:
                self.trouble = None
                self._report(None)
            self._take(source, shot)
        if not self.ended:
            self._stop.set()
            log.warning("the film has ended")
            self._report("FILM ENDED")

    def _report(self, message: str | None) -> None:
        self._post(Fault("camera", message, self._clock()))
