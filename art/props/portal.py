"""The portal: ribbons of light that wind up from a ring on the ground."""

import math
import random

from .draw import Point, blur, dot, group, linear, oval, polygon, radial, save_sheet, shape, twinkle, use

FRAMES: int = 8
RIBBONS: int = 3
X, GROUND = 48, 118


def ribbon(start: float, front: bool) -> str:
    """The near or far halves of one tapering helix."""
    runs: list[list[tuple[Point, Point]]] = [[]]
    for step in range(73):
        rise = step / 72
        angle = start + rise * math.tau * 1.5
        if (math.sin(angle) if front else -math.sin(angle)) < -0.1:
            runs.append([])
            continue
        radius = 29 + 5 * math.sin(rise * 3.6) - 13 * rise**2
        x, y = X + radius * math.cos(angle), GROUND - 5 - 98 * rise + 7 * math.sin(angle)
        half = math.sin(math.pi * rise**0.6) * (0.15 + 3 * abs(math.sin(angle)))
        runs[-1].append(((round(x, 1), round(y - half, 1)), (round(x, 1), round(y + half, 1))))
    return "".join(polygon([top for top, _ in run] + [low for _, low in reversed(run)]) for run in runs if len(run) > 1)


def motes(time: float) -> str:
    chance = random.Random(11)
    body = ""
    for index in range(14):
        # Each lives for one loop and rises only part of the way, which keeps it slow.
        age = (time + index * 0.382) % 1
        x, y = X + chance.uniform(-36, 36), chance.uniform(46, 112) - 38 * age
        size = math.sin(math.pi * age)
        body += twinkle(x, y, 6.4 * size) if index % 2 else dot(x, y, 1.6 * size, "#e4fbff")
    return body


def frame(index: int) -> str:
    time = index / FRAMES
    starts = [(strand - time) * math.tau / RIBBONS for strand in range(RIBBONS)]
    near = "".join(ribbon(start, True) for start in starts)
    ripple = 10 + 22 * time
    return group(
        use("column"),
        oval(X, GROUND, ripple, ripple * 0.2, "none", stroke="#fff", stroke_width=1.4, opacity=1 - time),
        shape("".join(ribbon(start, False) for start in starts), "#7cd4ff", opacity=0.6),
        shape(near, "#8ce4ff", stroke="#8ce4ff", stroke_width=2.4, filter="url(#bloom)"),
        shape(near, "url(#ribbon)"),
        motes(time),
    )


def generate() -> None:
    column = group(
        shape("M16 117Q10 60 28 14Q48 2 68 14Q86 60 80 117Z", "url(#haze)", filter="url(#soft)"),
        oval(X, 80, 28, 46, "url(#core)"),
        oval(X, GROUND, 45, 8.8, "url(#pool)"),
        oval(X, GROUND, 34, 6, "none", stroke="#2c90ff", stroke_width=5, opacity=0.7),
        oval(X, GROUND, 34, 6, "none", stroke="#f0fdff", stroke_width=2.4),
        id="column",
    )
    defs = (
        linear("haze", "#4c8cff/0", "#3c8cff/.45", "#2c94ff/.65", "#48c0ff/.8")
        + linear("ribbon", "#d8f6ff/.4", "#fff/.95", "#fff", "#fff/.85")
        + radial("core", "#fff/.9", "#c0f2ff/.5", "#a0e8ff/0")
        + radial("pool", "#fff", "#c0f2ff/.9", "#48b0ff/.7", "#3c8cff/0")
        + blur("soft", 3)
        + blur("bloom", 1.4)
    )
    save_sheet("portal", 96, 128, [[frame(index) for index in range(FRAMES)]], defs + column)
