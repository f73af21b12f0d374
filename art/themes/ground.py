"""The ground's interior: packed stones, in tiles that join in any order."""

import random

from .canvas import Canvas, cord, fill, inked, line, mix, move
from .palette import FOREST, MEADOW, SNOW, Theme
from .shapes import Point, at, box, leaf, oval, pebble, rounded, sparkle, towards

WIDTH, HEIGHT = 90, 60
# Every tile shares the stones that cross its border; only the inner ones vary.
BORDER: tuple[Point, ...] = ((2, 3), (33, -3), (62, 4), (-7, 30))
INNER: tuple[tuple[Point, ...], ...] = (
    ((21, 23), (45, 22), (24, 41), (56, 38)),
    ((25, 28), (56, 24), (46, 39), (68, 43)),
    ((17, 34), (31, 19), (41, 35), (62, 32)),
    ((22, 21), (18, 41), (48, 29), (66, 42)),
)
NEIGHBOURS: tuple[Point, ...] = tuple((i * WIDTH, j * HEIGHT) for j in (-1, 0, 1) for i in (-1, 0, 1))


def _cell(site: Point, inner: tuple[Point, ...]) -> list[Point]:
    """The Voronoi cell of a site, shrunk to leave a joint of earth."""
    x, y = site
    cell = [(x - 40, y - 40), (x + 40, y - 40), (x + 40, y + 40), (x - 40, y + 40)]
    for ox, oy in ((px + dx, py + dy) for px, py in BORDER + inner for dx, dy in NEIGHBOURS):
        nx, ny = ox - x, (oy - y) * 1.25
        length = (nx * nx + ny * ny) ** 0.5
        if not length:
            continue
        beyond = [((px - (x + ox) / 2) * nx + (py - (y + oy) / 2) * ny) / length + 0.35 for px, py in cell]
        kept = []
        for i, point in enumerate(cell):
            if beyond[i - 1] * beyond[i] < 0:
                kept.append(towards(cell[i - 1], point, beyond[i - 1] / (beyond[i - 1] - beyond[i])))
            if beyond[i] <= 0:
                kept.append(point)
        cell = kept
    return cell


def stone(c: Canvas, theme: Theme, d: str, x: float, y: float, colour: str = "") -> str:
    """One clod with outline `d`, centred near (x, y)."""
    colour = colour or c.rng.choice(theme.stones)
    shade, light = mix(colour, theme.earth, 0.5), mix(colour, theme.stone_light, 0.5)
    face = move(fill(d, light) + move(fill(d, c.blend(mix(colour, light, 0.4), colour, x=0.4)), 1.3, 1.9), -1.4, -3)
    pits = "".join(oval(x + c.between(-9, 9), y + c.between(-5, 7), c.between(0.7, 1.7), 0.8) for _ in range(4))
    gloss = fill(leaf(x - 8, y - 3.5, c.between(5, 8), -25, 0.35), theme.stone_light, 0.5)
    crack = line(f"M{at((x + 3, y + 12))}l1-6-2.5-3m2.5 3l4-2", shade, 0.8) if c.rng.random() < 0.3 else ""
    top = c.clip(d, face + fill(pits, shade, 0.6) + gloss + crack)
    return fill(d, shade) + top + line(d, mix(theme.earth, "#2a1410", 0.15), 0.9)


def _cell_stone(c: Canvas, theme: Theme, site: Point, inner: tuple[Point, ...]) -> str:
    cell = _cell(site, inner)
    if site in inner:
        cell = [(min(max(x, 1), WIDTH - 1), min(max(y, 1), HEIGHT - 1)) for x, y in cell]
    return stone(c, theme, rounded(cell, 0.3 if theme is SNOW else 0.5), *site)


def _grit(theme: Theme) -> str:
    rng = random.Random(3)
    grit = "".join(pebble(rng, rng.uniform(0, WIDTH), rng.uniform(0, HEIGHT), 2.4, 1.8) for _ in range(60))
    return fill(grit, mix(theme.earth, theme.stones[0], 0.4))


def _accent(c: Canvas, theme: Theme, variant: int) -> str:
    """What is buried in the middle of a tile."""
    x, y = ((38, 33), (40, 24), (52, 22), (32, 36))[variant]
    if theme is FOREST:
        root = (
            "M14 12C26 14 26 30 40 32S58 24 72 46M40 32q-2 10-10 14",
            "",
            "M70 16C56 14 56 26 48 28S28 26 24 48",
            "",
        )[variant]
        if root:
            return cord(root, "#8a623e", 3.4, "#2c1c22")
        return c.glow(x, y, 8, "#6ff0d0", 0.4) + inked(pebble(c.rng, x, y, 2.4, 2), "#6fd8c0", theme.earth, 0.8)
    colour = "#c9b298" if theme is MEADOW else "#a9d6ee"
    pebbles = "".join(
        c.solid(pebble(c.rng, x + dx, y + dy, r, r * 0.78), colour, 1, ink=theme.earth, width=0.9)
        for dx, dy, r in ((0, 0, 4.2), (6, 3, 2.5))[: variant % 3]
    )
    return pebbles + (fill(sparkle(x - 1, y - 1, 3.5), "#fff", 0.9) if theme is SNOW and variant == 1 else "")


def tiles_of(c: Canvas, theme: Theme) -> list[str]:
    def around(content: str) -> str:
        use = c.symbol(content)
        return c.symbol("".join(move(use, dx, dy) for dx, dy in NEIGHBOURS))

    c.rng.seed(5)
    bed = fill(box(-2, -2, WIDTH + 4, HEIGHT + 4), theme.earth) + around(_grit(theme))
    border = around("".join(_cell_stone(c, theme, site, INNER[0]) for site in BORDER))
    if theme is FOREST:
        border += around(cord("M-18-14C-14-4 2-6 8 2S12 10 14 12M8 2q8-2 14-8", "#8a623e", 3.4, "#2c1c22"))
    tiles = []
    for variant, inner in enumerate(INNER):
        stones = "".join(_cell_stone(c, theme, site, inner) for site in inner)
        accent = _accent(c, theme, variant)
        tiles.append(c.clip(box(0, 0, WIDTH, HEIGHT), bed + stones + border + accent))
    return tiles


def interior(theme: Theme) -> Canvas:
    c = Canvas(2 * WIDTH, 2 * HEIGHT)
    c.add(*(move(tile, i % 2 * WIDTH, i // 2 * HEIGHT) for i, tile in enumerate(tiles_of(c, theme))))
    return c
