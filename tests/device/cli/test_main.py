import os
import subprocess
from pathlib import Path

import pytest

from tests.benchmarks.power_cuts import PROGRAM

SCRIPT = Path(__file__).parents[1] / "scripts" / "rolie.txt"


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="this system has no /dev/full")
@pytest.mark.parametrize(
    "words", [["solve", "28 5 2 3"], ["export"], ["sheet", "-o", "-"], ["--help"], ["play", "--script", SCRIPT]]
)
def test_a_full_standard_output_is_one_line(words, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    with open("/dev/full", "w") as full:
        result = subprocess.run([*PROGRAM[:-1], *words], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (result.returncode, result.stderr) == (2, "dicewise: the output is incomplete: No space left on device\n")
