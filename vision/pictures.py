"""Opens photos as they come: any common format, depth, size and way up."""

import io
import os
import warnings
from typing import BinaryIO, NamedTuple

import cv2
import numpy as np
from PIL import ExifTags, Image, UnidentifiedImageError

from dicewise.game.errors import BadInput
from dicewise.models.views import Picture

MAX_PIXELS = 120_000_000
MAX_BYTES = 400_000_000
# With this many pixels on the short side, the smallest die in the working range is still 60 across.
_ENOUGH = 1500
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "GIF", "TIFF")
_BRANDS = {b"hei": "HEIC", b"hev": "HEIC", b"mif": "HEIC", b"msf": "HEIC", b"avi": "AVIF"}
_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
Origin = str | os.PathLike[str] | bytes


class Photo(NamedTuple):
    picture: Picture
    shrunk: float  # Pixels of the file for each pixel of `picture`.


def load_picture(origin: Origin) -> Picture:
    """A file, or its bytes, as an upright BGR array. A very large photo is scaled down."""
    return open_photo(origin).picture


def open_photo(origin: Origin) -> Photo:
    name = "the picture" if isinstance(origin, bytes) else os.fspath(origin)
    try:
        with io.BytesIO(origin) if isinstance(origin, bytes) else open(origin, "rb") as file:
            return _decode(file)
    except FileNotFoundError:
        cause = "no such file"
    except IsADirectoryError:
        cause = "it is a folder, not a picture"
    except BadInput as error:
        cause = str(error)
    except Image.DecompressionBombError:
        cause = f"it has more than {MAX_PIXELS // 10**6} megapixels"
    except MemoryError:
        cause = "it is too large for this computer's memory"
    except (OSError, SyntaxError, ValueError, EOFError) as error:  # Pillow raises each of these for damage.
        cause = getattr(error, "strerror", None) or f"the picture is damaged or cut short ({error})"
    raise BadInput(f"{name}: {cause}")


def _decode(file: BinaryIO) -> Photo:
    if not file.seekable():
        file = io.BytesIO(file.read(MAX_BYTES + 1))
    head, length = file.read(12), file.seek(0, os.SEEK_END)
    if not length:
        raise BadInput("the file is empty")
    if length > MAX_BYTES:
        raise BadInput(f"the file is larger than {MAX_BYTES // 10**6} MB")
    if head[4:8] == b"ftyp" and head[8:11] in _BRANDS:
        raise BadInput(f"{_BRANDS[head[8:11]]} pictures cannot be read; save it as JPEG or PNG")
    # Pillow warns of odd metadata, and of sizes below our own limit.
    with warnings.catch_warnings(action="ignore"):
        try:
            image: Image.Image = Image.open(file, formats=_FORMATS)
        except UnidentifiedImageError:
            raise BadInput("not a JPEG, PNG or WebP picture") from None
        if image.width * image.height > MAX_PIXELS:
            raise Image.DecompressionBombError
        longest = max(image.size)
        image.draft(None, (_ENOUGH, _ENOUGH))
        turn = _UPRIGHT.get(image.getexif().get(ExifTags.Base.Orientation, 1))
        if turn is None and min(image.size) < _ENOUGH and (plain := _plain_jpeg(image, file)) is not None:
            return Photo(plain, 1)
        image = _in_colour(image)
    if (factor := min(image.size) // _ENOUGH) > 1:
        image = image.reduce(factor)
    if turn is not None:
        image = image.transpose(turn)
    padded = np.frombuffer(image.tobytes("raw", "RGBX"), np.uint8).reshape(image.height, image.width, 4)
    return Photo(cv2.cvtColor(padded, cv2.COLOR_RGBA2BGR), longest / max(image.size))


def _plain_jpeg(image: Image.Image, file: BinaryIO) -> Picture | None:
    """OpenCV saves three copies of the pixels, but would pass off a file that is cut short as whole."""
    if image.format != "JPEG" or image.mode != "RGB":
        return None
    file.seek(0)
    data = file.read()
    flags = cv2.IMREAD_COLOR | cv2.IMREAD_IGNORE_ORIENTATION
    return cv2.imdecode(np.frombuffer(data, np.uint8), flags) if data.endswith(b"\xff\xd9") else None


def _in_colour(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # Pillow would clip 16-bit grey to white.
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        # Whatever colours hide under transparent pixels, nobody sees them.
        image = Image.alpha_composite(Image.new("RGBA", image.size, "lightgrey"), image.convert("RGBA"))
    return image if image.mode == "RGB" else image.convert("RGB")
