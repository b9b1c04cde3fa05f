"""Compares readings with a photo's labels, and spoils photos as other cameras would."""

import json
from collections import Counter

import cv2
import numpy as np


def labelled_photos(folder):
    labels = map(json.loads, (folder / "labels.jsonl").read_text().splitlines())
    return [label | {"path": folder / label["file"], "dice": label.get("corrected", label["dice"])} for label in labels]


def d10_photos(photos):
    """Andrew Burks's are labelled `other`, and numbered from 01 for the 0 to 10 for the 9."""
    return [
        photo | {"group": "d10", "dice": [{"kind": "d10", "value": int(photo["path"].stem[-2:]) - 1}]}
        for photo in photos
        if photo.get("die") == "burks-d10"
    ]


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


def overexposed(picture, times):
    """A picture's bytes go as the light to the power of 1/2.2."""
    return cv2.convertScaleAbs(picture, alpha=times ** (1 / 2.2))


def ghosted(picture, apart):
    """Doubled, as by a knock during the exposure."""
    matrix = np.array([[1, 0, apart * 0.8], [0, 1, apart * 0.6]])
    other = cv2.warpAffine(picture, matrix, picture.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
    return cv2.addWeighted(picture, 0.5, other, 0.5, 0)


# Each takes a picture and the width of its dice.
CHANGES = {
    "as taken": lambda picture, _: picture,
    "turned 37°": lambda picture, _: turned(picture, 37),
    "turned 180°": lambda picture, _: turned(picture, 180),
    "scaled to 60%": lambda picture, _: scaled(picture, 0.6),
    "30% light, noise of 3": lambda picture, _: darkened(picture, 0.3, 3),
    "JPEG quality 25": lambda picture, _: recompressed(picture, 25),
    "four times the light": lambda picture, _: overexposed(picture, 4),
    "ghosted by a tenth of a die": lambda picture, across: ghosted(picture, across / 10),
    "out of focus": lambda picture, across: cv2.GaussianBlur(picture, (0, 0), across / 40),
    "mirrored": lambda picture, _: cv2.flip(picture, 1),
    "stretched 4:3": lambda picture, _: cv2.resize(picture, None, fx=4 / 3, fy=1),
}
