"""A tall bookcase and a painted cabinet."""

from ..canvas import INK, Canvas, cord, darker, fill, inked, lighter, line, move
from ..foliage import blossom, crown, vine
from ..palette import MEADOW
from ..shapes import box, leaf, oval, sparkle
from .colours import BLUE, BRASS, CREAM, GREEN, OAK, OCHRE, PLUM, RED, TEAL, WALNUT
from .plinth import OnPlinth
from .things import (
    board,
    book,
    books,
    candle,
    cup,
    flask,
    form,
    jar,
    nail,
    plate,
    slab,
    tome,
)


def _recess(c: Canvas, d: str, colour: str, shelves: tuple[int, ...]) -> str:
    joints = line("".join(f"M{x} 0V300" for x in range(10, 240, 18)), darker(colour, 0.25), 0.9)
    shadows = fill("".join(box(0, y, 240, 13) for y in shelves), "#24102a", 0.28) + line(d, "#24102a", 9, 0.22)
    return fill(d, colour) + c.clip(d, joints + shadows) + line(d, INK, 1.2)


def _drawer(c: Canvas, x: float, y: float, width: float, height: float, colour: str) -> str:
    inset = line(slab(x + 3.5, y + 3.5, width - 8, height - 8), lighter(colour, 0.35), 0.8)
    front = form(c, slab(x, y, width, height), colour, inset, 1.5, 1)
    return front + nail(x + width / 2, y + height / 2 - 0.5, BRASS, 2.3)


def _globe(c: Canvas, x: float, y: float) -> str:
    land = "M-11-30q7-4 9 1t-3 6 1 7q-6 1-7-6ZM3-33q9 2 9 10-5 3-6-2t-3-8ZM3-17q5-2 6 1l-5 4Z"
    stand = cord("M0-2v-5M7-36A15.5 15.5 0 0 1-8-9", BRASS, 1.6) + form(c, "M-9 0q9-8 18 0Z", BRASS, depth=1)
    return move(stand + form(c, oval(0, -22, 12), "#6cb8d0", fill(land, "#e8d48a")), x, y)


def _ivy(c: Canvas, x: float, y: float, strands: tuple[tuple[int, int], ...]) -> str:
    out = form(c, "M-10-15H10L7 0H-7Z", "#d9794e")
    out += "".join(vine(c, dx, -16, length, MEADOW.leaves[2], 9, MEADOW.leaf_ink) for dx, length in strands)
    return move(out + crown(c, [(0, -23, 11), (-9, -17, 8), (9, -17, 8)], MEADOW.leaves, 6, MEADOW.leaf_ink), x, y)


def bookcase() -> Canvas:
    c = OnPlinth(240, 300, 196, 7)
    shelves = (110, 158, 206, 254)
    hood = "M22 54H48Q64 54 76 38Q120-6 164 38Q176 54 192 54H218"
    flutes = line("M33 70V250M38 70V250M202 70V250M207 70V250", darker(WALNUT), 1)
    c.add(form(c, "M27 294V54H48Q64 54 76 38Q120-6 164 38Q176 54 192 54H213V294Z", WALNUT, flutes, 3, 1.4))
    c.add(
        _recess(
            c, "M44 256V76Q44 68 56 68Q74 68 86 58Q120 38 154 58Q166 68 184 68Q196 68 196 76V256Z", "#563432", shelves
        )
    )
    c.add(cord(hood, OAK, 6), form(c, oval(120, 34, 8), BRASS, fill(sparkle(120, 34, 6), RED), 1))
    c.add(fill("".join(leaf(120 + s * 11, 36, 19, 90 - s * t, 0.3) for s in (-1, 1) for t in (68, 95)), OAK))
    c.add(books(c, 46, 98, 110, 36), _globe(c, 120, 110), books(c, 143, 194, 110, 36))
    c.add(books(c, 46, 122, 158, 37), book(132.5, 158, 8, 31, OCHRE, -20))
    c.add(flask(c, 160, 158, "#e86a9a"), flask(c, 182, 158, "#68c878", 2, 1.15))
    c.add(tome(68, 206, 42, 9, BLUE), tome(67, 197, 36, 8, RED), cup(c, 66, 189, TEAL), books(c, 94, 194, 206, 37))
    c.add(books(c, 46, 112, 254, 38), jar(c, 127, 254, PLUM, 1.1), books(c, 142, 194, 254, 38))
    c.add(*(board(c, 42, y, 156, 7, OAK) for y in shelves[:-1]), board(c, 23, 254, 194, 8, OAK))
    c.add(*(_drawer(c, x, 266, 54, 19, lighter(WALNUT, 0.1)) for x in (35, 93, 151)))
    c.add(form(c, "M21 301v-9q0-3 4-3H215q4 0 4 3v9H196q-2-5-9-5H53q-7 0-9 5Z", OAK, depth=1.5))
    c.add(_ivy(c, 36, 50, ((-14, 104), (-3, 58))), tome(199, 50, 30, 8, GREEN), candle(c, 199, 42, 15, 8))
    return c


def cabinet() -> Canvas:
    c = OnPlinth(200, 190, 152, 3)
    paint = "#4d9a94"
    hood = "M25 29H56Q68 29 76 18Q100-2 124 18Q132 29 144 29H175"
    c.add(form(c, "M30 122V29H56Q68 29 76 18Q100-2 124 18Q132 29 144 29H170V122Z", paint, depth=3, width=1.4))
    c.add(_recess(c, "M39 122V46" + "q10.2 1 10.2-6q0 7 10.15 6" * 6 + "V122Z", "#35565e", (38, 78)))
    c.add(cord(hood, OAK, 4.5), fill(leaf(94, 26, 14, 165) + leaf(106, 26, 14, 15), "#b6dc8a"))
    c.add(blossom(100, 24, 7, CREAM, darker(paint)))
    c.add(plate(57, 78, 13, BLUE), plate(85, 78, 13, RED), jar(c, 113, 78, OCHRE), flask(c, 133, 78, PLUM, 2))
    c.add(jar(c, 150, 78, RED, 0.85), board(c, 37, 78, 126, 6, OAK))
    c.add(flask(c, 54, 120, "#f0705a"), flask(c, 77, 120, "#68c878", 1, 1.15), flask(c, 97, 120, "#5aa8f0", 2))
    spout = cord("M122 112q-7 0-9-9M142 105c11-3 10 11 0 10", CREAM, 2.2)
    c.add(spout, inked(oval(132, 98, 2.4), BRASS, INK, 1))
    c.add(form(c, "M125 120C114 112 122 100 132 100S150 112 139 120Z", CREAM, blossom(131, 111, 5, BLUE)))
    c.add(*(form(c, oval(x, 185, 8, 6), OAK) for x in (32, 168)))
    c.add(form(c, box(20, 126, 160, 53), darker(paint, 0.12), depth=3, width=1.4))
    c.add(*(_drawer(c, x, 132, 35, 18, lighter(paint, 0.12)) for x in range(26, 150, 38)))
    c.add(*(_drawer(c, x, 153, 73, 20, lighter(paint, 0.12)) for x in (26, 102)))
    c.add(board(c, 13, 120, 174, 8, OAK), board(c, 16, 176, 168, 6, OAK))
    stripes = line("M50 139H90M50 143H90", RED, 1.4)
    c.add(move(form(c, "M56 119.5H84Q86 135 84 148L70 150 56 147Q54 135 56 119.5Z", CREAM, stripes, 1.5, 1), 74, 0))
    return c
