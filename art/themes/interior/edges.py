"""The joinery that finishes a ground mesh: floorboards, their brass end, a carved apron and a corner post."""

from ..canvas import INK, Canvas, darker, fill, inked, lighter, line, mix
from ..edges import PERIOD
from ..shapes import box, leaf, oval, sparkle
from .colours import BEAM, BRASS, IRON, POLISH
from .things import nail, slab


def top() -> Canvas:
    c = Canvas(PERIOD, 48, 4)
    deep, shade, base, light, bright = POLISH
    c.add(c.wash((26, "#24102a", 0), (27, "#24102a", 0.55), (33, "#24102a", 0.35), (41, "#24102a", 0)))
    c.add_wrapped(*(inked(slab(x + 2.5, 24, 7, 8, 1.5), mix(deep, shade, 0.4), INK, 1) for x in range(0, PERIOD, 12)))
    c.add(fill(box(-5, 9.5, 190, 10), c.ramp((9, base, 1), (17, light, 1))))
    c.add(fill(box(-5, 19, 190, 8.5), c.ramp((19, mix(base, shade, 0.4), 1), (24, shade, 1), (28, deep, 1))))
    for i, x in enumerate(range(8, PERIOD, 90)):
        c.add_wrapped(
            fill(f"M{x + 5} 9.5h90l-5 9.5v8.5h-90V19Z", deep, 0.04 + i * 0.08),
            line(f"M{x + 12} 12q10-1 20 0t24 0M{x + 40} 16.5q10 1 20 0t22 0", shade, 0.7, 0.7),
            line(f"M{x + 10} 22.5q9-1.4 18 0t16 0M{x + 16} 25h22M{x + 64} 23.5q8 1.4 16 0", deep, 0.7, 0.8),
            line(leaf(x + 44, 23.5, 18, 0, 0.2), deep, 0.7) + fill(oval(x + 53, 23.5, 2, 0.9), deep),
            nail(x + 4, 23.3, light, 0.9) + nail(x + 86, 23.3, light, 0.9),
        )
    c.add_wrapped(*(fill(f"M{x} 10h9l-5 9h-9ZM{x + 12} 10h2l-5 9h-2Z", bright, 0.45) for x in (34, 156)))
    c.add(line("M-5 18.8H185", bright, 1.3), line("M-5 14.2H185", deep, 0.8, 0.6))
    c.add(line("M10.5 14.2L8 19v8M100.5 14.2L98 19v8M64 10l-2.3 4.2M140 10l-2.3 4.2", deep, 1))
    c.add(line("M-5 9.5H185M-5 27.5H185", INK, 1.4))
    return c


def cap() -> Canvas:
    c = Canvas(24, 48)
    drop = c.solid("M8 28h8q2 5-4 10q-6-5-4-10Z", darker(BRASS, 0.12), 1.2, width=1.1)
    shine = line("M6.5 15q0-4 4-4h5", "#fffbe0", 1.5) + line("M3 19H22", darker(BRASS, 0.3), 0.9)
    plate = "M20.5 8.5H9Q4 8.5 4 14V24Q4 29 9 29H20.5Q17 24 20.5 19Q17.5 14 20.5 8.5Z"
    c.add(drop, c.solid(plate, BRASS, 1.8, shine), nail(11.5, 23.8, lighter(BRASS, 0.4), 1.5))
    return c


def under() -> Canvas:
    c = Canvas(PERIOD, 32)
    for x in range(0, PERIOD, 20):
        c.add_wrapped(
            c.solid(f"M{x} 11v3a10 8.5 0 0 0 20 0v-3Z", darker(BEAM, 0.08), 1.5, width=1.2),
            fill(sparkle(x + 10, 17.8, 3), POLISH[2]),
        )
    for x in range(0, PERIOD, 60):
        c.add_wrapped(c.solid(f"M{x + 18} 13v7q-4 4 2 9.5q6-5.5 2-9.5v-7Z", POLISH[1], 1, width=1.1))
    c.add(fill(box(-5, 5, 190, 9), c.ramp((5, lighter(BEAM, 0.12), 1), (14, darker(BEAM, 0.15), 1))))
    c.add(line("M-5 6.8H185", lighter(BEAM, 0.3), 1), line("M-5 5H185M-5 14H185", INK, 1.3))
    c.add(line("M8 10q12-1.5 24 0t20 0M72 10.5q14 1 30-.5M118 10q12 1.5 24 0t28 0", darker(BEAM, 0.35), 0.7))
    return c


def side() -> Canvas:
    c = Canvas(24, 120)
    shade = darker(BEAM, 0.35)
    c.add(fill(box(19, -5, 4, 130), "#24102a", 0.35), fill(box(6, -5, 14, 130), BEAM))
    c.add(line("M8.5-5V125", lighter(BEAM, 0.3), 1.6), line("M18-5V125", darker(BEAM, 0.2), 3))
    c.add(line("M12 4q2 12 0 22t1 20M15 14v22M13 78q-2 14 0 38", shade, 0.8))
    c.add(inked(leaf(13, 84, 18, 90, 0.33), BEAM, shade, 0.8), fill(oval(13, 93, 1.2, 2.4), shade))
    c.add(line("M6-5V125M20-5V125", INK, 1.4))
    c.add(c.solid(slab(4.5, 55, 17, 10, 1.5), lighter(IRON, 0.1), 1.4, width=1.1))
    c.add(nail(9.5, 60, BRASS), nail(16.5, 60, BRASS))
    return c
