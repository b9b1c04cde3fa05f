import pytest

from dicewise.device.games.registry import GAMES
from dicewise.device.games.telling import with_commas
from tests.device.playing import BOOKLET, Box


def said(box, viewer="table", field="text"):
    return [sentence[field] for sentence in box.view.board(viewer)["said"]]


@pytest.mark.parametrize("game", GAMES)
def test_every_game_says_what_to_do_until_it_is_paused(game):
    box = Box(f"game={game}")
    assert said(box)
    assert not set("".join(said(box, field="aloud"))) & set("0123456789+−×")
    assert said(box.play("keys menu")) == []


def test_the_verdict_comes_before_the_task_and_goes_when_the_game_moves_on():
    box = Box("names=Ada,Bo").play(BOOKLET)
    assert "twenty-eight" in " ".join(said(box, field="aloud"))
    box.play("send 1 28", "send 1 5^2+3")
    assert said(box)[0] == "A point for Ada"
    assert "Ada" not in " ".join(said(box.play("roll d12 3 4 d6 1 2 3")))


def test_a_refusal_is_said_only_to_whoever_was_refused():
    box = Box("names=Ada,Bo").play(BOOKLET, "send 1 27", "send 1 28")
    refusal = box.view.board(1)["reply"]
    assert said(box, 1)[0] == refusal
    assert refusal not in said(box, 2) + said(box, "scoreboard")


def test_the_same_verdict_twice_is_news_twice():
    box = Box("game=junior").play("roll d12 7 d6 1 2 3 4 5", "send 1 1+2")
    texts, keys = said(box), said(box, field="key")
    box.play("send 1 1+2")
    assert said(box) == texts
    assert said(box, field="key")[0] != keys[0]


def test_a_question_is_said_in_place_of_the_task():
    box = Box("names=Ada,Bo").play(BOOKLET, "send 1 27", "keys undo")
    assert said(box) == [box.board["question"]]


def test_lists_have_commas():
    names = ["Ada", "Bo", "Cy"]
    assert [with_commas(names[:count]) for count in range(4)] == ["", "Ada", "Ada and Bo", "Ada, Bo and Cy"]
