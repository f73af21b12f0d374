"""Small parts that several of these creatures have."""

from ..paint import INK, fill, glow, inked, line, oval, place, within
from ..sheet import Point

THROAT: str = "#a83240"


def blush(x: float, y: float, size: float = 4) -> str:
    return glow(x, y, size, size * 0.66, "#ff8088", 0.8)


def gasp(x: float, y: float, size: float = 2) -> str:
    return inked(oval(x, y, size, size * 1.08), THROAT, 0.8)


def grin(at: Point, size: float = 1) -> str:
    """An open smile, six pixels wide, that hangs from `at`."""
    lips = "M-3 0Q0 .9 3-.2C2.8 5-2.6 5-3 0Z"
    inside = fill(lips, THROAT) + within(lips, fill(oval(-0.3, 3.8, 2.3, 1.8), "#ff9090"))
    return place(inside + line(lips, INK, 0.85 / size), at, scale=size)


def brows(near: Point, far: Point, frown: float) -> str:
    """`frown` is in degrees. Below zero, they look worried."""
    brow = line("M-2.2 0Q0-.7 2.2 0", INK, 1.15)
    return place(brow, near, frown) + place(brow, far, -frown, (0.72, 1))
