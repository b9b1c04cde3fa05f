"""A rendered tray, filmed frame by frame through the real watcher and models into a game."""

from dataclasses import dataclass, replace
from functools import cache

import cv2
import numpy as np

from dicewise.models.render.die import render_die
from dicewise.models.render.lens import to_bytes
from dicewise.models.render.tray import felt, place, toy_style
from dicewise.vision import DiceReader, Watcher
from tests.game.rolie.playing import Rolie

WIDTH, HEIGHT, ACROSS = 640, 360, 56
FRAME_MS = 66
OUTSIDE = np.array([-ACROSS, HEIGHT / 2])


@dataclass
class Cube:
    value: int
    at: np.ndarray
    turn: int
    yellow: bool = False


@cache
def reader():
    return DiceReader()


@cache
def sprite(value, turn, yellow):
    rng = np.random.default_rng(turn)
    style = toy_style(rng, "d6")
    if yellow:
        style = replace(style, body=style.body * np.array([0.15, 0.85, 1], np.float32))
    return render_die(rng, style, value, ACROSS, 6)


class Film:
    def __init__(self):
        self.table, self.cubes = Rolie(), []
        self._watcher, self._ms, self._turns = Watcher(reader()), 0, 0
        self._felt = cv2.resize(felt(0), (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA)
        self._rest()

    def throw(self, *dice, knocks=(), yellow=False):
        """Each die is (value, x, y). A knock is (cube, value, x, y): the cube slides if its value stays."""
        thrown = [Cube(value, OUTSIDE, self._turn(), yellow) for value, _, _ in dice]
        self.cubes += thrown
        self._move([(cube, *die) for cube, die in zip(thrown, dice, strict=True)] + list(knocks))
        return thrown

    def scoop(self, *cubes):
        self._move([(cube, cube.value, cube.at[0], HEIGHT + ACROSS) for cube in cubes])
        self.cubes = [cube for cube in self.cubes if not any(cube is taken for taken in cubes)]

    def _turn(self):
        self._turns += 1
        return self._turns % 5

    def _move(self, moves):
        for frames_left in (4, 3, 2, 1):
            for cube, value, x, y in moves:
                cube.at = cube.at + (np.array([x, y]) - cube.at) / frames_left
                if value != cube.value:
                    cube.value, cube.turn = value, self._turn()
            self._show(self._frame())
        self._rest()

    def _rest(self):
        frame = self._frame()
        for _ in range(8):
            self._show(frame.copy())

    def _frame(self):
        canvas = self._felt.copy()
        for cube in self.cubes:
            place(np.random.default_rng(0), canvas, sprite(cube.value, cube.turn, cube.yellow), *cube.at, ACROSS)
        return to_bytes(canvas)

    def _show(self, frame):
        self._ms += FRAME_MS
        if scene := self._watcher.see(frame, self._ms):
            self.table.see(*scene.dice, trouble=scene.trouble)
