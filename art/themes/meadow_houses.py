"""A half-timbered house with a turret, and a thatched cottage."""

from .canvas import INK, Canvas, cord, darker, fill, inked, line
from .foliage import blossom, crown, vine
from .palette import MEADOW
from .parts import chimney, door, eave_shadow, flower_box, lantern, masonry, shingles, window
from .shapes import at, blade, divide, oval, scallops

PLASTER, STONE, TILE, TEAL, STRAW = "#fbebc8", "#cdbfae", "#e5603f", "#48a8a8", "#eebb55"
WOOD = MEADOW.wood


def house() -> Canvas:
    c = Canvas(280, 250, 2)
    spire = "M180 116Q210 84 222 26Q236 84 274 116Q228 132 180 116Z"
    c.add(
        c.solid(
            "M192 250L196 110H258L264 250Z",
            STONE,
            10,
            masonry(c, (188, 108, 268, 250), "#e2d2b8", 12) + eave_shadow(c, spire),
        )
    )
    c.add(line("M222 28V6", INK, 1.6), inked("M223 6q8-3 12 2t13 1q-5 8-13 6t-12 1Z", "#ffd23e", INK, 1))
    c.add(c.solid(spire, TEAL, 7, shingles(c, (178, 30, 276, 130), TEAL, 11)), inked(oval(222, 27, 3.5), "#ffd23e"))
    c.add(window(c, 231, 158, 10, WOOD, arched=True), chimney(c, 56, 36, 60, "#c98a6a"))
    roof = "M6 152C30 128 34 84 52 58Q112 70 172 54C186 86 190 128 214 152Q112 168 6 152Z"
    beams = cord("M29 150Q23 190 29 226M193 150Q199 190 193 226M108 160V226M26 221H196", WOOD, 5.5)
    wall = masonry(c, (18, 224, 204, 250), STONE) + beams + eave_shadow(c, roof)
    c.add(c.solid("M28 250Q18 196 28 146H194Q204 196 196 250Z", PLASTER, 5, wall))
    c.add(
        c.solid(roof, TILE, 6, shingles(c, (4, 56, 216, 166), TILE)),
        cord("M50 57Q112 70 174 53", darker(TILE, 0.15), 6),
        cord("M7 152Q112 168 213 152", WOOD, 4),
    )
    gable = "M100 160Q104 112 146 78Q188 112 192 160Z"
    rafters = "M92 156Q104 104 146 72Q188 104 200 156"
    timber = cord("M146 80v22M104 146H190M122 146l-8-20M170 146l8-20", WOOD, 3.5) + line(rafters, "#4a2440", 26, 0.2)
    c.add(
        c.solid(gable, PLASTER, 3, timber),
        cord(rafters, TILE, 8),
        cord("M100 161H192", WOOD, 5),
        window(c, 146, 121, 13, WOOD),
    )
    c.add(
        door(c, 150, 246, "#b8623a", STONE),
        window(c, 66, 189, 12, WOOD, True, TEAL),
        flower_box(c, MEADOW, 66, 207),
        lantern(c, 112, 166, 0.7),
    )
    c.add(
        vine(c, 254, 124, 54, MEADOW.leaves[3], 8, MEADOW.leaf_ink),
        vine(c, 22, 156, 48, MEADOW.leaves[3], 8, MEADOW.leaf_ink),
    )
    c.add(crown(c, [(250, 226, 19), (226, 238, 16), (262, 240, 11), (22, 238, 14)], MEADOW.leaves, 6, MEADOW.leaf_ink))
    c.add(*(blossom(x, y, 4, MEADOW.petals[0], INK) for x, y in ((246, 220), (258, 232), (226, 233), (20, 233))))
    return c


def _thatch(c: Canvas, outline: str, left: float, right: float, y: float) -> str:
    """One course of straw: `outline` runs over the top from (left, y) to (right, y)."""
    width = right - left
    hem = [(right - a, y + 28 * a / width * (1 - a / width)) for a, _ in divide(c.rng, width, round(width / 13))] + [
        (left, y)
    ]
    d = f"M{at(hem[-1])}{outline}{scallops(hem, 0.75)}Z"
    straws = ["", ""]
    for i in range(round(width * 0.8)):
        x = c.between(left, right)
        straws[i % 2] += blade(x, y + c.between(-34, 10), c.between(9, 18), (100 - x) * 0.09, 1.5)
    return c.solid(d, STRAW, 5, fill(straws[0], "#b87a30", 0.6) + fill(straws[1], "#fff0a8", 0.8))


def house_small() -> Canvas:
    c = Canvas(200, 190, 4)
    wall = masonry(c, (18, 168, 184, 190), STONE) + cord(
        "M29 100Q22 140 28 166M171 100Q178 140 172 166M24 166H176", WOOD, 5
    )
    c.add(
        c.solid(
            "M27 190Q17 140 28 90H172Q183 140 173 190Z",
            PLASTER,
            5,
            wall + eave_shadow(c, "M0 80H200V104Q100 116 0 104Z"),
        )
    )
    c.add(
        door(c, 68, 187, "#4f93cf", STONE),
        window(c, 134, 137, 11, WOOD, True, "#e5705a"),
        flower_box(c, MEADOW, 134, 154),
        chimney(c, 166, 26, 50, STONE),
    )
    c.add(_thatch(c, "Q14 70 36 50H164Q186 70 194 98", 6, 194, 98))
    c.add(_thatch(c, "Q32 44 56 28H144Q168 44 178 68", 22, 178, 68))
    c.add(
        _thatch(c, "Q48 24 44 10Q100 28 156 10Q152 24 156 38", 44, 156, 38),
        line("M58 23l8 11 8-8 9 11 8-10 9 11 9-11 8 10 9-11 8 8 8-11", "#94582c", 1.5),
    )
    c.add(
        c.solid("M76 90C78 50 122 50 124 90Q100 95 76 90Z", PLASTER, 2),
        window(c, 100, 78, 9, WOOD),
        cord("M72 90C78 46 122 46 128 90", STRAW, 6),
    )
    c.add(
        crown(c, [(20, 176, 13), (180, 177, 13)], MEADOW.leaves, 5, MEADOW.leaf_ink),
        blossom(18, 172, 4, "#fffdf2", INK),
        blossom(182, 174, 4, "#ffd23e", INK),
    )
    return c
