import pytest

from tests.device.hardware.bench import Bench


@pytest.fixture(autouse=True)
def no_real_keyboards(monkeypatch):
    """The tests must not listen to, or grab, the keyboard of whoever runs them."""
    try:
        monkeypatch.setattr("evdev.list_devices", list)
    except ImportError:
        return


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
