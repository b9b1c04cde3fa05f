"""Finds the top face of dice that are seen at a slant, by looking round each for the faces that may be it."""

import cmath
import math
from collections.abc import Sequence

from dicewise.models.reader import Look, Reader
from dicewise.models.views import Picture
from dicewise.vision.evidence import Evidence
from dicewise.vision.up import CLEAR_LEAD, STEEPEST, Lie, Top, Up

_APART = {"d6": 90.0, "d10": 52.0, "d12": 63.4}  # Degrees between neighbouring faces.
_DEPTH = {"d6": 0.33, "d10": 0.4, "d12": 0.43}  # Widths from a die's middle to that of a face.
# What the reader's slant and the face's place count for. It understates a d10's slant, and such faces are lopsided.
_TRUST = {"d6": (1 / 3, 2 / 3), "d10": (0.8, 0.5), "d12": (1 / 3, 2 / 3)}
_ERRORS = {"d6": 5.0, "d10": 8.0, "d12": 4.0}  # Degrees, in the lean of one face.
_SURELY_NO_RIVAL = 43  # Degrees. Where every other face leans more than this, none is on top.
_RUMPLED = 33  # Degrees. A die that leans further than this from the others is cocked.
_FLAT_D10 = 0.985, 0.22  # The least chance that its face is foremost, and the most slant.
_SLACK = 16  # Degrees by which two looks at one face may differ.
_BEYOND_DOUBT, _PLAIN, _UNOPPOSED, _DOUBTFUL, _LIKELIER = 0.98, 0.9, 0.8, 0.6, 0.5
_PROBES = [0.2 * cmath.exp(2j * math.pi * turn / 5) for turn in range(5)]  # From a die's middle, in widths.


def _lean(item: Evidence, look: Look | None = None) -> complex:
    """Of the face in that look, or else of the die's best face. Where a face lies on its die shows its lean too."""
    face, slant = (look.face, look.slant or 0j) if look else (item.face or item.die, item.slant or 0j)
    place = complex(face.x - item.die.x, face.y - item.die.y) / (_DEPTH[item.shape] * item.die.across)
    slant = _TRUST[item.shape][0] * slant + _TRUST[item.shape][1] * place
    return cmath.rect(math.degrees(math.asin(min(abs(slant), 1))), cmath.phase(slant))


def _lie(frame: Picture, item: Evidence, faces: Sequence[Look]) -> Lie:
    height, width = frame.shape[:2]
    place = complex(item.die.x - width / 2, item.die.y - height / 2) / max(height, width)
    leans = [_lean(item, face) for face in faces] or [_lean(item)]
    return Lie(place, tuple(leans), _APART[item.shape], bool(faces), _ERRORS[item.shape])


def _may_have_a_rival(lie: Lie) -> bool:
    return lie.apart - abs(lie.leans[0]) < _SURELY_NO_RIVAL or abs(lie.leans[0]) > 30


def _different(item: Evidence, looks: Sequence[Look], apart: float) -> list[Look]:
    """One look for each face. One that was aimed between two faces reads neither well."""

    def rank(look: Look) -> tuple[bool, float]:
        # A side that leans too far to be known is misplaced, and must not crowd out the face that is plain to see.
        is_plain = item.foremost > _PLAIN and abs(_lean(item, look) - _lean(item)) < _SLACK
        return not is_plain, -look.clarity

    kept: list[Look] = []
    for look in sorted(looks, key=rank):
        if all(abs(_lean(item, look) - _lean(item, other)) > apart for other in kept):
            kept.append(look)
    return kept


def _faces_of(reader: Reader, frame: Picture, item: Evidence) -> list[Look]:
    """A close look at each face that may be on top."""
    # Leans are measured from the die's middle, so that is first placed more exactly.
    item.place_by(reader.look(frame, [item.window(False, angle) for angle in (1.9, 3.5, 5.1)]))
    if item.shape == "d6" and item.foremost > _LIKELIER:
        return []  # A cube's other faces then lean too far to be on top, or to be placed rightly.
    die, apart = item.die, _APART[item.shape]
    aims = [item.top._replace(x=die.x + die.across * at.real, y=die.y + die.across * at.imag) for at in _PROBES]
    looks = reader.look(frame, [item.close_on(aim) for aim in aims])
    for angle in (2.7, 0.6):  # A look that was aimed badly finds only part of the way to its face.
        faces = [look.face for look in _different(item, looks, 0.25 * apart)]
        looks = reader.look(frame, [item.close_on(face, angle) for face in faces])
    looks = _different(item, looks, apart - _SLACK)
    return [look for look in looks if abs(_lean(item, look)) < STEEPEST + 5] or looks[:1]


def _settle(item: Evidence, faces: Sequence[Look], lie: Lie, top: Top) -> None:
    is_foremost = abs(lie.leans[top.face] - _lean(item)) < lie.apart / 4 and lie.lead > CLEAR_LEAD
    # A d10's lean is too rough to doubt one that seems to lie flat, unless other dice vouch for another face.
    seems_flat = item.shape == "d10" and item.foremost > _FLAT_D10[0] and abs(item.slant or 0) < _FLAT_D10[1]
    if seems_flat and (is_foremost or top.agreed < _UNOPPOSED):
        return
    # Within the working range, no side of a d12 leads its top by so much as to be foremost beyond doubt.
    needed = _LIKELIER if item.shape == "d12" and item.foremost > _BEYOND_DOUBT else _UNOPPOSED
    alone = item.foremost if is_foremost and top.likely > needed else min(top.likely, _DOUBTFUL)
    if faces and not (is_foremost and item.foremost > _PLAIN):
        item.turn_to(faces[top.face])
    item.settle_top(max(alone, top.agreed))


def _lie_unevenly(dice: Sequence[Evidence], tops: Sequence[Top]) -> bool:
    """On a rumpled cloth, dice agree on no up. If each has a plain face all the same, that is its top."""
    are_plain = all(item.foremost > _DOUBTFUL and abs(_lean(item)) < _RUMPLED for item in dice)
    return len(dice) > 2 and are_plain and any(top.likely < _UNOPPOSED for top in tops)


def find_tops(reader: Reader, frame: Picture, items: Sequence[Evidence], up: Up) -> None:
    """Turn each die's evidence to its top face, and say how certain it is that that face is on top."""
    dice = [item for item in items if item.shape in _APART and item.slant is not None and item.guess.legible > 0.3]
    faces = [_faces_of(reader, frame, item) if item.foremost < _PLAIN else [] for item in dice]
    lies = [_lie(frame, item, seen) for item, seen in zip(dice, faces, strict=True)]
    if dice and (any(faces) or any(map(_may_have_a_rival, lies + up.earlier))):
        tops = up.tops(lies)
        unsettled = [index for index, top in enumerate(tops) if top.likely < _PLAIN and not faces[index]]
        for index in unsettled:
            faces[index] = _faces_of(reader, frame, dice[index])
            lies[index] = _lie(frame, dice[index], faces[index])
        if unsettled:
            tops = up.tops(lies)
        # Whether it is cocked or the camera leans, a cube's foremost face is on top unless other dice say otherwise.
        is_a_lone_cube = up.witnesses(lies) == 1 and dice[0].shape == "d6" and dice[0].foremost > _PLAIN
        if not (is_a_lone_cube or _lie_unevenly(dice, tops)):
            for die in zip(dice, faces, lies, tops, strict=True):
                _settle(*die)
    up.remember(lies)
