"""Trees and smaller plants that stand in the play layer."""

from .canvas import INK, Canvas, darker, fill, inked, lighter, line, move
from .foliage import Ball, blossom, conifer, crown, fern, vine
from .palette import FOREST, MEADOW, SNOW, Theme, Tones
from .parts import snow_cap
from .shapes import blade, leaf, oval, puff, sparkle

CHERRY: Tones = ("#c85f8c", "#e884a6", "#f9abc2", "#ffd0dc", "#fff2f2")
WISTERIA: Tones = ("#503f98", "#7358bc", "#9b7add", "#c3a4f2", "#ecd8ff")


def _trunk(c: Canvas, theme: Theme) -> str:
    """A forked trunk 180 px tall, rooted at the origin."""
    d = (
        "M-50 0Q-44-10-32-15C-14-28-14-62-22-88Q-48-116-66-166L-54-170Q-38-130-12-110Q-8-140-14-176H8Q12-140 10-116"
        "Q32-132 42-172L54-168Q46-120 22-94C12-66 18-30 34-16Q48-11 54 0Z"
    )
    grain = "M-30-3Q-8-24-9-58M-4-2Q2-20 0-36M30-3Q10-22 9-50M-12-78Q-16-98-40-120M8-84Q14-104 36-122M-1-88Q2-116-2-140M12-2q-4-6-5-14"
    detail = line(grain, darker(theme.wood, 0.4), 1.3) + move(line(grain, lighter(theme.wood), 1.4, 0.6), -2.5, 0)
    detail += c.blur(fill(oval(0, -140, 80, 44), "#281830", 0.5), 6)
    detail += inked(oval(1, -64, 6.5, 9.5), lighter(theme.wood, 0.2), darker(theme.wood, 0.5), 1) + fill(
        oval(1.5, -63, 3.6, 6.4), INK
    )
    if theme is FOREST:
        detail += inked(
            puff(c.rng, -28, -14, 22, 14, 6) + puff(c.rng, 36, -6, 16, 10, 6),
            c.blend(*theme.cover[3:0:-1]),
            theme.leaf_ink,
            0.9,
        )
    return c.solid(d, theme.wood, 7, detail, width=1.5)


def _fruit(c: Canvas, x: float, y: float, colour: str) -> str:
    return c.solid(oval(x, y, 4.8, 4.5), colour, 1.3, width=1) + fill(oval(x - 1.6, y - 1.6, 1.3), "#fff", 0.85)


def _glow_fruit(c: Canvas, x: float, y: float, drop: float) -> str:
    bulb = inked(leaf(x, y + drop + 13, 14, -90, 0.7), c.blend("#fffbd0", "#ffc94a"), "#7a5220", 1)
    return line(f"M{x} {y}v{drop}", FOREST.leaf_ink, 1) + c.glow(x, y + drop + 7, 18, "#fff2a0") + bulb


def _fir(width: int, height: int, tiers: int) -> Canvas:
    c = Canvas(width, height, tiers)
    trunk = c.solid(
        "M-22 0Q-10-12-11-70H11Q10-12 22 0Z",
        SNOW.wood,
        5,
        line("M-8-4q4-14 3-36M5-2q-2-14-1-30", darker(SNOW.wood), 1.2),
    )
    c.add(move(trunk, width / 2, height, height / 300))
    c.add(
        move(
            conifer(c, width - 16, height * 0.86, tiers, SNOW.leaves, SNOW.cover, SNOW.leaf_ink),
            width / 2,
            height * 0.885,
        )
    )
    return c


def tree(theme: Theme) -> Canvas:
    if theme is SNOW:
        return _fir(240, 300, 5)
    c = Canvas(240, 300, 3)
    balls: list[Ball] = [
        (120, 48, 46),
        (74, 70, 40),
        (168, 72, 40),
        (46, 116, 34),
        (196, 118, 33),
        (122, 96, 44),
        (82, 130, 34),
        (158, 134, 33),
        (34, 150, 19),
        (203, 153, 19),
    ]
    c.add(move(_trunk(c, theme), 120, 300))
    if theme is FOREST:
        c.add(
            *(
                vine(c, x, 150, length, theme.leaves[3], 8, theme.leaf_ink)
                for x, length in ((26, 60), (62, 84), (172, 56), (212, 78))
            )
        )
        c.add(_glow_fruit(c, 44, 160, 30), _glow_fruit(c, 84, 150, 30), _glow_fruit(c, 192, 160, 40))
    c.add(crown(c, balls, theme.leaves, 10, theme.leaf_ink))
    for x, y in ((62, 88), (104, 62), (150, 104), (186, 86), (88, 140), (40, 130), (176, 142), (144, 44)):
        c.add(
            _fruit(c, x, y, "#f2503e") if theme is MEADOW else blossom(x, y, 4.5, theme.petals[x % 3], theme.leaf_ink)
        )
    return c


def tree_small(theme: Theme) -> Canvas:
    if theme is SNOW:
        return _fir(140, 180, 4)
    c = Canvas(140, 180, 5)
    tones, ink = (CHERRY, "#6a3044") if theme is MEADOW else (WISTERIA, "#34264e")
    c.add(move(_trunk(c, theme), 70, 180, 0.56))
    if theme is FOREST:
        c.add(*(vine(c, x, 85, c.between(36, 58), tones[3], 6.5, ink) for x in (15, 29, 45, 96, 111, 125)))
    c.add(
        crown(
            c,
            [
                (70, 33, 30),
                (40, 50, 25),
                (101, 52, 25),
                (27, 79, 18),
                (114, 80, 17),
                (70, 63, 27),
                (50, 85, 17),
                (92, 86, 17),
            ],
            tones,
            7,
            ink,
        )
    )
    c.add(
        *(
            blossom(x, y, 3.4, "#fff8f4")
            for x, y in ((44, 60), (82, 38), (106, 62), (76, 74), (28, 84), (58, 26), (96, 90))
        )
    )
    return c


def bush(theme: Theme) -> Canvas:
    c = Canvas(96, 56, 2)
    c.add(crown(c, [(47, 26, 22), (24, 38, 16), (72, 37, 16), (48, 46, 17)], theme.leaves, 6, theme.leaf_ink))
    if theme is SNOW:
        c.add(snow_cap(c, 25, 69, 19, 14), snow_cap(c, 6, 36, 32, 10), snow_cap(c, 60, 90, 31, 10))
    for x, y in ((22, 42), (42, 32), (58, 30), (74, 42), (50, 43)):
        berries = inked(oval(x, y, 2.3) + oval(x + 3.6, y + 1.8, 2.1), "#f0483e", INK, 0.8) + fill(
            oval(x - 0.7, y - 0.7, 0.7), "#fff"
        )
        c.add(berries if theme is SNOW else blossom(x, y - 3, 3.8, theme.petals[x % 3], theme.leaf_ink))
    return c


def flowers(theme: Theme) -> Canvas:
    c = Canvas(56, 36, 2)
    ink = theme.leaf_ink
    c.add(
        inked(
            "".join(
                leaf(x, 34, 15, a, 0.35)
                for x, a in ((16, -150), (22, -115), (34, -70), (40, -30), (28, -140), (28, -45))
            ),
            theme.leaves[2],
            ink,
            0.9,
        )
    )
    for i, (x, y) in enumerate(((9, 17), (27, 9), (47, 16), (18, 20), (38, 19))):
        colour = theme.petals[i % len(theme.petals)]
        c.add(line(f"M{(x + 28) / 2} 35Q{x} 28 {x} {y}", theme.leaves[0], 1.5))
        if theme is MEADOW:
            c.add(blossom(x, y, 5.8, colour, INK))
            continue
        bell = "M-5 4Q-3 2-3.6-1C-3.6-7 3.6-7 3.6-1Q3 2 5 4Q3 5 1.8 3.6Q0 6-1.8 3.6Q-3 5-5 4Z"
        c.add(c.glow(x, y, 8, colour) if theme is FOREST else "")
        c.add(
            move(
                inked(bell, c.blend(colour, lighter(colour, 0.7)), ink, 0.9),
                x,
                y,
                1.1,
                28 - x if theme is FOREST else 180 + x - 28,
            )
        )
    if theme is SNOW:
        c.add(snow_cap(c, 8, 48, 32, 7), fill(sparkle(38, 6, 3), "#fff"))
    return c


def tuft(theme: Theme) -> Canvas:
    c = Canvas(40, 28, 3)
    if theme is FOREST:
        c.add(move(fern(c, 17, theme.cover, theme.leaf_ink), 20, 24))
        return c
    paint = c.blend("#f4e2b0", "#b8925c") if theme is SNOW else c.blend(*theme.cover[4:0:-1])
    for i, height in ((-3, 15), (3, 16), (-2, 21), (2, 22), (-1, 23), (1, 19), (0, 25)):
        c.add(
            inked(blade(20 + i * 2.6, 28, height, i * 3.2 + 1, 3.4 if theme is SNOW else 5), paint, theme.leaf_ink, 0.9)
        )
    if theme is SNOW:
        c.add(snow_cap(c, 6, 34, 24, 7))
    return c
