"""The heroes' faces: the archer's expressions, on features of their own. The origin is the neck."""

from dataclasses import dataclass

from ..archer_head import FACE, LASH, Face, _eyes, _mouth
from ..paint import (
    WHITE,
    Tones,
    dot,
    fill,
    glow,
    gradient,
    inked,
    line,
    oval,
    part,
    place,
    solid,
    within,
)
from .rig import Pose

NEAR_EYE: tuple[float, float] = (-2.6, -10.6)
FAR_EYE: tuple[float, float] = (11.2, -10.6)
LIP: str = "#6e2a22"


@dataclass(frozen=True)
class Features:
    """Lids, lashes and brows are those of the nearer eye, whose outer corner is on the left."""

    skin: Tones
    blush: str
    iris: Tones
    lid: str
    fierce_lid: str
    lashes: str
    smile: str
    brow: str = ""
    shout: str = ""
    iris_size: float = 1


def _open_eye(features: Features, fierce: bool, side: int) -> str:
    """Only the lids are mirrored by `side`: both pupils look ahead, and both glints face the light."""
    lid = features.fierce_lid if fierce else features.lid
    white = lid + "C4.6 2 3.6 4.7 .4 4.7C-3 4.7-4.6 2.4-4.4-1Z"
    colours = features.iris
    iris = part(
        inked(oval(0, 0, 3.2, 4.7), gradient(LASH, colours.shade, colours.base), 0.6, LASH),
        fill(oval(0, 3, 2.1, 1.3), colours.light),
        fill(oval(0.2, -0.3, 1.45, 2.2), "#201420"),
        dot(-1.3, -0.9 if fierce else -1.5, 1.4),
        dot(1.6, 1.9, 0.7),
    )
    size = features.iris_size
    inside = fill(white, WHITE) + line(lid, "#d5d2e6", 3.4) + place(iris, (0.7 * side, 0.2), scale=(size * side, size))
    rim = line(lid, LASH, 1.6) + fill(features.lashes, LASH) + line("M-1.8 4.8Q.4 5.3 2.4 4.6", "#8a4c3a", 0.55)
    return part(within(white, inside), rim)


def _pair(near: str, far: str) -> str:
    return place(near, NEAR_EYE) + place(far, FAR_EYE, scale=(-0.84, 1))


def _gaze(features: Features, pose: Pose) -> str:
    if pose.face in (Face.WINCE, Face.DAZED):
        return _eyes(pose.face)
    if pose.eyes_shut:
        curve = "M-4.2 1.6Q0-3.4 4 1.6" if pose.face is Face.CHEER else "M-4.8 .4Q0 4.2 4 .8"
        return _pair(line(curve, LASH, 1.6), line(curve, LASH, 1.6))
    fierce = pose.face in (Face.AIM, Face.SHOUT)
    return _pair(_open_eye(features, fierce, 1), _open_eye(features, fierce, -1))


def open_mouth(shape: str, teeth: str) -> str:
    inside = dot(5, -0.6, 2.3, "#ff8f8c") + fill(teeth, WHITE)
    return fill(shape, "#8c2430") + within(shape, inside) + line(shape, LIP, 0.75)


def brows(features: Features, pose: Pose) -> str:
    """Drawn apart from the face, so that they can lie over a fringe."""
    tilts = {Face.AIM: (16, -6), Face.SHOUT: (20, -6), Face.WINCE: (-16, -6.8), Face.DAZED: (-14, -7.4)}
    tilt, height = tilts.get(pose.face, (-6, -8) if pose.face is Face.WONDER else (4, -7.4))
    brow = place(features.brow, (0, height), tilt)
    return _pair(brow, brow)


def face(features: Features, pose: Pose, fringe: str, marks: str = "") -> str:
    """`fringe` is the outline of whatever casts a shadow on the forehead."""
    cheeks = glow(-5, -4.6, 4.6, 2.7, features.blush, 0.7) + glow(13.4, -4.8, 3.6, 2.5, features.blush, 0.7)
    skin = solid(FACE, features.skin, place(fill(fringe, features.skin.shade), (0.3, 1.7)) + cheeks + marks, 0.9)
    own = {Face.SMILE: features.smile, Face.SHOUT: features.shout}.get(pose.face)
    return skin + _gaze(features, pose) + (own or _mouth(pose.face)) + dot(6.2, -7, 0.5, features.skin.shade)
