"""Street lamps and railings."""

from ..canvas import INK, Canvas, cord, fill, inked, lighter, line, move
from ..shapes import leaf, oval
from .paint import GOLD, IRON, STONE, form, mirrored, slab


def bar(d: str, width: float = 1.4) -> str:
    return line(d, "#2c2430", width + 1.6) + line(d, lighter(IRON, 0.15), width)


def lantern(c: Canvas) -> str:
    """A lit lantern 40 px tall, standing on the origin."""
    glass = inked("M-11-25H11L7-4H-7Z", "#ffd468") + fill(oval(0, -14, 6, 8), "#fff0b0")
    glass += fill(leaf(0, -7, 12, -90, 0.5), "#fff") + line("M-5-25l2 21M5-25l-2 21", IRON, 1)
    hood = form(c, "M-14-24Q-13-28-8-29Q-6-35 0-35T8-29Q13-28 14-24Z", IRON, 1.5) + inked(
        oval(0, -37.5, 2.3), GOLD, INK, 1
    )
    return c.glow(0, -15, 23, "#ffe9a0", 0.9) + glass + hood + inked("M-8-4H8L4 0H-4Z", IRON)


def lamp() -> Canvas:
    c = Canvas(48, 130)
    scrolls = mirrored(bar("M0-68C4-76 15-74 14-82C13-87 7-86 8-82", 1.1))
    foot = form(c, "M-11 0V-6L-7-9-5-28-3-33H3L5-28 7-9 11-6V0Z", IRON, 2.5, line("M-7-9H7", INK, 1))
    collars = "".join(inked(slab(-5, y, 10, 4), GOLD, INK, 1) for y in (-35, -68))
    c.add(move(scrolls + cord("M0-30V-88", IRON, 4) + foot + collars + move(lantern(c), 0, -88), 24, 130))
    return c


def railing() -> Canvas:
    c = Canvas(120, 50)
    uprights = range(24, 97, 12)
    rings = "".join(oval(x, 25, 4) for x in range(30, 91, 12))
    c.add(bar(rings, 0.8), bar("".join(f"M{x} 49V13" for x in uprights) + "M10 19H110M10 31H110M10 44H110"))
    c.add(inked("".join(leaf(x, 15, 10, -90, 0.55) for x in uprights), GOLD, INK, 1))
    for x in (10, 110):
        pier = form(c, slab(-6.5, -34, 13, 34), STONE, 2.5, line("M-7-22H7M-7-13H7", "#a88c70", 0.9))
        pier += form(c, oval(0, -42, 5), STONE, 1.5) + form(c, slab(-8.5, -37, 17, 5), STONE, 1)
        c.add(move(pier + form(c, slab(-8.5, -6, 17, 7), STONE, 1.5), x, 50))
    return c
