"""A two-tiered fountain topped by a golden fish."""

from ..canvas import INK, Canvas, darker, fill, inked, line, move
from ..shapes import box, oval, puff, sparkle
from .paint import GOLD, KERB, STONE, TEAL, form, mirrored, shadow, slab

WATER, WATER_INK, FOAM = "#72d0cc", "#2f8490", "#effff8"
CARVING = darker(STONE, 0.3)


def _jet(d: str, width: float) -> str:
    shine = f'<g stroke-dasharray="14 6 3 6">{line(d, FOAM, width * 0.35)}</g>'
    return line(d, WATER_INK, width + 1.8) + line(d, WATER, width) + shine


def _splash(c: Canvas, x: float, y: float, r: float) -> str:
    drops = oval(x - r, y - r * 0.9, 1.2) + oval(x + r * 0.9, y - r * 1.1, 1.4)
    return inked(puff(c.rng, x, y, r, r * 0.5, 5) + drops, FOAM, WATER_INK, 0.8)


def _fish(c: Canvas) -> str:
    tail = form(c, "M1-9Q-10-9-13 0Q-4-2 0 0Q5-2 13 0Q11-8 1-9Z", darker(GOLD, 0.08), 1, width=1.1)
    fin = inked("M10-27Q20-24 17-13L9-14Z", "#f09440", INK, 1)
    scales = line("M-7-25q8 5 17-1M-2-19q2 3 4 0q2 3 4 0M1-14q2 3 4 0", darker(GOLD, 0.35), 0.9)
    body = form(c, "M-1-6C2-14-11-18-7-30Q-6-35-4-38L0-35 4-38C15-30 15-14 4-6Z", GOLD, 2, scales)
    return fin + tail + body + fill(oval(4, -30, 1.5), INK)


def _bowl(c: Canvas, half: int, depth: int) -> str:
    flutes = "".join(
        f"M{x} 0Q{x * 0.9:.0f} {depth * 0.7:.0f} {x * 0.2:.0f} {depth}" for x in range(10 - half, half - 5, 12)
    )
    d = f"M{-half} 0Q{4 - half} {depth} 0 {depth}Q{half - 4} {depth} {half} 0Z"
    body = form(c, d, STONE, 4, line(flutes, CARVING, 1) + shadow(box(-half, 0, 2 * half, 5)))
    return (
        inked(oval(0, -3, half - 2, 4), WATER, WATER_INK, 1)
        + body
        + form(c, slab(-half - 3, -3, 2 * half + 6, 6), KERB, 1.5)
    )


def _basin(c: Canvas) -> str:
    panels = ""
    for x in (-66, -22, 22, 66):
        panels += inked(slab(x - 17, -24, 34, 14), TEAL, CARVING, 1) + fill(sparkle(x, -17, 6), KERB)
        panels += fill(oval(x - 11, -17, 1.5) + oval(x + 11, -17, 1.5), GOLD)
    wall = form(c, slab(-89, -32, 178, 28), STONE, 4, panels + shadow(box(-90, -32, 180, 6)))
    coping = form(c, slab(-94, -37, 188, 8, 3), KERB, 2, line("M-44-37v8M0-37v8M44-37v8", CARVING, 1))
    return wall + coping + form(c, slab(-96, -7, 192, 8), STONE, 2, line("M-64-7v8M-22-7v8M22-7v8M64-7v8", CARVING, 1))


def fountain() -> Canvas:
    c = Canvas(200, 190, 4)
    pool = form(c, oval(0, -37, 92, 11), STONE) + inked(oval(0, -36, 85, 8), WATER, WATER_INK, 1)
    stem = form(
        c,
        "M-18-36Q-18-46-8-49C-18-58-12-66-7-72H7C12-66 18-58 8-49Q18-46 18-36Z",
        STONE,
        4,
        line("M-8-49H8", CARVING, 1),
    )
    neck = form(c, "M-11-93Q-4-97-7-102Q-9-108-4-116H4Q9-108 7-102Q4-97 11-93Z", STONE, 3)
    jets = mirrored(_jet("M0-168C4-190 34-190 42-94", 2.6) + _jet("M52-92Q70-92 73-42", 4))
    splashes = "".join(_splash(c, side * x, y, r) for side in (-1, 1) for x, y, r in ((73, -41, 9), (42, -96, 7)))
    bowls = move(_bowl(c, 52, 22), 0, -90) + neck + move(_bowl(c, 22, 12), 0, -124)
    c.add(move(pool + stem + jets + bowls + move(_fish(c), 0, -128, 1.1) + splashes + _basin(c), 100, 190))
    return c
