import os
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import pytest

from dicewise.device.camera.framing import Framing
from dicewise.device.small_store import NotSaved, json_store
from dicewise.device.storage.devices import Devices


@dataclass(frozen=True)
class Tally:
    marks: tuple[int, ...] = ()


def test_two_stores_that_are_saved_at_the_same_moment_are_both_saved(tmp_path, monkeypatch):
    both_written = threading.Barrier(2, timeout=30)
    monkeypatch.setattr(os, "fsync", lambda _: both_written.wait())
    with ThreadPoolExecutor() as threads:
        token = threads.submit(Devices(tmp_path).pair)
        threads.submit(Framing(tmp_path, "pi").mark, (0, 0, 0.5, 1))
    assert Devices(tmp_path).is_paired(token.result())
    assert Framing(tmp_path, "pi").tray == (0, 0, 0.5, 1)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["devices.json", "tray.json"]


def test_changes_to_one_store_from_many_threads_all_count(tmp_path):
    def add(mark):
        return json_store(tmp_path / "new" / "tally.json", Tally).change(lambda tally: Tally((*tally.marks, mark)))

    with ThreadPoolExecutor(8) as threads:
        assert all(threads.map(add, range(24)))
    assert sorted(json_store(tmp_path / "new" / "tally.json", Tally).load().marks) == list(range(24))


@pytest.mark.parametrize("stored", [b"", b"\xff\0", b"[1]", b"null", b'{"format": "1"}', b'{"marks": ["x"]}'])
def test_a_damaged_store_is_as_good_as_empty(tmp_path, stored, caplog):
    store = json_store(tmp_path / "tally.json", Tally)
    store.path.write_bytes(stored)
    assert store.load() == Tally() and "tally.json is damaged" in caplog.text
    store.save(Tally((1,)))
    assert store.load() == Tally((1,))


def test_a_newer_store_is_neither_used_nor_replaced(tmp_path):
    store, newer = json_store(tmp_path / "tally.json", Tally), '{"format": 2, "marks": [1]}'
    store.path.write_text(newer)
    with pytest.raises(NotSaved, match="newer Dicewise"):
        store.save(Tally())
    assert (store.load(), store.change(lambda tally: tally), store.path.read_text()) == (Tally(), False, newer)


def test_a_store_that_cannot_be_written_says_why(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(NotSaved, match=r"tally\.json could not be saved: File exists"):
        json_store(tmp_path / "file" / "tally.json", Tally).save(Tally())
