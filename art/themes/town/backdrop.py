"""A golden sky, an aqueduct between a castle and a temple, and rows of roofs that fade into haze."""

from collections.abc import Sequence

from .. import landscape
from ..canvas import Canvas, faint, fill, line, move
from ..landscape import WIDTH, Skyline, mist, skyline
from ..shapes import at, curve, divide, leaf, scallops
from .buildings import ROOFS, WALLS, Air, aqueduct, belfry, cypress, dome, gabled, hipped, turret

SAND, CORAL, SLATE, COPPER = WALLS[0], ROOFS[0], ROOFS[3], ROOFS[4]


def sky() -> Canvas:
    return landscape.sky((0, "#7fa4dc"), (130, "#b4b8e0"), (250, "#f4cfc4"), (360, "#ffe2ac"), (720, "#ffecb8"))


def _cloud(c: Canvas, x: float, y: float, width: float) -> str:
    """A long cloud that the low sun lights from the left."""
    lobes = ((-0.5, 0), (-0.38, 0.05), (-0.25, 0.11), (-0.03, 0.15), (0.14, 0.11), (0.28, 0.07), (0.4, 0.035), (0.5, 0))
    flip = c.rng.choice((-1, 1))
    points = sorted((dx * flip * width, -rise * width * c.between(0.85, 1.1)) for dx, rise in lobes)
    d = f"M{at(points[0])}{scallops(points, 0.6)}Q{at((0, width * 0.06))} {at(points[0])}Z"
    tones = move(fill(d, "#ffe2cc"), -5, -width * 0.022) + move(fill(d, "#fff3de"), -width * 0.07, -width * 0.06)
    return move(fill(d, "#ecc4cc") + c.clip(d, tones), x, y)


def clouds() -> Canvas:
    c = Canvas(WIDTH, 300, 3)
    wisps = "".join(leaf(x, c.between(30, 260), c.between(140, 300), 0, 0.025) for x in range(0, WIDTH, 150))
    c.add_wrapped(fill(wisps, "#fff0dc", 0.4))
    c.add_wrapped(
        faint("".join(_cloud(c, *place) for place in ((410, 62, 130), (800, 215, 160), (1220, 56, 120))), 0.65)
    )
    c.add_wrapped(*(_cloud(c, *place) for place in ((170, 140, 300), (620, 122, 230), (1020, 150, 330))))
    birds = "".join(
        f"M{x} {y}q4-4 7 1q3-5 7-2" for x, y in ((430, 180), (455, 168), (470, 190), (1190, 215), (1212, 204))
    )
    c.add(line(birds, "#ab94b4", 1.3))
    return c


def _land(c: Canvas, ground: Skyline, colour: str) -> str:
    return fill(curve([(x, ground(x)) for x in range(-32, WIDTH + 33, 16)]) + f"V{c.height + 9}H-32Z", colour)


def _street(c: Canvas, air: Air, ground: Skyline, count: int, scale: float) -> str:
    """A row of houses with uneven eaves, the lower ones in front."""
    spots = sorted((c.between(-16, 16) * scale, (a + b) / 2) for a, b in divide(c.rng, WIDTH, count, 0.2))
    houses = ""
    for drop, x in spots:
        house = c.rng.choice((gabled, gabled, hipped))(c, air, c.rng.choice(WALLS), c.rng.choice(ROOFS))
        houses += move(house, round(x), round(ground(x) + drop), scale)
    return c.wrapped(houses)


def _placed(c: Canvas, drawings: Sequence[tuple[str, int, int, float]]) -> str:
    return c.wrapped("".join(move(*drawing) for drawing in drawings))


def far() -> Canvas:
    c = Canvas(WIDTH, 560, 7)
    air = Air("#eecdc0", 0.62)
    c.add(_land(c, skyline(205, (2, 24, 1), (5, 10, 0)), "#f3d3bc"))
    c.add(_land(c, skyline(250, (3, 16, 3), (4, 9, 1)), "#e6c4be"))
    c.add(move(aqueduct(Air("#f0cfbc", 0.55), SAND, 10), 300, 168))
    tower, keep = turret(air, SAND, SLATE), gabled(c, air, SAND, SLATE)
    castle = [
        (tower, 215, 72, 0.9),
        (keep, 165, 128, 1),
        (tower, 120, 122, 0.8),
        (keep, 245, 150, 0.9),
        (tower, 296, 142, 0.9),
    ]
    castle += [(hipped(c, air, SAND, SLATE), 195, 182, 1), (tower, 72, 176, 0.7)]
    temple = [(belfry(air, SAND, COPPER), 1085, 120, 0.75), (dome(air, SAND, COPPER), 1010, 138, 1.1)]
    temple += [(dome(air, SAND, COPPER), 945, 172, 0.65), (hipped(c, air, SAND, CORAL), 1045, 208, 0.9)]
    c.add(_placed(c, castle + temple), mist(c, 170, 300, "#f6d8bc", 0.7))
    c.add(_street(c, Air("#eccbbe", 0.72), skyline(270, (1, -30, 1.2), (3, 6, 0)), 34, 0.5))
    c.add(mist(c, 250, 335, "#ecccbe", 1))
    return c


def mid() -> Canvas:
    c = Canvas(WIDTH, 420, 5)
    air = Air("#dfbcbc", 0.56)
    landmarks = [(belfry(air, WALLS[2], CORAL), 400, 82, 0.9), (turret(air, WALLS[1], SLATE), 860, 112, 0.9)]
    landmarks += [(dome(air, WALLS[2], COPPER), 90, 146, 0.8), (belfry(air, SAND, SLATE), 1200, 98, 0.8)]
    c.add(_placed(c, landmarks + [(cypress(air), x, 186, 0.7) for x in (250, 268, 560, 730, 748, 1040)]))
    c.add(_street(c, air, skyline(196, (2, 12, 1), (5, 6, 0)), 22, 0.75))
    c.add(mist(c, 185, 275, "#dcbabe", 1))
    return c


def near() -> Canvas:
    c = Canvas(WIDTH, 280, 12)
    air = Air("#c8a8b8", 0.44)
    trees = [(cypress(air), x, y, 1.0) for x, y in ((170, 104), (196, 122), (770, 110), (1130, 112))]
    c.add(_placed(c, [(turret(air, SAND, CORAL), 590, 74, 1.1), *trees]))
    c.add(_land(c, skyline(180), air.shaded(SAND)))
    c.add(_street(c, air, skyline(132, (3, 12, 2)), 15, 1.1))
    c.add(_street(c, Air("#bc9cb4", 0.48), skyline(236, (2, 8, 0)), 12, 1.35))
    return c
