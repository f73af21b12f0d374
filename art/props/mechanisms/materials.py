"""The colours and small parts that mechanisms share. Flat tones keep the PNGs small."""

import zlib
from typing import NamedTuple

from ..draw import INK, box, dot, group, line, number, polar, polygon, shape, tag


class Tones(NamedTuple):
    light: str
    middle: str
    dark: str


WOOD: Tones = Tones("#f2cc8c", "#d69c58", "#a86a34")
OAK: Tones = Tones("#c88c50", "#a46636", "#7a4624")
IRON: Tones = Tones("#c4ccdc", "#848ca6", "#565c78")
STONE: Tones = Tones("#eee8dc", "#c4bcb4", "#968e94")
BRASS: Tones = Tones("#fff2a8", "#f8c63c", "#d48a1c")
RED: Tones = Tones("#ff9a80", "#f0382e", "#b81c28")
TEAL: Tones = Tones("#e0fff6", "#3cecd0", "#10b0b8")


def clipped(d: str, *parts: str) -> str:
    """The name comes from the path, so two clips of one name are the same."""
    name = "c" + format(zlib.crc32(d.encode()), "x")
    return tag("clipPath", shape(d, "#fff", clip_rule="evenodd"), id=name) + group(*parts, clip_path=f"url(#{name})")


def rectangle(x: float, y: float, width: float, height: float) -> str:
    return f"M{number(x)} {number(y)}h{number(width)}v{number(height)}h{number(-width)}Z"


def slab(
    x: float, y: float, width: float, height: float, tones: Tones, ink: str = INK, corner: float = 1, edge: float = 1.2
) -> str:
    """A block that is lit from above."""
    shade = min(2, height * 0.34)
    return group(
        box(x, y, width, height, tones.dark, rx=corner),
        box(x, y, width, height - shade, tones.middle, rx=corner),
        line(f"M{number(x + 1.6)} {number(y + 1.25)}H{number(x + width - 1.6)}", tones.light, 0.9),
        box(x, y, width, height, "none", rx=corner, stroke=ink, stroke_width=edge),
    )


def bar(x: float, top: float, bottom: float, width: float, tones: Tones, ink: str = INK) -> str:
    """An upright about `x` that is lit from the left."""
    left, height = x - width / 2, bottom - top
    return group(
        box(left, top, width, height, tones.middle),
        box(left + width * 0.66, top, width * 0.34, height, tones.dark),
        box(left + 0.5, top, 1, height, tones.light),
        box(left, top, width, height, "none", stroke=ink, stroke_width=1),
    )


def stud(x: float, y: float, tones: Tones = BRASS, radius: float = 1.2, ink: str = INK) -> str:
    head = dot(x, y, radius, tones.middle, stroke=ink, stroke_width=0.6)
    return head + dot(x - radius * 0.25, y - radius * 0.3, radius * 0.38, tones.light)


def ball(x: float, y: float, radius: float, tones: Tones, ink: str = INK) -> str:
    return group(
        dot(x, y, radius, tones.dark),
        dot(x - radius * 0.12, y - radius * 0.17, radius * 0.78, tones.middle),
        dot(x - radius * 0.32, y - radius * 0.38, radius * 0.26, tones.light),
        dot(x, y, radius, "none", stroke=ink, stroke_width=1.2),
    )


def cog(radius: float, teeth: int, depth: float) -> str:
    """Path of a cog about the origin."""
    tooth = ((depth, -0.3), (0, -0.18), (0, 0.18), (depth, 0.3))
    return polygon(polar(radius - cut, (index + along) * 360 / teeth) for index in range(teeth) for cut, along in tooth)
