"""A log chalet and a crooked stone hut, both deep in snow."""

from .canvas import INK, Canvas, cord, darker, fill, inked, lighter, line, move
from .foliage import conifer
from .palette import SNOW
from .parts import Area, chimney, door, eave_shadow, lantern, masonry, snow_cap, window
from .shapes import Point, blade, box, oval, puff, sparkle

LOG, CUT, RED = "#b87c4c", "#ecc890", "#d8504a"


def _logs(c: Canvas, area: Area) -> str:
    left, top, right, bottom = area
    paint, out = c.blend(lighter(LOG), LOG, darker(LOG, 0.25)), ""
    for y in range(round(top), round(bottom), 13):
        grain = "".join(f"M{c.between(left, right):.0f} {y + c.between(4, 9):.0f}q10-1.5 24 0" for _ in range(3))
        out += inked(box(left, y, right - left, 13), paint, darker(LOG, 0.55), 1) + line(grain, darker(LOG), 0.8)
    return out


def _log_end(x: float, y: float) -> str:
    return inked(oval(x, y, 6.5), CUT, INK, 1.1) + line(oval(x, y, 3), LOG, 1)


def _roof_snow(c: Canvas, d: str, glints: tuple[Point, ...]) -> str:
    shade = move(line(d, SNOW.cover[1], 11, 0.75), -1, -3)
    glitter = fill("".join(sparkle(x, y, 3) for x, y in glints), SNOW.cover[0], 0.7)
    body = fill(d, c.blend(*SNOW.cover[4:1:-1], x=0.6)) + c.clip(d, shade + glitter)
    return body + line(d, SNOW.cover_ink, 1.4)


def _icicles(c: Canvas, *roots: Point) -> str:
    d = "".join(blade(x, y, -c.between(14, 24), 0, 5) for x, y in roots)
    return inked(d, c.blend("#8fcdf2", "#effbff"), SNOW.cover_ink, 0.9)


def _wreath(c: Canvas, x: float, y: float) -> str:
    berries = "".join(oval(x + dx, y + dy, 1.7) for dx, dy in ((-6, -3), (3, -6), (6, 3), (-2, 7)))
    return (
        inked(puff(c.rng, x, y, 8.5, 8.5, 5), SNOW.leaves[2], INK, 1)
        + inked(oval(x, y, 3.5), LOG, INK, 0.8)
        + fill(berries, "#ff6a58")
    )


def house() -> Canvas:
    c = Canvas(280, 250, 3)
    c.add(chimney(c, 204, 44, 70, SNOW.rock), snow_cap(c, 187, 222, 39, 12))
    eaves = "M18 164Q84 122 140 42Q196 122 262 164"
    wall = (
        _logs(c, (30, 42, 250, 224))
        + masonry(c, (30, 224, 250, 250), SNOW.rock)
        + c.blur(line(eaves, "#3c2050", 36, 0.35), 2)
    )
    c.add(c.solid("M40 250V150Q96 108 140 44Q184 108 240 150V250Z", LOG, 5, wall))
    c.add(*(_log_end(x, y) for x in (40, 240) for y in range(166, 222, 13)))
    c.add(window(c, 140, 112, 13, CUT, True, "#3f8f88"))
    rail = "".join(f"M{x} 136v18" for x in range(102, 182, 11))
    c.add(
        cord(rail, CUT, 3.5),
        cord("M94 156H186M96 136H184", RED, 4),
        snow_cap(c, 94, 128, 134, 7),
        snow_cap(c, 156, 186, 134, 7),
    )
    c.add(door(c, 140, 246, RED, "#b8c0d4"), _wreath(c, 140, 222), lantern(c, 176, 160, 0.65))
    for x in (78, 206):
        c.add(
            c.glow(x, 192, 32, "#ffd870", 0.6),
            window(c, x, 192, 12, CUT, arched=True),
            snow_cap(c, x - 18, x + 18, 212, 7),
        )
    c.add(
        _icicles(c, (22, 160), (31, 156), (54, 142), (63, 136), (218, 136), (228, 143), (250, 156), (259, 160)),
        cord(eaves, RED, 8),
    )
    snow = (
        "M8 160C0 148 12 138 24 130Q80 90 118 30Q140 2 162 30Q200 90 256 130C268 138 280 148 272 160Q262 168 250 156Q236 158 226 140"
        "Q208 138 200 118Q182 112 176 92Q160 84 156 66Q146 62 140 50Q134 64 124 66Q120 86 104 92Q98 114 80 118Q72 138 54 140Q44 158 30 156Q18 168 8 160Z"
    )
    c.add(_roof_snow(c, snow, ((132, 36), (90, 96), (46, 130), (186, 88), (232, 128))))
    c.add(
        move(conifer(c, 40, 56, 3, SNOW.leaves, SNOW.cover, SNOW.leaf_ink), 256, 243),
        snow_cap(c, 12, 76, 245, 20),
        snow_cap(c, 190, 246, 245, 14),
    )
    return c


def house_small() -> Canvas:
    c = Canvas(200, 190, 6)
    c.add(chimney(c, 146, 26, 50, "#c48470"), snow_cap(c, 129, 164, 21, 11))
    eaves = "M12 100Q100 112 188 100"
    wall = masonry(c, (20, 90, 180, 190), "#c4bcc4", 13) + eave_shadow(c, "M0 80H200V108H0Z")
    c.add(c.solid("M28 190Q20 140 30 92H166Q174 140 168 190Z", SNOW.rock, 6, wall))
    c.add(
        door(c, 68, 187, "#3f8f88", LOG),
        c.glow(130, 142, 30, "#ffd870", 0.6),
        window(c, 130, 142, 11, LOG, True, RED),
        snow_cap(c, 112, 148, 161, 7),
    )
    c.add(
        *(_log_end(x, y) for x, y in ((164, 180), (177, 180), (190, 180), (170, 169), (183, 169))),
        snow_cap(c, 161, 193, 164, 10),
    )
    c.add(
        _icicles(c, (18, 100), (27, 102), (100, 104), (108, 104), (160, 102), (172, 101), (181, 100)),
        cord(eaves, LOG, 7),
    )
    snow = (
        "M6 96C0 84 16 76 26 62Q38 46 42 32Q46 18 64 24Q96 34 126 32Q142 30 148 44Q158 66 180 78C196 84 198 92 192 98Q182 104 170 98"
        "Q156 110 140 100Q122 106 110 100Q92 112 74 100Q58 106 46 98Q32 108 22 98Q12 102 6 96Z"
    )
    c.add(_roof_snow(c, snow, ((56, 44), (36, 80), (132, 54), (154, 82))))
    c.add(
        c.solid("M74 90V72L95 52 116 72V90Q95 94 74 90Z", LOG, 2, _logs(c, (70, 50, 120, 94))),
        window(c, 95, 76, 8, CUT),
        cord("M69 76Q86 64 95 52Q104 64 121 76", RED, 4),
    )
    c.add(cord("M68 70Q84 60 95 46Q106 60 122 70", SNOW.cover[3], 6, SNOW.cover_ink), snow_cap(c, 8, 44, 185, 15))
    return c
