import os
from pathlib import Path

import pytest

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # As the dicewise command does.

SLOW_FIXTURES = {"chromium", "webkit", "shared"}
SLOW = tuple(
    line for line in Path(__file__).with_name("slow.txt").read_text().splitlines() if line.startswith("tests/")
)


def pytest_itemcollected(item):
    if item.nodeid.startswith(SLOW) or SLOW_FIXTURES.intersection(item.fixturenames):
        item.add_marker("slow")


@pytest.fixture(scope="session")
def shared():
    """The folder of real photos and example scripts beside the checkout."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not (folder / "photos").is_dir():
        pytest.skip("the real photos and example scripts are not beside this checkout")
    return folder


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    """Keep every test away from the games, settings and taught dice of whoever runs it."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("XDG_DATA_HOME", str(home / "data"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "config"))
    monkeypatch.delenv("STATE_DIRECTORY", raising=False)
