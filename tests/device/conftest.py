import pytest

from tests.device.hardware.bench import Bench


@pytest.fixture(autouse=True)
def no_real_keyboards(monkeypatch):
    """The tests must not listen to, or grab, the keyboard of whoever runs them."""
    try:
        monkeypatch.setattr("evdev.list_devices", list)
    except ImportError:
        return


@pytest.fixture(autouse=True)
def no_real_screen(monkeypatch, tmp_path):
    monkeypatch.setattr("dicewise.device.hardware.television._FACTS", tmp_path / "screen")
    monkeypatch.setattr("dicewise.device.hardware.television._DEVICE", tmp_path / "screen/fb0")


@pytest.fixture
def make_bench(tmp_path):
    benches = []

    def make(**options):
        benches.append(Bench(tmp_path, **options))
        return benches[-1]

    yield make
    for bench in benches:
        bench.box.close()


@pytest.fixture
def bench(make_bench):
    return make_bench()
