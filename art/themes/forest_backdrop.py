"""Giant trees that rise into luminous mist, under a hanging canopy."""

import math

from . import landscape
from .canvas import Canvas, faint, fill, line, mix, move
from .foliage import crown, fern, shrub, vine
from .landscape import WIDTH, hill, mist, scatter, skyline
from .palette import FOREST, Tones, hazed
from .plants import WISTERIA
from .shapes import Point, arch, at, curve, divide, leaf, oval, polygon, puff

HAZE = "#96dcc0"
JADE: Tones = ("#1c6070", "#258484", "#3aac98", "#74d4b0", "#c0f4d4")


def sky() -> Canvas:
    return landscape.sky(
        (0, "#6cc49c"), (130, "#b4e8a8"), (250, "#e6f8bc"), (400, "#b4ead0"), (560, "#78ccc0"), (720, "#54aca8")
    )


def _fireflies(c: Canvas, count: int, top: float, bottom: float) -> str:
    spark = c.symbol(c.glow(0, 0, 10, "#fff8b0", 0.75) + fill(oval(0, 0, 1.7), "#ffffe8"))
    return "".join(
        move(spark, (a + b) / 2, c.between(top, bottom), c.between(0.5, 1.2))
        for a, b in divide(c.rng, WIDTH, count, 0.8)
    )


def clouds() -> Canvas:
    c = Canvas(WIDTH, 300, 4)
    shafts = "".join(
        polygon([(x, 0), (x + w, 0), (x + w * 1.7 + 130, 300), (x + 130, 300)])
        for x, w in ((130, 46), (215, 16), (500, 60), (600, 18), (860, 26), (930, 52))
    )
    c.add(c.fade(c.wrapped(fill(shafts, "#ffffdc", 0.55)), (130, 1), (296, 0)))
    for y, haze, count, strands in ((100, 0.7, 12, 12), (46, 0.46, 12, 9), (-12, 0.24, 13, 6)):
        tones = hazed(FOREST.leaves, HAZE, haze)
        if y > 60:
            # The farthest leaves are only a silhouette.
            tones = (tones[1], tones[1], tones[1], tones[2], tones[2])
        hem = skyline(y, (3, 24, 1 + y * 0.01), (5, 10, y))
        c.add_wrapped(
            *(vine(c, x, hem(x), c.between(90, 160), tones[2], 11) for x, _ in divide(c.rng, WIDTH, strands, 0.5))
        )
        c.add(fill(polygon([(0, -50), *((x, hem(x)) for x in range(0, WIDTH + 1, 40)), (WIDTH, -50)]), tones[1]))
        boughs = [c.symbol(crown(c, [(-30, -8, 42), (34, -4, 40), (0, 18, 36)], tones, 13)) for _ in range(2)]
        c.add_wrapped(scatter(c, hem, boughs, count, (0.85, 1.25), (-10, 12)))
    return c


def _giant(
    c: Canvas, x: float, top: float, base: float, half: float, bark: tuple[str, str, str], moss: str = ""
) -> str:
    """A swaying, buttressed trunk. `bark` is (lit, middle, shaded). Mossy ones keep their boughs within a crown."""
    phase = c.between(0, math.tau)

    def point(across: float, t: float) -> Point:
        flare = 1 + 1.5 * t**7 + 0.45 * (1 - t) ** 4
        return x + math.sin(t * 4.5 + phase) * half * 0.3 + across * half * flare, top + (base - top) * t

    def strip(a: float, b: float) -> str:
        return (
            curve([point(a, i / 16) for i in range(17)])
            + "L"
            + curve([point(b, i / 16) for i in range(16, -1, -1)])[1:]
            + "Z"
        )

    lit, middle, shaded = bark
    out = ""
    for side in (-1, 1):
        px, py = point(side * 0.6, c.between(0.3, 0.42))
        reach, rise = side * half * c.between(2, 2.8) * (0.7 if moss else 1), top - py
        out += fill(
            f"M{at((px, py + half * 0.6))}q{at((reach, -half * 0.6))} {at((reach * 1.15, rise - half * 0.6))}h{-side * half * 0.3:.0f}Q{at((px + reach * 0.7, py - half * 0.8))} {at((px, py - half * 0.4))}Z",
            middle if side < 0 else shaded,
        )
    detail = fill(strip(-1.1, -0.62), lit) + fill(strip(0.4, 1.1), shaded)
    for i in range(round(half * 0.45) - 5):
        across, start = c.between(-0.95, 0.95), c.between(0, 0.8)
        grain = [point(across + math.sin(j * 1.3 + i) * 0.05, min(1, start + j * 0.05)) for j in range(7)]
        detail += line(curve(grain), (lit, shaded, middle)[i % 3], c.between(1.5, 4.5), 0.7)
    if moss:
        for t in (0.5, 0.74, 0.8, 0.93):
            px, py = point(c.between(-0.9, -0.3), t)
            detail += fill(
                puff(c.rng, px, py, half * 0.55, half * 0.3, 8), c.blend(mix(moss, "#f4ffb0", 0.4), moss, middle), 0.9
            )
        spiral = [point(math.sin(i * 0.3 + phase) * 0.95, i / 48) for i in range(48)]
        ivy = "".join(leaf(px, py, 12, c.between(0, 180), 0.55) for px, py in spiral for _ in range(2))
        detail += line(curve(spiral), mix(moss, shaded, 0.4), 2.5) + fill(ivy, moss)
    return out + fill(strip(-1, 1), middle) + c.clip(strip(-1, 1), detail)


def far() -> Canvas:
    c = Canvas(WIDTH, 560, 3)
    rows = (
        (8, 16, ("#bcecd0", "#a6e0c8", "#9ad8c4"), 390, 0.85),
        (5, 40, ("#aadfb8", "#7cc2b0", "#68b0a8"), 450, 0.62),
    )
    for count, half, bark, base, haze in rows:
        trunks = "".join(
            _giant(c, a + 60, 0, base + 20, half * c.between(0.7, 1.25), bark) for a, _ in divide(c.rng, WIDTH, count)
        )
        c.add(c.fade(c.wrapped(trunks), (4, 0), (110, 1)))
        ground, tones = skyline(base - 30, (3, 12, base)), hazed(JADE, "#a8e4d0", haze)
        c.add_wrapped(scatter(c, ground, [shrub(c, tones, 12)], 18, (0.8, 1.4)))
        c.add(hill(c, ground, tones[2], tones[1], strokes=8))
    shafts = "".join(
        polygon([(x, 0), (x + w, 0), (x + w * 1.8 + 200, 460), (x + 200, 460)])
        for x, w in ((60, 54), (470, 70), (850, 44))
    )
    c.add(c.fade(c.wrapped(fill(shafts, "#ffffdc", 0.42)), (4, 0), (120, 1), (440, 0)))
    return c


def _tree_home(c: Canvas, x: float, y: float) -> str:
    panes = arch(x - 6, y, 13, 21) + oval(x + 12, y - 34, 5)
    return c.glow(x - 4, y - 12, 34, "#ffeea0", 0.55) + line(panes, "#5f8878", 4) + fill(panes, "#fff0a8")


def mid() -> Canvas:
    c = Canvas(WIDTH, 420, 6)
    bark, ground = ("#b4c498", "#8ca488", "#6c9084"), skyline(268, (2, 12, 1), (5, 7, 0))
    green, jade = hazed(FOREST.leaves, HAZE, 0.45), hazed(JADE, HAZE, 0.42)
    for left, right, y in ((170, 560, 168), (560, 1010, 180)):
        sag = [(left + (right - left) * i / 40, y + 38 * math.sin(i / 40 * math.pi)) for i in range(41)]
        planks = "".join(f"M{at(p)}v-15" for p in sag[::2])
        c.add(line(curve(sag), "#86a488", 5), line(planks + curve([(px, py - 15) for px, py in sag]), "#86a488", 1.4))
    for x, y, half, tones in ((170, 72, 40, green), (560, 92, 32, jade), (1010, 70, 46, green)):
        balls = [
            (x + dx * half, y + dy, r)
            for dx, dy, r in (
                (-1, -16, 50),
                (1.1, -14, 50),
                (-2.6, 8, 44),
                (2.7, 8, 44),
                (0, 8, 48),
                (-1.6, 28, 35),
                (1.6, 28, 35),
                (-3.6, 30, 26),
                (3.7, 30, 26),
            )
        ]
        strands = "".join(
            vine(c, x + dx * half, y + 30, c.between(55, 110), tones[2], 8) for dx in (-3.6, -2.8, -1.9, 2, 2.9, 3.7)
        )
        c.add_wrapped(
            _giant(c, x, y, 300, half, bark, green[2]), _tree_home(c, x, y + 122), strands, crown(c, balls, tones, 12)
        )
    c.add_wrapped(
        scatter(
            c,
            ground,
            [shrub(c, tones, 10) for tones in (green, jade, jade, hazed(WISTERIA, HAZE, 0.4))],
            15,
            (0.6, 1.1),
        )
    )
    c.add(hill(c, ground, green[3], jade[1], strokes=40), mist(c, 220, 380, "#7cd0c0", 0.5))
    c.add_wrapped(_fireflies(c, 26, 110, 280))
    return c


def near() -> Canvas:
    c = Canvas(WIDTH, 280, 2)
    green, jade = hazed(FOREST.leaves, "#6cc0b0", 0.36), hazed(JADE, "#6cc0b0", 0.3)
    back, front = skyline(140, (2, 10, 2), (5, 6, 1)), skyline(212, (3, 10, 0))
    for x, w, h in ((230, 230, 165), (850, 180, 130)):
        root = f"M{x} 165c{w * 0.1:.0f} {-h} {w * 0.7:.0f} {-h * 0.9:.0f} {w} 0"
        c.add(line(root, "#557c74", 24), move(line(root, "#6f9078", 13), -2, -3), move(line(root, green[3], 6), -3, -9))
        c.add(*(vine(c, x + w * t, 165 - h * 0.68, c.between(30, 56), green[3], 8) for t in (0.3, 0.42, 0.56)))
    ferns = [c.symbol(fern(c, 74, tones)) for tones in (green, jade)]
    for x, y in ((90, 52), (128, 80), (620, 62), (660, 40), (1130, 66), (1165, 92)):
        colour = "#b4f4ff" if x % 20 else "#f0ccff"
        bell = fill(
            "M-13 24Q-8 18-9 9C-8-4 8-4 9 9Q8 18 13 24Q8 27 5 22Q0 29-5 22Q-8 27-13 24Z",
            c.blend(mix(colour, "#7c90e0", 0.5), colour, "#ffffff"),
        )
        c.add(
            line(f"M{x - 20} 160Q{x - 36} {y - 20} {x - 10} {y - 12}Q{x} {y - 10} {x} {y}", green[1], 3),
            c.glow(x, y + 18, 36, colour, 0.6),
            move(bell, x, y, 0.85),
        )
    c.add_wrapped(scatter(c, back, ferns + [shrub(c, jade, 9), shrub(c, green, 9)], 19, (0.6, 1.05)))
    c.add(hill(c, back, green[2], jade[0], strokes=60))
    c.add_wrapped(faint(scatter(c, front, ferns, 11, (0.6, 0.9)), 0.8))
    c.add(hill(c, front, green[1], mix(jade[0], "#1c4858", 0.4), 70, 40))
    c.add_wrapped(_fireflies(c, 18, 30, 240))
    return c
