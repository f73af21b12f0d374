"""His head, about its middle, and the candle snuffer that he wears on it."""

from enum import Enum, auto

from ..mob import Mood, eye
from ..paint import (
    INK,
    WHITE,
    dot,
    fill,
    inked,
    line,
    oval,
    part,
    place,
    turn,
    within,
    xy,
)
from ..sheet import Point
from .brush import BELLY, BRASS, FUR, HAIR, IVORY, NOSE, form

HINGE: Point = (2, 13)


class Face(Enum):
    GRUMPY = auto()
    FURIOUS = auto()
    SHUT = auto()
    OUT = auto()


def helmet() -> str:
    """Stands on the middle of its brim."""
    sheen = fill("M-1-48L-18 0H-9L0-48Z", BRASS.light) + fill("M1-48L13 0H28Z", BRASS.shade)
    sheen += line("M2-42L6-2", "#a55a1e", 1) + "".join(
        dot(x, y, 1.1, "#a55a1e") for x, y in ((0, -26), (1, -18), (2, -10))
    )
    cone = form("M-25-2Q-11-22 0-51Q11-22 25-2Z", BRASS, sheen, 2)
    wax = "M-28 1Q-20 3-12 3.5Q-11 8-15 8Q-17 8-17 12Q-20 16-22 12V8Q-24 6-25 9Q-29 10-28 1Z"
    curl = "M-11-22C-22-36-39-32-37-20C-36-13-27-14-28-20"
    rivets = "".join(dot(x, y, 1.3, "#a55a1e") for x, y in ((-19, -1), (-7, 0.6), (7, 0.6), (19, -1)))
    return part(
        line(curl, INK, 6.4) + line(curl, BRASS.base, 3.4),
        cone,
        form("M-7-38H7Q9-35 7-33Q0-31-7-33Q-9-35-7-38Z", BRASS, depth=1.6, ink=1.4),
        form(wax, IVORY, depth=1.4, ink=1.2),
        form("M-26-7Q0-1 26-7Q31-4 29 1Q0 9-29 1Q-31-4-26-7Z", BRASS, rivets, 2),
    )


def _eye(face: Face, far: bool) -> str:
    """Seen through one of his spectacles."""
    lens = oval(0, 0, 8, 8)
    if face is Face.GRUMPY:
        look = dot(2, 1.2, 3.2, INK) + dot(1, 0.8, 1) + inked("M-9-9H9V-1L-9-2Z", "#c3a5b4", 1.3)
    elif face is Face.FURIOUS:
        look = dot(1.6, 1, 3.6, "#e13c2d") + dot(1.8, 1, 1.8, INK)
    else:
        look = eye((0, 0.6), (3.8, 4.2), Mood.HURT if face is Face.SHUT else Mood.OUT, INK, far)
    glass = "#fff0a5" if face is Face.FURIOUS else "#f0ffff"
    return part(fill(lens, glass), within(lens, look), line(lens, INK, 3.4), line(lens, BRASS.base, 1.4))


def _eyes(face: Face) -> str:
    brow = form("M10 2Q9-5 0-6Q-6-7-11-12L-10-6L-17-7L-12-2L-16 1Q-2 4 10 2Z", HAIR, depth=1.8, ink=1.3)
    frown = {Face.GRUMPY: 12, Face.FURIOUS: 26, Face.SHUT: 18, Face.OUT: -20}[face]
    rise = 3 if face is Face.OUT else 0
    return (
        place(_eye(face, far=True), (22, -8), scale=(0.82, 0.92))
        + place(_eye(face, far=False), (4, -5))
        + place(brow, (24, -16 - rise), -frown, (-0.72, 0.85))
        + place(brow, (1, -14 - rise), frown)
    )


def _mouth(gape: float) -> str:
    """`gape` is how many degrees the jaw has dropped."""
    beard = form("M8 8L5 18L10 16L12 24L16 18L21 21L23 8Z", HAIR, depth=2, ink=1.3)
    jaw = beard + form("M-3 0Q14 3 31-1Q33 10 18 12Q2 13-3 0Z", BELLY, depth=2.4)
    if not gape:
        return place(jaw, HINGE)
    stretch = 1 + gape / 170
    lip = turn((29 * stretch, 1), gape, HINGE)
    throat = inked(f"M{xy(HINGE)}L8 6L42 8Q{xy(turn((30 * stretch, 0), gape / 2, HINGE))} {xy(lip)}Z", "#5a1e2d", 1.4)
    tongue = form("M4 3Q8-7 17-5Q24-5 25 3Z", NOSE, depth=1.4, ink=1) + inked("M24 2L26-5L29-4.5L30 1Z", WHITE, 1)
    return throat + place(tongue + jaw, HINGE, gape, (stretch, 1))


def _snout() -> str:
    wrinkles = line("M31-4q2 3 1 6M36-5q2 3 1 6", BELLY.shade, 1.2)
    return part(
        form("M22 10V22Q26 24 29 22.5Q33 23 35 20.5V8Z", IVORY, depth=1.2, ink=1.2),
        line("M29 14V22", INK, 1),
        form("M0 17C-1 8 8 3 18 0C28-4 38-7 48-7L49 6C42 13 32 15 22 14Q8 12 0 17Z", BELLY, wrinkles, 2.4),
        form(oval(50, -2, 9.5, 8.5), NOSE, fill(oval(47, -6, 3.2, 1.9), WHITE), 2.2),
        fill(oval(53, 1, 1.8, 1.3), INK),
        line("M21 6Q12 5 5 9M22 9Q15 9 10 12", INK, 0.8),
    )


def _bare(gape: float) -> str:
    skull = form("M-28-10C-26-32 20-34 28-12L30 12C18 30-12 30-24 18Q-31 6-28-10Z", FUR, depth=4)
    chops = "M-14-6Q-22-8-32-4L-28 0L-38 6L-30 9L-35 18L-25 17L-24 27L-16 22L-9 28Q-2 16-7 8Q-12 4-14-6Z"
    strands = line("M-17 4l-7 3M-14 12l-5 5", HAIR.shade, 1.2)
    return skull + form(chops, HAIR, strands, 2.6, 1.4) + _mouth(gape) + _snout()


def head(face: Face, gape: float, hat: str) -> str:
    """The brows bristle out over the brim of `hat`."""
    return _bare(gape) + hat + _eyes(face)
