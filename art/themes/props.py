"""Rocks, fences and lamps."""

from .canvas import INK, Canvas, cord, darker, fill, inked, lighter, line, move
from .foliage import blossom, vine
from .palette import FOREST, MEADOW, SNOW, Theme
from .parts import lantern, masonry, snow_cap
from .shapes import blade, leaf, oval, rounded


def rock(theme: Theme) -> Canvas:
    c = Canvas(64, 44)
    facets = fill("M8 24L18 8 36 5 42 13 30 21Z", lighter(theme.rock, 0.5), 0.7) + fill(
        "M42 13L56 22V44H34L30 21Z", darker(theme.rock), 0.3
    )
    facets += line("M30 21l3 9-3 6m3-6l6 2", darker(theme.rock, 0.45), 1) + fill(
        oval(15, 30, 1.5, 1) + oval(20, 33, 1) + oval(43, 22, 1.3, 1), darker(theme.rock)
    )
    c.add(c.solid(rounded([(2, 46), (5, 22), (17, 7), (38, 5), (53, 20), (56, 46)], 0.25), theme.rock, 3, facets))
    c.add(c.solid(rounded([(41, 45), (44, 29), (56, 26), (62, 35), (62, 45)], 0.35), theme.rock, 2))
    if theme is MEADOW:
        c.add(
            inked(
                "".join(blade(9 + i * 3, 44, 15 - abs(i) * 3, i * 3, 4) for i in (-1, 1, 0)),
                theme.cover[2],
                theme.leaf_ink,
                0.9,
            )
        )
    else:
        c.add(snow_cap(c, 9, 49, 15, 13, theme))
    if theme is FOREST:
        c.add(c.glow(19, 29, 10, "#7ff5e8"), line("M19 29q2-2 3 1t-4 3-3-6 8-2", "#c8fff4", 1.2))
    return c


def fence(theme: Theme) -> Canvas:
    c = Canvas(120, 50, 2)
    wood = "#f6e8cc" if theme is MEADOW else theme.wood
    c.add(
        cord("M5 21Q34 24 60 21T115 22", darker(wood, 0.1), 4.5),
        cord("M5 35Q30 33 60 36T115 34", darker(wood, 0.1), 4.5),
    )
    for x in range(12, 120, 19) if theme is MEADOW else (14, 60, 106):
        shape = (
            "M-5.5 0V-35Q-3-41 0-43Q3-41 5.5-35V0Z"
            if theme is MEADOW
            else "M-6.5 0Q-5-20-6.5-38Q0-42 6.5-38Q5-20 6.5 0Z"
        )
        grain = line("M-2-6q1-8 0-14M2-22v-10", darker(wood, 0.25), 0.8) + fill(
            oval(0, -28, 0.9) + oval(0, -15, 0.9), INK, 0.7
        )
        c.add(move(c.solid(shape, wood, 2.4, grain, width=1.2), x, 50 + c.between(0, 2), turn=c.between(-4, 4)))
        if theme is SNOW:
            c.add(snow_cap(c, x - 9, x + 9, 12, 8))
        elif theme is FOREST:
            c.add(inked(leaf(x, 11, 11, -40) + leaf(x, 11, 8, -135), theme.leaves[3], theme.leaf_ink, 0.9))
    if theme is SNOW:
        c.add(snow_cap(c, 23, 52, 20.5, 5), snow_cap(c, 69, 98, 19, 5))
    else:
        for x, y, turn in ((22, 47, -140), (72, 18, -65)):
            c.add(move(vine(c, 0, 0, 34, theme.leaves[3], 7, theme.leaf_ink), x, y, turn=turn))
        c.add(blossom(36, 29, 4, theme.petals[0], INK), blossom(88, 25, 4, theme.petals[2], INK))
    return c


def lamp(theme: Theme) -> Canvas:
    c = Canvas(48, 130)
    if theme is FOREST:
        c.add(cord("M24 130C28 104 8 84 8 48S14 6 24 7Q30 8 28 18", theme.wood, 4.5))
        c.add(move(vine(c, 0, 0, 56, theme.leaves[3], 7, theme.leaf_ink), 9, 68, turn=-17))
        c.add(
            inked(leaf(26, 7, 14, -8) + leaf(14, 12, 11, -140), theme.leaves[3], theme.leaf_ink, 1),
            lantern(c, 28, 18, 0.95, "#6ff0e0"),
        )
        return c
    post = "#4d7a6c" if theme is MEADOW else theme.wood
    c.add(cord("M24 112V44", post, 4.5), line("M24 60C10 58 10 47 16 48M24 60C38 58 38 47 32 48", INK, 1.6))
    c.add(c.solid("M13 130L16 108Q24 103 32 108L35 130Z", theme.rock, 3, masonry(c, (10, 102, 38, 130), theme.rock, 8)))
    c.add(c.solid(oval(24, 64, 5, 2.6), "#e8b848", 1, width=1), lantern(c, 24, 3, 1.18))
    if theme is SNOW:
        c.add(snow_cap(c, 10, 38, 15, 11), snow_cap(c, 14, 34, 108, 6))
        c.add(inked("M24 72l-6 13 4-1 2-8 2 8 4 1ZM24 72C12 62 12 80 24 72C36 62 36 80 24 72Z", "#e8483e", INK, 1))
    else:
        c.add(vine(c, 24, 70, 36, theme.leaves[3], 7, theme.leaf_ink), blossom(27, 82, 3.6, theme.petals[0], INK))
    return c
