"""What each game on the list must keep to."""

import inspect
import pkgutil
import re
from enum import Enum
from importlib import import_module
from typing import get_args, get_type_hints, is_typeddict

import pytest

from dicewise.device.board import Board
from dicewise.device.games import actions, wording
from dicewise.device.games.registry import GAMES
from dicewise.device.web.site import STATIC
from dicewise.game import notices
from dicewise.game.dice import Trouble
from dicewise.game.notices import Notice, Unreadable
from dicewise.game.rules import Seat

each_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def notices_of(game):
    package = import_module(type(game.rules).__module__.rpartition(".")[0])
    own = [import_module(f"{package.__name__}.{module.name}") for module in pkgutil.iter_modules(package.__path__)]
    found = {kind for module in (notices, *own) for kind in vars(module).values() if inspect.isclass(kind)}
    return {kind for kind in found if issubclass(kind, Notice) and kind is not Notice}


def fields_of(kind):
    if not is_typeddict(kind):
        return {name for inner in get_args(kind) for name in fields_of(inner)}
    return {name for field, inner in get_type_hints(kind).items() for name in (field, *fields_of(inner))}


@each_game
def test_every_notice_has_its_words(game):
    source = "".join(map(inspect.getsource, (inspect.getmodule(game.wording), actions, wording, type(game))))
    for kind in notices_of(game):
        if issubclass(kind, Enum):
            for notice in kind:
                message = game.word(notice, [Seat(1)])
                assert message.sentence or message.tune, notice
        else:
            assert re.search(rf"\b{kind.__name__}[()]", source), kind


@each_game
def test_every_setting_in_the_menu_has_words_that_fit_the_display(game):
    assert game.rule_words.keys() == game.choices.keys()
    assert [words for words in game.rule_words.values() if len(words.short or words.label) > 16] == []


@pytest.mark.parametrize("trouble", Trouble)
def test_every_trouble_of_the_camera_has_its_words(trouble):
    assert wording.word_shared(Unreadable(trouble)).text


@each_game
def test_the_pages_read_every_field_that_they_are_sent(game):
    """The browser tests check the converse: there, a page that reads any other field throws."""
    if not (STATIC / "games" / f"{game.name}.js").is_file():
        pytest.skip("this game has no page script")
    scripts = "".join(path.read_text(encoding="utf-8") for path in STATIC.rglob("*.js"))
    sent = fields_of(Board) | fields_of(get_type_hints(game.board)["return"])
    assert {"play", "statuses"} < sent
    assert (
        sorted(sent - {"fresh", "colours"} - set(re.findall(r"\w+", scripts))) == []
    )  # The Roll route reads those two.
