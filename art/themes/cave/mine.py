"""A pithead with its winding house, and a crane over an ore cart."""

from ..canvas import Canvas, cord, fill, line, move
from ..parts import chimney, lantern, masonry, window
from ..shapes import box, oval
from .crystals import cluster, glints
from .fungi import TEAL, mushroom
from .gear import ROPE, barrel, beam, cart, pick, strap, wheel
from .paint import (
    AMBER,
    AMETHYST,
    INK,
    IRON,
    JADE,
    ROCK,
    ROSE,
    WOOD,
    crisp,
    dim,
    form,
    halo,
    lit,
    rubble,
)

RUST, OLD_WOOD = "#c0664c", dim(WOOD, 0.28)


def _bucket(c: Canvas, x: float, y: float, colour: str) -> str:
    """A pail of crystals, hanging from (x, y)."""
    hoops = line("M-16 25H16M-16 37H16", dim(IRON, 0.35), 1.6)
    pail = form(c, "M-15 20H15L11 42H-11Z", lit(IRON, 0.15), 3, hoops)
    return move(move(cluster(colour), 0, 24, 0.8) + line("M-15 21Q-14 2 0 0Q14 2 15 21", INK, 1.5) + pail, x, y)


def _winding_house(c: Canvas) -> str:
    boards = "".join(
        fill(box(x, 130, 12, 90), lit(WOOD, c.between(0.02, 0.22)))
        + line(f"M{x} 130v90m6-{c.rng.randint(14, 40)}v9", dim(WOOD, 0.35), 0.9)
        for x in range(140, 264, 12)
    )
    wall = form(c, box(142, 140, 116, 80), WOOD, 4, crisp(boards + fill(box(140, 140, 120, 26), INK, 0.28)))
    footing = form(c, "M136 252L139 216H261L264 252Z", ROCK, 3, crisp(masonry(c, (134, 216, 266, 250), ROCK, 12)))
    ribs = "".join(f"M{150 + i * 9.5} 106L{130 + i * 12.8:.1f} 162" for i in range(12))
    sheets = fill("M188 106h28l6 30-37 2Z", "#5a9498") + fill("M232 138l30-2 10 26h-35Z", lit(RUST, 0.2))
    sheets += crisp(line(ribs, INK, 2.4, 0.2) + move(line(ribs, "#fff4dc", 2.4, 0.16), 2.4, 0))
    sheets += line("M138 134Q200 141 264 134", INK, 1.1, 0.6)
    roof = form(c, "M148 108Q200 116 250 106Q258 136 274 156Q200 164 128 157Q142 136 148 108Z", RUST, 3, sheets)
    ridge = cord("M146 108Q200 116 252 106", OLD_WOOD, 5, INK)
    panes = window(c, 176, 188, 13, OLD_WOOD) + window(c, 226, 188, 13, OLD_WOOD)
    return chimney(c, 230, 78, 40, ROCK) + wall + footing + beam(c, (135, 215), (265, 215), 7) + roof + ridge + panes


def headframe() -> Canvas:
    c = Canvas(280, 250, 5)
    c.add(cord("M96 17L186 118", ROPE, 1.6, INK), beam(c, (92, 70), (158, 150), 9, OLD_WOOD))
    for a, b in (((50, 92), (110, 152)), ((102, 92), (42, 152)), ((40, 164), (120, 234)), ((112, 164), (32, 234))):
        c.add(beam(c, a, b, 7, OLD_WOOD))
    c.add(wheel(c, 76, 42, 33, RUST, 8), beam(c, (56, 82), (75, 44), 7), beam(c, (96, 82), (77, 44), 7))
    c.add(form(c, oval(76, 42, 6.5), AMBER, 1.5, fill(oval(76, 42, 2), INK)))
    c.add(beam(c, (28, 250), (54, 80), 12), beam(c, (124, 250), (98, 80), 12))
    c.add(beam(c, (10, 84), (116, 84), 11), beam(c, (28, 158), (124, 158), 10))
    c.add(*(strap(c, x, y, 15) for x, y in ((51, 100), (101, 100), (35, 204), (117, 204))))
    c.add(line("M21 90v10", INK, 1.4), lantern(c, 21, 99), _winding_house(c))
    c.add(move(cluster(AMETHYST, 0.8), 76, 241, 1.6), rubble(c, (58, 13), (94, 13), (76, 11), (26, 11), (42, 7)))
    c.add(barrel(c, 132, 250), barrel(c, 158, 250, 0.75), pick(c, 206, 249, 14), glints((72, 205, 4)))
    c.add(mushroom(c, 262, 250, 0.85, 9, TEAL), mushroom(c, 250, 251, 0.5, -10, ROSE))
    return c


def crane() -> Canvas:
    c = Canvas(200, 190, 7)
    c.add(beam(c, (12, 190), (42, 128), 7, OLD_WOOD), beam(c, (44, 92), (100, 34), 8, OLD_WOOD))
    c.add(
        beam(c, (44, 190), (44, 10), 13), beam(c, (10, 48), (158, 20), 11), strap(c, 44, 42, 17), strap(c, 44, 94, 16)
    )
    c.add(cord("M44 13L146 16M154 26V52M52 132L140 29", ROPE, 1.4, INK), wheel(c, 146, 25, 8, IRON, 5))
    c.add(halo(154, 68, 24, JADE), _bucket(c, 154, 50, JADE), wheel(c, 44, 136, 15, RUST, 6))
    c.add(line("M19 52v8", INK, 1.4), lantern(c, 19, 59, 0.9))
    c.add(*(form(c, box(x, 184, 14, 8), OLD_WOOD, 1, width=1.1) for x in range(70, 190, 25)))
    c.add(cord("M66 183H190", lit(IRON, 0.3), 2.6, INK), cart(c, 124, 181), glints((108, 96, 4.5)))
    c.add(rubble(c, (36, 11), (54, 8), (20, 6)), mushroom(c, 183, 190, 0.7, 8, ROSE))
    return c
