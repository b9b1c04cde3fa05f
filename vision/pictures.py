"""Opens photos as they come: any common format, depth, size and way up."""

import io
import math
import os
import warnings
from collections.abc import Iterator
from typing import IO, Any, BinaryIO, NamedTuple

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageFile, ImageOps, UnidentifiedImageError

from dicewise.game.errors import BadInput
from dicewise.models.views import Picture

MAX_PIXELS = 120_000_000
MAX_BYTES = 400_000_000
_MAX_SIDE = 65_535
_MEMORY = 300_000_000  # For a decoder. With the reader and the shrunken picture beside it, that stays under 400 MB.
# With this many pixels on the short side, the smallest die in the working range is still 60 across.
_ENOUGH = 1500
_MOST_KEPT = 16_000_000  # Pixels. Only a panorama has more after shrinking.
_BAND = 32  # Rows of the shrunken picture that are made at a time.
# The formats, with how many times the picture's own bytes each decoder holds at its peak, as measured.
_COPIES = {"JPEG": 1, "PNG": 1, "WEBP": 4.1, "BMP": 1, "GIF": 1, "TIFF": 1, "AVIF": 2.4, "HEIF": 1.3}
Origin = str | os.PathLike[str] | bytes


def _heif() -> Any:
    import pi_heif  # Late, since few photos need it and every command would wait for it.

    return pi_heif


def _open_heif(file: IO[bytes], name: str | bytes) -> Any:
    return _heif().HeifImageFile(file, name)


Image.register_open("HEIF", _open_heif, lambda start: start[4:8] == b"ftyp")


class Photo(NamedTuple):
    picture: Picture
    shrunk: float  # Pixels of the file for each pixel of `picture`.


def load_picture(origin: Origin) -> Picture:
    """A file, or its bytes, as an upright BGR array. A very large photo is scaled down."""
    return open_photo(origin).picture


def open_photo(origin: Origin) -> Photo:
    name = "the picture" if isinstance(origin, bytes) else os.fspath(origin)
    try:
        # Pillow warns of odd metadata, and of sizes below our own limit.
        with (
            io.BytesIO(origin) if isinstance(origin, bytes) else open(origin, "rb") as file,
            warnings.catch_warnings(action="ignore"),
        ):
            return _decode(_open(file))
    except FileNotFoundError:
        cause = "no such file"
    except IsADirectoryError:
        cause = "it is a folder, not a picture"
    except BadInput as error:
        cause = str(error)
    except UnidentifiedImageError:
        cause = "not a JPEG, PNG or WebP picture, nor a whole HEIC or AVIF one"
    except Image.DecompressionBombError:
        cause = f"it has more than {MAX_PIXELS // 10**6} megapixels"
    except MemoryError:
        cause = "it is too large for this computer's memory"
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError) as error:  # Damage raises each of these.
        cause = getattr(error, "strerror", None) or f"the picture is damaged or cut short ({str(error).strip()})"
    raise BadInput(f"{name}: {cause}")


def _open(file: BinaryIO) -> ImageFile.ImageFile:
    if not file.seekable():
        file = io.BytesIO(file.read(MAX_BYTES + 1))
    length = file.seek(0, os.SEEK_END)
    if not length:
        raise BadInput("the file is empty")
    if length > MAX_BYTES:
        raise BadInput(f"the file is larger than {MAX_BYTES // 10**6} MB")
    image = Image.open(file, formats=list(_COPIES))
    if image.width * image.height > MAX_PIXELS:
        raise Image.DecompressionBombError
    if max(image.size) > _MAX_SIDE:
        raise BadInput(f"it is more than {_MAX_SIDE:,} pixels long")
    return image


def _decode(image: ImageFile.ImageFile) -> Photo:
    longest, pixels, factor = max(image.size), image.width * image.height, _shrinkage(image)
    image.draft(None, (max(1, image.width // factor), max(1, image.height // factor)))
    if (needed := _memory(image, pixels)) > _MEMORY:
        raise BadInput(
            f"at {pixels / 1e6:.0f} megapixels it would take too much memory. Save it as a plain JPEG, "
            f"or with at most {pixels * _MEMORY // needed // 10**6:.0f} megapixels"
        )
    if image.format == "JPEG" and image.mode == "RGB" and _shrinkage(image) == _orientation(image) == 1:
        padded = _in_place(image)
    else:
        small = _shrunken(image)
        small.getexif()[ExifTags.Base.Orientation] = _orientation(image)  # Decoding a TIFF or HEIC has used it up.
        image.close()
        ImageOps.exif_transpose(small, in_place=True)
        padded = np.frombuffer(small.tobytes("raw", "RGBX"), np.uint8).reshape(small.height, small.width, 4)
    return Photo(cv2.cvtColor(padded, cv2.COLOR_RGBA2BGR), longest / max(padded.shape[:2]))


def _shrinkage(image: Image.Image) -> int:
    return max(min(image.size) // _ENOUGH, math.ceil(math.sqrt(image.width * image.height / _MOST_KEPT)))


def _orientation(image: Image.Image) -> object:
    return image.getexif().get(ExifTags.Base.Orientation, 1)


def _memory(image: Image.Image, pixels_in_file: int) -> float:
    each = 1 if image.mode in ("1", "L", "P") else 4
    held = image.width * image.height * each * _COPIES.get(image.format or "", 1)
    if image.format == "TIFF" and (image.info.get("compression") != "raw" or _orientation(image) != 1):
        held *= 2
    if image.info.get("progressive"):  # Such a JPEG is held whole, however small a copy is asked for.
        samples = [across * down for _, across, down, _ in getattr(image, "layer", ())]
        held += 2 * pixels_in_file * sum(samples) / max(1, *samples)
    return held


def _in_place(jpeg: ImageFile.ImageFile) -> Picture:
    """Decode into an array. Copying the pixels out of Pillow afterwards would take a third as long again."""
    padded = np.empty((jpeg.height, jpeg.width, 4), np.uint8)
    jpeg.im = Image.frombuffer("RGBX", jpeg.size, padded, "raw", "RGBX", 0, 1).im
    jpeg.decoderconfig = (*(jpeg.decoderconfig[:1] or (1,)), 1)  # libjpeg's quick arithmetic: dice read the same.
    jpeg.load()
    return padded


def _shrunken(image: ImageFile.ImageFile) -> Image.Image:
    """A band at a time, since every change of mode copies what it works on."""
    factor = _shrinkage(image)
    small = Image.new("RGB", (math.ceil(image.width / factor), math.ceil(image.height / factor)))
    for number, band in enumerate(_bands(image, _BAND * factor)):
        small.paste(_in_colour(band).reduce(factor), (0, number * _BAND))
    return small


def _bands(image: ImageFile.ImageFile, rows: int) -> Iterator[Image.Image]:
    # Pillow's own copy of a phone's 48-megapixel HEIC would be 190 MB too many.
    heic = _heif().open_heif(image.fp) if image.format == "HEIF" else None  # Its pixels are freed with it.
    for top in range(0, image.height, rows):
        bottom = min(top + rows, image.height)
        yield Image.fromarray(np.asarray(heic)[top:bottom]) if heic else image.crop((0, top, image.width, bottom))


def _in_colour(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # Pillow would clip 16-bit grey to white.
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        # Whatever colours hide under transparent pixels, nobody sees them.
        image = Image.alpha_composite(Image.new("RGBA", image.size, "lightgrey"), image.convert("RGBA"))
    return image if image.mode == "RGB" else image.convert("RGB")
