"""The television's voice. Piper is under the GPL, so it is a program of its own: a line goes in, a WAV comes out."""

import asyncio
import logging
import os
import re
import tempfile
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

log = logging.getLogger(__name__)
VOICES = {"american": "en_US-ljspeech-medium", "british": "en_GB-cori-high"}
MAX_LETTERS = 200  # Piper's memory grows with the length of a sentence, and is never given back.
_FOLDER = "DICEWISE_VOICES"  # A virtual environment that holds Piper and the voices. The service sets it.
_SLOWER = "1.1"  # For children.
_ANSWER_SECONDS, _REMEMBERED, _FAILURES = 60, 32, 3


def piper_command(voice: str) -> list[str] | None:
    """None if that voice is not installed."""
    folder = Path(os.environ.get(_FOLDER, os.devnull))
    if voice not in VOICES or not (model := folder / f"{VOICES[voice]}.onnx").is_file():
        return None
    # At the lowest priority, so that it only has the time that buzzes and throws leave over.
    return ["nice", "-n", "19", str(folder / "bin/python"), "-m", "piper", "-m", str(model), "--length-scale", _SLOWER]


class Piper:
    """Lives on the server's thread. Its first sentence starts it, so a box with no television never pays for it."""

    def __init__(self, command: Sequence[str]) -> None:
        self._command, self._turn = command, asyncio.Lock()
        self._process: Process | None = None
        self._folder = tempfile.TemporaryDirectory(prefix="dicewise-voice-")
        self._said: dict[str, bytes] = {}
        self._failures = 0

    @property
    def works(self) -> bool:
        return self._failures < _FAILURES

    async def say(self, words: str) -> bytes | None:
        """A WAV, or None if there is nothing to say or Piper has failed."""
        # Brackets would be read as phonemes, and a line with no word in it ends Piper.
        words = re.sub(r"[\s\[\]]+", " ", words).strip()[:MAX_LETTERS]
        if not (re.search("[A-Za-z0-9]", words) and self.works):
            return None
        # The British voice swallows the end of a sentence that has no full stop, and of a number with a hyphen.
        words = re.sub(r"(?<=ty)-", " ", words) + "." * (" " in words and words[-1].isalnum())
        async with self._turn:
            sound = self._said.pop(words, None) or await self._ask(words)
            if sound:
                self._said = dict([*self._said.items(), (words, sound)][-_REMEMBERED:])
            return sound

    async def close(self) -> None:
        await self._stop()
        self._folder.cleanup()

    async def _ask(self, words: str) -> bytes | None:
        last = b""
        try:
            async with asyncio.timeout(_ANSWER_SECONDS):
                self._process = process = self._process or await self._start()
                assert process.stdin and process.stderr
                process.stdin.write(f"{words}\n".encode(errors="replace"))
                async for last in process.stderr:
                    if wrote := re.search(rb"Wrote (.*\.wav)", last):
                        path = Path(os.fsdecode(wrote[1]))
                        sound, self._failures = path.read_bytes(), 0
                        path.unlink()
                        return sound
        except OSError as error:
            last = type(error).__name__.encode()
        log.warning("Piper said nothing: %s", last.decode(errors="replace").strip())
        self._failures += 1
        await self._stop()
        return None

    async def _start(self) -> Process:
        command, environment = [*self._command, "--output-dir", self._folder.name], os.environ | {"PYTHONUTF8": "1"}
        return await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=DEVNULL, stderr=PIPE, env=environment)

    async def _stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate()
