"""Five swords, in the materials of the five bows. They point up, with their middle at the origin."""

from characters.paint import (
    CREAM,
    GOLD,
    LEATHER,
    RED,
    WHITE,
    WOOD,
    Tones,
    dot,
    fill,
    glow,
    inked,
    leaf,
    line,
    oval,
    place,
    solid,
    sparkle,
    tube,
)
from characters.weapons import GEM
from stand_ins.figure import band

from .bows import BARK, CINDER, EBONY, FIRE, ICE, SAPPHIRE

STEEL = Tones("#ffffff", "#d0dcec", "#8c9cbc")
IRON = Tones("#b4c0d8", "#7c88a8", "#505878")


def mirrored(half: str) -> str:
    return half + place(half, scale=(-1, 1))


def ruby(x: float, y: float, radius: float) -> str:
    return inked(oval(x, y, radius, radius), "#ff3848", 0.7, LEATHER.shade) + dot(
        x - radius / 3, y - radius / 3, radius / 3
    )


def glint(x: float, y: float, size: float, colour: str = WHITE) -> str:
    """A sparkle that is upright once its weapon leans."""
    return place(sparkle(0, 0, size, colour), (x, y), -45)


def _grip(colour: str, thread: str) -> str:
    return band("M0 9V15", colour, 3) + line("M-1.2 11.4l2.4-.8M-1.2 13.6l2.4-.8", thread, 0.7)


def wooden() -> str:
    grain = line("M-.8 5Q-1.6-1-.6-5M1.2-3Q.6-8 1-12", WOOD.shade, 0.6)
    return (
        tube("M0 8V15", BARK, 2.6, 1)
        + line("M-1.2 11.4l2.4-.8M-1.2 13.4l2.4-.8", CREAM.base, 0.9)
        + solid("M-2.8 8L-3.2-5L-2-6L-3.2-7V-12Q-2.4-16 0-17.4Q2.4-16 3.2-12L2.8 8Z", WOOD, grain, 1, 1.1)
        + place(leaf(), (4, 7), -50, 0.55)
        + tube("M-5.6 8.2L0 7.4L5.6 8", BARK, 2, 1)
    )


def iron() -> str:
    bevel = fill("M0-20V8H5V-20Z", STEEL.shade, 0.55) + line("M-1.7 4V-12.6", WHITE, 0.9)
    return (
        _grip(GEM.shade, GEM.base)
        + solid("M-3.2 7L-3.7-13L0-19.4L3.7-13L3.2 7Z", STEEL, bevel, 0.4, 1.1)
        + solid("M-7.6 5.2Q0 7 7.6 5.2Q8.6 7.4 7 9Q0 10-7 9Q-8.6 7.4-7.6 5.2Z", IRON, depth=0.8, ink=1.1)
        + inked(oval(0, 7.8, 1.5, 1.5), GEM.base, 0.7)
        + solid(oval(0, 16.4, 2.2, 2.2), IRON, depth=0.7, ink=1.1)
    )


def horn() -> str:
    ridges = line("M1 2h4M1.6-2h4M2-6h4M2-10l4 .6", WOOD.base, 0.6) + line("M-2.6 7Q-.8-6-1.4-19", EBONY.base, 2.6)
    quillon = solid(
        "M1 6Q6.6 6.6 6.8 1.4Q10 4.6 8 8Q6 10.4 1 9.6Z", CREAM, line("M5 6v4M7 5.6l2 2", WOOD.base, 0.6), 0.8, 1
    )
    return (
        _grip(RED.base, RED.shade)
        + solid("M-3.2 7Q-1.6-6-1.8-18.6C6.6-14 7-6 3.2 7Z", CREAM, ridges, 1, 1.1)
        + mirrored(quillon)
        + solid("M-3 5.6H3L2.6 10H-2.6Z", EBONY, line("M-3 7.8H3", GOLD.base, 1.2), 0.6, 1)
        + solid("M-2.2 15H2.2L0 19Z", GOLD, depth=0.6, ink=1)
    )


def frost() -> str:
    facets = fill("M0-20V8H6V-20Z", ICE.shade, 0.5) + line("M-4.6-11L0-9L4.6-11M-4-2L0 0L4-2", ICE.shade, 0.6)
    blade = "M-2.8 7L-4.8-2.4L-3.2-1.8L-4.6-11.4L0-20L4.6-11.4L3.2-1.8L4.8-2.4L2.8 7Z"
    return (
        glow(0, -1, 11, 16, "#8fe4ff", 0.5)
        + _grip(SAPPHIRE.base, SAPPHIRE.light)
        + solid(blade, ICE, facets + line("M-1.4 3V-14", WHITE, 0.9), 0.5, 1.1)
        + mirrored(solid("M1 6L10 2.6L6.6 8L8 11L1 9.6Z", ICE, depth=0.8, ink=1))
        + solid("M0 3.4L3.6 7.6L0 11.4L-3.6 7.6Z", SAPPHIRE, sparkle(-0.4, 7.2, 2.2), 0.8, 1)
        + solid("M0 14.2L2.3 16.4L0 19.4L-2.3 16.4Z", ICE, depth=0.6, ink=1)
        + glint(-9, -7, 3)
        + glint(9, -4, 2.4)
    )


def ember() -> str:
    flames = solid("M2 6Q8 3 8.4-3.4L6.4-2Q9-7 7.4-11.4L6-9Q6.6-14 3-16L0-14Z", FIRE, depth=0.7, ink=1)
    blade = solid(
        "M-3 7Q-5-3-4-12L0-20L4-12Q5-3 3 7Z",
        CINDER,
        fill("M0-15.6Q2.6-7 1.2 6H-1.2Q-2.6-7 0-15.6Z", FIRE.base) + line("M0 5V-10", FIRE.light, 1),
        0.8,
        1.1,
    )
    return (
        glow(0, -0.6, 13, 16, "#ffa030", 0.6)
        + _grip(CINDER.base, GOLD.base)
        + mirrored(flames)
        + blade
        + solid(
            "M0 3.6L3.6 6Q7 6 9.6 2.6Q10 9.6 3 10L0 11.6L-3 10Q-10 9.6-9.6 2.6Q-7 6-3.6 6Z", GOLD, depth=0.8, ink=1.1
        )
        + ruby(0, 7.6, 2.1)
        + solid("M0 14.2L2.5 16.4L0 19.4L-2.5 16.4Z", GOLD, depth=0.6, ink=1)
        + glint(-12, -3, 2.6, GOLD.light)
    )
