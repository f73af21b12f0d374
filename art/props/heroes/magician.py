"""Motifs for the magician's icons, each drawn about the origin."""

from characters.paint import GOLD, WHITE, Tones, solid

from ..draw import INK, dot, inked, line, oval, place, shape, twinkle
from ..effects import cloud
from ..growth.potions import AZURE
from ..missiles import arrow
from .emblems import SHIELD, up
from .forms import blaze, bubble, cross, cut, snowflake

DROP: str = "M0-14C4-7 10-2 10 4A10 9.4 0 0 1-10 4C-10-2-4-7 0-14Z"
MINT = Tones("#e4ffc0", "#78e060", "#34a848")
LILAC = Tones("#ffffff", "#e4c8ff", "#b484f0")


def _mana() -> str:
    return solid(DROP, AZURE, line("M-6 4Q-6 0-3-3.6", WHITE, 1.7, opacity=0.9), 1.8, 1.4)


def magic_claw() -> str:
    rakes = "".join(
        place(cut(half, 6.4, "#501878", "#ff8cf0", -2.4), 0, y) for y, half in ((-7.4, 14), (1.6, 18.5), (10.6, 14))
    )
    return place(rakes, turn=-52) + twinkle(12, 12, 3.4) + twinkle(-12, -12, 3)


def magic_guard() -> str:
    ward = dot(0, 0, 15.4, "#a8efff", fill_opacity=0.25, stroke="#c8f6ff", stroke_width=1.3)
    return (
        ward
        + place(solid(SHIELD, LILAC, place(_mana(), scale=0.62), 1.4, 1.4), 0, 0.6, scale=0.92)
        + twinkle(11, -11, 4.6)
    )


def teleport() -> str:
    """A leap from a ring that is left empty to one that is full of light."""
    left = oval(-9, 10, 5.6, 2.6, "none", stroke="#a8efff", stroke_width=1.4, stroke_dasharray="1.6 2.4")
    beam = shape("M1.6 10L.4-17H15.6L14.4 10Z", "#7cdcff", opacity=0.5) + shape(
        "M5 10L4.4-17H11.6L11 10Z", "#c8f6ff", opacity=0.6
    )
    ring = oval(8, 10, 7, 3.2, "#c8f6ff", stroke="#fff", stroke_width=1.4)
    leap = inked("M-10 7Q-15-8-3.6-10.4L-4.4-14.4L5-8.6L-2.4-1.6L-2.8-5.6Q-10-4-10 7Z", "#fff45c", 1.2)
    return left + beam + ring + leap + twinkle(8, 0, 8.6)


def fire_arrow() -> str:
    fire = blaze([(-4, 4, 3.6, 17, -4), (4, 4, 3.6, 19, 4), (0, 9, 7.4, 28, 0)], INK)
    return place(place(fire, turn=-90) + place(arrow(32, "#fff", "#ffd23c"), 3), turn=-45)


def poison_breath() -> str:
    fumes = cloud([(-8, 4, 6), (8, 4, 6), (0, 7, 6.4), (-4, -3, 7), (4.6, -2.4, 6.4)], INK, "#58b030", "#a0e848")
    face = line("M-7-1l4 4m0-4l-4 4M3-1l4 4m0-4l-4 4M-3.6 8q1.2-1.8 2.4 0t2.4 0t2.4 0", INK, 1.4)
    return (
        fumes
        + face
        + bubble(11, -11, 3.2, "#d088f8", INK)
        + bubble(-12, -11, 2.2, edge=INK)
        + bubble(4, -13.6, 1.7, edge=INK)
    )


def cold_beam() -> str:
    flake = snowflake(14, "#182860", 5) + snowflake(14, "#c8f4ff", 2.6)
    return flake + inked("M0-5L4.3-2.5V2.5L0 5L-4.3 2.5V-2.5Z", "#fff", 1.1, "#50a0ec") + twinkle(12, -13, 3)


def thunderbolt() -> str:
    bolt = solid("M-1-15H9L3-4.4H10.6L-6.6 16L-2 2.4H-9.6Z", GOLD, line("M.6-12.6L-5.6 .4", WHITE, 1.3), 1.2, 1.4)
    return line("M-9-12L-13-8L-10-7L-14-3M13 3L9 7L12 8L8 13", "#fff8a0", 1.3) + bolt


def heal() -> str:
    plus = solid(cross(12), MINT, line("M-2-4V-9.4H1", WHITE, 1.3), 1.6, 1.4)
    return (
        dot(0, 0, 14.6, "#fff8c0", opacity=0.3) + plus + twinkle(11, -11, 5, "#fff8a0") + twinkle(-11, 11, 4, "#fff8a0")
    )


def mp_boost() -> str:
    return place(_mana(), -2.5, 0) + up(8.6, 8)
