"""Compares readings with a photo's labels, and spoils photos as other cameras would."""

import json
from collections import Counter

import cv2
import numpy as np


def labelled_photos(folder):
    labels = map(json.loads, (folder / "labels.jsonl").read_text().splitlines())
    return [label | {"path": folder / label["file"]} for label in labels]


def tally(labels, readings):
    """Counts by face, not by place, so that it also serves for turned and scaled photos."""
    wanted = Counter((label["kind"], label.get("value")) for label in labels)
    read = Counter((reading.kind, reading.value) for reading in readings)
    sure = Counter((reading.kind, reading.value) for reading in readings if reading.sure)
    return Counter(
        dice=wanted.total(),
        right=(wanted & read).total(),
        sure=(wanted & sure).total(),
        wrong=sum(count for (kind, _), count in (sure - wanted).items() if kind != "other"),
    )


def turned(picture, degrees):
    height, width = picture.shape[:2]
    matrix = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, 1)
    size = np.abs(matrix[:, :2]) @ (width, height)
    matrix[:, 2] += (size - (width, height)) / 2
    return cv2.warpAffine(picture, matrix, size.astype(int).tolist(), borderValue=cv2.mean(picture))


def scaled(picture, scale):
    return cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def darkened(picture, light, grain):
    noise = np.random.default_rng(0).standard_normal(picture.shape, np.float32)
    return cv2.addWeighted(picture, light, noise, grain, 0, dtype=cv2.CV_8U)


def recompressed(picture, quality):
    return cv2.imdecode(cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1], cv2.IMREAD_COLOR)


CHANGES = {
    "as taken": lambda picture: picture,
    "turned 37°": lambda picture: turned(picture, 37),
    "turned 180°": lambda picture: turned(picture, 180),
    "scaled to 60%": lambda picture: scaled(picture, 0.6),
    "30% light, noise of 3": lambda picture: darkened(picture, 0.3, 3),
    "JPEG quality 25": lambda picture: recompressed(picture, 25),
}
