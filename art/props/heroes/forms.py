"""Shapes that the icons and the effects share, each about the origin."""

import math
from collections.abc import Sequence

from ..draw import Point, dot, line, number, place, polygon, polyline, shape

# A flame's foot (x, y), its radius and height, and how far its tip leans to the right.
Tongue = tuple[float, float, float, float, float]


def sliver(half: float, width: float, bend: float = 0) -> str:
    """Path of a level cut, pointed at both ends, whose middle sags by `bend`."""
    left, right, above, below = map(number, (-half, half, 2 * bend - width, 2 * bend + width))
    return f"M{left} 0Q0 {above} {right} 0Q0 {below} {left} 0Z"


def cut(half: float, width: float, edge: str, body: str, bend: float = 0) -> str:
    """A white-hot sliver."""
    outer = shape(sliver(half, width, bend), body, stroke=edge, stroke_width=min(1.2, width / 3))
    return outer + shape(
        sliver(half * 0.88, width * 0.5, bend * 0.9), "#fff", transform=f"translate(0 {number(bend * 0.1)})"
    )


def _tongue(radius: float, height: float, lean: float) -> str:
    """Path of a flame that sways against its lean before the tip flicks over."""
    r, h = math.copysign(radius, lean), height
    back = (-r - lean * 0.2, -h * 0.5, -lean * 0.5 - r * 0.1, -h * 0.72, lean, -h)
    front = (lean * 0.4 + r * 0.1, -h * 0.6, r, -h * 0.42, r, 0)
    curves = "".join("C" + " ".join(map(number, curve)) for curve in (back, front))
    return f"M{number(-r)} 0{curves}A{number(radius)} {number(radius)} 0 0 {int(r > 0)} {number(-r)} 0Z"


def blaze(tongues: Sequence[Tongue], edge: str = "#a82c18") -> str:
    """Flames merged under one outline, hotter towards the middle of each."""
    art = "".join(place(shape(_tongue(*form), edge, stroke=edge, stroke_width=2), x, y) for x, y, *form in tongues)
    for colour, size in (("#ff6420", 1), ("#ffac2c", 0.74), ("#fff080", 0.46)):
        art += "".join(place(shape(_tongue(*form), colour), x, y, scale=size) for x, y, *form in tongues)
    return art


def shard(length: float, half: float, edge: str = "#2c5cb8") -> str:
    """A crystal of ice that points right from the origin."""
    shoulder = length * 0.66
    outline = polygon([(0, 0), (shoulder, -half), (length, 0), (shoulder, half)])
    return (
        shape(outline, "#7cccf8")
        + shape(polygon([(0, 0), (shoulder, -half), (length, 0)]), "#d4f4ff")
        + shape(polygon([(shoulder * 0.92, 0), (shoulder, -half), (length, 0)]), "#fff")
        + line(outline, edge, 1)
    )


def snowflake(radius: float, colour: str, width: float) -> str:
    fork = polyline([(radius * 0.8, -radius * 0.26), (radius * 0.54, 0), (radius * 0.8, radius * 0.26)])
    arm = line(f"M0 0H{number(radius)}{fork}", colour, width)
    return "".join(place(arm, turn=turn) for turn in range(30, 390, 60))


def bubble(x: float, y: float, radius: float, fill: str = "#8ce03c", edge: str = "#2c6c28") -> str:
    return dot(x, y, radius, fill, stroke=edge, stroke_width=0.9) + dot(
        x - radius * 0.32, y - radius * 0.34, radius * 0.3, "#f4ffd8"
    )


def cross(reach: float) -> str:
    """Path of a plus sign."""
    a, b = reach, reach * 0.36
    quarter: list[Point] = [(-b, -b), (-b, -a), (b, -a)]
    corners = []
    for _ in range(4):
        corners += quarter
        quarter = [(-y, x) for x, y in quarter]
    return polygon(corners)
