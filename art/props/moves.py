"""Effects of the movement skills, drawn about the origin. Pale shapes have a dark edge, to show against the sky."""

import math

from .draw import (
    blur,
    box,
    burst,
    dot,
    group,
    line,
    linear,
    oval,
    place,
    polar,
    polygon,
    radial,
    save_sheet,
    shape,
    twinkle,
)
from .effects import cloud
from .loot import winged_seed

FRAMES: int = 6
FADE: tuple[float, ...] = (1, 1, 1, 0.92, 0.72, 0.42)
AIR: str = "#2c7cc8"
GUST: str = "#0e8c94"
VIOLET: str = "#5a34d0"


def arc(radius: float, start: float, end: float, width: float, squash: tuple[float, float]) -> str:
    """Path of part of an ellipse, pointed at both ends."""
    steps = [(start + (end - start) * step / 32, math.sin(math.pi * step / 32)) for step in range(33)]
    outer = [polar(radius, angle) for angle, _ in steps]
    inner = [polar(radius - width * swell, angle) for angle, swell in reversed(steps)]
    return polygon((x * squash[0], y * squash[1]) for x, y in outer + inner)


def edged(d: str, fill: str, edge: str) -> str:
    return line(d, edge, 1.7) + shape(d, fill)


def streak(head: float, tail: float, half: float) -> str:
    """Path of a sliver along the x axis, widest near its head."""
    return polygon([(head, 0), (head + (tail - head) * 0.2, -half), (tail, 0), (head + (tail - head) * 0.2, half)])


def glint(x: float, y: float, radius: float, edge: str) -> str:
    return twinkle(x, y, radius, stroke=edge, stroke_width=1.4, paint_order="stroke")


def air_jump(frame: int) -> str:
    radius, width = (14, 24, 31, 36, 39, 41)[frame], (8, 12, 11, 8, 5, 2.6)[frame]
    flat = (1, 0.32)
    ring = oval(0, 0, radius + 4, radius * 0.45, "url(#air)", opacity=(1, 1, 0.8, 0.5, 0.2, 0)[frame])
    # The ring is whole at first, and then tears.
    spans = ((170, 370), (-25, 205)) if frame < 3 else ((215, 325), (-50, 50), (55, 125), (130, 230))
    paths = [arc(radius, start, end, width * (0.6 if start > 150 else 1), flat) for start, end in spans]
    ring += "".join(line(d, AIR, 1.7) for d in paths) + "".join(shape(d, "url(#wind)") for d in paths)
    art = place(ring, 0, frame * 0.8)
    if frame in (1, 2, 3):
        echo = edged(arc(radius * 0.58, -15, 195, width * 0.6, flat), "#d8f4ff", AIR)
        art += place(echo, 0, 6 + frame * 2.6)
    if frame < 3:
        size = (3.4, 4.8, 4.2)[frame]
        puffs = cloud([(radius - 1, frame, size), (radius + size * 0.9, frame + 1, size * 0.6)], AIR, "#c4e8ff", "#fff")
        art += puffs + place(puffs, scale=(-1, 1))
    if frame == 0:
        art += place(edged(burst([13, 8] * 4, 4), "#fff", AIR), scale=(1, 0.6))
    seed = winged_seed("#fff0b8", "#8a5424")
    for x, y, turn in ((33, 19, 0), (12, 30, 25), (-15, 27, -10), (-34, 16, -20)) if frame else ():
        flown = (0, 0.55, 0.78, 0.92, 1, 1.04)[frame]
        spin = math.copysign(frame * 14, -x)
        art += place(seed, x * flown, y * flown + frame**2 * 0.2, turn + spin, (0, 0.6, 0.75, 0.8, 0.75, 0.65)[frame])
    return group(art, opacity=FADE[frame])


def flash_jump(frame: int) -> str:
    radius, width = (17, 27, 33, 36, 38, 39)[frame], (10, 14, 12, 8, 5, 2.6)[frame]
    x, narrow = -frame * 2.5, (0.46, 1)
    art = oval(x - 4, 0, 30, radius + 5, "url(#gust)", opacity=(1, 1, 0.7, 0.4, 0.15, 0)[frame])
    art += place(edged(arc(radius, 80, 280, width * 0.5, narrow), "#a8f4e4", GUST), x)
    for y, lead, reach in ((-19, 7, 0.8), (-10, 1, 0.94), (0, -6, 1), (9, 3, 0.9), (18, 8, 0.76)):
        head, tail = (
            (2, -2, -8, -15, -23, -30)[frame] - lead * (1 - frame / 8),
            -(26, 41, 45, 46, 46, 46)[frame] * reach,
        )
        half = (1.4, 2, 1.8, 1.4, 1, 0.6)[frame] * reach**2
        art += place(edged(streak(head, tail, half), "#fff", GUST), 0, y * (0.55, 0.9, 1, 1.06, 1.1, 1.12)[frame])
    art += place(edged(arc(radius, -105, 105, width, narrow), "url(#rush)", GUST), x)
    if frame == 0:
        art += edged(burst([20, 9, 13, 9] * 2, 4.6, 0), "#fff", GUST)
    for index, (dx, y) in enumerate(((-10, -27), (-14, 26), (20, -14)) if frame else ()):
        art += glint(dx - frame * 4, y * (0.9 + frame * 0.06), (0, 4, 6, 5, 4, 3)[frame] - index * 0.6, GUST)
    return group(art, opacity=FADE[frame])


def beam(x: float, half: float, reach: float, fill: str) -> str:
    return box(x - half, -reach, half * 2, reach * 2, f"url(#{fill})", rx=half, ry=reach * 0.5)


def teleport(frame: int) -> str:
    half, reach = (13, 17, 12, 7, 3.2, 1.2)[frame], (36, 40, 41, 42, 42, 40)[frame]
    art = oval(0, 0, half + 14, 44, "url(#violet)", opacity=(0.9, 1, 0.9, 0.7, 0.4, 0.15)[frame])
    hoops = [(y - frame * 3.4, half * size + 7) for y, size in ((27, 1), (-4, 0.85)) if frame < 5]
    thick = (6, 7, 6, 4, 2.4, 0)[frame]
    for y, radius in hoops:
        art += place(edged(arc(radius, 170, 370, thick * 0.5, (1, 0.28)), "#c8b8ff", VIOLET), 0, y)
    art += group(beam(0, half, reach, "beam"), beam(0, half * 0.62, reach, "pale"), filter="url(#soft)")
    art += beam(0, half * 0.32, reach, "core")
    for x, y, length in ((-0.95, 12, 30), (-0.55, -10, 34), (0.6, 16, 32), (1, -4, 28)) if frame < 5 else ():
        sliver = shape(streak(-length / 2, length / 2, 1 - frame * 0.12), "#f4f0ff", stroke=VIOLET, stroke_width=0.4)
        art += place(sliver, x * (half + frame), y - frame * 3.6, 90)
    for y, radius in hoops:
        art += place(edged(arc(radius, -10, 190, thick, (1, 0.28)), "#f0e8ff", VIOLET), 0, y)
    for index, (x, y) in enumerate(((-19, -13), (18, -21), (23, 9), (-22, 20), (12, 30), (-10, -26))):
        x, y = round(x * (0.9 + frame * 0.05)), y - frame * (2 + index % 2)
        art += glint(x, y, (3, 5.4, 6.4, 5.6, 4.6, 3.4)[frame] * (0.7 if index % 2 else 1), VIOLET)
        art += dot(-x * 0.8, y + 6, 1.1, "#bfe4ff", stroke=VIOLET, stroke_width=0.6)
    return group(art, opacity=FADE[frame])


def generate() -> None:
    defs = (
        radial("air", "#fff/.1", "#bfe8ff/.55", "#58b4ff/0")
        + radial("gust", "#e0fff6/.8", "#48e8cc/.45", "#20c8c0/0")
        + radial("violet", "#c8b0ff", "#8a5cff/.55", "#6a3cf0/0")
        + linear("wind", "#c4e8ff", "#fff", "#fff")
        + linear("rush", "#6cecd4", "#d0fff2", "#fff", towards=(1, 0))
        + linear("beam", "#a050ff/0", "#9048f8/.9", "#7844f4", "#6050f4", "#4c60f4", "#3c78f8/.9", "#3c8cff/0")
        + linear("pale", "#d0b8ff/0", "#c8b8ff/.9", "#b4d0ff", "#a8d8ff/.9", "#a8d8ff/0")
        + linear("core", "#fff/0", "#fff", "#fff", "#fff", "#fff/0")
        + blur("soft", 0.7)
    )
    rows = [[place(effect(frame), 48, 48) for frame in range(FRAMES)] for effect in (air_jump, flash_jump, teleport)]
    save_sheet("moves", 96, 96, rows, defs)
