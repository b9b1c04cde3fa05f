"""Draws LED frames as a picture, for looking at."""

import cv2
import numpy as np


def contact_sheet(frames, path, *, columns=4, pitch=6):
    """Save `frames`, all of one shape, as round red dots."""
    rows, width = frames[0].shape
    sheet = np.full((-(-len(frames) // columns) * (rows + 3) * pitch, columns * (width + 3) * pitch, 3), 90, np.uint8)
    for number, frame in enumerate(frames):
        top, left = (number // columns * (rows + 3) + 1) * pitch, (number % columns * (width + 3) + 1) * pitch
        sheet[top : top + rows * pitch, left : left + width * pitch] = 0
        for (y, x), lit in np.ndenumerate(frame):
            centre = (left + x * pitch + pitch // 2, top + y * pitch + pitch // 2)
            cv2.circle(sheet, centre, pitch // 2 - (not lit), (60, 90, 255) if lit else (22, 22, 30), -1, cv2.LINE_AA)
    cv2.imwrite(str(path), sheet)
