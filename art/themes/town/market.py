"""A fruit stall under a striped awning, in front of a merchant's gabled house."""

from ..canvas import INK, Canvas, cord, darker, fill, inked, lighter, line, move
from ..shapes import arch, box, oval, polygon
from .goods import PINE, barrel, crate, fruit, jar
from .ironwork import bar, lantern
from .paint import CLAY, CREAM, GOLD, KERB, RED, STONE, TEAL, WOOD, form, shadow, slab
from .planters import blooms

FRONT, SLATE = "#d58a66", "#6f84ac"


def _window(c: Canvas) -> str:
    """A shuttered window whose sill is the origin."""
    slats = line("".join(f"M-19 {y}h6M13 {y}h6" for y in range(-24, -2, 5)), darker(TEAL), 1)
    glass = inked(arch(0, 0, 19, 31), "#ffd468", INK, 1) + fill(
        "M-9-10Q-2-16 0-30Q2-16 9-10V-22Q8-30 0-30T-9-22Z", CREAM
    )
    out = inked(slab(-22, -29, 44, 29), TEAL, INK, 1.1) + slats + inked(arch(0, 0, 25, 35), KERB, INK, 1.1)
    out += glass + line("M0-30V0M-9-15H9", darker(WOOD), 1.4)
    return out + move(blooms(c, 16), 0, 1, 0.8) + form(c, slab(-17, 0, 34, 7), WOOD, 1.5, width=1.1)


def _house(c: Canvas) -> str:
    """Centred on x = 0, with the ground at y = 0."""
    tiles = "".join(f"M{x + y // 10 % 2 * 6} {y}q6 8 12 0" for y in range(-204, -160, 10) for x in range(-108, 100, 12))
    out = form(c, slab(52, -226, 18, 36), FRONT, 4, line("M52-214h18M52-207h18M61-214v7", darker(FRONT), 1))
    out += form(c, slab(49, -230, 24, 7), STONE, 1.5)
    out += form(c, "M-102-158Q-86-178-80-206Q0-200 80-206Q86-178 102-158Z", SLATE, 4, line(tiles, darker(SLATE), 1))
    gable = "M-62-158Q-62-172-50-174Q-30-180-30-206H-24C-24-242 24-242 24-206H30Q30-180 50-174Q62-172 62-158"
    bricks = ["", ""]
    for i in range(150):
        row = c.rng.randrange(1, 32)
        bricks[i % 2] += box(c.rng.randrange(-6, 6) * 14 + row % 2 * 7, -row * 7, 13, 5.5)
    wall = fill(bricks[0], darker(FRONT, 0.13)) + fill(bricks[1], lighter(FRONT, 0.2))
    quoins = "".join(
        slab(s * 90 - w, -y, 2 * w, 13) for y in range(13, 160, 13) for s in (-1, 1) for w in (10 + y % 2 * 6,)
    )
    wall += inked(quoins, STONE, darker(STONE, 0.5), 1) + shadow(box(-92, -158, 30, 6) + box(62, -158, 30, 6))
    out += form(c, f"M-90 0V-158H-62{gable.removeprefix('M-62-158')}H90V0Z", FRONT, 5, wall) + cord(gable, KERB, 4.5)
    out += (
        inked(oval(0, -240, 4.5), GOLD)
        + form(c, oval(0, -199, 13), KERB, 1.5)
        + inked(oval(0, -199, 9), "#ffd468", INK, 1)
    )
    out += line("M-9-199H9M0-208v18", darker(WOOD), 1.4)
    return out + "".join(move(_window(c), x, -132) for x in (-30, 30))


def _awning(c: Canvas) -> str:
    out = shadow(box(-90, -84, 180, 16))
    for i in range(9):
        x, back, tone = i * 22 - 99, i * 17 - 76.5, CREAM if i % 2 else RED
        out += fill(polygon([(back, -118), (back + 17, -118), (x + 22, -90), (x, -90)]), lighter(tone, 0.1))
        out += inked(f"M{x}-90h22v5a11 8 0 0 1-22 0Z", darker(tone, 0.1), INK, 1.1)
    return (
        out
        + line("M-99-90L-76.5-118H76.5L99-90Z")
        + line("M-93-93H93", "#fff", 1.4, 0.4)
        + cord("M-79-118H79", WOOD, 3)
    )


def _stall(c: Canvas) -> str:
    out = fill(box(-84, -90, 168, 60), "#6e4650") + cord("M-86-88V-1M86-88V-1", WOOD, 5)
    out += line("M-58-80v16M56-80v14", PINE, 1)
    out += "".join(fruit(x, y, 3, CREAM) for x, y in ((-60, -71), (-56, -68), (-59, -64)))
    out += "".join(
        fruit(x, y, 2.6, "#b080e0") for x, y in ((52, -71), (60, -71), (56, -70), (54, -66), (58, -66), (56, -62))
    )
    for x, colour in ((-58, "#f2503e"), (-19, "#ffd23e"), (20, "#9cd04c"), (59, "#ffa030")):
        heap = ((-4, -53), (4, -53), (-8, -48), (8, -48), (0, -48), (-12, -43), (12, -43), (-4, -43), (4, -43))
        out += "".join(fruit(x + dx, y, 4.2, colour) for dx, y in heap)
        out += form(c, slab(x - 18, -42, 36, 11), PINE, 1.5, fill(slab(x - 6, -39, 12, 5, 1), CREAM), width=1.1)
    planks = line("".join(f"M{x}-30V0" for x in range(-70, 80, 14)), darker(WOOD, 0.4), 1) + shadow(
        box(-90, -30, 180, 7)
    )
    flags = "".join(
        inked(f"M{x - 8}-27h16l-8 14Z", (TEAL, CREAM, GOLD)[i % 3], INK, 1) for i, x in enumerate(range(-72, 73, 18))
    )
    return (
        out
        + form(c, box(-84, -30, 168, 30), WOOD, 2, planks)
        + flags
        + form(c, slab(-92, -32, 184, 6), PINE, 1.5)
        + _awning(c)
    )


def market() -> Canvas:
    c = Canvas(280, 250, 2)
    light = bar("M90-128h22v-5M90-114q14 0 18-14") + move(lantern(c), 112, -131, 0.7)
    wares = (
        move(barrel(c), -115, 0)
        + move(jar(c, CLAY), -115, -40)
        + move(crate(c, 34), 97, 0)
        + move(jar(c, TEAL), 114, -34)
    )
    c.add(move(light + _house(c) + _stall(c) + wares, 140, 250))
    return c
