"""What is left about on the floor: stores, books, candles and ink."""

from ..canvas import INK, Canvas, cord, darker, fill, inked, lighter, line
from ..shapes import leaf, oval
from .colours import BLUE, BRASS, CREAM, GREEN, IRON, OAK, OCHRE, PLUM, RED, TEAL
from .plinth import OnPlinth
from .things import board, book, candle, cup, form, nail, slab, tome

SACKING = "#e6d0a0"


def stores() -> Canvas:
    """A barrel between a sack of flour and a basket of apples."""
    c = OnPlinth(96, 56, 76)
    staves = line("M37 5Q31 30 37 57M44 5Q42 30 44 57M52 5Q54 30 52 57M59 5Q65 30 59 57", darker(OAK, 0.4), 0.9)
    hoops = "M24 14Q48 20 72 14M24 42Q48 48 72 42"
    staves += (
        line("M33 23q-1 7 0 14", lighter(OAK, 0.5), 1.6) + line(hoops, INK, 6) + line(hoops, lighter(IRON, 0.25), 4)
    )
    staves += "".join(nail(x, y, CREAM, 0.7) for x in (38, 48, 58) for y in (16.6, 44.6))
    c.add(c.solid("M31 6Q21 30 31 56H65Q75 30 65 6Z", OAK, 4, staves))
    c.add(inked(oval(48, 6, 17, 3.8), lighter(OAK, 0.3)), fill(oval(48, 6.2, 13.5, 2), darker(OAK, 0.15)))
    c.add(inked(oval(48, 31, 2.8), darker(OAK, 0.35), INK, 0.9))
    wheat = "".join(leaf(17, y, 5, turn) for y in (43, 47) for turn in (-140, -40)) + leaf(17, 42, 5, -90)
    sack = "M13 29L9 21Q14 23 17 20Q20 23 25 21L21 29C34 37 35 56 27 56H7C-1 56 0 37 13 29Z"
    c.add(c.solid(sack, SACKING, 2.5, fill(wheat, OAK) + line("M17 42v9", OAK, 1)), cord("M12.5 29h9", RED, 1.6))
    for x, y, colour in ((78, 32, RED), (70, 37, RED), (86, 37, RED), (78, 38, GREEN)):
        c.add(
            form(c, oval(x, y, 5), colour, fill(oval(x - 2, y - 2, 1.2), CREAM), 1, 1),
            line(f"M{x} {y - 4}l1-2.5", INK, 1),
        )
    weave = "M62 47H94M62 51H94" + "".join(f"M{x} 43v4m3 0v4m-3 0v4" for x in range(66, 92, 6))
    c.add(form(c, "M64 42H92L89 56H67Z", OCHRE, line(weave, darker(OCHRE, 0.35), 0.8)), cord("M64 42H92", OCHRE, 2.4))
    return c


def book_pile() -> Canvas:
    c = OnPlinth(64, 44, 50)
    c.add(tome(25, 44, 46, 12, BLUE), tome(26, 32, 39, 9, RED), tome(24, 23, 35, 9, GREEN))
    c.add(inked("M31 28h4v10l-2-2-2 2Z", BRASS, INK, 0.7), book(54, 44, 8, 29, PLUM, -17), cup(c, 23, 14, RED))
    return c


def candles() -> Canvas:
    c = OnPlinth(56, 36, 26)
    c.add(candle(c, 27, 31, 18, 9), candle(c, 16, 31, 11, 8), candle(c, 38, 31, 8, 8))
    c.add(cord("M46 30c8 0 7-9 1-6", BRASS, 1.3), board(c, 14, 32, 26, 5, darker(BRASS, 0.15)))
    c.add(form(c, "M6 28.5H48Q46 33 40 33H14Q8 33 6 28.5Z", BRASS, depth=1, width=1))
    return c


def ink_and_book() -> Canvas:
    """Too small to shrink on a plinth, so it stands on a book that the floor hides."""
    c = Canvas(40, 28)
    c.add(tome(20, 28, 38, 10, PLUM), tome(13, 18, 23, 7, TEAL), tome(13, 11, 19, 6, RED))
    c.add(inked(leaf(31, 10, 11, -55, 0.45), "#fffdf2", INK, 0.8), line("M30 11L35 4", INK, 0.7))
    c.add(form(c, slab(25.5, 11.5, 10, 6.5, 2.5), darker(BLUE, 0.3), line("M28 13.5v1.5", "#fff", 1), 1, 1))
    c.add(inked(slab(27.5, 9.5, 6, 2.5, 1), BRASS, INK, 0.8))
    return c
