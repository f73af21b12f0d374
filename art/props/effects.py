"""Short-lived effects, five frames each, drawn about the origin."""

import math
import random

from .draw import blur, burst, dot, group, place, polar, polygon, radial, save_sheet, shape, twinkle

FRAMES: int = 5
Puff = tuple[float, float, float]


def ray(angle: float, near: float, far: float, half: float, fill: str, **attributes: str | float) -> str:
    widest = near + (far - near) * 0.6
    return place(shape(polygon([(near, 0), (widest, -half), (far, 0), (widest, half)]), fill, **attributes), turn=angle)


def spark(frame: int, reach: float, rays: int, edge: str, body: str, halo: str) -> str:
    """A flash that opens into a ring and flies apart as shards."""
    chance = random.Random(rays)
    tips = [reach * (chance.uniform(0.5, 0.7) if index % 2 else chance.uniform(0.88, 1)) for index in range(rays)]
    art = dot(0, 0, reach * (0.7, 1, 0.95, 0.7, 0)[frame], f"url(#{halo})", opacity=(1, 1, 0.6, 0.25, 0)[frame])
    if frame in (2, 3):
        art += dot(0, 0, reach * (frame + 1) / 4, "url(#ring)", opacity=2 - frame / 2)
    if frame >= 2:
        for index, tip in enumerate(tips):
            far = min(reach, tip * (0.75 + frame * 0.14))
            near = far * (0.3, 0.55, 0.8)[frame - 2]
            art += ray(-78 + index * 360 / rays, near, far, 4.8 - frame * 0.8, body, stroke=edge, stroke_width=0.8)
    if frame < 3:
        star = shape(burst(tips, reach * 0.36, -78), body, stroke=edge, stroke_width=1.3)
        star += shape(burst([tip * 0.62 for tip in tips], reach * 0.22, -78), "#fff")
        art += place(star, scale=(0.55, 0.97, 0.36)[frame])
    if frame == 0:
        art += shape(burst([reach * 0.95] * 4, reach * 0.16, -70), "#fff")
    return art


def critical(frame: int) -> str:
    art = spark(frame, 45, 14, "#ff3c8c", "#ffdc4a", "pink")
    for index in range(6 if frame else 0):
        star = shape(burst([5.5] * 5, 2.8), "#ff8cc0" if index % 2 else "#ffe86a", stroke="#fff", stroke_width=1)
        art += place(star, *polar((0, 26, 34, 38, 41)[frame], index * 60 + 8), frame * 25, (0, 0.8, 1.15, 0.95, 0.6)[frame])
    return art


def cloud(puffs: list[Puff], edge: str, shade: str, light: str) -> str:
    """Round puffs merged under one outline, each lit from the upper left."""
    return "".join(dot(x, y, r + 1.1, edge) for x, y, r in puffs) + "".join(
        [dot(x, y, r, shade) for x, y, r in puffs]
        + [dot(x - r * 0.13, y - r * 0.17, r * 0.78, light) for x, y, r in puffs]
    )


def ring_of_puffs(count: int, distance: float, radius: float) -> list[Puff]:
    chance = random.Random(count)
    return [
        (*polar(distance * chance.uniform(0.9, 1.05), index * 360 / count + chance.uniform(-9, 9)), radius * chance.uniform(0.75, 1.1))
        for index in range(count)
    ]


def wisps(distance: float, radius: float) -> list[Puff]:
    """A ring of smoke that has broken into clumps."""
    return [
        (*polar(distance - inward * radius, index * 60 + 10 + side * radius * 60 / distance), radius * size * bulk)
        for index, bulk in enumerate((1, 0.8, 1.1, 0.75, 1.05, 0.9))
        for side, inward, size in ((0, 0, 1), (-0.95, 0.2, 0.65), (0.9, 0.1, 0.55), (0.3, 0.8, 0.6))
    ]


def explosion(frame: int) -> str:
    art = dot(0, 0, (34, 46, 46, 40, 0)[frame], "url(#amber)", opacity=(1, 1, 1, 0.4, 0)[frame])
    if frame == 0:
        art += shape(burst([30, 20] * 5, 12), "#ffe24a", stroke="#ff7a1c", stroke_width=2) + dot(0, 0, 12, "#fff")
    elif frame == 1:
        art += shape(burst([45, 36] * 6, 22), "#ffd83a", stroke="#f8601c", stroke_width=1.5)
        art += cloud(ring_of_puffs(8, 18, 12), "#d8401c", "#ff8420", "#ffb52e")
        art += cloud([*ring_of_puffs(6, 10, 9), (0, 0, 12)], "#ffe45a", "#fff6b0", "#fff")
    elif frame == 2:
        art += cloud(ring_of_puffs(9, 27, 14.5), "#8a2c1c", "#e8501e", "#ff8c28")
        art += cloud([*ring_of_puffs(7, 15, 11), (0, 0, 12)], "#ff9a24", "#ffc634", "#ffe870") + twinkle(0, 0, 15)
    elif frame == 3:
        art += group(cloud(wisps(30, 11.5), "#8a6858", "#d09870", "#f4dcc0"), opacity=0.92)
        art += "".join(twinkle(x, y, r, "#ffb030") for x, y, r in ring_of_puffs(5, 12, 6))
    else:
        art += group(cloud(wisps(36, 6), "#94807a", "#c4b4a8", "#ece2d8"), opacity=0.65)
    for index in range(7 if frame >= 2 else 0):
        art += ray(index * 51 + 18, 26 + frame * 3.8, 41 + frame, 3 - frame * 0.45, "#ffe45a")
    return art


def dust(frame: int) -> str:
    x, size = (8, 16, 24, 30, 35)[frame], (4.4, 6.8, 7.4, 5.8, 3.4)[frame]
    lift, gap = (0, 0, 0.6, 3, 6.5)[frame], (0.9, 1, 1.1, 1.6, 2.8)[frame]
    puffs = [
        (x - size * gap * 1.7, -size * 0.4 - lift * 0.3, size * 0.4),
        (x, -size - lift, size),
        (x - size * gap, -size * 0.65 - lift * 0.5, size * 0.65),
        (x + size * gap * 0.75, -size * 0.55 - lift * 0.6, size * 0.55),
    ]
    side = cloud(puffs, "#b89c78", "#e8d8b8", "#fffaec") + dot(x + 4, -11 - 7 * math.sin(frame * 0.6) - frame, 1.1, "#d8c098")
    return group(side, place(side, scale=(-1, 1)), opacity=(0.95, 0.95, 0.9, 0.75, 0.45)[frame])


def crescent(start: float, end: float, radius: float, width: float) -> str:
    """Path of an arc that is thickest near its leading end."""
    steps = [(start + (end - start) * step / 24, math.sin(math.pi * (step / 24) ** 1.6)) for step in range(25)]
    outer = [polar(radius, angle) for angle, _ in steps]
    return polygon(outer + [polar(radius - width * swell, angle) for angle, swell in reversed(steps)])


def slash(frame: int) -> str:
    start, end, width = ((-110, -25, 9), (-105, 45, 17), (-70, 88, 19), (-5, 100, 10), (50, 106, 4))[frame]
    art = group(
        shape(crescent(start, end, 42, width + 3), "#48a8ff", filter="url(#soft)", opacity=0.8),
        shape(crescent(start, end, 42, width), "#a8e4ff"),
        shape(crescent(start + 4, end, 41.5, width * 0.6), "#fff"),
        shape(crescent(start + 12, end - 14, 37 - width, 2.4), "#fff", opacity=0.8),
        opacity=(0.9, 1, 1, 0.8, 0.5)[frame],
    )
    for index in range(3 if frame else 0):
        art += twinkle(*polar(42 + index % 2 * 3, end - 30 - index * 34), (0, 5, 7, 6, 4)[frame] - index * 0.6)
    return place(art, -8, 0, scale=(1, 0.92))


def cast(frame: int) -> str:
    radius = (11, 22, 31, 36, 39)[frame]
    art = dot(0, 0, radius + 7, "url(#ring)", opacity=(1, 1, 0.8, 0.45, 0.15)[frame])
    art += dot(0, 0, radius, "none", stroke="#fff", stroke_width=(3, 3, 2.2, 1.2, 0.5)[frame])
    for index in range(3):
        start = index * 120 + frame * 35
        art += shape(crescent(start, start + 95, radius * 0.8, (2, 3.5, 4, 2.4, 1)[frame]), "#fff", opacity=0.85)
    for index in range(8):
        angle = index * 45 + frame * 11
        art += twinkle(*polar(radius + 1, angle), (4, 8, 10, 8.5, 5.5)[frame] * (0.65 if index % 2 else 1))
        art += dot(*polar(radius + 5, angle + 22), 1.2, "#fff")
    if frame < 3:
        art += twinkle(0, 0, (20, 15, 7)[frame])
    return group(art, opacity=(1, 1, 1, 0.9, 0.6)[frame])


def hit(frame: int) -> str:
    return spark(frame, 32, 10, "#ff9420", "#ffec70", "amber")


def generate() -> None:
    defs = (
        radial("amber", "#fff6c0", "#ffc83c/.6", "#ff9020/0")
        + radial("pink", "#fff", "#ff78b8/.7", "#ff3c8c/0")
        + radial("ring", "#fff/0", "#fff/.05", "#fff/.15", "#fff/.55", "#fff/0")
        + blur("soft", 1.8)
    )
    rows = [
        [place(effect(frame), 48, 48) for frame in range(FRAMES)]
        for effect in (hit, critical, explosion, dust, slash, cast)
    ]
    save_sheet("effects", 96, 96, rows, defs)
