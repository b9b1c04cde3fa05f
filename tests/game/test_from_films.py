"""Rendered films through the real watcher and reader, with dice left lying, taken away and thrown again."""

import numpy as np
import pytest

from dicewise.models.render.die import render_die
from dicewise.models.render.tray import toy_style
from dicewise.vision import DiceReader
from tests.game.playing import Playing
from tests.vision.films import Film, Lying

SPOTS = [(130, 110), (400, 120), (660, 110), (140, 330), (390, 340), (650, 320)]


def die(kind, value, spot, colour=""):
    rng = np.random.default_rng([value, spot])
    sprite = render_die(rng, toy_style(rng, kind, colour), value, 110, 6)
    return Lying(sprite, *SPOTS[spot], 80 if kind == "d6" else 105)


@pytest.fixture
def watch():
    def shown(game, film, moves):
        """The dice of each turn that opened. `moves` has the lines that are played in each."""
        reader, turns = DiceReader(), []
        reader.kinds = tuple({"d6", "d12", *game.session.rules.kinds(game.state)})
        for _, scene in film.scenes(reader):
            game.session.handle(scene)
            while game.session.editor:  # It may ask, but its guess must be right.
                game.play("keys ok")
            if not game.session.rules.throw(game.state):
                turns.append([face["value"] for face in game.board()["dice"]])
                game.play(*moves[len(turns) - 1])
        return turns

    return shown


def test_the_tens_and_ones_are_thrown_beside_the_last_turns_dice(watch):
    tens, ones = die("d10", 4, 1, "red"), die("d10", 0, 0, "blue")
    film = Film().wait().throw(tens).throw(ones)
    film.grab(ones).throw(die("d10", 7, 5, "blue")).grab(tens).throw(die("d10", 2, 3, "red"))
    assert watch(Playing("stairs"), film, [["keys ok"]] * 2) == [[4, 0], [7, 2]]


def test_dice_that_were_won_are_taken_away_and_thrown_with_the_rest(watch):
    first = [die("d12", 5, 0), *(die("d6", value, spot) for spot, value in enumerate((5, 6, 1, 3, 2), start=1))]
    film = Film().wait().throw(*first).grab(*first[2:4]).grab(*first)
    film.throw(die("d12", 4, 4)).throw(*(die("d6", 4, spot) for spot in (0, 1, 2, 3, 5)))
    turns = watch(Playing("junior"), film, [["send 1 6-1", "keys pass ok"], ["keys pass ok"]])
    assert [[target, *sorted(dice)] for target, *dice in turns] == [[5, 1, 2, 3, 5, 6], [4, 4, 4, 4, 4, 4]]


def test_six_dice_in_two_handfuls_are_sorted_by_colour(watch):
    colours = ("blue", "white", "green", "red", "white", "yellow")
    dice = [die("d6", value, spot, colours[spot]) for spot, value in enumerate((6, 1, 5, 3, 1, 4))]
    film = Film().wait().throw(*dice[:3]).throw(*dice[3:])
    assert watch(Playing("qwixx"), film, [["keys ok"]]) == [[1, 1, 3, 4, 5, 6]]
