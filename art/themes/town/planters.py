"""Clipped trees, hedges and flowers, all in tubs and boxes."""

from ..canvas import INK, Canvas, cord, darker, fill, inked, line, move
from ..foliage import blossom
from ..shapes import box, leaf, oval, puff, ring
from .goods import fruit
from .paint import (
    CLAY,
    IRON,
    LEAF_INK,
    LEAVES,
    PETALS,
    STONE,
    TEAL,
    WOOD,
    form,
    shadow,
    slab,
)


def clipped(c: Canvas, x: float, y: float, rx: float, ry: float, size: float = 6) -> str:
    """A shorn ball of leaves `size` px long."""
    d, layers = puff(c.rng, x, y, rx, ry, size * 1.2), ""
    for tone, shift, share in ((1, 0.08, 0.92), (2, 0.2, 0.74), (3, 0.38, 0.42)):
        px, py = x - rx * shift * 0.8, y - ry * shift * 1.1
        leaves = "".join(
            leaf(lx, ly, size, c.between(50, 130), 0.55)
            for lx, ly in ring(
                c.rng, px, py - size * 0.3, rx * share, ry * share, round((rx + ry) * share * 1.3 / size) + 2
            )
        )
        layers += fill(puff(c.rng, px, py, rx * share, ry * share, size * 1.2) + leaves, LEAVES[tone])
    glints = ring(c.rng, x - rx * 0.32, y - ry * 0.5, rx * 0.2, ry * 0.14, 3)
    layers += fill("".join(leaf(lx, ly, size * 0.7, c.between(20, 160), 0.5) for lx, ly in glints), LEAVES[4])
    return fill(d, LEAVES[0]) + c.clip(d, layers) + line(d, LEAF_INK, 1.3)


def blooms(c: Canvas, half: int, radius: float = 4) -> str:
    """A mound of flowers that reaches `half` to either side of the origin."""
    spots = list(enumerate(range(4 - half, half - 2, 8)))
    leaves = "".join(leaf(x, 1, 12, -90 + x * 45 / half + turn, 0.5) for _, x in spots for turn in (-30, 24))
    flowers = "".join(blossom(x, -4 - i % 2 * 6, radius, PETALS[i % len(PETALS)], INK) for i, x in spots)
    return line(leaves, LEAF_INK, 1.8) + fill(leaves, LEAVES[2]) + flowers


def clay_pot(c: Canvas) -> str:
    """A pot 22 px tall, standing on the origin."""
    return form(c, "M-12-18H12L8 0H-8Z", CLAY, 3, shadow(box(-12, -18, 24, 4))) + form(
        c, slab(-14, -22, 28, 6), CLAY, 2
    )


def topiary(c: Canvas) -> str:
    """Three tiers in a pot, 92 px tall."""
    tiers = clipped(c, 0, -42, 18, 13, 5) + clipped(c, 0, -66, 13, 10, 4.5) + clipped(c, 0, -84, 8, 7, 4)
    return cord("M0-20V-80", WOOD, 2.6) + tiers + clay_pot(c)


def orange_tree() -> Canvas:
    c = Canvas(140, 180, 5)
    trunk = "M63 146Q68 120 64 104L50 84 56 80 69 95 82 78 88 83 75 104Q72 122 77 146Z"
    c.add(
        form(
            c,
            trunk,
            darker(WOOD, 0.1),
            3,
            shadow(oval(70, 92, 30, 20)) + line("M69 140q2-10 1-22", darker(WOOD, 0.45), 1),
        )
    )
    c.add(clipped(c, 70, 53, 50, 45, 8))
    c.add(
        *(
            fruit(x, y, 4.6, "#ffa030")
            for x, y in ((42, 52), (70, 42), (96, 36), (60, 74), (88, 66), (106, 58), (80, 85))
        )
    )
    c.add(*(blossom(x, y, 3.4, PETALS[1], LEAF_INK) for x, y in ((74, 22), (38, 72), (54, 36))))
    staves = line("M58 144l2 36M70 144v36M82 144l-2 36", darker(TEAL, 0.4), 1) + shadow(box(40, 144, 60, 6))
    hoops = line("M44 157q26 4 52 0M46 171q24 4 48 0", IRON, 3.2)
    c.add(form(c, "M46 144H94Q94 164 89 180H51Q46 164 46 144Z", TEAL, 5, staves + hoops))
    c.add(form(c, slab(42, 140, 56, 7), TEAL, 2))
    return c


def hedge() -> Canvas:
    c = Canvas(96, 56, 2)
    c.add(clipped(c, 22, 27, 16, 15, 5), clipped(c, 74, 27, 16, 15, 5), clipped(c, 48, 23, 20, 19, 5))
    c.add(*(blossom(x, y, 3.2, PETALS[2], LEAF_INK) for x, y in ((24, 27), (54, 18), (43, 28), (76, 25))))
    swags = line("M18 44q10 9 20 0q10 9 20 0q10 9 20 0", darker(STONE, 0.3), 1.4) + shadow(box(0, 38, 96, 5))
    c.add(
        form(c, "M9 38H87L84 52H80V56H70V53H26V56H16V52H12Z", STONE, 2, swags), form(c, slab(5, 35, 86, 6), STONE, 1.5)
    )
    return c


def flower_box() -> Canvas:
    c = Canvas(56, 36, 2)
    c.add(move(blooms(c, 20, 5), 28, 20, 0.92))
    c.add(form(c, "M7 23H49L46 36H10Z", TEAL, 2, line("M8 30H48M15 23v13M41 23v13", darker(TEAL, 0.35), 1), width=1.1))
    c.add(form(c, slab(5, 21, 46, 4.5), TEAL, 1, width=1.1))
    c.add(inked(leaf(13, 21, 9, 105, 0.5) + leaf(39, 21, 8, 70, 0.5), LEAVES[3], LEAF_INK, 0.9))
    return c
