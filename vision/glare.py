"""Tells a lamp's reflection from the middle pip of a 3 or a 5."""

import cv2
import numpy as np

from dicewise.models import views
from dicewise.models.views import Circle, Picture, Window

_PIXELS = 32
_DOWN, _RIGHT = (np.mgrid[:_PIXELS, :_PIXELS] - (_PIXELS - 1) / 2) / (_PIXELS / 2)
_MIDDLE = np.hypot(_DOWN, _RIGHT) < 0.2
_AROUND = (np.hypot(_DOWN, _RIGHT) > 0.35) & (np.hypot(_DOWN, _RIGHT) < 0.9)


def middle_outshines_the_rest(frame: Picture, face: Circle) -> bool:
    """Pips are all one paint, so a middle one that is whiter than everything around it may be no pip."""
    blue, green, red = cv2.split(views.cut(frame, Window(*face), _PIXELS))
    whiteness = cv2.blur(cv2.min(cv2.min(blue, green), red), (3, 3))
    return bool(whiteness[_MIDDLE].max() > 1.1 * np.sort(whiteness[_AROUND])[-3] + 4)
