import pytest

from dicewise.vision import DiceReader
from tests.vision.scoring import labelled_photos


@pytest.fixture(scope="session")
def reader():
    return DiceReader()


@pytest.fixture(scope="session")
def check_photos(shared):
    return labelled_photos(shared / "photos" / "check")
