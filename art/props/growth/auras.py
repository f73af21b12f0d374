"""Light around the player, whose feet are at the origin: a new level, and a potion drunk."""

import math
import random

from ..draw import (
    blur,
    dot,
    group,
    inked,
    line,
    linear,
    oval,
    place,
    polygon,
    radial,
    shape,
    twinkle,
)
from .sheet import save_painted

AMBER: str = "#e88c14"
DEFS: str = (
    linear("beam", "#ffd83c/0", "#ffd03c/.75", "#ffc42c/.6", "#ffc42c/.4", "#ffe060/.7")
    + linear("streak", "#fff/0", "#fffbe0", "#fff4b0/.25")
    + linear("wing", "#fff8c0", "#ffd43a", "#ff9c24")
    + radial("pool", "#fff/.9", "#ffe060/.7", "#ffb020/0")
    + blur("haze", 2.2)
)


def _seed() -> str:
    """A pair of maple seeds, joined at the origin, whose wings spread upwards."""
    half = (
        inked("M1-1.6Q5-11 15-13.4C18.6-13 17.4-5 12-2.4Q8-.6 6.4-1.6Q5.6 0 4 1Z", "url(#wing)", 0.8, "#a85c10")
        + line("M3-2.6Q7-9.6 14.6-11.8M6.4-6.6Q9-6 10.4-3.6M9.6-9.4Q12.6-8.6 13.8-6", AMBER, 0.5)
        + oval(2.3, -0.2, 2.4, 2.6, "#ffb838", stroke="#a85c10", stroke_width=0.8)
        + dot(1.8, -1, 0.7, "#fff8d8")
    )
    return half + place(half, scale=(-1, 1))


def _ribbon(radius: float, low: float, high: float, start: float, sweep: float, width: float) -> str:
    """Path of a stretch of helix that tapers at both ends. Angles are in radians."""
    spine = []
    for step in range(49):
        along = step / 48
        angle = start + sweep * along
        y = low + (high - low) * along + radius * 0.24 * math.sin(angle)
        # It thins where it passes behind the body.
        half = width / 2 * math.sin(math.pi * along) * (0.65 + 0.35 * math.sin(angle))
        spine.append((radius * math.cos(angle), y, half))
    return polygon([(x, y - half) for x, y, half in spine] + [(x, y + half) for x, y, half in reversed(spine)])


def _pillar(frame: int) -> str:
    half = (14, 24, 32, 30, 28, 23, 14, 5)[frame]
    top = (-46, -112, -146, -146, -146, -146, -146, -146)[frame]
    beam = f"M{-half} 0L{-half * 1.12:g} {top}H{half * 1.12:g}L{half} 0Q0 8 {-half} 0Z"
    art = shape(beam, "url(#beam)", filter="url(#haze)", opacity=0.8)
    # The brightest streaks keep to the sides, or above the head, to leave the face clear.
    for across, width, foot in (
        (-1, 1.8, 0),
        (1, 1.8, 0),
        (-0.74, 3, 0.12),
        (0.7, 2.6, 0.2),
        (-0.25, 4, 0.5),
        (0.25, 2.4, 0.55),
    ):
        x, y = across * half, top * foot
        points = [(x, y), (x - width, (y + top) / 2), (x * 1.1, top), (x + width, (y + top) / 2)]
        art += shape(polygon(points), "url(#streak)", opacity=0.9)
    return group(art, opacity=(0.9, 1, 1, 1, 0.95, 0.8, 0.55, 0.3)[frame])


def _ground(frame: int) -> str:
    reach = (22, 38, 50, 57, 60, 61, 61, 61)[frame]
    art = oval(0, 0, reach, 9, "url(#pool)", opacity=(1, 1, 1, 0.9, 0.7, 0.5, 0.3, 0.12)[frame])
    if frame < 5:
        for colour, width in ((AMBER, 3.4), ("#fffbe0", 1.8)):
            art += oval(
                0,
                0,
                reach - 2,
                reach * 0.13,
                "none",
                stroke=colour,
                stroke_width=width * (1 - frame / 6),
                opacity=1 - frame * 0.17,
            )
    return art


def _sparks(frame: int) -> str:
    chance = random.Random(5)
    art = ""
    for index in range(30):
        x, speed, size = chance.uniform(16, 52) * (-1) ** index, chance.uniform(11, 22), chance.uniform(3, 6.5)
        age = frame + 0.6 - index / 8
        if not 0 < age < 6:
            continue
        x, y = x * min(1, 0.55 + age / 7), -6 - speed * age
        size *= math.sin(math.pi * age / 6) ** 0.5
        if index % 3:
            art += twinkle(x, y, size, "#fffbe0", stroke=AMBER, stroke_width=0.5)
        else:
            art += line(f"M{x:.1f} {y:.1f}v{size * 2:.1f}", "#ffd83c", 1, opacity=0.7) + dot(x, y, size / 3.4, "#fff")
    return art


def _seeds(frame: int) -> str:
    """They twirl up beside the pillar, then spread and hang in the air."""
    art = ""
    rise = (0, 0.2, 0.45, 0.66, 0.82, 0.93, 1, 0.98)[frame]
    for index in range(6 if frame else 0):
        angle = index * 2.4 + frame * 0.8
        x = (-1) ** index * (24 + frame * 2.4 + 7 * math.cos(angle))
        y = -6 - rise * (40 + index * 16)
        size = min(0.72, 0.35 + frame * 0.14) * (0.85 + 0.15 * math.sin(angle))
        spin = (1, 0.8, 0.5, 0.8)[(index + frame) % 4]
        art += place(_seed(), x, y, 30 * math.sin(angle), (size * spin, size))
    return art


def _crown(frame: int) -> str:
    """A flash above the head, from which one great seed opens its wings."""
    if frame < 2:
        return ""
    flash, size = (22, 38, 30, 22, 14, 0)[frame - 2], (0.5, 1.5, 1.85, 1.7, 1.65, 1.6)[frame - 2]
    rays = dot(0, 0, flash, "url(#pool)") + twinkle(0, 0, flash) + place(twinkle(0, 0, flash * 0.6), turn=45)
    return place(rays + place(_seed(), 0, 5 * size, scale=size), 0, -92 - frame * 3)


def level_up(frame: int) -> str:
    art = _ground(frame) + _pillar(frame)
    for side in (0, math.pi) if 0 < frame < 7 else ():
        low = -4 - max(0, frame - 2) * 20
        ribbon = _ribbon(36, low, max(-136, low - 30 - frame * 12), side + frame * 0.9, 6.4, 6 - frame * 0.5)
        art += shape(ribbon, "#fff8d0", stroke="#ffb424", stroke_width=0.6, opacity=0.9 - frame * 0.05)
    return art + group(_sparks(frame), _seeds(frame), _crown(frame), opacity=(1, 1, 1, 1, 1, 1, 0.9, 0.55)[frame])


def drink(frame: int) -> str:
    """All white, for the game to tint."""
    low = -5 - frame * 7
    art = shape(
        _ribbon(31, low, low - 20, frame * 1.7, (4.5, 7, 7, 5)[frame], (4, 5.5, 5, 3)[frame]), "#fff", opacity=0.85
    )
    for index in range(8):
        angle = index * 2.4 + frame * 0.7
        x, y = (-1) ** index * (27 + frame * 2 + 6 * math.cos(angle)), low + 2 - index * (2.6 + frame * 1.2)
        size = (5, 8, 7.5, 5)[frame] * (1 - index % 3 * 0.2)
        art += twinkle(x, y, size) if index % 4 else dot(x, y, size * 0.4, "none", stroke="#fff", stroke_width=1.1)
    return group(art, opacity=(0.9, 1, 1, 0.65)[frame])


def generate() -> None:
    rows = [[level_up(frame) for frame in range(8)], [drink(frame) for frame in range(4)]]
    save_painted("growth", (128, 160), (64, 150), rows, DEFS)
