"""Crystals, singly and in clusters."""

from ..canvas import Canvas, fill, line, mix, move
from ..shapes import at, polygon, sparkle
from .paint import AMBER, AMETHYST, JADE, ROSE, crisp, dim, halo, lit, rubble


def prism(half: float, height: float, colour: str, width: float = 1.2, haze: str = "") -> str:
    """A crystal standing on the origin. A distant one is mixed with `haze`, and has no outline."""

    def tone(paint: str) -> str:
        return mix(paint, haze, 0.66) if haze else paint

    neck, tip = half * 1.4 - height, (half * 0.1, -height)
    left, right = (-half, neck), (half, neck)
    a, b = (-half * 0.42, neck + half * 0.35), (half * 0.45, neck + half * 0.35)
    outline = polygon([(-half * 0.7, 3), left, tip, right, (half * 0.7, 3)])
    facets = (
        ([(-half * 0.7, 3), left, a, (-half * 0.3, 3)], lit(colour, 0.38)),
        ([(half * 0.7, 3), right, b, (half * 0.3, 3)], dim(colour, 0.3)),
        ([left, tip, a], lit(colour, 0.75)),
        ([a, tip, b], lit(colour, 0.45)),
    )
    out = fill(outline, tone(colour)) + crisp("".join(fill(polygon(points), tone(paint)) for points, paint in facets))
    if haze:
        return out
    for share, thick in ((0.8, 0.12), (0.6, 0.04), (0.34, 0.2)):
        y, drop = neck * share, -neck * thick
        gleam = [(-half * 0.34, y + half * 0.6), (half * 0.36, y), (half * 0.34, y + drop)]
        out += crisp(fill(polygon([*gleam, (-half * 0.32, y + drop + half * 0.6)]), lit(colour, 0.2)))
    shine = line(f"M{at(a)}L{at((-half * 0.37, neck * 0.55))}", lit(colour, 0.85), width * 0.8)
    return out + shine + line(outline, dim(colour, 0.8), width)


def cluster(colour: str, width: float = 1, haze: str = "") -> str:
    """Five crystals about 26 px tall, fanning from the origin."""
    shapes = ((-4, 3.4, 19, -26), (4, 3.6, 20, 24), (0, 4.6, 26, -3), (-7, 2.6, 11, -48), (7, 2.6, 12, 46))
    return "".join(move(prism(half, tall, colour, width, haze), x, 0, turn=turn) for x, half, tall, turn in shapes)


def glints(*spots: tuple[float, float, float]) -> str:
    return fill("".join(sparkle(*spot) for spot in spots), "#fff8ff")


def spire() -> Canvas:
    c = Canvas(140, 180, 3)
    c.add(halo(70, 100, 69, AMETHYST, 0.055))
    for x, half, height, turn, colour in (
        (56, 13, 118, -17, dim(AMETHYST, 0.14)),
        (84, 14, 130, 14, dim(AMETHYST, 0.1)),
        (69, 19, 166, -2, AMETHYST),
        (46, 10, 66, -31, mix(AMETHYST, ROSE, 0.6)),
        (92, 11, 76, 28, mix(AMETHYST, ROSE, 0.4)),
        (62, 10, 62, -10, ROSE),
        (80, 8, 42, 13, AMETHYST),
    ):
        c.add(move(prism(half, height, colour, 1.4), x, 171, turn=turn))
    c.add(rubble(c, (42, 15), (98, 16), (68, 14), (25, 8), (116, 8), (84, 7)))
    c.add(glints((57, 32, 7), (112, 66, 5), (24, 84, 4), (96, 24, 3), (53, 122, 4)))
    return c


def sprouts() -> Canvas:
    c = Canvas(56, 36, 2)
    c.add(halo(27, 19, 17, JADE), move(cluster(ROSE, 1.5), 12, 34, 0.6), move(cluster(AMBER, 1.5), 44, 34, 0.6))
    c.add(move(cluster(JADE), 27, 33, 1.05), rubble(c, (20, 4.5), (35, 4), (28, 3)), glints((24, 9, 3.4), (46, 14, 2)))
    return c
