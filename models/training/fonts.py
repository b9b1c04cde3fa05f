"""Numerals from open fonts, beside the renderer's own engraved ones."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from dicewise.models.render.common import Rng, pick
from dicewise.models.render.numerals import Font, engraved_font, trimmed

FOLDERS = (Path("/usr/share/fonts"), Path("/usr/share/texmf/fonts"))
_UNWANTED = (
    "math",
    "d050000",
    "symbol",
    "z003",
    "chorus",
    "initial",
    "biolinum_k",
    "hair",
    "thin",
    "emoji",
    "beteckna",
)


def _numerals(path: Path, thicken: int) -> Font | None:
    face = ImageFont.truetype(path, 96)
    inks = []
    for digit in "0123456789":
        page = Image.new("L", (200, 200))
        ImageDraw.Draw(page).text((40, 20), digit, 255, face, stroke_width=thicken)
        inks.append(np.array(page))
    heights = [int(ink.any(axis=1).sum()) for ink in inks]
    # Old-style figures have uneven heights, and a font with no numerals draws ten equal boxes.
    if min(heights) < 0.85 * max(heights) or np.array_equal(inks[1], inks[2]):
        return None
    font = [trimmed(ink) for ink in inks]
    return font if 0.3 < font[8].mean() / 255 < 0.78 else None


def font_families(rng: Rng, engraved: int = 600) -> list[list[Font]]:
    """Fonts by family, so that a family of many weights is not drawn more often."""
    families: dict[str, list[Font]] = {}
    for path in sorted(path for folder in FOLDERS for path in folder.rglob("*.[ot]tf")):
        name = path.name.lower()
        slanted = any(word in name for word in ("ital", "obli", "inclin"))
        if any(word in name for word in _UNWANTED) or (slanted and rng.random() < 0.85):
            continue
        if font := _numerals(path, pick(rng, (0, 0, 1, 2))):
            families.setdefault(name[:9], []).append(font)
    own = [engraved_font(rng) for _ in range(engraved)]
    return [*families.values(), *[own] * max(1, len(families) * 2 // 3)]
