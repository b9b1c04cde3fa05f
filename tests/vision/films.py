"""Makes films of a tray, from rendered dice or from dice cut out of real photos."""

from dataclasses import dataclass, replace
from functools import cache

import cv2
import numpy as np

from dicewise.models.render import table
from dicewise.models.render.common import hsv, noise
from dicewise.models.render.die import Sprite, render_die
from dicewise.models.render.lens import to_bytes
from dicewise.models.render.tray import place, toy_style
from dicewise.vision import Watcher

WIDTH, HEIGHT = 800, 450
FRAME_MS = 50


@dataclass(frozen=True, eq=False)
class Lying:
    sprite: Sprite
    x: float
    y: float
    across: float = 84

    def moved(self, right, down):
        return replace(self, x=self.x + right, y=self.y + down)


@cache
def sprite(kind, value, pose=0):
    rng = np.random.default_rng([value, pose])
    return render_die(rng, toy_style(rng, kind), value, 96, 7)


def die(kind, value, x, y, pose=0):
    return Lying(sprite(kind, value, pose), x, y, 92 if kind == "d12" else 80)


def cut_out(photo, reading):
    """A real die, with a rim of its own table."""
    side = round(reading.die.across * 1.12)
    colour = cv2.getRectSubPix(photo, (side, side), reading.die[:2]).astype(np.float32) / 255
    outline = np.zeros((side, side), np.float32)
    cv2.circle(outline, (side // 2, side // 2), round(reading.die.across * 0.51), (1,), -1)
    outline = cv2.GaussianBlur(outline, (0, 0), side / 80)
    circle = (side / 2, side / 2, reading.die.across)
    return Sprite(colour * outline[..., None], cv2.merge([outline] * 3), outline, circle, circle, 45)


@cache
def _felt(colour):
    shade = 1 + 0.03 * noise(np.random.default_rng(0), HEIGHT, WIDTH, 3)
    return cv2.merge([shade * channel for channel in hsv(*colour)])


@cache
def _grain():
    return np.random.default_rng(0).standard_normal((HEIGHT + 64, WIDTH + 64, 3), np.float32)


class Film:
    """Each method films one thing that happens at a table. `rests` holds the times at which thrown dice stopped."""

    def __init__(self, dice=(), colour=(0.42, 0.7, 0.42), grain=2.0):
        self.dice, self.colour, self.grain = list(dice), colour, grain
        self.frames, self.rests = [], []
        self.light, self.marks = 1.0, []
        self._rng, self._disturbance = np.random.default_rng(0), iter

    def _draw(self, dice, hand=None):
        canvas = _felt(self.colour).copy()
        for mark in self.marks:
            mark(canvas)
        for lying in dice:
            place(np.random.default_rng(1), canvas, lying.sprite, lying.x, lying.y, lying.across)
        if hand:
            table.hand(np.random.default_rng(4), canvas, *hand, 50)
        return to_bytes(canvas)

    def _shoot(self, picture, frames=1):
        for _ in range(frames):
            top, left = self._rng.integers(64, size=2)
            grain = _grain()[top : top + HEIGHT, left : left + WIDTH]
            self.frames.append(cv2.addWeighted(picture, self.light, grain, self.grain, 0, dtype=cv2.CV_8U))
        return self

    def wait(self, frames=10):
        return self._shoot(self._draw(self.dice), frames)

    def throw(self, *thrown):
        for step in (5, 4, 3, 2, 1):
            flying = [replace(d, sprite=sprite("d6", step, step)).moved(-14 * step**2, 6 * step) for d in thrown]
            self._shoot(self._draw(self.dice + flying))
        self.dice += thrown
        self.rests.append(len(self.frames) * FRAME_MS)
        return self.wait()

    def throw_and_spin(self, *thrown, frames=24, blur=0):
        """The last die dances on the spot while the others lie still."""
        *others, last = thrown
        self.dice += others
        for step in range(frames):
            dancing = replace(last, sprite=sprite("d6", step % 6 + 1, step % 5)).moved(4 * (step % 3), 0)
            picture = self._draw([*self.dice, dancing])
            around = picture[last.y - 70 : last.y + 70, last.x - 70 : last.x + 70]
            around[:] = cv2.blur(around, (1 + blur, 1 + blur // 3))
            self._shoot(picture)
        self.dice.append(last)
        self.rests.append(len(self.frames) * FRAME_MS)
        return self.wait()

    def hold(self, *held, frames=16):
        """An open palm, with dice lying on it."""
        canvas = _felt(self.colour).copy()
        cv2.ellipse(canvas, (WIDTH // 2, HEIGHT), (170, 330), 0, 0, 360, hsv(0.06, 0.4, 0.8).tolist(), -1)
        for lying in held:
            place(np.random.default_rng(1), canvas, lying.sprite, lying.x, lying.y, lying.across)
        return self._shoot(to_bytes(canvas), frames)

    def reach(self, hand, x, y, *carried, stay=12, leaves=False):
        """A hand comes up from the bottom edge to (x, y), stays and goes. It takes its dice away, or `leaves` them."""
        for short in (330, 200, 90, 25):
            self._show(hand, x, y + short, [lying.moved(0, short) for lying in carried])
        self._show(hand, x, y, carried, stay)
        if leaves:
            self.dice, carried = [*self.dice, *carried], ()
            self.rests.append(len(self.frames) * FRAME_MS)
        for short in (60, 180, 330):
            self._show(hand, x, y + short, [lying.moved(0, short) for lying in carried])
        return self.wait()

    def _show(self, hand, x, y, carried, frames=1):
        canvas = self._draw(self.dice).astype(np.float32) / 255
        hand.draw(canvas, x, y)
        for lying in carried:
            place(np.random.default_rng(1), canvas, lying.sprite, lying.x, lying.y, lying.across)
        self._shoot(to_bytes(canvas), frames)

    def throw_under(self, cup, x, y, *thrown):
        """The cup is put down over the dice, and slowly drawn off them."""
        for short in (300, 120):
            self._show(cup, x, y + short, ())
        self.dice += thrown
        self._show(cup, x, y, (), 8)
        for short in range(40, 440, 40):
            self._show(cup, x, y + short, ())
        return self.wait()

    def lay(self, mark):
        """Something that stays from now on. `mark` draws it."""
        self.marks.append(mark)
        return self

    def cover(self, frames=12):
        """A hand so near the lens that it fills most of the picture."""
        picture = self._draw(self.dice)
        cv2.ellipse(picture, (WIDTH // 2, HEIGHT), (380, 460), 0, 0, 360, (120, 150, 205), -1)
        return self._shoot(picture, frames).wait()

    def slide(self, right, down, steps, which=slice(None)):
        for _ in range(steps):
            self.dice[which] = [lying.moved(right / steps, down / steps) for lying in self.dice[which]]
            self._shoot(self._draw(self.dice))
        return self.wait()

    def disturb(self, disturbance):
        self._disturbance = disturbance
        return self

    def grab(self, *taken, pause=10):
        x, y = taken[0].x, taken[0].y
        for reach in (200, 90, 0):
            self._shoot(self._draw(self.dice, (x + reach, y - reach / 3)))
        self.dice = [lying for lying in self.dice if lying not in taken]
        for reach in (90, 200):
            self._shoot(self._draw(self.dice, (x + reach, y - reach / 3)))
        return self.wait(pause)

    def pass_a_hand(self, linger=0):
        for x in range(0, WIDTH + 1, 100):
            self._shoot(self._draw(self.dice, (x, HEIGHT / 2)), 1 + linger * (x == 300))
        return self.wait()

    def nudge(self, index, right, down):
        for _ in range(3):
            self.dice[index] = self.dice[index].moved(right / 3, down / 3)
            self._shoot(self._draw(self.dice, (self.dice[index].x + 60, self.dice[index].y - 20)))
        return self.wait()

    def relight(self, light):
        self.light = light
        return self.wait()

    def fidget(self, since):
        """An elbow that keeps moving in a corner, from that frame on."""
        for index in range(since, len(self.frames)):
            cv2.circle(self.frames[index], (WIDTH - 10, HEIGHT - 12 * (index % 3)), 55, (120, 150, 210), -1)
        return self

    def scenes(self, reader):
        watcher = Watcher(reader)
        shots = self._disturbance((frame, index * FRAME_MS) for index, frame in enumerate(self.frames))
        seen = ((at, watcher.see(frame, at)) for frame, at in shots)
        return [(at, scene) for at, scene in seen if scene]

    def rolls(self, reader):
        return [(at, scene) for at, scene in self.scenes(reader) if scene.is_roll]

    def save(self, path):
        writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), 1000 / FRAME_MS, (WIDTH, HEIGHT))
        for frame in self.frames:
            writer.write(frame)
        writer.release()
        return str(path)
