"""play.py, the start on any laptop. Real virtual environments are made, with a stand-in for pip."""

import ast
import os
import re
import subprocess
import sys
import tomllib
from importlib.metadata import distribution
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
GAME = "import sys\ndef main(): print('playing', *sys.argv[1:])"


@pytest.fixture
def start(tmp_path):
    folder, libraries = tmp_path / "My Games", tmp_path / "libraries"
    folder.mkdir()
    for name in ("play.py", "pyproject.toml"):
        (folder / name).write_bytes((ROOT / name).read_bytes())

    def run(*words, pip="print('installed', file=open('pip.log', 'a'))", vision="", before=""):
        modules = {
            "ensurepip/__main__": "",
            "ensurepip/__init__": "",
            "pip/__init__": "",
            "pip/__main__": pip,
            "dicewise/vision": vision,
            "dicewise/device/cli/main": GAME,
            "sitecustomize": before,
        }
        for name, text in modules.items():
            (libraries / name).parent.mkdir(parents=True, exist_ok=True)
            (libraries / f"{name}.py").write_text(text)
        environment = os.environ | {"PYTHONPATH": str(libraries), "PYTHONDONTWRITEBYTECODE": "1"}
        command = [sys.executable, folder / "play.py", *words]
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)

    run.venv = folder / ".venv"
    return run


QUICK = "import venv; venv.EnvBuilder._setup_pip = lambda *_: None"  # The real one takes seconds.


def test_it_installs_once_and_passes_its_flags_on(start, tmp_path):
    for _ in range(2):
        assert start("--players", "3", before=QUICK).stdout.endswith("playing play --players 3\n")
    assert (tmp_path / "pip.log").read_text() == "installed\n"
    assert start.venv.is_dir()


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"before": "import sys; sys.version_info = (3, 9, 6)"}, "needs Python 3.11"),
        ({"pip": "exit('ERROR: No matching distribution found for onnxruntime>=1.21.1')"}, "onnxruntime is not made"),
        ({"pip": "exit('ERROR: No matching distribution found for setuptools>=77')"}, "Check the network"),
        ({"vision": "raise ImportError('DLL load failed')"}, "Visual C++"),
    ],
)
def test_a_python_that_will_not_do_is_named_and_leaves_nothing_behind(start, fault, cause):
    result = start(**{"before": QUICK} | fault)
    assert (result.returncode, start.venv.exists()) == (2, False)
    assert cause in result.stderr.splitlines()[0]


@pytest.mark.parametrize("version", [(3, 9, 6), (3, 15, 0)])
def test_a_python_that_cannot_install_hands_over_to_one_that_can(start, tmp_path, monkeypatch, version):
    (tmp_path / "bin").mkdir()
    for name, does in {"python3.14": "exit 1", "python3.12": f'SUITS=yes exec "{sys.executable}" "$@"'}.items():
        (tmp_path / "bin" / name).write_text(f'#!/bin/sh\necho {name} "$1" >>used.log\n{does}\n')
        (tmp_path / "bin" / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    unsuitable = (
        f"import os, sys\nif 'SUITS' not in os.environ and 'My G' not in sys.prefix: sys.version_info = {version}"
    )
    assert start(before=f"{QUICK}\n{unsuitable}").stdout.endswith("playing play\n")
    assert (tmp_path / "used.log").read_text() == "python3.14 -c\npython3.12 -c\npython3.12 -m\n"


def test_a_broken_venv_is_made_again(start):
    (start.venv / "bin").mkdir(parents=True)
    (start.venv / "play.ready").touch()
    assert start(before=QUICK).stdout.endswith("playing play\n")


def test_no_library_that_needs_a_compiler_is_built_from_source():
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    names = {re.match(r"[\w-]+", each)[0] for each in needed}
    compiled = {name for name in names if "-none-any" not in distribution(name).read_text("WHEEL")}
    listed = re.search(r'COMPILED = "(.*)"', (ROOT / "play.py").read_text())[1].split(",")
    assert compiled - set(listed) <= {"aiohttp", "charset-normalizer"}  # These two also run as plain Python.


def test_an_old_python_can_parse_it():
    tree = ast.parse((ROOT / "play.py").read_text(), feature_version=(3, 4))
    assert not any(isinstance(node, ast.JoinedStr) for node in ast.walk(tree))


def test_the_game_loads_without_what_windows_lacks():
    program = "import asyncio, socket, sys; del socket.AF_UNIX\n"
    program += "sys.modules |= dict.fromkeys('fcntl termios tty pwd grp resource evdev gpiozero picamera2'.split())\n"
    program += "import dicewise.device.app, dicewise.device.cli.play, dicewise.device.cli.doctor"
    result = subprocess.run(
        [sys.executable, "-W", "ignore:only soft file lock", "-c", program], capture_output=True, text=True
    )
    assert (result.returncode, result.stderr) == (0, "")
