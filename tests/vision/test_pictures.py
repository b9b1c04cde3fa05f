import io
import struct
import subprocess
import sys
import zlib
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image

from dicewise.game import BadInput
from dicewise.models.render.tray import render_tray
from dicewise.vision import load_picture
from dicewise.vision.pictures import MAX_BYTES, open_photo

DEAL = [("d12", 9), ("d12", 4), ("d6", 5), ("d6", 2), ("d6", 3)]
HEIC = Path(__file__).parent / "formats" / "turned.heic"  # Of `tray`. The library that we use cannot write one.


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
    "AVIF": lambda tray: saved(tray, "AVIF", speed=10),
    "HEIC, stored on its side": lambda _: HEIC.read_bytes(),
    "portrait": lambda tray: saved(np.rot90(tray), "JPEG"),
    "phone-sized": lambda tray: saved(cv2.resize(tray, (6400, 3600)), "JPEG"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_photo_gives_the_same_dice(reader, tray, form):
    readings = reader.read(load_picture(FORMS[form](tray)))
    assert sorted((r.kind, r.value) for r in readings if r.sure) == sorted(DEAL)


@pytest.mark.parametrize("form", ["JPEG", "PNG", "WEBP", "TIFF", "AVIF"])
@pytest.mark.parametrize(
    ("orientation", "as_stored"),
    [
        (1, lambda p: p),
        (2, np.fliplr),
        (3, lambda p: p[::-1, ::-1]),
        (4, np.flipud),
        (5, lambda p: p.swapaxes(0, 1)),
        (6, np.rot90),
        (7, lambda p: p[::-1, ::-1].swapaxes(0, 1)),
        (8, lambda p: np.rot90(p, -1)),
    ],
)
def test_a_photo_turned_by_exif_is_put_upright(tray, form, orientation, as_stored):
    small, exif = cv2.resize(tray, (320, 180), interpolation=cv2.INTER_AREA), Image.Exif()
    exif[0x0112] = orientation
    options = {"compression": "tiff_lzw"} if form == "TIFF" and orientation % 2 else {}
    if form != "TIFF":
        options = {"quality": 95, "speed": 10}
    picture = load_picture(saved(as_stored(small), form, exif=exif, **options))
    assert cv2.absdiff(picture, small).mean() < 3
    assert picture.flags.writeable and picture.flags.c_contiguous


def test_a_heic_is_put_upright_once(tray):
    assert cv2.absdiff(load_picture(HEIC), tray).mean() < 4


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_a_png_of_48_megapixels_is_read_in_under_400_megabytes(tmp_path):
    rows = zlib.compressobj(1)
    pixels = b"".join(rows.compress(bytes(1 + 8064 * 4)) for _ in range(6048)) + rows.flush()
    (tmp_path / "large.png").write_bytes(png(8064, 6048, pixels, alpha=True))
    program = "import sys; from dicewise.device.cli.main import main; assert not main(['read', sys.argv[1]])\n"
    program += "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    done = subprocess.run([sys.executable, "-c", program, tmp_path / "large.png"], capture_output=True, check=True)
    assert int(done.stdout.split()[-1]) * 1024 < 400e6


def test_a_large_photo_says_how_far_it_was_shrunk(tray):
    photo = open_photo(FORMS["phone-sized"](tray))
    assert (photo.picture.shape, photo.shrunk) == ((1800, 3200, 3), 2)


def png(width, height, pixels=b"", alpha=False):
    chunks = (b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 6 if alpha else 2, 0, 0, 0), b"IDAT" + pixels)
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"roll d6 1 2 3", "not a JPEG, PNG or WebP"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC"),
        (png(12_000, 10_001), "120 megapixels"),
        (png(60_000, 60_000), "120 megapixels"),
        (png(12_000, 9_000), "at 108 megapixels .* too much memory.* at most 75"),
        (png(1, 70_000_000), "pixels long"),
        (png(100, 100), "damaged"),
        (HEIC.read_bytes()[:3000], "cut short|whole HEIC"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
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
    files = [saved(small, form) for form in ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "AVIF")]
    for whole in files * 40 + [HEIC.read_bytes()] * 15:
        data = bytearray(whole)
        for place in rng.integers(0, 200, 3):
            data[place] = rng.integers(256)
        try:
            outcomes.add(load_picture(bytes(data)).ndim)
        except BadInput:
            outcomes.add("refused")
    assert outcomes == {3, "refused"}
