"""A potted plant, a standing lamp and a bench."""

from ..canvas import INK, Canvas, cord, darker, fill, inked, lighter, line, move
from ..foliage import blossom, vine
from ..palette import MEADOW
from ..shapes import oval, sparkle
from .colours import BLUE, BRASS, CREAM, OAK, OCHRE, RED, TEAL, WALNUT
from .plinth import OnPlinth
from .things import board, form, slab

# Where each leaf starts, its turn, scale and tone, from back to front.
LEAVES: tuple[tuple[int, int, int, float, int], ...] = (
    (54, 62, -32, 1.0, 0),
    (88, 60, 34, 1.0, 0),
    (46, 102, -98, 0.9, 0),
    (94, 104, 100, 0.9, 0),
    (70, 52, 3, 1.08, 1),
    (48, 82, -62, 1.0, 1),
    (92, 82, 62, 1.0, 1),
    (62, 94, -22, 0.9, 2),
    (80, 106, 32, 0.82, 2),
)


def _leaf(tone: int) -> str:
    colour, light = MEADOW.leaves[tone : tone + 2]
    d = "M0-3C-18 8-24-22 0-44C24-22 18 8 0-3Z"
    veins = "M0-3V-38" + "".join(
        f"M-{w} {y - 6}Q-4 {y - 1} 0 {y}Q4 {y - 1} {w} {y - 6}" for y, w in ((-7, 12), (-16, 10), (-25, 6))
    )
    half = fill("M0-3C-18 8-24-22 0-44Z", light, 0.65)
    return fill(d, colour) + half + line(veins, lighter(light, 0.35), 0.9) + line(d, MEADOW.leaf_ink, 1.3)


def potted_plant() -> Canvas:
    c = OnPlinth(140, 180, 40)
    for x, y, *_ in LEAVES:
        c.add(
            cord(
                f"M{70 + (x - 70) // 4} 138Q{70 + (x - 70) // 4} {y + 8} {x} {y}",
                MEADOW.leaves[1],
                1.8,
                MEADOW.leaf_ink,
            )
        )
    c.add(*(move(_leaf(tone), x, y, scale, turn) for x, y, turn, scale, tone in LEAVES))
    band = line("M40 155Q70 161 100 155", CREAM, 11) + line("M49 143q-2 2-2 4", "#fff", 2, 0.7)
    band += fill("".join(sparkle(x, 158 - abs(x - 70) / 12, 4.2) for x in range(50, 91, 10)), BLUE)
    c.add(
        board(c, 52, 173, 36, 8, darker(BLUE, 0.1)),
        c.solid("M50 137C36 152 46 170 56 174H84C94 170 104 152 90 137Z", BLUE, 4, band),
    )
    c.add(board(c, 45, 131, 50, 8, lighter(BLUE, 0.15)), vine(c, 91, 130, 34, MEADOW.leaves[3], 8, MEADOW.leaf_ink))
    return c


def standing_lamp() -> Canvas:
    c = OnPlinth(48, 130, 30)
    c.add(c.glow(24, 42, 23, "#ffe08a", 0.9), cord("M24 120V36", WALNUT, 3.4))
    c.add(line("M32 36v16", INK, 0.8), inked(oval(32, 54, 1.7, 2.4), BRASS, INK, 0.8))
    c.add(*(form(c, oval(24, y, 4.5, r), BRASS, depth=1, width=1) for y, r in ((62, 2.4), (86, 5), (112, 2.4))))
    c.add(form(c, "M10 130Q10 122 18 120Q21 118 21 115H27Q27 118 30 120Q38 122 38 130Z", BRASS))
    c.add(inked(oval(24, 38, 5.5), "#fffdf0", OCHRE, 0.8), inked(oval(24, 5, 2.6), BRASS, INK, 1))
    c.add(*(inked(oval(x, 39, 1.5, 2.2), RED, INK, 0.7) for x in (6, 13, 20.3, 27.7, 35, 42)))
    shade = "M15 8H33Q35 23 45 33Q24 39 3 33Q13 23 15 8Z"
    ribs = line("M19 8Q18 24 13 35M24 8V36M29 8Q30 24 35 35", OCHRE, 0.8) + line("M3 32Q24 38 45 32M14 9H34", RED, 3.4)
    c.add(fill(shade, c.blend("#ffcf5e", "#fff6c8")), c.clip(shade, ribs), line(shade, INK, 1.3))
    return c


def bench() -> Canvas:
    c = OnPlinth(120, 50, 92)
    c.add(*(cord(f"M{x} 12V32", darker(OAK, 0.1), 2.2) for x in range(20, 101, 10)))
    c.add(cord("M14 43H106", darker(WALNUT, 0.1), 2.4))
    for x in (10, 110):
        c.add(cord(f"M{x} 9V49", WALNUT, 4.5), form(c, oval(x, 6, 3.8), OAK, depth=1))
    c.add(form(c, "M12 10Q34 11 46 5Q60-1 74 5Q86 11 108 10V16H12Z", OAK, blossom(60, 9, 4, CREAM), 1.6))
    tufts = line("M14 28H104", lighter(RED, 0.35), 1.1) + fill(
        "".join(oval(x, 30, 1) for x in range(24, 100, 18)), BRASS
    )
    c.add(form(c, slab(10, 25.5, 100, 9, 4), RED, tufts), board(c, 4, 33, 112, 6, OAK))
    pillow = "M-10-9Q0-6 10-9Q8 0 10 8Q0 6-10 8Q-8 0-10-9Z"
    c.add(move(form(c, pillow, TEAL, fill(sparkle(0, -0.5, 5), CREAM), 1.6), 27, 20, turn=-12))
    return c
