"""Motifs for the thief's icons, each drawn about the origin."""

from characters.paint import CREAM, GOLD, LEATHER, RED, WHITE, Tones, fill, solid
from stand_ins.figure import band

from ..draw import INK, dot, inked, line, place, shape
from ..effects import crescent
from ..growth import claws
from ..growth.swords import STEEL, mirrored
from .emblems import booster, flash, heart, mastery

HOOD = Tones("#786cb0", "#484078", "#2c2450")


def _dagger() -> str:
    """It points up."""
    blade = solid("M-2.6 4Q-5-5 0-15Q5-5 2.6 4Z", STEEL, fill("M0-15V4H5V-15Z", STEEL.shade, 0.5), 0.4, 1.1)
    return (
        band("M0 5V11", RED.base, 3)
        + blade
        + band("M-4.4 3.6Q0 5.6 4.4 3.6", GOLD.base, 1.8)
        + dot(0, 12.4, 1.9, GOLD.base, stroke=INK, stroke_width=0.9)
    )


def lucky_seven() -> str:
    seven = solid("M-9.6-13H9.6V-8Q2 1 .6 13.6H-6.6Q-5 1 2-7H-9.6Z", GOLD, line("M-7.6-11H4", WHITE, 1.1), 1.2, 1.4)
    return place(seven, -1) + place(claws.star(), 9, 7.6, 15, 0.74) + place(claws.star(), -10, 0.6, -10, 0.6)


def double_stab() -> str:
    thrust = shape("M0-19L6-8L0-12L-6-8Z", "#fff45c") + _dagger()
    return place(thrust, -5, -3.6, 45, 0.95) + place(thrust, 3.6, 6, 45, 0.95)


def disorder() -> str:
    """A snapped sword, and the sign of less."""
    stump = solid("M-3.6 5V-5L-1-2.6L1-6L3.6-3V5Z", STEEL, depth=1, ink=1.1)
    hilt = band("M0 6V12", LEATHER.base, 3) + stump + band("M-6 5.6H6", GOLD.base, 2.2)
    tip = solid("M-3.6 3L-1 5.4L1 2L3.6 5V-3L0-9L-3.6-3Z", STEEL, depth=1, ink=1.1)
    down = inked("M0 8.4L7.4 0H3.2V-8H-3.2V0H-7.4Z", "#ff7c98", 1.3)
    return place(hilt, -7.6, 3, 14) + place(tip, 0.6, -9, 58) + place(down, 8.4, 6.4)


def dark_sight() -> str:
    """A hood, whose hem turns to smoke."""
    outline = (
        "M1-15C9-11 13-3 12 5Q16 9 14 14Q10 10 7.6 14.6Q4 10 0 15"
        "Q-4 10-7.6 14.6Q-10 10-14 14Q-16 9-12 5C-13-4-8-11 1-15Z"
    )
    face = shape("M0-8Q9-3 8.4 4Q0 11-8.4 4Q-9-3 0-8Z", "#140c24") + mirrored(
        shape("M1.4 2L6.8-1Q6.4 4.4 1.4 2Z", "#fff45c")
    )
    return line(outline, "#dcc0ff", 3.4, opacity=0.7) + solid(outline, HOOD, face, 1.4, 1.2)


def keen_eyes() -> str:
    iris = dot(0, 0, 6.6, "#34c8a0", stroke=INK, stroke_width=1) + dot(0, 0, 3.2, INK) + dot(-2.2, -2.4, 1.6, WHITE)
    sights = line("M0-15V-11M0 11V15", "#fff45c", 2)
    return (
        dot(0, 0, 13, "none", stroke="#fff45c", stroke_width=1.2)
        + sights
        + solid("M-15 1Q0-16 15-1Q2 15-15 1Z", CREAM, iris, 1, 1.7)
    )


def critical_throw() -> str:
    return place(flash(0, 0, 21, "#ff6ca8"), turn=18) + flash(0, 0, 18) + place(claws.star(), turn=10, scale=1.15)


def haste() -> str:
    """A winged boot."""
    trim = line("M-6 11.4H16", CREAM.base, 2.4) + inked("M-5-12H8V-6.6H-5Z", GOLD.base, 1)
    boot = solid("M-3.6-10.6H6L5.4 1Q14.6 3 14.6 9.6V12H-3.6Q-5.4 6-3 1Z", RED, trim, 1.2, 1.3)
    feathers = line("M-1 0L-8-4.6M-1 1L-7 .4", CREAM.shade, 0.9)
    wing = solid("M2 1Q0-7-14.6-12.6Q-15.6-7-11-5Q-15-4-9.6 0Q-11.6 3-6 3.4Q0 6 2 1Z", CREAM, feathers, 1, 1.2)
    return line("M-15 7.4H-8M-13 11.4H-7.6", "#fff45c", 1.5) + boot + wing


def drain() -> str:
    """Drops swirl into a heart."""
    drop = inked("M-7 0Q-1-3.4 1.6-2.6A2.7 2.7 0 0 1 1.6 2.6Q-2 2-7 0Z", "#ff7888", 1)
    swirl = "".join(
        place(shape(crescent(-75, -10, 14.6, 2.6), "#ffd0e0") + place(drop, 13, 3, 112), turn=turn)
        for turn in (-50, 70, 190)
    )
    return swirl + place(heart(RED), 0, 0.4, scale=0.7)


def savage_blow() -> str:
    """A fan of thrusts from one dagger."""
    fan = "".join(
        place(place(shape("M-13 0L2-1.5L1-3.2L9 0L1 3.2L2 1.5Z", "#fff45c"), 17), -10, 10, turn)
        for turn in (-88, -67, -45, -23, -2)
    )
    return fan + place(_dagger(), -4.6, 4.6, 45, 0.92)


def claw_mastery() -> str:
    return mastery(place(claws.iron(), 0, -1, scale=0.86))


def claw_booster() -> str:
    return booster(place(claws.iron(), -7.8, 0.6, scale=(0.8, 0.92)))
