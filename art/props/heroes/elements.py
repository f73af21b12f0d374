"""Spells landing on a mob, whose middle is at the origin, and healing on a hero, whose middle is there too."""

import math

from ..draw import (
    Point,
    burst,
    dot,
    group,
    place,
    polar,
    polygon,
    shape,
    twinkle,
)
from ..effects import cloud, crescent, ray
from .forms import Tongue, blaze, bubble, cross, shard, snowflake

# The edge, shade and light of a billow.
FUMES: tuple[str, str, str] = ("#2c6030", "#68bc38", "#b0ec58")
MURK: tuple[str, str, str] = ("#2c4838", "#48805c", "#60ac48")
# For each frame: it catches, roars, then lifts off and breaks up.
FLAMES: tuple[list[Tongue], ...] = (
    [(-8, 10, 5, 14, -6), (8, 10, 5, 15, 6), (0, 8, 10, 24, 2)],
    [(-16, 11, 10, 20, -17), (16, 11, 10, 23, 17), (-9, 9, 13, 37, -12), (9, 9, 13, 33, 13), (0, 10, 19, 48, 5)],
    [(-18, 6, 10, 27, -12), (18, 7, 10, 24, 13), (-10, 4, 13, 41, -10), (11, 4, 13, 44, 11), (0, 9, 21, 54, -5)],
    [(-25, -14, 3.6, 15, 4), (26, -17, 3.4, 14, -4), (-8, -5, 9, 27, -8), (9, -6, 8, 24, 8), (0, -3, 12, 42, 7)],
    [(-22, -28, 2, 9, -4), (22, -31, 1.8, 8, 4), (-4, -22, 4, 13, -6), (1, -22, 5.4, 23, 6)],
)


def fire(frame: int) -> str:
    art = ""
    if frame < 2:
        reach = (28, 38)[frame]
        art += place(
            shape(burst([reach, reach * 0.7] * 6, reach * 0.45), "#ffdc48", stroke="#ff8c24", stroke_width=1), 0, 6
        )
    art += blaze(FLAMES[frame])
    if frame < 3:
        art += place(shape("M0 6C-9 5-6-5 1-13C0-5 9 4 0 6Z", "#fffdf0"), 0, 11, scale=(0.6, 1.2, 1.1)[frame])
    for index in range(8 if frame else 0):
        x, y = polar(26 + frame * 3.4 + index % 2 * 4, 150 + index * 34)
        art += place(
            shape("M0-3L1.8 0L0 2.4L-1.8 0Z", "#ffd84c", stroke="#f0601c", stroke_width=0.7),
            x,
            y * 0.7 - frame * 3 + 4,
            x,
            1.3 - frame * 0.15,
        )
    return group(art, opacity=(1, 1, 1, 1, 0.75)[frame])


def ice(frame: int) -> str:
    """Crystals grow from one point, and shatter."""
    art = ""
    if frame in (2, 3):
        art += dot(0, 0, 14 + frame * 8, "none", stroke="#c8f0ff", stroke_width=7 - frame * 2, opacity=0.7)
    for count, turn, reach in ((6, -54, 0.66), (6, -84, 1)):
        for index in range(count):
            size = reach * (1, 0.86, 0.95)[index % 3]
            near, length, half = ((0, 25, 5), (0, 41, 8), (11, 33, 7), (28, 15, 4), (37, 7, 2.2))[frame]
            crystal = place(shard(length * size, half * size**0.5), near * size**0.6)
            art += place(crystal, 0, (0, 0, 0, 1, 3)[frame], turn + index * 60)
    if frame < 2:
        art += twinkle(0, 0, (17, 15)[frame])
    else:
        radius = (12, 14, 10)[frame - 2]
        art += place(snowflake(radius, "#4888d8", 3.2) + snowflake(radius, "#fff", 1.7), turn=frame * 12)
    return group(art, opacity=(1, 1, 1, 0.95, 0.6)[frame])


def _bolt(spine: list[Point], width: float) -> str:
    """It tapers at both ends, so that the top of the frame does not seem to cut it."""
    halves = [0, *(width * (0.5 if index % 2 else 0.36) for index in range(len(spine) - 2)), 0]

    def outline(size: float) -> str:
        left = [(x - half * size, y + half * size * 0.3) for (x, y), half in zip(spine, halves, strict=True)]
        right = [(x + half * size, y - half * size * 0.3) for (x, y), half in zip(spine, halves, strict=True)]
        return polygon(left + right[::-1])

    return shape(outline(1), "#ffe444", stroke="#6c58e0", stroke_width=min(1, width / 8)) + shape(outline(0.42), "#fff")


def lightning(frame: int) -> str:
    paths: tuple[list[Point], ...] = (
        [(5, -46), (-3, -35), (5, -31), (-4, -17), (2, -14), (-1, -2)],
        [(7, -46), (-6, -31), (8, -27), (-8, -8), (6, -5), (0, 18)],
        [(-4, -46), (7, -34), (-7, -24), (8, -12), (-5, -2), (0, 18)],
        [(2, -45), (-4, -33), (5, -25), (-5, -12), (3, -4), (0, 14)],
    )
    art = ""
    if frame in (1, 2):
        reach, side = (30, 22)[frame - 1], (1, -1)[frame - 1]
        flare = shape(burst([reach, reach * 0.6] * 5, reach * 0.3), "#ffe444", stroke="#6c58e0", stroke_width=1.1)
        art += place(flare + shape(burst([reach * 0.66, reach * 0.4] * 5, reach * 0.2), "#fff"), 0, 12, frame * 18)
        art += _bolt([(-3 * side, -31), (-18 * side, -25), (-15 * side, -18), (-29 * side, -8)], 6)
        art += _bolt([(4 * side, -27), (19 * side, -18), (16 * side, -12), (27 * side, -3)], 5)
    if frame < 4:
        art += _bolt(paths[frame], (7, 19, 14, 4.4)[frame])
    for index in range(6 if frame > 1 else 0):
        spark = _bolt([(0, 0), (-3, 6), (3, 8), (0, 15)], 4.4)
        art += place(place(spark, 0, 6 + frame * 4.6, scale=1.3 - frame * 0.17), 0, 10, index * 60 + 30 + frame * 4)
    return group(art, opacity=(1, 1, 1, 0.9, 0.7)[frame])


def poison(frame: int) -> str:
    """Billows roll outwards and up, and thin away."""
    spread, bulk = ((0.3, 0.5), (0.72, 0.88), (1, 1), (1.2, 0.74), (1.3, 0.4))[frame]
    billow = ((0, 0, 11), (-10, 3, 7), (10, 2, 8), (3, -7, 7.4), (-2, 6, 7))
    art = ""
    for x, y, size, tones in (
        (13, -15, 0.8, FUMES),
        (-15, -10, 0.9, MURK),
        (19, 6, 0.9, MURK),
        (-19, 12, 0.76, FUMES),
        (0, 6, 1.2, FUMES),
    ):
        gap, side = size * (bulk + max(0, frame - 2) * 0.16), 1 if x >= 0 else -1
        puffs = [(across * gap * side, down * gap, radius * size * bulk) for across, down, radius in billow]
        art += place(cloud(puffs, *tones), x * spread, y * spread - frame * 1.5)
    art = group(art, opacity=(0.95, 0.92, 0.88, 0.75, 0.45)[frame])
    for index in range(6 if frame else 0):
        across, down = polar(20 + frame * 4 + index % 2 * 5, index * 60 + 35)
        size = (0, 3, 4.2, 3.6, 2.4)[frame] * (1 - index % 3 * 0.18)
        at = (across, down - frame * 1.6)
        art += bubble(*at, size, "#c080f0", "#582c88") if index % 2 else bubble(*at, size)
    return art


def holy(frame: int) -> str:
    """A small sun rises in a halo."""
    reach = (22, 42, 45, 44, 42)[frame]
    art = dot(0, 0, (22, 38, 42, 34, 0)[frame], "url(#warm)", opacity=(1, 1, 0.9, 0.5, 0)[frame])
    for index in range(12 if frame < 4 else 0):
        far = reach * (1, 0.62, 0.74)[index % 3]
        art += ray(
            index * 30 - 90,
            far * (0, 0, 0.3, 0.66)[frame],
            far,
            (2, 3.6, 2.8, 1.4)[frame],
            "#fffbe0",
            stroke="#f0ac34",
            stroke_width=0.7,
        )
    if frame:
        radius, width = ((19, 3.4), (26, 2.8), (31, 1.8), (34, 0.8))[frame - 1]
        art += dot(0, 0, radius, "none", stroke="#f0ac34", stroke_width=width + 1.3) + dot(
            0, 0, radius, "none", stroke="#fffbe0", stroke_width=width
        )
    if frame < 3:
        art += dot(0, 0, (7, 12, 8)[frame], "#fff") + twinkle(0, 0, (26, 30, 20)[frame])
    for index in range(6 if frame > 1 else 0):
        x, y = polar(14 + index % 2 * 13 + frame, index * 60 + 15)
        art += twinkle(x, y - frame * 2, 8.5 - frame, "#fff", stroke="#f0ac34", stroke_width=0.5)
    return group(art, opacity=(1, 1, 1, 0.9, 0.6)[frame])


def heal(frame: int) -> str:
    """The crosses keep to the sides, to leave the face clear."""
    art = ""
    for start in (0, 180) if frame < 4 else ():
        turn = start + frame * 70
        swirl = shape(
            crescent(turn, turn + 160, 22 + frame * 2.4, 8 - frame), "#d8ffa0", stroke="#48b048", stroke_width=0.9
        )
        art += place(swirl, 0, 30 - frame * 9, scale=(1, 0.3), opacity=0.9 - frame * 0.12)
    for index, (x, y, size) in enumerate(
        ((-22, 20, 7), (23, 12, 8), (-28, 2, 5), (15, 30, 5), (27, -4, 4.6), (-13, 33, 4.6))
    ):
        grown = size * (0.5, 0.9, 1, 0.9, 0.6)[frame]
        plus = shape(cross(grown), "#ffe468" if index in (2, 3) else "#7ce858", stroke="#2c8038", stroke_width=1)
        art += place(plus + shape(cross(grown * 0.55), "#f8ffe0"), x, y - frame * 9)
    for index in range(9):
        at = ((-1) ** index * (22 + 14 * math.sin(index * 2.4)), 36 - index * 3.4 - frame * (8 + index % 3 * 2))
        art += twinkle(*at, (3, 5, 5.5, 5, 3.4)[frame] - index % 3 * 0.6, "#fffbd0", stroke="#d8a420", stroke_width=0.5)
    return group(art, opacity=(0.9, 1, 1, 0.95, 0.6)[frame])
