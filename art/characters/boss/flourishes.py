"""What is drawn around him: dust, noise and speed."""

from ..paint import GOLD, INK, inked, line, place, scalloped, turn, xy
from ..sheet import Point
from .brush import DUST, EARTH, form


def dust(*puffs: tuple[float, float, float]) -> str:
    """From (x, y, size)."""
    puff = form(scalloped(0, 0, 9, 6.5, 7, 0.55), DUST, depth=2.4, ink=1)
    return "".join(place(puff, (x, y), scale=size) for x, y, size in puffs)


def clods(*spots: Point) -> str:
    clod = form("M-4-2L0-4.5L4.5-1.5L3 3.5L-3 3.5Z", EARTH, depth=1.4, ink=1.2)
    return "".join(place(clod, at, index * 67, 1 - index % 3 * 0.17) for index, at in enumerate(spots))


def streaks(path: str) -> str:
    return line(path, DUST.light, 2)


def bellow(mouth: Point, aim: float, *radii: float) -> str:
    """Rings of noise."""

    def ring(radius: float) -> str:
        start, end = xy(turn((radius, 0), -30)), xy(turn((radius, 0), 30))
        return inked(f"M{start}Q{radius * 1.14 + 6:.1f} 0 {end}Q{radius * 1.14 - 3:.1f} 0 {start}Z", GOLD.light, 1, INK)

    return place("".join(map(ring, radii)), mouth, aim)


def impact(x: float) -> str:
    """A flash that stands on the floor."""
    flash = "M-34 0L-46-20L-26-13L-28-42L-10-24L2-54L12-25L32-44L27-15L44-21L34 0Z"
    return place(
        inked(flash, GOLD.base, 1.3, "#e1691e") + place(inked(flash, GOLD.light, 0), scale=0.7),
        (x, 0),
        scale=(1.05, 1.5),
    )


def molehill() -> str:
    outline = "M-70 0Q-68-13-55-14Q-50-28-35-27Q-26-40-10-36Q4-43 17-35Q33-38 40-25Q54-26 58-13Q69-12 71 0Z"
    lumps = line("M-42-12q6-6 13-2M-12-22q7-5 14-1M22-12q7-6 14-1", EARTH.shade, 1.5)
    return place(form(outline, EARTH, lumps, 5), (-6, 1.4), scale=(1.2, 1.05))
