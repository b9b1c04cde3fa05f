"""The colour of a die's body, and its name if it has a plain one."""

import colorsys

import numpy as np

from dicewise.game.dice import Colour
from dicewise.models import views
from dicewise.models.views import Circle, Picture, Window

Shade = tuple[int, int, int]  # Blue, green and red.
_PIXELS = 22
_RADII = np.hypot(*(np.mgrid[:_PIXELS, :_PIXELS] - (_PIXELS - 1) / 2)) / (_PIXELS / 2)
_DISC, _MARKS = _RADII < 1, _RADII < 0.7
# In degrees. Orange, turquoise, purple and pink lie between them, and have no name.
_HUES: dict[Colour, tuple[int, int]] = {"red": (-22, 14), "yellow": (38, 68), "green": (80, 180), "blue": (194, 252)}


def colour_of(frame: Picture, face: Circle) -> tuple[Shade, Colour | None]:
    pixels = views.cut(frame, Window(face.x, face.y, face.across * 1.2), _PIXELS)
    # Even six fat pips cover less than half of a face and its rim, so the middling colour is the body's.
    body = np.sort(pixels[_DISC], axis=0)[_DISC.sum() // 2].tolist()
    darkest, lightest = np.sort(pixels[_MARKS], axis=0)[[3, -4]].tolist()
    has_light_marks = sum(lightest) - sum(body) > sum(body) - sum(darkest)
    return (body[0], body[1], body[2]), _name(body, max(lightest) if has_light_marks else None)


def _name(body: list[int], light_marks: int | None) -> Colour | None:
    white = light_marks or 255  # Light marks are nearly always white paint, which shows how bright the lamp is.
    hue, saturation, level = colorsys.rgb_to_hsv(*reversed(body))
    degrees = (hue * 360 + 30) % 360 - 30
    if light_marks is None and level > 60 and saturation < (0.4 if 15 < degrees < 65 else 0.2):
        return "white"  # Under a warm lamp it is cream.
    if level < 0.45 * white and saturation * level < max(0.085 * white, 14):
        return "black"
    if saturation < (0.5 if 15 < degrees < 80 else 0.3):
        return None
    name = next((name for name, (low, high) in _HUES.items() if low <= degrees <= high), None)
    is_brown = name == "yellow" and level < 0.45 * white
    has_red_pips = name == "red" and level < 100 and saturation < 0.55  # JPEG smears them over a dark die.
    return None if is_brown or has_red_pips else name
