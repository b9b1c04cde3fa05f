import json

import pytest

from dicewise.device.display.draw import scroll_ms
from dicewise.device.display.panel import Screen
from dicewise.device.games.rolie.panel import look
from dicewise.game.dice import Die
from tests.game.rolie.table import HIGH, LOW, Table


def crowded():
    """Four seats, with the widest numbers."""
    table = Table(4).given(1, 3, up=(*LOW[:2], 10), down=(30,), choice=(36, 24)).given(2, 2).given(3, 3)
    return table.given(4, up=(*LOW, 15, 16, 18, 20), down=(*HIGH, 9, 8, 7, 6))


def first_action():
    return crowded().roll(6, 5, 4, 2)


SCENES = {
    "roll-off": lambda: Table(first_seat=None),
    "a six": lambda: Table(first_seat=None).roll(6),
    "roll": lambda: Table().given(1, up=(*LOW, 15, 16, 18, 20), down=(*HIGH, 9, 8, 7, 6)).given(2, 3),
    "roll for four": crowded,
    "roll for the box": lambda: Table(1, box="hard", first_seat=2),
    "second throw": lambda: Table().roll(3, 4),
    "unsure": lambda: Table().roll(3, 4).see(Die("d6", 2, id=8), Die("d6", 2, False, 9)).keys("back"),
    "action 1": first_action,
    "action 1 with the box": lambda: Table(2, box="hard", first_seat=3).roll(6, 5, 4, 2),
    "all written": lambda: Table().roll(3, 4, 1, 1).buzz(1).keys("1 up").buzz(2).keys("1 up"),
    "empty sheet": lambda: first_action().buzz(2),
    "sheet": lambda: first_action().buzz(1),
    "typing": lambda: first_action().buzz(1).keys("30"),
    "skip": lambda: Table().given(1, up=(1,)).roll(3, 4, 1, 1).buzz(1).keys("12 up"),
    "skip and never lock": lambda: Table().roll(3, 4, 1, 1).buzz(1).keys("12 up"),
    "action 2": lambda: first_action().keys("ok"),
    "action 2 typing": lambda: first_action().keys("ok 24"),
    "penalty": lambda: first_action().keys("ok pass"),
    "locked": lambda: Table().given(1, up=(*LOW, 36), down=(30,), choice=(36, 24)).buzz(1),
    "best move": lambda: first_action().keys("ok choice"),
    "other move": lambda: first_action().buzz(1).keys("11 up ok choice down"),
    "worst move": lambda: Table().roll(6, 2, 4, 5).keys("ok 24 down choice up"),
    "win": lambda: first_action().keys("ok pass ok"),
    "tie": lambda: Table().given(1, 3, up=(1, 2, 3, 4), down=HIGH[:4]).roll(1, 1, 1, 1).keys("ok pass ok"),
}


def screen(name):
    return look(SCENES[name]().state).screen


@pytest.mark.parametrize("name", SCENES)
def test_every_screen_fits(name):
    for shape in ((16, 64), (8, 32)):
        for page in "\n".join(screen(name).lines(shape[0])).split("\n"):
            # A line that ends with the cursor would be cut short rather than scroll.
            assert scroll_ms(Screen(page.replace("_", "0")), shape) == 0, page
    json.dumps(look(SCENES[name]().state).board)


def test_a_buzz_shows_last_values_free_rows_and_penalties():
    assert (screen("sheet").top, screen("sheet").bottom) == ("↑10\t↓30\tC↓24\nFREE\t8\t10\t9", "P1 ✗3\t6  5\t_")


def test_the_display_and_lamps_show_who_has_yet_to_write():
    shown = look(Table(3).roll(3, 4, 1, 1).buzz(2).keys("7 up").state)
    assert (shown.screen.bottom, shown.screen.brief, shown.lamps) == ("BUZZ P1 P3", "3  4\tP1?\n3  4\tP3?", (1, 3))


def test_a_skip_warns_only_if_the_column_could_never_lock():
    assert "NEVER" in screen("skip and never lock").bottom
    assert "NEVER" not in screen("skip").bottom


def test_a_column_in_full_has_its_operations_and_skipped_rows():
    table = Table().given(1, up=(1, 2, 3)).roll(3, 4, 5, 1).buzz(1).keys("12 up ok ok 15 up")
    boxes = look(table.state).board["sheets"][0]["columns"][0]["boxes"]
    assert [box["value"] for box in boxes] == [1, 2, 3, None, None, 12, 15, None, None, None, None]
    assert [row for row, box in enumerate(boxes, 1) if box["skipped"]] == [4, 5]
    assert [box["operation"] for box in boxes[5:7]] == ["4*3", "5*3"]
    assert boxes[-1]["printed"] == 36


def test_a_lock_goes_in_the_last_row():
    column = look(SCENES["locked"]().state).board["sheets"][0]["columns"][0]
    assert (column["boxes"][-1]["value"], column["crosses"], column["points"], column["locked"]) == (36, 8, 36, True)


@pytest.mark.parametrize(
    "table",
    [
        lambda t: t,
        lambda t: t.buzz(2),
        lambda t: t.buzz(1).keys("12"),
        lambda t: t.buzz(1).keys("12 up"),
        lambda t: t.keys("ok pass"),
        lambda t: t.keys("ok choice"),
        lambda t: t.keys("ok").buzz(2),
    ],
)
def test_a_tap_on_a_box_writes_whatever_was_going_on(table):
    table = table(Table().roll(3, 4, 3, 4))
    sheet = look(table.state).board["sheets"][0]
    assert sheet["may_write"]
    for event in sheet["before"]:
        table.buzz(event["buzz"]) if "buzz" in event else table.keys(event["key"])
    assert table.keys("7 up").scores == [1, 0]


def test_a_tap_does_not_cut_in_on_a_player_who_is_typing():
    sheets = look(Table().roll(3, 4, 1, 1).buzz(2).keys("7").state).board["sheets"]
    assert [sheet["may_write"] for sheet in sheets] == [False, True]


def test_advice_is_sent_only_on_request_and_lists_every_move():
    table = Table().roll(6, 5, 1, 1).buzz(2).keys("11 up ok")
    assert look(table.state).board["advice"] is None
    advice = look(table.keys("choice").buzz(2).state).board["advice"]
    assert (advice["seat"], advice["action"], advice["played"]["text"]) == (2, 1, "11 up")
    assert advice["played"]["loss"] > advice["moves"][0]["loss"] == 0
    assert len(advice["moves"]) == 7
