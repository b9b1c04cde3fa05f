"""Draws what was read on a picture."""

from collections.abc import Sequence

import cv2

from dicewise.models.views import Picture
from dicewise.vision.reading import Reading

_SURE, _UNSURE = (90, 220, 60), (0, 190, 255)


def annotated(picture: Picture, readings: Sequence[Reading]) -> Picture:
    drawing = picture.copy()
    for reading in readings:
        left, top, right, bottom = reading.box
        colour, size = _SURE if reading.sure else _UNSURE, min(max(reading.die.across / 130, 0.45), 2.5)
        weight = max(1, round(size * 2))
        (width, height), below = cv2.getTextSize(str(reading), cv2.FONT_HERSHEY_SIMPLEX, size, weight)
        cv2.rectangle(drawing, (left, top), (right, bottom), colour, weight)
        base = max(top, height + below)
        cv2.rectangle(drawing, (left, base - height - below), (left + width, base), colour, -1)
        origin = (left, base - below // 2)
        cv2.putText(drawing, str(reading), origin, cv2.FONT_HERSHEY_SIMPLEX, size, (0, 0, 0), weight, cv2.LINE_AA)
    return drawing
