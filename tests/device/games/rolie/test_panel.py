import json

import pytest

from dicewise.device.display.draw import scroll_ms
from dicewise.device.display.screen import Screen, cells, cells_of, in_turn, turns_of
from dicewise.device.games.rolie.board import board
from dicewise.device.games.rolie.panel import panel
from dicewise.game.dice import Die
from tests.game.rolie.playing import HIGH, LOW, Rolie


def crowded():
    """Four seats, with the widest numbers."""
    table = Rolie(4).given(1, 3, up=(*LOW[:2], 10), down=(30,), choice=(36, 24)).given(2, 2).given(3, 3)
    return table.given(4, up=(*LOW, 15, 16, 18, 20), down=(*HIGH, 9, 8, 7, 6))


def first_action():
    return crowded().roll(6, 5, 4, 2)


SCENES = {
    "roll-off": lambda: Rolie(first_seat=None),
    "a six": lambda: Rolie(first_seat=None).roll(6),
    "roll": lambda: Rolie().given(1, up=(*LOW, 15, 16, 18, 20), down=(*HIGH, 9, 8, 7, 6)).given(2, 3),
    "roll for four": crowded,
    "roll for the box": lambda: Rolie(1, box="hard", first_seat=2),
    "second throw": lambda: Rolie().roll(3, 4),
    "unsure": lambda: Rolie().roll(3, 4).see(Die("d6", 2, id=8), Die("d6", 2, False, 9)).keys("back"),
    "action 1": first_action,
    "action 1 with the box": lambda: Rolie(2, box="hard", first_seat=3).roll(6, 5, 4, 2),
    "all written": lambda: Rolie().roll(3, 4, 1, 1).buzz(1).keys("1 up").buzz(2).keys("1 up"),
    "empty sheet": lambda: first_action().buzz(2),
    "sheet": lambda: first_action().buzz(1),
    "typing": lambda: first_action().buzz(1).keys("30"),
    "skip": lambda: Rolie().given(1, up=(1,)).roll(3, 4, 1, 1).buzz(1).keys("12 up"),
    "skip and never lock": lambda: Rolie().roll(3, 4, 1, 1).buzz(1).keys("12 up"),
    "action 2": lambda: first_action().keys("ok"),
    "action 2 typing": lambda: first_action().keys("ok 24"),
    "penalty": lambda: first_action().keys("ok pass"),
    "locked": lambda: Rolie().given(1, up=(*LOW, 36), down=(30,), choice=(36, 24)).buzz(1),
    "best move": lambda: first_action().keys("ok choice"),
    "other move": lambda: first_action().buzz(1).keys("11 up ok choice down"),
    "worst move": lambda: Rolie().roll(6, 2, 4, 5).keys("ok 24 down choice up"),
    "win": lambda: first_action().keys("ok pass ok"),
    "tie": lambda: Rolie().given(1, 3, up=(1, 2, 3, 4), down=HIGH[:4]).roll(1, 1, 1, 1).keys("ok pass ok"),
}


def screen(name):
    return panel(SCENES[name]().state).screen


@pytest.mark.parametrize("name", SCENES)
def test_every_screen_fits(name):
    for shape in ((16, 64), (8, 32)):
        for text in turns_of(in_turn(*screen(name).lines(shape[0]))):
            # A line that ends with the cursor would be cut short rather than scroll.
            assert scroll_ms(Screen(cells(*(cell.replace("_", "0") for cell in cells_of(text)))), shape) == 0, text
    json.dumps(board(SCENES[name]().state, "table"))


def test_a_buzz_shows_last_values_free_rows_and_penalties():
    assert screen("sheet").top == in_turn(cells("↑10", "↓30", "C↓24"), cells("FREE", "8", "10", "9"))
    assert screen("sheet").bottom == cells("P1 ✗3", "6  5", "_")


def test_the_display_and_lamps_show_who_has_yet_to_write():
    shown = panel(Rolie(3).roll(3, 4, 1, 1).buzz(2).keys("7 up").state)
    assert (shown.screen.bottom, shown.screen.brief, shown.lamps) == (
        "BUZZ P1 P3",
        in_turn(cells("3  4", "P1?"), cells("3  4", "P3?")),
        (1, 3),
    )


def test_a_skip_warns_only_if_the_column_could_never_lock():
    assert "NEVER" in screen("skip and never lock").bottom
    assert "NEVER" not in screen("skip").bottom


def test_a_column_in_full_has_its_operations_and_skipped_rows():
    table = Rolie().given(1, up=(1, 2, 3)).roll(3, 4, 5, 1).buzz(1).keys("12 up ok ok 15 up")
    boxes = board(table.state, "table")["sheets"][0]["columns"][0]["boxes"]
    assert [box["value"] for box in boxes] == [1, 2, 3, None, None, 12, 15, None, None, None, None]
    assert [row for row, box in enumerate(boxes, 1) if box["skipped"]] == [4, 5]
    assert [box["operation"] for box in boxes[5:7]] == ["4*3", "5*3"]
    assert boxes[-1]["printed"] == 36


def test_a_lock_goes_in_the_last_row():
    column = board(SCENES["locked"]().state, "table")["sheets"][0]["columns"][0]
    assert (column["boxes"][-1]["value"], column["points"], column["locked"]) == (36, 36, True)


def test_advice_is_sent_only_on_request_and_lists_every_move():
    table = Rolie().roll(6, 5, 1, 1).buzz(2).keys("11 up ok")
    assert board(table.state, "table")["advice"] is None
    advice = board(table.keys("choice").buzz(2).state, "table")["advice"]
    [played] = [move for move in advice["moves"] if move["played"]]
    assert (advice["seat"], advice["action"], played["text"]) == (2, 1, "11 up")
    assert played["loss"] > advice["moves"][0]["loss"] == 0
    assert len(advice["moves"]) == 7
