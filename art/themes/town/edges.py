"""The strips that finish the ground: paving on a kerb, its end stone, corbels below and quoins at the sides."""

from ..canvas import INK, Canvas, darker, fill, inked, lighter, line, mix, move
from ..edges import PERIOD
from ..shapes import box, oval
from .paint import KERB, MORTAR, SHADOW, STONE, form, shadow, slab

PAVING, FACE, SEAM = "#fff0cc", "#dcc6a8", "#6b4a40"
TRIM = mix(STONE, MORTAR, 0.2)


def _kerbstone(c: Canvas, x: float, width: float, tone: str) -> str:
    d = slab(x, 15, width, 15.5, 3)
    detail = fill(box(x, 15, width, 4.5), PAVING) + line(f"M{x + 4} 19.5h{width * 0.45:.0f}", "#fffdf0", 1.2)
    pits = "".join(oval(x + c.between(5, width - 6), c.between(22, 26), c.between(0.8, 1.9), 0.7) for _ in range(3))
    return form(c, d, tone, 2, detail + fill(pits, darker(tone, 0.2)), SEAM, 1.1)


def top() -> Canvas:
    c = Canvas(PERIOD, 48, 4)
    c.add(fill(box(0, 28, PERIOD, 10), SHADOW, 0.14), fill(box(0, 28, PERIOD, 6.5), SHADOW, 0.24))
    c.add(fill(box(0, 9, PERIOD, 21), SEAM))
    setts = [
        (slab(x - 5, 8.5, 15, 9, 2.5), mix(KERB, c.rng.choice((PAVING, "#e8c4a0")), 0.6)) for x in range(0, 180, 15)
    ]
    c.add_wrapped(line("".join(d for d, _ in setts), INK, 2.6))
    c.add_wrapped(*(inked(d, tone, "#b08c70", 0.8) for d, tone in setts))
    c.add_wrapped(line("".join(f"M{x - 2} 10.8h5" for x in range(0, PERIOD, 15)), "#fffdf0", 1))
    c.add(line("M-5 30.5H185", INK, 1.8))
    kerb = ((0, 40, FACE), (40, 32, "#e4cca4"), (72, 42, "#d4bfa8"), (114, 30, FACE), (144, 36, "#e6d0ac"))
    c.add_wrapped(*(_kerbstone(c, *stone) for stone in kerb))
    c.add(line("M94 20l-2 4 2 2-1 4", darker(FACE, 0.35), 0.8))
    return c


def cap() -> Canvas:
    """A cornerstone on a bracket, which hides where the other strips stop."""
    c = Canvas(24, 48)
    c.add(form(c, "M7 30H22V45H14V41Q10 41 10 37H7Z", TRIM, 2, shadow(box(0, 30, 24, 5))))
    boss = inked(oval(13.5, 24.5, 3), KERB, darker(FACE, 0.35), 0.9)
    face = fill(box(0, 7, 24, 11), PAVING) + line("M7.5 18h7M7.5 10.5h4", "#fffdf0", 1.2) + boss
    c.add(form(c, slab(4, 7.5, 19, 24.5, 3), FACE, 2, face))
    return c


def under() -> Canvas:
    c = Canvas(PERIOD, 32, 8)
    for x in range(15, PERIOD, 30):
        c.add(move(form(c, slab(-8, 10, 16, 12.5, 3), darker(TRIM, 0.12), 2, shadow(box(-9, 12, 18, 6))), x, 0))
    c.add(fill(box(0, 7, PERIOD, 9), SEAM), line("M-5 16H185", INK, 1.8))
    tones = (TRIM, lighter(TRIM, 0.1), darker(TRIM, 0.06))
    c.add_wrapped(
        *(form(c, slab(x, 6.5, 30, 9.5), c.rng.choice(tones), 2, ink=SEAM, width=1) for x in range(0, PERIOD, 30))
    )
    return c


def side() -> Canvas:
    c = Canvas(24, 120, 6)
    stones = ""
    for i in range(8):
        d, tone = slab(5, i * 15, 12 if i % 2 else 18, 15, 2.5), mix(STONE, TRIM, c.between(0.1, 0.9))
        pit = fill(oval(c.between(9, 13), i * 15 + c.between(6, 10), 1.3, 0.7), darker(tone, 0.2))
        stones += form(c, d, tone, 2, pit, SEAM, 1.1)
    c.add(line("M5.5-5V125", INK, 2.6), c.wrapped(stones, vertical=True))
    return c
