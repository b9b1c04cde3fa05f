"""What a kitchen table does to a film. Each takes and gives (frame, milliseconds) pairs."""

import math

import cv2
import numpy as np


def _lit(frame, light):
    """`light` may be a small picture, which is stretched over the frame."""
    light = cv2.resize(np.float32(light), frame.shape[1::-1])
    return cv2.multiply(frame, cv2.merge([light] * 3), dtype=cv2.CV_8U)


def _moved(frame, right, down, degrees=0):
    height, width = frame.shape[:2]
    matrix = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, 1)
    matrix[:, 2] += np.array([right, down]) * min(height, width) / 480
    return cv2.warpAffine(frame, matrix, (width, height), borderMode=cv2.BORDER_REPLICATE)


def flicker(shots):
    rows = np.linspace(0, 25, 200)[:, None]
    return ((_lit(frame, 0.85 + 0.2 * np.sin(rows + at / 37)), at) for frame, at in shots)


def shadow(shots, edge=0.06):
    """Somebody leans over the tray, to and fro."""
    down, right = np.mgrid[0:1:90j, 0:1:120j]
    for frame, at in shots:
        beyond = np.hypot(right - 0.1 - 0.3 * math.sin(at / 350), down - 0.2) - 0.35
        yield _lit(frame, 0.55 + 0.45 * np.clip(beyond / edge, 0, 1)), at


def hard_shadow(shots):
    return shadow(shots, edge=0.01)


def sway(shots):
    return ((_moved(f, 8 * math.sin(at / 170), 5 * math.cos(at / 230), math.sin(at / 400)), at) for f, at in shots)


def thumps(shots):
    """A buzzer beside the tray is hit every 0.7 s, and the stand rings."""
    rng = np.random.default_rng(0)
    return ((_moved(frame, *rng.normal(0, 4, 2) * math.exp(-(at % 700) / 200)), at) for frame, at in shots)


def exposure_drift(shots):
    return ((cv2.convertScaleAbs(frame, alpha=1.5 ** math.sin(at / 300) * 0.9), at) for frame, at in shots)


def dropped_frames(shots):
    rng = np.random.default_rng(0)
    return (shot for shot in shots if rng.random() < 0.5)


def noise(shots):
    rng, grain = np.random.default_rng(0), None
    for frame, at in shots:
        height, width = frame.shape[:2]
        if grain is None:
            grain = rng.standard_normal((height + 64, width + 64, 3), np.float32)
        top, left = rng.integers(64, size=2)
        yield cv2.addWeighted(frame, 0.6, grain[top : top + height, left : left + width], 7, 0, dtype=cv2.CV_8U), at


def display(shots):
    """A lit number in a corner, which changes five times a second."""
    for frame, at in shots:
        frame, size = frame.copy(), min(frame.shape[:2]) // 10
        frame[size // 2 : size * 2, size // 2 : size * 3] = 20
        cv2.putText(frame, f"{int(at / 200) % 100:02}", (size * 3 // 4, size * 7 // 4), 0, size / 24, (40, 40, 255), 3)
        yield frame, at


DISTURBANCES = {
    disturb.__name__.replace("_", " "): disturb
    for disturb in (flicker, shadow, hard_shadow, sway, thumps, exposure_drift, dropped_frames, noise, display)
}
