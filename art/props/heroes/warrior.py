"""Motifs for the warrior's icons, each drawn about the origin."""

from characters.paint import GOLD, RED, WHITE, fill, solid

from ..draw import INK, dot, inked, line, place, shape, twinkle
from ..effects import crescent
from ..growth.swords import IRON, STEEL, mirrored
from .emblems import SHIELD, SKIN, booster, flash, heart, mastery, sword, up
from .forms import blaze


def power_strike() -> str:
    rush = line("M4-16L-1-11M16-4L11 1", "#fff", 1.5)
    return flash(-6, 6, 16) + rush + sword(1.5, -1.5, 225, 0.95)


def slash_blast() -> str:
    ring = shape(crescent(-75, 235, 17, 9), "#ffe45a") + shape(crescent(-65, 232, 17, 5), "#fff")
    return place(ring, 0, 3, -8, (1, 0.7)) + sword(0, -3.5, 20, 0.76) + twinkle(-11, -11, 4)


def iron_body() -> str:
    ridge = fill("M0-14V14H14V-14Z", STEEL.shade, 0.45) + line("M-10-1L0 2.6L10-1", IRON.base, 1)
    plate = solid("M-5-12L-11-8L-9.6 1L-7 8L-8.6 12Q0 15.6 8.6 12L7 8L9.6 1L11-8L5-12Q0-6-5-12Z", STEEL, ridge, 1)
    shoulder = solid("M6.4-12Q15-12.6 15.4-3L10-2Q7-6 6.4-12Z", IRON, dot(11.4, -7, 1, WHITE), 1, 1.2)
    return (
        plate
        + inked("M-7.2 6.6Q0 8.6 7.2 6.6V9.2Q0 11.2-7.2 9.2Z", GOLD.base, 1)
        + mirrored(shoulder)
        + twinkle(-4.4, -3.6, 4.4)
    )


def sword_mastery() -> str:
    return mastery(sword(0, -0.5, 0, 0.82))


def final_attack() -> str:
    """A golden blade follows the first."""
    second = solid("M-3.7 6L-4.3-13L0-19.4L4.3-13L3.7 6Z", GOLD, line("M-1.4 4V-13", WHITE, 1.2), 1, 1.2)
    return flash(0, -3, 16, "#fff") + sword(0, 0, -42, 0.9) + place(sword(turn=0) + second, 0, 0, 42, 0.9)


def sword_booster() -> str:
    return booster(sword(-8.4, 0, 0, 0.82))


def rage() -> str:
    """A flame with a scowl."""
    fire = blaze([(-7, 5, 5.5, 16, -5), (7, 5, 5.5, 17, 5), (0, 4, 10.5, 21, 2)], INK)
    eye = inked("M1.6 3.6L8.4-.6Q8.4 5.8 1.6 3.6Z", "#fff", 1.2) + line("M1 3.4L9.4-1.8", INK, 1.9)
    return fire + mirrored(eye) + inked("M-4.4 11Q-4 7.4 0 7.4T4.4 11Q0 9.8-4.4 11Z", "#fff", 1.2)


def power_guard() -> str:
    """A blow glances off a shield."""
    face = place(inked(SHIELD, RED.base, 1.2), scale=0.68) + inked("M0-5L3.6 0L0 5L-3.6 0Z", GOLD.light, 0.9)
    path = "M15 10L5 1L11.6-7.6"
    back = line(path, INK, 5) + inked("M15.4-13L14.8-3.6L6.8-9.6Z", "#fff", 1.2) + line(path, "#fff", 2.6)
    return place(solid(SHIELD, GOLD, face, 1.2, 1.4), -4.6, 0, -6, 0.95) + flash(4.6, 1, 8.6) + back


def hyper_body() -> str:
    """A flexed arm."""
    outline = "M-15 2C-12-4-3-4.6 1 1.6Q3.6-2 2.6-6C-1-4-5-6-4.4-10C-3.6-15.6 5-15 7.6-12Q14.6-1 13.6 9Q6 15-15 12Z"
    details = line("M1 1.6L2.4 4.4M-9 6.6Q-3 9 2 7M-1.6-9.4L-.6-6M1.4-10L2.2-7", SKIN.shade, 1.1)
    details += inked("M-18-3H-12.4Q-10 5-12.4 14H-18Z", GOLD.base, 1) + inked("M1-4.6L11-8.6L13-5L2-1.4Z", GOLD.base, 1)
    return solid(outline, SKIN, details, 1.6, 1.4) + place(heart(RED), -10.4, -9.6, -12, 0.42)


def hp_boost() -> str:
    return place(heart(RED), -1.5, -1, scale=1.02) + up(8.6, 8)
