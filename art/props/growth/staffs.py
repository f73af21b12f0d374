"""Five staffs, in the materials of the five bows. They point up, with their middle at the origin."""

from characters.paint import (
    CREAM,
    GOLD,
    RED,
    WHITE,
    WOOD,
    dot,
    fill,
    glow,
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

from .bows import ASH, BARK, CINDER, EBONY, FIRE, ICE, SAPPHIRE
from .swords import glint, mirrored, ruby


def twig() -> str:
    return (
        place(leaf(), (1, 0), -30, 0.6)
        + tube("M0 17L.8 8L-.4 1L.6-5C6-8 5.6-15.6-.4-15.4C-5.6-15-5.6-9-1.4-9.4", BARK, 2.2, 1)
        + line("M-.8 7.4l2.6-.6M-.6 9.4l2.6-.6", CREAM.base, 0.9)
    )


def ash() -> str:
    return (
        tube("M0 18V-4", ASH, 2.2, 1)
        + tube("M0-4C-8.6-8-6-15 0-17.4C6-15 8.6-8 0-4Z", ASH, 1.7, 1)
        + solid(oval(0, -10.6, 3.1, 3.4), GEM, dot(-1, -11.8, 0.9), 0.8, 0.9)
        + band("M0 4V9", GEM.shade, 3.2)
        + line("M-1.4 5l2.8.6M-1.4 7.4l2.8.6", GEM.base, 0.7)
        + band("M-1.6-2.6H1.6", GEM.shade, 1.5)
    )


def horn() -> str:
    ridges = line("M3-7l2 3.4M4.6-8.6l4 1.6M5-11h4", WOOD.base, 0.6)
    prong = solid("M.6-3C9-3.6 10.6-12 3.4-17.4C6-12 5-8 .6-7.4Z", CREAM, ridges, 0.9, 1.1)
    return (
        solid("M-1.8 15H1.8L0 20Z", CREAM, depth=0.6, ink=1)
        + tube("M0 14.4V-4", EBONY, 2.4, 1)
        + mirrored(prong)
        + solid(oval(0, -10.4, 3.4, 3.4), RED, dot(-1.1, -11.6, 1), 0.9, 1)
        + solid("M-2.8-6.6H2.8L1.8-1.4H-1.8Z", GOLD, depth=0.7, ink=1)
        + band("M0 4.6V8", RED.base, 3.2)
        + line("M-1.8 3.2h3.6M-1.8 9.4h3.6", GOLD.base, 1.1)
    )


def frost() -> str:
    facets = fill("M0-21V-3H6V-21Z", ICE.shade, 0.5) + line("M-4.4-13L0-11L4.4-13M0-19V-6", WHITE, 0.7)
    return (
        glow(0, -7, 12, 12, "#8fe4ff", 0.5)
        + tube("M0 15V-3", SAPPHIRE, 2.2, 1)
        + line("M-.8 3l1.6-1M-.8 7l1.6-1M-.8 11l1.6-1", ICE.base, 0.9)
        + solid("M0 13.4L2.2 16L0 20L-2.2 16Z", ICE, depth=0.6, ink=1)
        + mirrored(solid("M1-2L7.4-5L9.4-12L3.6-8.6Z", ICE, depth=0.8, ink=1))
        + solid("M0-3L-4.4-13L0-20L4.4-13Z", ICE, facets, 0.4, 1.1)
        + solid("M0-7.4L3.2-3.4L0 .4L-3.2-3.4Z", SAPPHIRE, sparkle(-0.3, -3.8, 2), 0.8, 1)
        + glint(-8.4, 1, 3)
        + glint(8, 3, 2.4)
    )


def ember() -> str:
    blaze = "M0-4C-9-5-8-12-6-15.6L-4-13Q-4-17.6.4-20.2Q.4-16 3.4-14L5.2-16.4C8.6-11 8-5 0-4Z"
    return (
        glow(0, -6, 13, 12, "#ffa030", 0.6)
        + tube("M0 15V-3", CINDER, 2.4, 1)
        + line("M-1 4l2-1.2M-1 7.6l2-1.2M-1 11.2l2-1.2", GOLD.base, 1)
        + solid("M0 13.4L2.4 16L0 20L-2.4 16Z", GOLD, depth=0.6, ink=1)
        + solid(blaze, FIRE, fill("M0-5C-6-6-4-12-.6-15C0-12 6-8 0-5Z", GOLD.light), 0.9, 1)
        + solid(
            "M0-5L3-5.6Q7-6 9.4-10Q9.8-2.4 2.6-1.4L0 1.6L-2.6-1.4Q-9.8-2.4-9.4-10Q-7-6-3-5.6Z", GOLD, depth=0.8, ink=1.1
        )
        + ruby(0, -6.2, 2.7)
        + glint(-8, 4, 3, GOLD.light)
        + dot(7.6, 3, 0.9, FIRE.base)
    )
