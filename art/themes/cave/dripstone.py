"""Stalactites, stalagmites and columns."""

import math
import random
from collections.abc import Sequence

from ..canvas import Canvas, fill, line, mix, move, num
from ..landscape import WIDTH, Skyline
from ..shapes import Point, at, curve, divide, leaf, rounded
from .paint import beyond, crisp


def spike(rng: random.Random, x: float, y: float, half: float, length: float, steps: int = 4) -> str:
    """A knobbly cone rooted at (x, y). It hangs, or with a negative length it stands."""
    lean = rng.uniform(-0.2, 0.2) * half

    def flank(way: int) -> list[Point]:
        points = [(x + way * half * 1.25, y - length * 0.15)]
        for i in range(steps):
            along = (i + rng.uniform(0.6, 0.85)) / (steps + 0.4)
            for share, swell in ((along - 0.3 / steps, 0.0), (along, 0.075)):
                reach = half * ((1 - share) ** 1.3 * 0.88 + 0.1 + swell)
                points.append((x + lean * share + way * reach, y + length * share))
        return [*points, (x + lean + way * half * 0.13, y + length)]

    return rounded(flank(-1) + flank(1)[::-1])


def _modelled(c: Canvas, d: str, colour: str, light: str, half: float, marks: str) -> str:
    """A distant shape, lit along its left."""
    bright, shade = mix(colour, light, 0.12), mix(colour, "#1c1c40", 0.12)
    body = move(beyond(d, shade), -half * 0.3, 0) + move(beyond(d, bright), half * 0.14, 0)
    return fill(d, colour) + c.clip(d, crisp(body + line(marks, shade, 2)))


def cone(c: Canvas, x: float, y: float, half: float, length: float, colour: str, light: str) -> str:
    rings = "".join(
        f"M{at((x - half * (1 - share) * 0.55, y + length * share))}q{at((half * 0.2, 5))} {num(half * 0.6)} 2"
        for share in (c.between(0.15, 0.3), c.between(0.38, 0.48), c.between(0.55, 0.68))
    )
    return _modelled(c, spike(c.rng, x, y, half, length), colour, light, half, rings)


def column(c: Canvas, x: float, waist: float, half: float, colour: str, light: str) -> str:
    """A pillar the height of the picture, narrowest at y = waist."""

    def reach(y: float) -> float:
        return half * (1 + ((y - waist) / 135) ** 2) + c.between(-4, 4)

    levels = range(-24, c.height + 48, 24)
    d = rounded([(x - reach(y), y) for y in levels] + [(x + reach(y), y) for y in reversed(levels)])
    flutes = ""
    for _ in range(12):
        share, y = c.between(-0.6, 0.6), c.between(20, c.height - 120)
        flutes += curve([(x + share * reach(y + dy), y + dy) for dy in (0, 30, 60)])
    return _modelled(c, d, colour, light, half * 1.8, flutes)


def mass(c: Canvas, edge: Skyline, colour: str, light: str, hanging: bool = False) -> str:
    """The rock below an edge, or above it, flecked along its bedding."""
    way = -1 if hanging else 1
    points = [(x, edge(x)) for x in range(-32, WIDTH + 33, 16)]
    d = curve(points) + f"V{-9 if hanging else c.height + 9}H-32Z"
    dabs = ""
    for x, _ in divide(c.rng, WIDTH, 34, 0.5):
        slope = math.degrees(math.atan2(edge(x + 30) - edge(x), 30))
        dabs += leaf(x, edge(x) + way * c.between(18, 90), c.between(16, 48), slope * 0.6, 0.11)
    return fill(d, colour) + c.clip(d, c.wrapped(crisp(fill(dabs, mix(colour, light, 0.07)))))


def teeth(c: Canvas, edge: Skyline, spots: Sequence[Point], colour: str, light: str) -> str:
    """Cones along an edge from (x, length), each between two smaller ones."""
    out = ""
    for x, length in spots:
        half = 9 + abs(length) * 0.16
        for dx, size in ((-half * 1.1, c.between(0.4, 0.6)), (half * 1.1, c.between(0.45, 0.7)), (0, 1)):
            root = edge(x + dx) - math.copysign(12, length)
            out += cone(c, x + dx, root, half * (0.3 + size * 0.7), length * size, colour, light)
    return c.wrapped(out)
