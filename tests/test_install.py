"""The wheel is all that a user needs: away from the checkout, with no PyTorch and no download."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import cv2
import pytest

from dicewise.models.render.tray import render_tray

ROOT = Path(__file__).parents[1]
LAYERS = ("game", "models", "vision", "device")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    for layer in LAYERS:
        shutil.copytree(ROOT / layer, folder / "source" / layer, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, folder / "source")
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, folder / "source"]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site")
    return folder / "site"


def files(folder):
    found = (path for layer in LAYERS for path in (folder / layer).rglob("*"))
    return {path.relative_to(folder) for path in found if path.is_file() and "__pycache__" not in path.parts}


def test_the_wheel_holds_every_file_and_only_the_dicewise_name(site):
    assert files(site / "dicewise") == files(ROOT)
    assert [path.name for path in site.iterdir() if path.suffix != ".dist-info"] == ["dicewise"]


def test_the_wheel_plays_a_round_from_a_photo(site, tmp_path):
    cv2.imwrite(str(tmp_path / "deal.jpg"), render_tray([("d12", 7), ("d12", 4), ("d6", 5), ("d6", 2), ("d6", 3)], 0))
    (tmp_path / "round.txt").write_text("photo deal.jpg\nbuzz 2\nkeys 28 ok\nkeys 5^2+3 ok\n")
    program = "import sys; sys.modules['torch'] = None; from dicewise.device.cli.main import main; sys.exit(main())"
    # -S leaves out the hook through which the checkout is installed.
    command = [sys.executable, "-S", "-c", program, "play", "--json", "--script", "round.txt"]
    libraries = [sysconfig.get_path("purelib"), *(path for path in sys.path if path.endswith("-packages"))]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(site), *libraries])}
    output = subprocess.run(command, cwd=tmp_path, env=environment, check=True, capture_output=True, text=True).stdout
    assert json.loads(output.splitlines()[-1])["scores"] == [0, 1]
