"""Things in flight, heading right, and what ails a mob. `phase` goes from 0 to 1 in a loop."""

import math

from ..draw import burst, dot, inked, line, place, polar, shape, twinkle
from ..effects import cloud, crescent
from ..growth import claws
from .forms import blaze, bubble, shard, sliver


def _wax(age: float) -> float:
    """Grows from nothing and shrinks back, so that the loop has no jump."""
    return math.sqrt(math.sin(math.pi * age))


def star(phase: float) -> str:
    # It has four blades, so a quarter turn is a whole loop.
    whirl = "".join(
        shape(crescent(turn, turn + 110, 10, 2), "#fff", opacity=0.7) for turn in (phase * 180, phase * 180 + 180)
    )
    wake = "".join(
        place(shape(sliver(half, 1.6), "#fff", opacity=0.7), -7 - half, y) for y, half in ((-4, 4), (0, 6), (4, 4))
    )
    return wake + whirl + place(claws.star(), turn=phase * 90, scale=0.76)


def fire_shot(phase: float) -> str:
    sway, lick = polar(1, phase * 360)
    fire = blaze(
        [(-3.4, 1, 3.2, 15 + 3 * lick, -3), (3.4, 1, 3.2, 15 - 3 * lick, 3), (0, 7, 6.2, 28 + 2 * lick, 2.6 * sway)]
    )
    art = place(fire, turn=-90) + inked("M18 0L7-5L9.4-1L-4 0L9.4 1L7 5Z", "#fffbe0", 0.7, "#f08020")
    for lag, y in ((0, -6), (0.5, 6)):
        age = (phase + lag) % 1
        art += dot(-12 - age * 11, y * (1 + age * 0.3), 1.5 - age, "#ffd84c", stroke="#f0601c", stroke_width=0.5)
    return art


def poison_shot(phase: float) -> str:
    ages = [((phase + lag) % 1, y) for lag, y in ((0, -2.4), (0.33, 3), (0.66, 0))]
    art = cloud([(-2 - age * 17, y * (1 + age), 5 - age * 4) for age, y in ages], "#2c6030", "#4c9c34", "#88d440")
    wobble = 0.07 * math.sin(phase * math.tau)
    blob = dot(0, 0, 8, "#58b030", stroke="#245428", stroke_width=1.3) + dot(-0.4, -1, 6.2, "#9ce048")
    blob += bubble(*polar(3.6, phase * 360), 1.9, "#c080f0", "#7848a8") + line("M-4.4-2Q-3.6-5 0-5.4", "#f4ffd8", 1.5)
    return art + place(blob, 5, scale=(1 + wobble, 1 - wobble))


def frozen(phase: float) -> str:
    outline = "M-24-19L-14-28L13-27L25-18L27 17L21 28H-22L-27 18Z"
    art = shape(outline, "#98dcff", opacity=0.42)
    art += shape("M-24-19L-14-28L13-27L25-18L15-17L-15-18Z", "#fff", opacity=0.7)
    art += shape("M-24-19L-15-18L-18 20L-22 28L-27 18Z", "#e0f8ff", opacity=0.55)
    art += shape("M25-18L27 17L21 28H-22L-18 20L18 21L15-17Z", "#4898e8", opacity=0.45)
    art += shape("M-15.6-2L-2-17.6H5L-16.2 7ZM-16.6 11L8-17.2H10L-16.8 13.6Z", "#fff", opacity=0.35)
    art += line(
        "M-15-18L15-17L18 21L-18 20ZM-14-28L-15-18M13-27L15-17M18 21L21 28M17 6L11 10L12 15M11 10L6 9",
        "#fff",
        0.9,
        opacity=0.8,
    )
    art += line(outline, "#2c5cb8", 1.3)
    for x, turn, length in ((-22, -118, 15), (-19, -80, 10), (22, -64, 17), (18, -100, 9)):
        art += place(shard(length, 3), x, 28, turn)
    for lag, x, y in ((0, -15, -18), (0.35, 17, 14), (0.7, 16, -21)):
        art += twinkle(x, y, 7 * math.sin(math.pi * ((phase + lag) % 1)) ** 2)
    return art


def stunned(phase: float) -> str:
    """Three stars, so a third of a turn is a whole loop."""
    art = ""
    for angle in sorted(((phase + index) * 120 for index in range(3)), key=lambda it: polar(1, it)[1]):
        x, depth = polar(1, angle)
        art += place(
            shape(crescent(angle - 85, angle, 18, 4), "#fff4b0", stroke="#e0a028", stroke_width=0.6), scale=(1, 0.36)
        )
        spark = inked(burst([5.6] * 5, 2.9), "#ffdc44", 1, "#8c5014") + dot(-0.8, -1, 1, "#fff")
        art += place(spark, x * 17, depth * 6, x * 20, 0.92 + depth * 0.18)
    return art


def poisoned(phase: float) -> str:
    art = ""
    for lag, lane, size in (
        (0.05, -13, 4.6),
        (0.55, -6, 3),
        (0.3, 3, 5.2),
        (0.8, 13, 4),
        (0.45, 17, 2.4),
        (0.68, -18, 2.4),
    ):
        age = (phase + lag) % 1
        x, y = lane + 2 * math.sin(age * math.tau + lane), 15 - age * 34
        if age < 0.84:
            art += bubble(x, y, size * (0.45 + age * 0.75))
        else:
            art += place(
                "".join(
                    place(line(f"M{size * 0.7:.1f} 0h1.8", "#68c030", 1.2), turn=turn) for turn in range(0, 360, 60)
                ),
                x,
                y,
            )
    return art


def lowered(phase: float) -> str:
    arrow = inked("M0 6.4L6 -.4H2.5V-6.4H-2.5V-.4H-6Z", "#b064f0", 1.1, "#44186c") + line(
        "M-1-4.8V.8H-2.8", "#ecd0ff", 1
    )
    art = ""
    for lag, x in ((0.1, -13), (0.45, 0), (0.77, 13)):
        age = (phase + lag) % 1
        art += place(arrow, x, age * 22 - 11, scale=_wax(age))
    return art
