"""Blades and claws landing on a mob, whose middle is at the origin."""

import math
import random

from ..draw import burst, dot, group, place, polar, polygon, shape, twinkle
from ..effects import crescent, ray
from .forms import cut


def heavy(frame: int) -> str:
    """A flash, then the cut parts in two and the chips fall."""
    art = ""
    if frame < 3:
        reach = (20, 38, 24)[frame]
        tips = [reach * size for size in (1, 0.6, 0.85, 0.55, 0.95, 0.65, 0.8, 0.5, 0.9, 0.6)]
        art += shape(burst(tips, reach * 0.34, -60), "#ffc83c", stroke="#e8581c", stroke_width=1.2)
        art += shape(burst([tip * 0.66 for tip in tips], reach * 0.22, -60), "#fff8c8")
    if frame in (2, 3):
        for start in (-112, 68):
            art += shape(crescent(start + 10, start + 150, 14 + frame * 8, 10 - frame * 2.6), "#fff0b0", opacity=0.85)
    half, width, gap = ((42, 6, 0), (53, 17, 0), (52, 8, 4), (46, 4, 7), (34, 1.8, 9))[frame]
    for side in (-1, 1) if gap else (0,):
        art += place(place(cut(half, width, "#d8401c", "#ffc83c", -2), side * gap * 0.5, side * gap), turn=52)
    chance = random.Random(3)
    for index in range(9 if frame else 0):
        angle, size = index * 40 + chance.uniform(-12, 12), chance.uniform(0.75, 1.2)
        x, y = polar((0, 22, 32, 37, 39)[frame] * chance.uniform(0.8, 1), angle)
        chip = shape("M5.4 0L-2-3.4L-4 1L0 3Z", "#ffb030", stroke="#a83c18", stroke_width=0.9) + shape(
            "M4 0L-1.8-2.6L-3 .4Z", "#fff8d8"
        )
        art += place(chip, x, y + (frame - 1) ** 2 * 0.6, angle + frame * 40, size * (0, 0.9, 1.1, 0.9, 0.55)[frame])
    return group(art, opacity=(1, 1, 1, 0.95, 0.65)[frame])


def cuts(frame: int) -> str:
    art = ""
    for born, x, y, turn in ((0, 0, -1, 36), (1, 1, 0, -40), (2, 0, 5, -8), (2, 5, 0, 76)):
        age = frame - born
        if 0 <= age < 3:
            art += place(cut((38, 42, 36)[age], (7.5, 4.4, 1.6)[age], "#a82078", "#ff9cd8", 1.6), x, y, turn)
            for side in (-1, 1) if age else ():
                near = 14 + age * 9
                art += ray(
                    turn + 90 * side + 24,
                    near,
                    near + 12 - age * 3,
                    2 - age * 0.5,
                    "#fff",
                    stroke="#d848a0",
                    stroke_width=0.6,
                )
    if frame < 4:
        art += place(twinkle(0, 0, (11, 12, 14, 7)[frame]), turn=frame * 22)
    return art


def claw(frame: int) -> str:
    """Three tears, ragged along one side, that are drawn from the top right."""
    reach, width = ((0.45, 5), (0.85, 8.5), (1, 9), (1, 4.6), (1, 1.8))[frame]
    art = ""
    for lane, half in ((-15, 33), (0, 43), (15, 33)):
        start, end = -half * (1, 1, 1, 0.85, 0.5)[frame], half * (2 * reach - 1)
        for colour, size in (("#c868ff", 1), ("#ffd0ff", 0.62), ("#fff", 0.3)):
            spine = []
            for step in range(19):
                x = start + (end - start) * step / 18
                spine.append((x, lane + 5 - x * x / 170, width * size * math.sin(math.pi * (step / 18) ** 1.25) / 2))
            smooth = [(x, y + thick) for x, y, thick in spine]
            ragged = [
                (x - (step % 3 == 0) * thick, y - thick * (1.6 if step % 3 == 0 and size == 1 else 0.9))
                for step, (x, y, thick) in enumerate(spine)
            ]
            art += shape(
                polygon(smooth + ragged[::-1]), colour, stroke="#6428b8" if size == 1 else "none", stroke_width=1
            )
    art = place(art, turn=122)
    for index in range(7 if frame else 0):
        x, y = polar(20 + frame * 4 + index % 2 * 5, index * 51 + 5)
        art += twinkle(x, y, (0, 4, 6.5, 6, 4)[frame] - index % 3 * 0.7, "#ffe8ff", stroke="#a048e8", stroke_width=0.5)
    return group(art, opacity=(1, 1, 1, 0.9, 0.6)[frame])


def drain(frame: int) -> str:
    """Motes spiral in, and end as one bright bead."""
    art = ""
    for index in range(9 if frame < 4 else 0):
        distance = (36, 30, 21, 12)[frame] * (1 - index % 3 * 0.13)
        size = (0.7, 1, 1, 0.7)[frame] * (1 - index % 3 * 0.15)
        mote = shape("M15-7Q7-1 1.6 3.4L-1-3.6Q6-3 15-7Z", "#f83c54", opacity=0.65)
        mote += dot(0, 0, 4, "#f83c54", stroke="#8c1030", stroke_width=1) + dot(-0.6, 0, 1.9, "#ffd8dc")
        art += place(place(mote, distance, scale=size), turn=index * 40 + frame * 17)
    if frame:
        radius = (0, 3, 5.5, 9, 6)[frame]
        art += dot(0, 0, radius * 1.7, "#ff5068", opacity=0.3) + dot(
            0, 0, radius, "#ff5068", stroke="#a01438", stroke_width=1
        )
        art += twinkle(0, 0, (0, 4, 8, 15, 20)[frame])
    if frame == 4:
        art += dot(0, 0, 17, "none", stroke="#ff7888", stroke_width=1.4)
    return art
