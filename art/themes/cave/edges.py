"""The strips that finish the slate: a worn lip, its end, a dripping underside and cliffs."""

from ..canvas import Canvas, fill, line, move, num
from ..edges import PERIOD
from ..shapes import Point, at, box, divide, oval, rounded
from .dripstone import spike
from .ground import slab
from .paint import INK, JOINT, LIP, SLATES, dim, form, lit


def _kerb(c: Canvas, left: float, right: float, low: float, colour: str, corner: float = 2.5) -> str:
    """A stone of the lip, with a trodden top face and a chipped front."""
    middle = left + (right - left) * c.between(0.35, 0.65)
    corners: list[Point] = [(left + corner, 10), (right - 2.5, 10), (right, 13), (right + 0.3, low - 5)]
    corners += [(right - 3.5, low - 1), (middle, low + 1), (left + corner + 1, low - 0.5)]
    corners += [(left - 0.3, low - 5), (left, 10.5 + corner)]
    d = rounded(corners, 0.35)
    brow = f"M{num(left - 2)} 17Q{at((middle - 6, 20.5))} {at((middle, 18.5))}T{num(right + 2)} 18"
    front = move(fill(d, dim(colour, 0.2)), -0.8, -3.2)
    tread = fill(f"{brow}V8H{num(left - 2)}Z", lit(colour, 0.3)) + line(brow, lit(colour, 0.7), 1.2)
    scuffs = "".join(oval(c.between(left + 5, right - 5), c.between(12.5, 16), c.between(1, 3.4), 0.6) for _ in "abc")
    pits = "".join(oval(c.between(left + 4, right - 4), c.between(21, low - 4), c.between(0.6, 1.3), 0.7) for _ in "ab")
    crack = f"M{at((middle, low + 1))}l1.5-4-2-3 1-2" if right - left > 30 else "M0 0"
    marks = fill(scuffs, colour) + fill(pits, dim(colour, 0.42)) + line(crack, dim(colour, 0.55), 0.8)
    return fill(d, dim(colour, 0.42)) + c.clip(d, front + tread + marks) + line(d, INK, 1.2)


def top() -> Canvas:
    c = Canvas(PERIOD, 48, 6)
    c.add(c.wash((20, INK, 0), (22, INK, 0.6), (32, INK, 0.45), (40, INK, 0)), fill(box(0, 11, PERIOD, 15), JOINT))
    tones = (LIP, "#c2b9c0", "#b0b0c4", "#bfb8c6", "#b3adbd", "#c2bcc4")
    spans = divide(c.rng, PERIOD, len(tones), 0.35)
    c.add_wrapped(*(_kerb(c, a + 7, b + 7, c.between(27, 32), tone) for (a, b), tone in zip(spans, tones)))
    return c


def cap() -> Canvas:
    """A whole cornerstone, which covers the strip's cut end."""
    c = Canvas(24, 48, 2)
    c.add(_kerb(c, 3.5, 22.6, 34, LIP, 4.5))
    return c


def under() -> Canvas:
    c = Canvas(PERIOD, 32, 8)
    c.add(fill(box(0, 7, PERIOD, 9), JOINT), line("M-5 15.5H185", INK, 2))
    drips = ((12, 6, 17), (23, 4, 11), (55, 5, 14), (84, 7, 18), (97, 4, 12), (131, 5, 16), (160, 6, 13))
    c.add_wrapped(*(form(c, spike(c.rng, x, 12, half, size, 2), SLATES[2], 1.6, width=1.2) for x, half, size in drips))
    stones = [
        [(a - 1, 6), (a + 8, c.between(2, 4)), (b + 2, 4), (b, 14), (b - 9, c.between(16, 20)), (a + 1, 16)]
        for a, b in divide(c.rng, PERIOD, 6)
    ]
    c.add_wrapped(*(slab(c, corners, 0.2) for corners in stones))
    return c


def side() -> Canvas:
    c = Canvas(24, 120, 6)
    c.add(fill(box(6, 0, 7, 120), JOINT), line("M6-5V125", INK, 2))
    outline, slabs = "", ""
    for i, (high, low) in enumerate(divide(c.rng, 120, 8)):
        left, right = c.between(1.6, 4.5), 23 - i % 2 * 5
        corners = [(left + 1, high), (right - 3, high), (right, high + 6), (right - 2, low), (left + 3, low)]
        corners.append((left, low - 5))
        outline += rounded(corners, 0.2)
        slabs += slab(c, corners)
    c.add(c.clip(box(0, 0, 7.5, 120), c.wrapped(line(outline, INK, 2.8), vertical=True)))
    c.add(c.wrapped(slabs, vertical=True))
    return c
