"""Glowing mushrooms, from buttons to one the size of a tree."""

import math

from ..canvas import Canvas, fill, inked, line, move
from ..shapes import at, oval, pebble
from .paint import AMBER, INK, JADE, ROSE, crisp, dim, form, halo, lit, rubble

STEM, TEAL, PLUM = "#ddd4e0", "#2fb0a8", "#a868d8"


def mushroom(c: Canvas, x: float, y: float, scale: float, turn: float, colour: str) -> str:
    """About 32 px tall at a scale of 1, standing on (x, y)."""
    width = 1.1 / scale
    stem = form(c, "M-4.5 4Q-1.5-8-3-19H3Q2.5-8 5 4Z", STEM, 1.6, fill(oval(0, -16, 6, 3), dim(STEM, 0.3)), width)
    spots = fill(oval(-6, -24, 2.6, 1.9) + oval(2, -28, 2.1, 1.4) + oval(7, -22.5, 1.9, 1.5), lit(colour, 0.8))
    cap = form(c, "M-14-18C-14-36 14-36 14-18Q0-21-14-18Z", colour, 1.5, spots, width)
    return move(inked(oval(0, -18, 13, 3.6), lit(colour, 0.65), INK, width) + stem + cap, x, y, scale, turn)


def _crown(c: Canvas, colour: str, width: float) -> tuple[str, str]:
    """The gills and the cap of a giant, 216 px wide about the origin. Its stem goes between them."""
    rim = oval(0, 2, 102, 25)
    ribs = "".join(
        f"M0 4L{at((math.cos(i * math.tau / 32) * 110, math.sin(i * math.tau / 32) * 30))}" for i in range(32)
    )
    inside = crisp(line(ribs, lit(colour, 0.52), width * 1.3)) + fill(oval(0, 0, 46, 13), dim(colour, 0.2), 0.45)
    gills = fill(rim, lit(colour, 0.72)) + c.clip(rim, inside) + line(rim, INK, width)
    hem = "Q104 12 90 6Q76 7 62-1Q46 2 31-5Q15 0 0-6Q-15 0-31-5Q-46 2-62-1Q-76 7-90 6Q-104 12-108 0Z"
    detail = crisp(fill(oval(-22, -58, 68, 38), lit(colour, 0.12)) + fill(oval(-30, -68, 42, 20), lit(colour, 0.22)))
    spots = ((-72, -24, 11), (-38, -54, 14), (10, -70, 10), (-16, -26, 9), (32, -38, 15), (74, -22, 9), (56, -57, 6))
    for x, y, r in (*spots, (-46, -20, 4), (2, -48, 4), (54, -16, 3.5), (-92, -6, 3.5), (-16, -76, 3.5)):
        d = pebble(c.rng, x, y, r, r * 0.7)
        detail += move(crisp(fill(d, dim(colour, 0.2))), 1, 1.8) + fill(d, lit(colour, 0.78))
    return gills, form(
        c, f"M-108 0C-100-22-84-32-72-50C-44-98 44-98 72-50C84-32 100-22 108 0{hem}", colour, 7, detail, width
    )


def giant() -> Canvas:
    c = Canvas(240, 300, 4)
    gills, cap = _crown(c, PLUM, 3.2)
    branch = form(c, "M132 290Q176 268 181 195H194Q196 276 150 304Z", STEM, 4)
    c.add(move(gills, 187, 202, 0.42, 12), branch, move(cap, 187, 202, 0.42, 12))
    gills, cap = _crown(c, TEAL, 1.5)
    grain = "M100 292q10-22 9-48M122 288q3-20-1-42M106 226q-3-22 0-40M120 228q-4-18-2-34M134 296q0-14-3-22"
    shadows = fill("M90 70H150V126Q120 134 90 122ZM90 150H150V180Q120 188 90 174Z", dim(STEM, 0.22))
    stem = "M76 304Q98 282 97 240Q92 170 104 80H134Q126 170 136 236Q140 282 164 304Z"
    c.add(move(gills, 120, 96, turn=-5), form(c, stem, STEM, 8, shadows + line(grain, dim(STEM, 0.3), 1.3), 1.5))
    frill = "M99 142Q115 148 132 143Q134 158 145 168Q138 177 128 171Q121 180 112 172Q102 178 97 169Q88 172 84 165Q96 156 99 142Z"
    pleats = line("M103 152l-6 17M113 154l-1 18M125 153l3 18", dim(STEM, 0.25), 1.1)
    c.add(form(c, frill, lit(STEM, 0.4), 3, pleats), move(cap, 120, 96, turn=-5))
    for x, y, drop in ((36, 121, 30), (62, 124, 56), (82, 125, 18), (166, 114, 24), (206, 102, 38)):
        c.add(line(f"M{x} {y}v{drop}", lit(JADE, 0.4), 0.9), halo(x, y + drop, 11, JADE, 0.1))
        c.add(inked(oval(x, y + drop, 2.8, 3.8), lit(JADE, 0.7), dim(JADE, 0.55), 0.9))
    c.add(mushroom(c, 76, 298, 1.5, -16, ROSE), mushroom(c, 54, 300, 0.8, -20, ROSE))
    c.add(rubble(c, (88, 10), (154, 12), (172, 7), (68, 5)), mushroom(c, 138, 301, 0.7, 6, AMBER))
    return c


def clump() -> Canvas:
    c = Canvas(96, 56, 6)
    c.add(mushroom(c, 30, 55, 1.15, -17, PLUM), mushroom(c, 67, 55, 1.2, 16, PLUM), mushroom(c, 47, 55, 1.65, -2, TEAL))
    c.add(rubble(c, (38, 8), (60, 7), (24, 5), (74, 5)))
    c.add(mushroom(c, 15, 56, 0.65, -12, TEAL), mushroom(c, 82, 56, 0.6, 14, ROSE), mushroom(c, 54, 57, 0.6, 8, ROSE))
    return c


def buttons() -> Canvas:
    c = Canvas(40, 28, 3)
    c.add(mushroom(c, 16, 27, 0.58, -9, TEAL), mushroom(c, 26, 28, 0.38, 16, TEAL))
    c.add(rubble(c, (10, 5), (22, 3), (33, 3.2)))
    return c
