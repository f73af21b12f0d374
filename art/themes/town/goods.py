"""Crates, barrels, jars and fruit."""

from ..canvas import INK, Canvas, darker, fill, inked, lighter, line, move
from ..shapes import box, leaf, oval
from .paint import CLAY, CREAM, IRON, LEAF_INK, LEAVES, TEAL, WOOD, form, slab

PINE = "#dba864"


def fruit(x: float, y: float, r: float, colour: str) -> str:
    body = inked(oval(x, y, r), darker(colour, 0.15), INK, 1) + fill(oval(x - r * 0.15, y - r * 0.18, r * 0.68), colour)
    return body + fill(oval(x - r * 0.35, y - r * 0.35, r * 0.25), lighter(colour, 0.8))


def crate(c: Canvas, size: int) -> str:
    """A braced crate whose bottom left is the origin."""
    inner, seam = box(5, 5 - size, size - 10, size - 10), darker(PINE, 0.55)
    planks = line("".join(f"M{x} 0v{-size}" for x in range(11, size - 5, 6)), seam, 0.8)
    brace = f"M4-4L{size - 4} {4 - size}"
    panel = fill(inner, darker(PINE, 0.2)) + c.clip(inner, planks + line(brace, seam, 6.5) + line(brace, PINE, 4.5))
    nails = "".join(oval(x, -y, 0.7) for x in (2.8, size - 2.8) for y in (2.8, size - 2.8))
    return form(c, slab(0, -size, size, size, 1.5), PINE, 1.5, panel + line(inner, seam, 1) + fill(nails, INK))


def barrel(c: Canvas) -> str:
    """40 px tall, standing on the origin."""
    staves = line("M-6-40Q-11-20-6 0M1-40V0M7-40Q12-20 7 0", darker(WOOD, 0.4), 0.9)
    hoops = line("M-18-32q18 3 36 0M-18-10q18 3 36 0", IRON, 3.2)
    return form(c, "M-13 0Q-21-20-13-40H13Q21-20 13 0Z", WOOD, 4, staves + hoops)


def jar(c: Canvas, colour: str) -> str:
    """A two-handled jar 25 px tall, standing on the origin."""
    handles = "M-4-21C-12-23-11-16-7-14M4-21C12-23 11-16 7-14"
    band = line("M-9-11l3 2.5 3-2.5 3 2.5 3-2.5 3 2.5 3-2.5", CREAM, 1.2)
    body = form(c, "M-4 0C-12-8-10-16-3-19V-22L-5-25H5L3-22V-19C10-16 12-8 4 0Z", colour, 2, band, width=1.1)
    return line(handles, INK, 3.2) + line(handles, colour, 1.3) + body


def crates() -> Canvas:
    c = Canvas(64, 44)
    c.add(move(crate(c, 37), 2, 44))
    c.add(*(fruit(x, y, 4, "#f2503e") for x, y in ((50, 16), (43, 21), (57, 21), (50, 22))))
    c.add(move(crate(c, 21), 39.5, 44))
    return c


def pots() -> Canvas:
    c = Canvas(40, 28)
    c.add(move(jar(c, TEAL), 13, 28))
    herb = "".join(leaf(29, 19, length, turn, 0.4) for length, turn in ((11, -140), (11, -42), (14, -112), (15, -74)))
    c.add(inked(herb, LEAVES[3], LEAF_INK, 0.9), form(c, "M23 19H35L33 28H25Z", CLAY, 2, width=1.1))
    c.add(inked(slab(21.5, 17, 15, 4), lighter(CLAY, 0.2), INK, 1.1))
    return c
