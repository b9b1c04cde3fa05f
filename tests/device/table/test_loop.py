"""Ordering by stamp, and the running loop."""

import json
import signal
import socket
import subprocess
import tempfile
from contextlib import closing

import pytest

from dicewise.device.ports import Buzzed, Pressed
from dicewise.device.storage.store import Store
from dicewise.device.table.inbox import WINDOW_MS, Inbox
from dicewise.device.table.loop import WorkerDied
from dicewise.game.keys import Key
from tests.benchmarks.power_cuts import PROGRAM
from tests.device.playing import BOOKLET, Box


def deliver(box, *arrivals):
    """Run the loop as it runs live, while each (milliseconds from now, seat, stamp from now) arrives."""
    start, loop = box.now, box.loop
    for ms in range(100):
        box.now = start + ms
        for arrives, seat, stamp in arrivals:
            if arrives == ms:
                loop.inbox.post(Buzzed(seat, start + stamp))
        loop.turn(box.now - WINDOW_MS)
    return box


def test_the_earliest_stamp_wins_though_it_is_delivered_second():
    assert deliver(Box().play(BOOKLET), (5, 2, 2), (19, 1, 0)).statuses == ["typing", None]


@pytest.mark.parametrize(("stamp", "statuses"), [(9, ["leading", "typing"]), (11, ["proving", None])])
def test_a_press_and_an_expiry_go_by_their_stamps(stamp, statuses):
    box = Box().play(BOOKLET).claim(1, 25).play("wait 14.89")
    assert deliver(box, (stamp + 15, 2, stamp)).statuses == statuses


def test_equal_stamps_go_by_a_priority_that_rotates_each_round():
    box, winners = Box("players=3"), []
    for _ in range(4):
        deliver(box.play(BOOKLET), (1, 3, 0), (1, 2, 0), (1, 1, 0))
        winners.append(box.game["entry"]["seat"])
        box.play("wait 100")
    assert winners == [1, 2, 3, 1]


def test_keys_keep_their_order_and_a_stamp_from_the_future_does_not_wait():
    inbox = Inbox(lambda: 100)
    for event in (Buzzed(2, 50), Pressed(Key.TWO, 50), Pressed(Key.ONE, 50), Pressed(Key.OK, 9e9)):
        inbox.post(event)
    assert inbox.take(100, [1, 2]) == [Buzzed(2, 50), Pressed(Key.TWO, 50), Pressed(Key.ONE, 50), Pressed(Key.OK, 100)]


@pytest.fixture
def systemd(monkeypatch):
    """A socket of our own in systemd's place."""
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(f"{folder}/notify")
        listener.settimeout(30)
        monkeypatch.setenv("NOTIFY_SOCKET", f"{folder}/notify")
        yield listener


def test_the_watchdog_is_fed_only_while_every_worker_lives(systemd):
    box = Box()
    box.loop.inbox.wait = lambda ms: setattr(box, "now", box.now + ms)
    with pytest.raises(WorkerDied, match="camera"):
        box.loop.run(lambda: box.now, lambda: False, {"camera": lambda: box.now < 2500})
    assert [systemd.recv(99) for _ in range(4)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1", b"STOPPING=1"]


def test_starting_again_with_new_settings_is_no_stop_to_systemd(systemd):
    box = Box()
    box.loop.run(lambda: box.now, lambda: False, {}, starting_again=lambda: True)
    assert [systemd.recv(99) for _ in range(2)] == [b"READY=1", b"WATCHDOG=1"]


def test_the_real_program_says_it_is_ready_and_stops_cleanly_on_sigterm(systemd, tmp_path):
    command = [*PROGRAM, "--json", "--no-browser", "--port", "0", "--players", "3", "--data", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            assert json.loads(process.stdout.readline())["url"].startswith("http://127.0.0.1:")
            assert systemd.recv(99) == b"READY=1"
        finally:
            process.send_signal(signal.SIGTERM)
    assert process.returncode == 0
    with closing(Store(tmp_path)) as store:
        assert store.latest().standing.scores == (0, 0, 0)
