"""A home in a living tree, and a hut in a giant acorn."""

from .canvas import INK, Canvas, cord, darker, fill, inked, lighter, line, move
from .foliage import blossom, crown, fern, vine
from .palette import FOREST
from .parts import chimney, door, eave_shadow, flower_box, lantern, shingles, snow_cap, window
from .shapes import leaf, oval

BARK, TRIM, LEAF_INK = "#a06e48", "#d8a868", FOREST.leaf_ink


def house() -> Canvas:
    c = Canvas(280, 250, 5)
    c.add(cord("M96 130Q56 124 30 92", BARK, 11), line("M44 110v22", INK, 1.2), lantern(c, 44, 130, 0.85, "#6ff0e0"))
    roof = "M176 172Q190 140 196 116Q222 120 244 130Q252 156 274 176Q226 186 176 172Z"
    boards = line("".join(f"M{x} 170v80" for x in range(198, 260, 12)), darker(TRIM, 0.35), 1)
    c.add(
        chimney(c, 240, 104, 40, FOREST.rock),
        c.solid("M180 250V166H256Q262 210 256 250Z", TRIM, 4, boards + eave_shadow(c, roof)),
    )
    c.add(
        c.solid(roof, "#9b7add", 4, shingles(c, (170, 116, 276, 186), "#9b7add", 12)),
        window(c, 230, 206, 10, BARK, arched=True),
    )
    trunk = "M22 250Q34 234 54 228C80 208 76 140 82 110Q78 86 60 66H208Q190 90 190 114C194 150 188 206 208 228Q224 234 232 250Z"
    grain = "M52 246Q90 220 90 160M82 248q14-14 16-36M96 146Q100 110 84 80M176 84q-8 36-2 70M180 170q-2 50 26 76M168 218q2 18 12 30M118 80q6 20 2 40M152 84q-4 10-2 22M112 136v20"
    bark = (
        line(grain, darker(BARK, 0.4), 1.5)
        + move(line(grain, lighter(BARK), 1.8, 0.6), -3, 0)
        + eave_shadow(c, "M50 50H220V100H50Z")
    )
    c.add(c.solid(trunk, BARK, 10, bark, width=1.5), door(c, 134, 246, "#3fa8a0", "#b0b4bc"))
    awning = "".join(
        inked(leaf(134, 152, length, angle, 0.36), c.blend(*FOREST.cover[4:0:-1]), LEAF_INK, 1.1)
        for angle, length in ((145, 50), (35, 50), (130, 34), (50, 34), (90, 22))
    )
    c.add(awning, blossom(134, 153, 6, FOREST.petals[2], INK), window(c, 146, 124, 11, TRIM, True, "#9b7add"))
    c.add(*(vine(c, x, 84, length, FOREST.leaves[3], 8, LEAF_INK) for x, length in ((20, 50), (78, 84), (192, 60))))
    c.add(
        crown(
            c,
            [
                (134, 42, 40),
                (86, 48, 34),
                (182, 48, 35),
                (42, 72, 28),
                (222, 70, 26),
                (88, 78, 26),
                (182, 78, 26),
                (134, 72, 29),
            ],
            FOREST.leaves,
            9,
            LEAF_INK,
        )
    )
    c.add(
        *(
            blossom(x, y, 4.5, FOREST.petals[i % 3], LEAF_INK)
            for i, (x, y) in enumerate(((46, 70), (96, 44), (120, 78), (168, 40), (196, 78), (146, 26)))
        )
    )
    c.add(
        snow_cap(c, 36, 76, 233, 14, FOREST),
        move(fern(c, 26, FOREST.cover, LEAF_INK), 88, 246),
        move(fern(c, 22, FOREST.cover, LEAF_INK), 250, 246),
    )
    return c


def house_small() -> Canvas:
    c = Canvas(200, 190, 3)
    shell, cup = "#dc9c54", "#8c5c3c"
    roof = "M22 92C18 62 62 50 84 34Q96 24 100 16Q106 28 118 36C142 52 182 62 178 92Q100 108 22 92Z"
    ribs = "M56 96Q42 140 62 190M82 96Q76 140 84 190M118 96Q124 140 116 190M144 96Q158 140 138 190"
    detail = (
        line(ribs, darker(shell, 0.25), 1.1)
        + line("M39 112Q36 134 43 154", lighter(shell, 0.7), 4, 0.7)
        + eave_shadow(c, roof)
    )
    c.add(c.solid("M52 190C22 164 22 120 32 88H168C178 120 178 164 148 190Z", shell, 8, detail))
    c.add(door(c, 80, 187, "#8f6cd0", BARK), window(c, 138, 132, 12, BARK), flower_box(c, FOREST, 138, 152))
    c.add(
        chimney(c, 146, 34, 36, FOREST.rock),
        cord("M100 22Q98 8 110 6", cup, 5),
        inked(leaf(98, 16, 30, -168, 0.45), c.blend(*FOREST.cover[4:1:-1]), LEAF_INK, 1.1),
    )
    c.add(
        c.solid(roof, cup, 6, shingles(c, (16, 20, 184, 104), cup, 13, leafy=True)),
        cord("M22 92Q100 108 178 92", lighter(cup, 0.15), 6),
    )
    c.add(
        window(c, 100, 68, 10, TRIM),
        snow_cap(c, 30, 74, 68, 20, FOREST),
        blossom(52, 60, 4, FOREST.petals[0], LEAF_INK),
        lantern(c, 18, 96, 0.7, "#6ff0e0"),
    )
    c.add(vine(c, 176, 94, 50, FOREST.leaves[3], 8, LEAF_INK), fill(oval(110, 6, 1.2), TRIM))
    c.add(move(fern(c, 26, FOREST.cover, LEAF_INK), 36, 186), move(fern(c, 24, FOREST.cover, LEAF_INK), 166, 186))
    return c
