import pytest

from dicewise.game import check, solve
from dicewise.game.maths.equation import operators_in
from dicewise.game.maths.practice import TABLE_NAMES, practice_table

SEEDS = range(6)


def rows(name):
    return [row for seed in SEEDS for row in practice_table(name, seed).rows]


@pytest.mark.parametrize("name", TABLE_NAMES)
def test_ten_different_rows_whose_every_way_is_right(name):
    for seed in SEEDS:
        assert len({(row.target, *sorted(row.dice)) for row in practice_table(name, seed).rows}) == 10
    for row in rows(name):
        assert row.ways and all(check(str(way), row.dice, row.target) for way in row.ways)


@pytest.mark.parametrize("name", TABLE_NAMES)
def test_the_seed_decides_the_table(name):
    assert practice_table(name, 1) == practice_table(name, 1) != practice_table(name, 2)


@pytest.mark.parametrize(("name", "needed"), [("add", "+-"), ("multiply", "*"), ("divide", "/"), ("powers", "^")])
def test_a_drill_cannot_be_done_without_its_operation(name, needed):
    for row in rows(name):
        assert all(set(operators_in(way)) & set(needed) for way in solve(row.target, row.dice).best[0].ways)


def test_the_first_table_needs_nothing_but_adding_and_subtracting():
    assert all(solve(row.target, row.dice, operations="add").best[0].value == row.target for row in rows("add"))


def test_roots_are_many_and_beyond_adding_and_subtracting():
    assert len({(row.target, *sorted(row.dice)) for row in rows("roots")}) > 20
    for row in rows("roots"):
        assert solve(row.target, row.dice, operations="add").best[0].value != row.target
        assert all("root" in operators_in(way) for way in row.ways)


@pytest.mark.parametrize(("name", "count"), [("ways1", 2), ("ways2", 3), ("ways3", 4)])
def test_a_table_of_ways_lists_all_of_them(name, count):
    for row in rows(name):
        assert row.ways == solve(row.target, row.dice).best[0].ways
        assert len(row.ways) == count
