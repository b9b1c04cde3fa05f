"""The class page and a report with a year's records, and with ten times as many: `python -m tests.benchmarks.records`.

Three classes of 28 have two lessons a week. Times are of the processor, for the real routes over loopback.
"""

import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from tests.benchmarks.term import term
from tests.device.web.playing import playing

WEEKS_PLAYED, WEEKS_A_YEAR = 4, 36
JOBS = {
    "The page opens": ("class", "tools/sheets", "class/players?progress=no"),
    "A class's progress": ("class/progress?class=A",),
    "A class's reports": ("class/report.pdf?class=A",),
    "Every answer as CSV": ("class/answers.csv",),
}


def school(folder, years):
    """Some weeks go through the rules, and their rows are then copied. Returns the number of rounds."""
    term(folder, "ABC", weeks=WEEKS_PLAYED)
    games = "INSERT INTO games SELECT id + ?, started, game, summary, state, earlier FROM games WHERE id <= ?"
    records = "INSERT INTO records SELECT game_id + ?, place, record FROM records WHERE game_id <= ?"
    with closing(sqlite3.connect(folder / "games.sqlite")) as db, db:
        (played,) = db.execute("SELECT max(id) FROM games").fetchone()
        for copy in range(1, years * WEEKS_A_YEAR // WEEKS_PLAYED):
            db.execute(games, (copy * played, played))
            db.execute(records, (copy * played, played))
        return db.execute("SELECT count(*) FROM records").fetchone()[0]


def cpu_seconds(url, paths):
    browser, times = build_opener(ProxyHandler({})), []
    for _ in range(3):
        start = time.process_time()
        for path in paths:
            browser.open(url + path).read()
        times.append(time.process_time() - start)
    return min(times)


def measure(years):
    with tempfile.TemporaryDirectory() as name:
        rounds = school(Path(name), years)
        with playing(Path(name)) as game:
            return rounds, [cpu_seconds(game.url, paths) for paths in JOBS.values()]


if __name__ == "__main__":
    (rounds, year), (more, decade) = measure(1), measure(10)
    print(f"A year has {rounds:,} rounds of 28 pupils, and ten have {more:,}.")
    for what, one, ten in zip(JOBS, year, decade, strict=True):
        print(f"{what}: {one:.3f} s for a year, and {ten / one:.1f} times as long for ten")
