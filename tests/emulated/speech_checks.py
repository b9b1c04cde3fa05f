"""Says what MathDice says of seeded deals, and counts the sentences whose numbers and signs are all heard in order."""

import asyncio
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from dicewise.device.display.aloud import aloud
from dicewise.device.web.piper import VOICES, Piper, piper_command
from tests.device.playing import Box

DEALS, LEAST_SHARE = 15, 0.8
_NUMBERS = {aloud(str(number)): str(number) for number in range(99, -1, -1)}
_SIGNS = r"\d+|plus|minus|times|divided|power|root|equal"


def sentences():
    chance = random.Random(1)
    for _ in range(DEALS):
        big, small = (
            " ".join(str(chance.randint(1, sides)) for _ in range(count)) for sides, count in [(12, 2), (6, 3)]
        )
        box = Box("mode=shout").play(f"roll d12 {big} d6 {small}")
        yield "targets", box.board["said"][0]["aloud"]
        yield (
            "equations",
            next(said["aloud"] for said in box.play("keys pass").board["said"] if "equals" in said["aloud"]),
        )


def gist(words):
    """Whisper writes some numbers and signs as figures, and some as words."""
    words = aloud(words.lower().replace(" x ", " × "))
    return re.findall(_SIGNS, re.sub(rf"\b({'|'.join(_NUMBERS)})\b", lambda number: _NUMBERS[number[0]], words))


async def record(voice, texts, folder):
    command = piper_command(voice)
    # Without `nice`, or a busy machine would give it no time.
    piper, paths = Piper(command[3:]), [folder / f"{number}.wav" for number in range(len(texts))]
    for path, text in zip(paths, texts, strict=True):
        path.write_bytes(await piper.say(text))
    await piper.close()
    return paths


def main(listener):
    kinds, texts = zip(*sentences(), strict=True)
    shares = []
    for voice in VOICES:
        with tempfile.TemporaryDirectory() as folder:
            paths = asyncio.run(record(voice, texts, Path(folder)))
            heard = subprocess.check_output([listener, Path(__file__).with_name("listen.py"), *paths], text=True)
        right = dict.fromkeys(kinds, 0)
        for kind, text, words in zip(kinds, texts, heard.splitlines(), strict=True):
            right[kind] += gist(text) == gist(words)
            if gist(text) != gist(words):
                print(f"  said:  {text}\n  heard:{words}")
        print(f"{voice}:", ", ".join(f"{count} of {DEALS} {kind}" for kind, count in right.items()), flush=True)
        shares.append(sum(right.values()) / len(texts))
    sys.exit(None if min(shares) >= LEAST_SHARE else "FAILED: too much was misheard")


if __name__ == "__main__":
    main(*sys.argv[1:])
