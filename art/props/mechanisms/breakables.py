"""What the player smashes. Each stands on the origin."""

from itertools import pairwise

from ..draw import (
    INK,
    Point,
    box,
    burst,
    dot,
    group,
    inked,
    line,
    place,
    polar,
    polygon,
    polyline,
    shape,
)
from .materials import (
    IRON,
    OAK,
    RED,
    STONE,
    WOOD,
    Tones,
    bar,
    clipped,
    rectangle,
    slab,
    stud,
)

HOLLOW: str = "#2c1c16"
CREAM: str = "#fff6e0"
MASONRY: tuple[Tones, ...] = (STONE, Tones("#e6dccc", "#bcb0a2", "#908488"), Tones("#f4ecdc", "#d0c6b6", "#a0969a"))
DEBRIS_FRAMES: int = 5


def crack(points: list[Point], width: float, lip: str) -> str:
    """Widest at its first point, with a lit edge below."""
    halves = [width / 2 * (1 - index / (len(points) - 1)) for index in range(len(points))]
    sides = [
        [(x + sign * half, y + sign * half / 2) for (x, y), half in zip(points, halves, strict=True)]
        for sign in (1, -1)
    ]
    d = polygon([*sides[0], *reversed(sides[1])])
    return place(inked(d, lip, 0.7, lip), 0.6, 0.6) + inked(d, HOLLOW, 0.7, HOLLOW)


def crate(cracked: bool) -> str:
    art = "".join(bar(x, -44, -4, 8.5, OAK) for x in (-12.75, -4.25, 4.25, 12.75))
    art += line("M-13-36q1 3 0 7M-4.6-38q-.8 2 0 5M12.4-20q1 3 0 7M4-14q-.8 2 0 4", OAK.dark, 0.7)
    art += box(-17, -41, 34, 2.4, INK, opacity=0.3)
    grain = line("M-17 .2h8M4-.2h11", WOOD.dark, 0.6)
    if cracked:
        art += inked("M-8.5-34-6.4-37-4.6-33-2-38 0-33V-16L-2.4-12-4-16-6.4-13-8.5-17Z", HOLLOW, 0.9)
        art += crack([(4, -8), (5.4, -13), (3, -17), (4.6, -23)], 2.2, OAK.light)
        half = "M-27-3.5H-4L-7-1.4-1.4-.4-6 1.2-3 3.5H-27Z"
        piece = shape(half, WOOD.middle) + shape("M-4-3.5-7-1.4-1.4-.4-6 1.2-3 3.5H-7L-10 0-8-3.5Z", CREAM)
        piece += line("M-25-2.2H-11", WOOD.light, 0.9) + line(half, INK, 1.2)
        art += place(piece, 2, -19, -34) + place(piece, -1.4, -27.6, 146)
    else:
        art += place(slab(-27, -3.5, 54, 7, WOOD) + grain, 0, -24, -45)
    art += "".join(bar(x, -46, -2, 6.5, WOOD) for x in (-20, 20))
    art += "".join(slab(-23.3, y, 46.6, 6.6, WOOD) + place(grain, 1, y + 3.2, scale=(0.7, 1)) for y in (-47.3, -7.3))
    for x in (-1, 1):
        for y in (-1, 1):
            corner = inked("M23.3 23.3H13.5V17.4H17.4V13.5H23.3Z", IRON.middle, 1.1)
            art += place(corner, 0, -24, scale=(x, y)) + stud(x * 20.2, y * 20.2 - 24)
    if cracked:
        art += crack([(-5, -46.4), (-2, -44.6), (-4, -42.6), (-2, -40.6)], 3, WOOD.light)
        art += crack([(22.4, -19), (19.6, -21), (20.4, -25), (18, -28)], 2.2, WOOD.light)
        art += crack([(-4, -1.6), (-1, -4), (3, -3.4), (8, -5.4)], 2, WOOD.light)
    return art + box(-23.3, -47.3, 46.6, 46.6, "none", rx=1, stroke=INK, stroke_width=1.4)


def wall(cracked: bool) -> str:
    """A joint lies on the top and bottom edges, where copies meet."""
    art = box(-24, -48, 48, 48, INK)
    courses = ((-23.4, -7, 10, 23.4), (-23.4, -14, 3, 23.4), (-23.4, -5, 12, 23.4), (-23.4, -13, 5, 23.4))
    for row, joints in enumerate(courses):
        for index, (left, right) in enumerate(pairwise(joints)):
            tones, top = MASONRY[(row * 2 + index) % 3], row * 12 - 48
            art += slab(left, top + 0.25, right - left, 11.5, tones, corner=2)
            pit = left + 3 + (row * 5 + index * 3) % 4
            art += line(f"M{pit:g} {top + 5 + index}h1.2m1.6 1.4h.2", tones.dark, 0.8)
    cracks: list[tuple[list[Point], float]] = [
        ([(0, -25), (-3, -30), (2, -34), (-1, -39), (3, -42), (1, -47)], 3),
        ([(0, -25), (4, -20), (0, -15), (-4, -10), (-1, -6), (-3, -1)], 3),
        ([(-2, -30), (-8, -28), (-11, -33), (-17, -31)], 1.6),
        ([(3, -20), (9, -17), (14, -20), (18, -16)], 1.6),
    ]
    if cracked:
        cracks = [(points, width * 1.3) for points, width in cracks]
        cracks += [
            ([(15, -47), (13, -43), (17, -40), (15, -34), (19, -30), (17, -26)], 2.2),
            ([(-23, -19), (-19, -16), (-16, -19), (-12, -15), (-8, -16)], 2.2),
            ([(-16, -47), (-13, -44), (-16, -41), (-14, -37)], 1.8),
            ([(14, -1), (11, -5), (15, -8), (13, -12)], 2),
            ([(-17, -1), (-19, -5), (-16, -8)], 1.4),
        ]
        # Corners have fallen out of the stones, along their joints.
        for gap in (
            "M3-36H11L9-33 6-32 3-28Z",
            "M-14-24H-5V-19L-8-21.6-11-21Z",
            "M-13-12H-6L-9-9-10-6-13-5Z",
            "M16-12 19-14 20-17 23-18V-12Z",
        ):
            art += place(shape(gap, STONE.light), 0.6, 0.8) + inked(gap, "#54424a", 1)
    art += "".join(crack(points, width, STONE.light) for points, width in cracks)
    return clipped(rectangle(-24, -48, 48, 48), art)


def bullseye(chipped: bool) -> str:
    radius = 16.4
    rim = [polar(radius, angle) for angle in range(-20, 295 if chipped else 340, 5)]
    outline = polygon([*rim, (4.4, -10.4), (7.6, -9.6), (7, -4.6), (11.6, -6.6)] if chipped else rim)
    face = dot(0, 0, radius, WOOD.middle) + dot(0, 0, 13.8, RED.middle, stroke=INK, stroke_width=0.9)
    face += (
        dot(0, 0, 10.4, CREAM) + dot(0, 0, 7, RED.middle) + dot(0, 0, 3.4, "#ffd23c", stroke=RED.dark, stroke_width=0.7)
    )
    face += shape("M-15 9A17 17 0 0 0 14-11L24 0 10 24Z", "#5a1830", opacity=0.2)
    face += line(polyline(polar(12, angle) for angle in range(200, 251, 10)), RED.light, 1.1)
    if chipped:
        face += crack([(7, -5), (3, -3), (1, 2), (-4, 3), (-7, 9)], 2.4, CREAM)
        face += crack([(-16, -3), (-12, -2), (-10, -5), (-7, -4)], 1.6, CREAM)
    return group(
        bar(0, -20, -2, 6, OAK),
        inked("M-3-11-9-3H-3ZM3-11 9-3H3Z", OAK.middle, 1.1),
        slab(-12, -4, 24, 4.5, WOOD, corner=1.4, edge=1.3),
        place(clipped(outline, face) + line(outline, INK, 1.4), 0, -30.5, 7 if chipped else 0),
    )


def chunk(index: int) -> str:
    """Stone and wood by turns, so that one burst suits both."""
    if index % 2:
        d = "M-5.4-1.8 3.4-2 5.6-.8 3.6.2 5 1.8-4 2-3.4.2Z"
        return shape(d, WOOD.middle) + line("M-3-.7H2.4", WOOD.light, 0.8) + line(d, INK, 1)
    d = "M-4-1-1.6-3.8 3-3 4.2 1 1 3.6-3 2.6Z"
    return shape(d, STONE.middle) + shape("M4.2 1 1 3.6-3 2.6 .6 1 3-3Z", STONE.dark) + line(d, INK, 1)


def debris(frame: int) -> str:
    """About the origin. It stays above the floor, which is 24 below."""
    spread, size, fade = ((9, 7, 1), (14, 9, 1), (17, 8.4, 0.8), (19, 6.6, 0.55), (21, 4.4, 0.3))[frame]
    puffs = [
        (*polar(spread * (0.3 + 0.7 * index / 12) ** 0.8, index * 137.5), size * (1.15 - index * 0.045))
        for index in range(13)
    ]
    dust = "".join(dot(x, y - frame, radius + 0.7, "#a89880") for x, y, radius in puffs)
    dust += "".join(dot(x, y - frame, radius, "#dccfb8") for x, y, radius in puffs)
    dust += "".join(dot(x - radius * 0.14, y - frame - radius * 0.2, radius * 0.74, CREAM) for x, y, radius in puffs)
    art = group(dust, opacity=fade)
    if frame == 0:
        art += inked(burst((23, 17, 22, 16, 21, 17, 22, 16), 10), "#fff", 1.2, "#ffb52e")
    chunks = ""
    for index in range(8):
        x, y = polar(
            (14, 22, 26, 28, 29)[frame] * (1, 0.62, 0.92, 0.8, 0.5)[index % 5], index * 45 + index % 3 * 11 - 125
        )
        y = min(y - 2 + frame**2 * 0.55, 21)
        chunks += place(
            chunk(index),
            x,
            y,
            index * 70 + frame * 38 * (1 if x > 0 else -1),
            (0.9, 1.15, 1.05, 0.9, 0.65)[frame] * (1 - index % 3 * 0.16),
        )
    return art + group(chunks, opacity=min(1, fade + 0.25))
