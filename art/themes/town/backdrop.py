"""A golden sky, an aqueduct between a castle and a temple, and rows of roofs that fade into haze."""

from collections.abc import Sequence

from .. import landscape
from ..canvas import Canvas, faint, fill, line, move
from ..landscape import WIDTH, Skyline, mist, skyline
from ..shapes import curve, divide, leaf, puff
from .buildings import (
    ROOFS,
    WALLS,
    Air,
    aqueduct,
    belfry,
    cypress,
    dome,
    gabled,
    hipped,
    turret,
)

SAND, CORAL, SLATE, COPPER = WALLS[0], ROOFS[0], ROOFS[3], ROOFS[4]


def sky() -> Canvas:
    return landscape.sky((0, "#84ace4"), (130, "#bcc4e8"), (250, "#f8d8c8"), (360, "#ffe2ac"), (720, "#ffecb8"))


def _cloud(c: Canvas, x: float, y: float, width: float) -> str:
    """A long bank of cloud that the low sun lights from the left."""
    lobes = ((-0.05, 0.1, 0.16), (0.15, 0.06, 0.14), (-0.25, 0.04, 0.13), (0.33, 0.02, 0.11), (-0.02, 0.01, 0.15))
    out, flip = "", c.rng.choice((-1, 1))
    for dx, rise, r in lobes:
        px, py, pr = (dx * flip + c.between(-0.03, 0.03)) * width, -rise * width * c.between(0.7, 1.1), r * width
        d = puff(c.rng, px, py, pr * 1.1, pr * 0.55, pr * 0.6)
        light = fill(puff(c.rng, px - pr * 0.15, py - pr * 0.16, pr, pr * 0.48, pr * 0.5), "#ffe4d0")
        light += fill(puff(c.rng, px - pr * 0.3, py - pr * 0.34, pr * 0.8, pr * 0.38, pr * 0.45), "#fff4e0")
        out += fill(d, "#f4cfd0") + c.clip(d, light)
    streaks = leaf(-0.58 * width, 0.03 * width, 0.8 * width, 0, 0.07) + leaf(
        -0.2 * width, 0.04 * width, 0.8 * width, 0, 0.07
    )
    return move(fill(streaks, "#ecc6d0") + out, x, y)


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
    air = Air("#e0bebc", 0.62)
    c.add(_land(c, skyline(238, (2, 24, 1), (5, 10, 0)), "#f8dab8"))
    c.add(_land(c, skyline(278, (3, 12, 3), (4, 7, 1)), "#efd0bc"))
    c.add(move(aqueduct(Air("#dcb8b8", 0.66), SAND, 10), 300, 160))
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
    c.add(_placed(c, castle + temple), mist(c, 180, 310, "#f6d8bc", 0.65))
    c.add(_street(c, Air("#e6c4bc", 0.72), skyline(270, (1, -30, 1.2), (3, 6, 0)), 34, 0.5))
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
    air = Air("#d0aeb8", 0.5)
    trees = [(cypress(air), x, y, 1.0) for x, y in ((170, 104), (196, 122), (770, 110), (1130, 112))]
    c.add(_placed(c, [(turret(air, SAND, CORAL), 590, 74, 1.1), *trees]))
    c.add(_land(c, skyline(180), air.shaded(SAND)))
    c.add(_street(c, air, skyline(132, (3, 12, 2)), 15, 1.1))
    c.add(_street(c, Air("#c2a2b6", 0.52), skyline(236, (2, 8, 0)), 12, 1.35))
    return c
