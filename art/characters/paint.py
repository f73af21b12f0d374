"""Brushes shared by every character: inked, cel-shaded shapes lit from the upper left."""

import math
from typing import NamedTuple

from .sheet import Point, define

INK: str = "#3a2418"
WHITE: str = "#fff"


class Tones(NamedTuple):
    light: str
    base: str
    shade: str


WOOD = Tones("#e3a863", "#bd7a3c", "#8d5228")
LEATHER = Tones("#c08350", "#9a5c33", "#6f3d24")
GOLD = Tones("#fff6b8", "#ffd24d", "#e09a2b")
LEAF = Tones("#c5ec72", "#7fc544", "#4b953a")
CREAM = Tones("#ffffff", "#fff3d9", "#e6c9a0")
RED = Tones("#ff9a80", "#ee5646", "#bd3438")


def xy(point: Point) -> str:
    return f"{round(point[0], 1):g} {round(point[1], 1):g}"


def turn(point: Point, degrees: float, origin: Point = (0, 0)) -> Point:
    """Where a point of a part lands once the part is rotated clockwise and put at `origin`."""
    sin, cos = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
    return origin[0] + point[0] * cos - point[1] * sin, origin[1] + point[0] * sin + point[1] * cos


def place(markup: str, at: Point = (0, 0), angle: float = 0, scale: float | Point = 1) -> str:
    across, down = scale if isinstance(scale, tuple) else (scale, scale)
    steps = [f"translate({xy(at)})"] if at != (0, 0) else []
    if angle:
        steps.append(f"rotate({round(angle, 1):g})")
    if (across, down) != (1, 1):
        steps.append(f"scale({round(across, 3):g} {round(down, 3):g})")
    return f'<g transform="{" ".join(steps)}">{markup}</g>' if steps else markup


def part(*layers: str) -> str:
    """A drawing that is stored once however many frames use it."""
    return f'<use href="#{define("g", content="".join(layers))}"/>'


def fade(markup: str, opacity: float) -> str:
    return markup if opacity == 1 else f'<g opacity="{opacity:g}">{markup}</g>'


def fill(path: str, colour: str, opacity: float = 1) -> str:
    return fade(f'<path d="{path}" fill="{colour}"/>', opacity)


def line(path: str, colour: str = INK, width: float = 1.2, opacity: float = 1) -> str:
    return fade(f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{round(width, 2):g}"/>', opacity)


def inked(path: str, colour: str, width: float = 1.1, ink: str = INK) -> str:
    return f'<path d="{path}" fill="{colour}" stroke="{ink}" stroke-width="{width:g}"/>'


def oval(x: float, y: float, across: float, down: float) -> str:
    """Path data for an ellipse with the given radii."""
    arc = f"A{xy((across, down))} 0 1 0 "
    return f"M{xy((x - across, y))}{arc}{xy((x + across, y))}{arc}{xy((x - across, y))}Z"


def dot(x: float, y: float, radius: float, colour: str = WHITE, opacity: float = 1) -> str:
    return fade(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.2f}" fill="{colour}"/>', opacity)


def gradient(*colours: str, towards: Point = (0, 1)) -> str:
    stops = "".join(
        f'<stop offset="{index / (len(colours) - 1):.2f}" stop-color="{colour}"/>'
        for index, colour in enumerate(colours)
    )
    direction = f'x2="{towards[0]}" y2="{towards[1]}"'
    return f"url(#{define('linearGradient', direction, stops)})"


def glow(x: float, y: float, across: float, down: float, colour: str, opacity: float = 1) -> str:
    stops = f'<stop offset=".35" stop-color="{colour}"/><stop offset="1" stop-color="{colour}" stop-opacity="0"/>'
    return fill(oval(x, y, across, down), f"url(#{define('radialGradient', content=stops)})", opacity)


def within(path: str, markup: str) -> str:
    clip = define("clipPath", content=f'<path d="{path}"/>')
    return f'<g clip-path="url(#{clip})">{markup}</g>'


def solid(path: str, tones: Tones, details: str = "", depth: float = 2, ink: float = 1.3) -> str:
    """An outlined shape with a crescent of shadow `depth` thick, and `details` painted inside it."""
    outline = define("path", f'd="{path}"')
    clip = define("clipPath", content=f'<use href="#{outline}"/>')
    lit = gradient(tones.light, tones.base, tones.base, towards=(0.45, 1))
    return part(
        f'<g clip-path="url(#{clip})"><use href="#{outline}" fill="{tones.shade}"/>',
        f'<use href="#{outline}" x="{-depth * 0.6:.1f}" y="{-depth:g}" fill="{lit}"/>{details}</g>',
        f'<use href="#{outline}" fill="none" stroke="{INK}" stroke-width="{ink:g}"/>',
    )


def tube(path: str, tones: Tones, width: float, ink: float = 1.1) -> str:
    """An outlined, shaded stroke, for limbs and twigs."""
    lit = place(line(path, tones.base, width * 0.62), (-width * 0.13, -width * 0.13))
    return line(path, INK, width + 2 * ink) + line(path, tones.shade, width) + lit


def scalloped(x: float, y: float, across: float, down: float, lobes: int, plump: float = 0.6) -> str:
    """Path data for a fluffy ellipse. Lobes are slightly uneven so that it does not look stamped."""
    angles = [(index + 0.16 * math.sin(index * 2.4)) * math.tau / lobes for index in range(lobes)]
    points = [(x + across * math.cos(angle), y + down * math.sin(angle)) for angle in angles]
    path = f"M{xy(points[-1])}"
    for index, point in enumerate(points):
        radius = math.dist(points[index - 1], point) * plump
        path += f"A{xy((radius, radius))} 0 0 1 {xy(point)}"
    return path + "Z"


def sparkle(x: float, y: float, size: float, colour: str = WHITE) -> str:
    return place(fill("M0-5Q.7-.7 5 0Q.7.7 0 5Q-.7.7-5 0Q-.7-.7 0-5Z", colour), (x, y), scale=size / 5)


def star(x: float, y: float, size: float, angle: float = 0) -> str:
    points = "L".join(xy(turn((0, -2.2 if index % 2 else -4), index * 36)) for index in range(10))
    return place(part(inked(f"M{points}Z", GOLD.base, 0.9), dot(-0.7, -0.8, 0.7)), (x, y), angle, size / 4)


def leaf(tones: Tones = LEAF) -> str:
    """Twelve pixels long, pointing right from its stalk."""
    veins = line("M1 0Q5-.6 9.5-.8M4-.3l2-2M4.6-.3l2 1.6", tones.shade, 0.6)
    return solid("M0 0C2-4.6 8-4.6 12.5-1.4C9 4 2.5 4.2 0 0Z", tones, veins, 1.3, 1.1)
