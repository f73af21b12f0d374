"""Path data for organic shapes."""

import math
import random
from collections.abc import Sequence

from .canvas import num

Point = tuple[float, float]


def at(point: Point) -> str:
    return f"{num(point[0])} {num(point[1])}"


def towards(a: Point, b: Point, amount: float) -> Point:
    return a[0] + (b[0] - a[0]) * amount, a[1] + (b[1] - a[1]) * amount


def polygon(points: Sequence[Point]) -> str:
    return "M" + "L".join(map(at, points)) + "Z"


def rounded(points: Sequence[Point], corner: float = 0.5) -> str:
    """A closed shape with each corner rounded over that share of its sides."""
    d = ""
    for i, point in enumerate(points):
        before, after = points[i - 1], points[(i + 1) % len(points)]
        d += f"{'L' if i else 'M'}{at(towards(point, before, corner))}Q{at(point)} {at(towards(point, after, corner))}"
    return d + "Z"


def curve(points: Sequence[Point]) -> str:
    """An open, smooth line."""
    bends = "".join(f"Q{at(a)} {at(towards(a, b, 0.5))}" for a, b in zip(points[1:], points[2:]))
    return f"M{at(points[0])}{bends}L{at(points[-1])}"


def oval(x: float, y: float, rx: float, ry: float = 0) -> str:
    arc = f"a{num(rx)} {num(ry or rx)} 0 1 1 "
    return f"M{at((x - rx, y))}{arc}{num(2 * round(rx, 1))} 0{arc}{num(-2 * round(rx, 1))} 0Z"


def box(x: float, y: float, width: float, height: float) -> str:
    return f"M{at((x, y))}h{num(width)}v{num(height)}h{num(-width)}Z"


def arch(x: float, y: float, width: float, height: float) -> str:
    """A round-topped opening whose bottom centre is (x, y)."""
    r = width / 2
    return f"M{at((x - r, y))}v{num(r - height)}a{num(r)} {num(r)} 0 0 1 {num(width)} 0V{num(y)}Z"


def ring(rng: random.Random, x: float, y: float, rx: float, ry: float, count: int, rough: float = 0.1) -> list[Point]:
    start = rng.random()
    points = []
    for i in range(count):
        angle = (start + i + rng.uniform(-0.25, 0.25)) * math.tau / count
        reach = 1 + rng.uniform(-rough, rough)
        points.append((x + math.cos(angle) * rx * reach, y + math.sin(angle) * ry * reach))
    return points


def pebble(rng: random.Random, x: float, y: float, rx: float, ry: float) -> str:
    return rounded(ring(rng, x, y, rx * 1.12, ry * 1.12, 7))


def scallops(points: Sequence[Point], bulge: float = 0.6) -> str:
    """Continues a path from the first point through the others in clockwise bumps."""
    return "".join(f"A{at((math.dist(a, b) * bulge,) * 2)} 0 0 1 {at(b)}" for a, b in zip(points, points[1:]))


def puff(rng: random.Random, x: float, y: float, rx: float, ry: float, bump: float) -> str:
    """An ellipse edged with bumps about `bump` px wide."""
    points = ring(rng, x, y, rx, ry, max(6, round(math.pi * (rx + ry) / bump)), 0.09)
    return f"M{at(points[0])}{scallops([*points, points[0]])}Z"


def leaf(x: float, y: float, length: float, degrees: float, plump: float = 0.45) -> str:
    dx, dy = length * math.cos(math.radians(degrees)), length * math.sin(math.radians(degrees))
    out = at((dx * 0.45 + dy * plump, dy * 0.45 - dx * plump))
    back = at((-dx * 0.55 - dy * plump, -dy * 0.55 + dx * plump))
    return f"M{at((x, y))}q{out} {at((dx, dy))}q{back} {at((-dx, -dy))}Z"


def blade(x: float, y: float, height: float, lean: float, width: float = 3) -> str:
    """A blade of grass; with a negative height, an icicle. Open at its base."""
    tip = (x + lean, y - height)
    left, right = (x - width / 2, y - height * 0.6), (x + width / 2, y - height * 0.5)
    return f"M{at((x - width / 2, y))}Q{at(left)} {at(tip)}Q{at(right)} {at((x + width / 2, y))}"


def sparkle(x: float, y: float, r: float) -> str:
    centre = at((x, y))
    return f"M{at((x, y - r))}" + "".join(
        f"Q{centre} {at(p)}" for p in ((x + r, y), (x, y + r), (x - r, y), (x, y - r))
    )


def divide(rng: random.Random, length: float, count: int, rough: float = 0.25) -> list[tuple[float, float]]:
    """Cuts 0..length into uneven spans."""
    cuts = [0, *((i + rng.uniform(-rough, rough)) * length / count for i in range(1, count)), length]
    return list(zip(cuts, cuts[1:]))
