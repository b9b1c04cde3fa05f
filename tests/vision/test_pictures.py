import io
import struct
import zlib

import cv2
import numpy as np
import pytest
from PIL import Image

from dicewise.game import BadInput
from dicewise.models.render.tray import render_tray
from dicewise.vision import load_picture
from dicewise.vision.pictures import MAX_BYTES, open_photo

DEAL = [("d12", 9), ("d12", 4), ("d6", 5), ("d6", 2), ("d6", 3)]


@pytest.fixture(scope="module")
def tray():
    return render_tray(DEAL, 1)


def saved(picture, form, mode="RGB", **options):
    file = io.BytesIO()
    Image.fromarray(picture[..., ::-1]).convert(mode).save(file, form, **options)
    return file.getvalue()


def deep(picture):
    return cv2.imencode(".png", picture.astype(np.uint16) * 257)[1].tobytes()


FORMS = {
    "JPEG": lambda tray: saved(tray, "JPEG"),
    "progressive JPEG": lambda tray: saved(tray, "JPEG", progressive=True),
    "grey JPEG": lambda tray: saved(tray, "JPEG", "L"),
    "CMYK JPEG": lambda tray: saved(tray, "JPEG", "CMYK"),
    "PNG with alpha": lambda tray: saved(tray, "PNG", "RGBA", compress_level=1),
    "grey PNG with alpha": lambda tray: saved(tray, "PNG", "LA", compress_level=1),
    "16-bit PNG": deep,
    "16-bit grey PNG": lambda tray: deep(cv2.cvtColor(tray, cv2.COLOR_BGR2GRAY)),
    "WebP": lambda tray: saved(tray, "WEBP"),
    "portrait": lambda tray: saved(np.rot90(tray), "JPEG"),
    "phone-sized": lambda tray: saved(cv2.resize(tray, (6400, 3600)), "JPEG"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_photo_gives_the_same_dice(reader, tray, form):
    readings = reader.read(load_picture(FORMS[form](tray)))
    assert sorted((r.kind, r.value) for r in readings if r.sure) == sorted(DEAL)


@pytest.mark.parametrize("form", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize(
    ("orientation", "as_stored"),
    [(2, np.fliplr), (3, lambda p: p[::-1, ::-1]), (6, np.rot90), (8, lambda p: np.rot90(p, -1))],
)
def test_a_photo_turned_by_exif_is_put_upright(tray, form, orientation, as_stored):
    small, exif = cv2.resize(tray, (320, 180), interpolation=cv2.INTER_AREA), Image.Exif()
    exif[0x0112] = orientation
    picture = load_picture(saved(as_stored(small), form, exif=exif, quality=95))
    assert cv2.absdiff(picture, small).mean() < 3


def test_a_large_photo_says_how_far_it_was_shrunk(tray):
    photo = open_photo(FORMS["phone-sized"](tray))
    assert (photo.picture.shape, photo.shrunk) == ((1800, 3200, 3), 2)


def png_header(width, height):
    chunks = (b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0), b"IDAT")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"roll d6 1 2 3", "not a JPEG, PNG or WebP"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC"),
        (png_header(12_000, 10_001), "120 megapixels"),
        (png_header(60_000, 60_000), "120 megapixels"),
        (png_header(100, 100), "damaged"),
    ],
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(tmp_path, content, cause):
    (tmp_path / "dé 1.jpg").write_bytes(content)
    with pytest.raises(BadInput, match=rf"dé 1\.jpg: .*{cause}"):
        load_picture(tmp_path / "dé 1.jpg")


def test_a_missing_file_a_folder_a_cut_photo_and_a_huge_file_are_refused(tmp_path, tray):
    with (tmp_path / "huge.png").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    for origin, cause in [
        (tmp_path / "gone.jpg", "no such file"),
        (tmp_path, "folder"),
        (saved(tray, "JPEG")[:9000], "cut short"),
        (tmp_path / "huge.png", "larger than 400 MB"),
    ]:
        with pytest.raises(BadInput, match=cause):
            load_picture(origin)


def test_damaged_files_never_crash(tray):
    rng, small, outcomes = np.random.default_rng(0), tray[::16, ::16], set()
    for form in ("JPEG", "PNG", "WEBP", "BMP", "TIFF") * 40:
        data = bytearray(saved(small, form))
        for place in rng.integers(0, 200, 3):
            data[place] = rng.integers(256)
        try:
            outcomes.add(load_picture(bytes(data)).ndim)
        except BadInput:
            outcomes.add("refused")
    assert outcomes == {3, "refused"}
