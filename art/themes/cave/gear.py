"""What miners leave about: timbers, wheels, barrels, carts and picks."""

import math

from ..canvas import Canvas, cord, fill, inked, line, move, num
from ..shapes import Point, at, box, oval, pebble, polygon
from .crystals import cluster
from .paint import AMBER, AMETHYST, INK, IRON, JADE, ROCK, WOOD, crisp, dim, form, lit

ROPE: str = "#dcc08c"


def beam(c: Canvas, a: Point, b: Point, thick: float, colour: str = WOOD) -> str:
    """A squared timber, with a nail at each end."""
    length, half = math.dist(a, b), thick / 2
    d = polygon([(0, -half), (length, 0.3 - half), (length + 0.6, half), (-0.6, half - 0.3)])
    grain = "".join(
        f"M{at((x + c.between(0, 8), c.between(-0.4, 0.4) * half))}q6-1 {num(c.between(9, 16))} 0"
        for x in range(6, int(length) - 18, 22)
    )
    detail = crisp(line(grain, dim(colour, 0.22), 1)) + fill(oval(3.5, 0, 1) + oval(length - 3.5, 0, 1), INK, 0.7)
    turn = math.degrees(math.atan2(b[1] - a[1], b[0] - a[0]))
    return move(form(c, d, colour, thick * 0.2, detail, 1.2), *a, turn=turn)


def strap(c: Canvas, x: float, y: float, width: float) -> str:
    rivets = fill(oval(x - width * 0.25, y, 0.9) + oval(x + width * 0.25, y, 0.9), lit(IRON, 0.6))
    return form(c, box(x - width / 2, y - 3, width, 6), IRON, 1, rivets, 1)


def wheel(c: Canvas, x: float, y: float, r: float, colour: str, spokes: int) -> str:
    angles = (0.3 + i * math.tau / spokes for i in range(spokes))
    rods = "".join(f"M0 0L{at((math.cos(angle) * r, math.sin(angle) * r))}" for angle in angles)
    out = cord(rods, dim(colour, 0.15), 1 + r * 0.06, INK) + cord(oval(0, 0, r), colour, 2 + r * 0.11, INK)
    return move(out + form(c, oval(0, 0, 1.5 + r * 0.15), AMBER, 1, width=1), x, y)


def barrel(c: Canvas, x: float, y: float, scale: float = 1) -> str:
    staves = line("M-4-32Q-7-16-4 0M4-32Q7-16 4 0", dim(WOOD, 0.4), 0.9)
    hoops = cord("M-15-25Q0-22 15-25M-15-8Q0-5 15-8", IRON, 2.2, INK)
    return move(form(c, "M-11 0Q-17-16-11-32H11Q17-16 11 0Z", WOOD, 3, staves + hoops), x, y, scale)


def pick(c: Canvas, x: float, y: float, turn: float) -> str:
    head = form(c, "M-16-28Q0-43 16-28Q0-34-16-28Z", lit(IRON, 0.4), 1, width=1.1)
    return move(cord("M0 0V-37", lit(WOOD, 0.25), 2.4, INK) + head, x, y, turn=turn)


def cart(c: Canvas, x: float, y: float) -> str:
    """A tub of ore and crystals, about 90 px wide, whose wheels rest on (x, y)."""
    load = move(cluster(AMETHYST, 0.8), -12, -52, 1.5) + move(cluster(JADE), 20, -53, 1.05, 14)
    for dx, colour in ((-31, ROCK), (4, ROCK), (-17, AMBER), (31, ROCK), (17, AMBER), (-5, ROCK)):
        load += form(c, pebble(c.rng, dx, -54, 7.5, 6.5), colour, 1.6, width=1.1)
    paint = "#4f8c94"
    plates = line("M-15-50L-13-12M15-50L13-12", dim(paint, 0.4), 1.1)
    plates += fill("".join(oval(dx, dy, 1.1) for dx in (-29, -18, 18, 29) for dy in (-40, -31, -22)), lit(paint, 0.5))
    plates += fill(oval(2, -20, 7, 3.5) + oval(-5, -25, 2.5, 1.6) + oval(-33, -44, 5, 3), "#a8704c", 0.7)
    tub = form(c, "M-41-50H41L34-16Q33-12 29-12H-29Q-33-12-34-16Z", paint, 4, plates)
    wheels = "".join(inked(oval(dx, -10, 9), dim(IRON, 0.5), INK) + wheel(c, dx, -10, 8, IRON, 5) for dx in (-21, 21))
    return move(load + tub + cord("M-42-49H42", lit(IRON, 0.2), 4.5, INK) + wheels, x, y)
