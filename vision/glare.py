"""Tells a lamp's reflection from the middle pip of a 3 or a 5."""

from itertools import combinations
from statistics import median

import cv2
import numpy as np

from dicewise.models import views
from dicewise.models.views import Circle, Picture, Window

_PIXELS, _MARGIN = 36, 1.15
_CENTRE = (_PIXELS - 1) / 2
_RADII = np.hypot(*(np.mgrid[:_PIXELS, :_PIXELS] - _CENTRE)) * _MARGIN / (_PIXELS / 2)  # 1 is the face's edge.
_MIDDLE, _AROUND = _RADII < 0.2, (_RADII > 0.35) & (_RADII < 0.9)
_ALIKE = 0.25  # Outer pips that differ by more than this share of their contrast say nothing of the middle one.
_ODD = 1.25  # Times the difference between the outer pips. Among real pips the middle one's is about half.


def middle_may_be_glare(frame: Picture, face: Circle, pips: int) -> bool:
    """Pips are all of one paint and one drill, so a white middle one that is unlike the rest may be no pip."""
    crop = views.cut(frame, Window(face.x, face.y, face.across * _MARGIN), _PIXELS)
    blue, green, red = cv2.split(crop)
    whiteness = cv2.min(cv2.min(blue, green), red)
    smooth = cv2.blur(whiteness, (3, 3))
    around, middle = np.sort(smooth[_AROUND]), int(smooth[_MIDDLE].max())
    body, paint = int(around[len(around) // 3]), int(around[-3])
    if middle > 1.1 * paint + 4:
        return True
    if middle < body + 15:
        return False
    return _is_odd_one_out(crop, (whiteness > (body + min(paint, middle)) / 2).view(np.uint8), pips, paint - body)


def _is_odd_one_out(crop: Picture, white: Picture, pips: int, contrast: int) -> bool:
    _, labels, sizes, centres = cv2.connectedComponentsWithStats(white, connectivity=4)
    middle, areas = labels[_PIXELS // 2, _PIXELS // 2], sizes[:, cv2.CC_STAT_AREA]
    radii = np.hypot(*(centres - _CENTRE).T) * _MARGIN / (_PIXELS / 2)
    outer = [blob for blob in np.argsort(-areas) if blob not in (0, middle) and 0.3 < radii[blob] < 1][: pips - 1]
    if not middle or len(outer) < pips - 1:
        return False
    reach = 1.2 * np.sqrt(median(areas[outer]) / np.pi)
    side = 2 * int(reach) + 1
    disc = np.hypot(*(np.mgrid[:side, :side] - side // 2)) <= reach
    odd, *others = (
        cv2.getRectSubPix(crop, (side, side), centres[blob].tolist())[disc] / max(contrast, 1)
        for blob in (middle, *outer)
    )
    usual = median(_distance(one, other) for one, other in combinations(others, 2))
    return usual < _ALIKE and _distance(odd, np.mean(others, axis=0)) > _ODD * (usual + 0.005)


def _distance(one: Picture, other: Picture) -> float:
    return float(np.sqrt(np.mean((one - other) ** 2)))
