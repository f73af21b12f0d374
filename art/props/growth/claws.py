"""Five claws, in the materials of the five bows, and the stars they throw. Each has its middle at the origin."""

from characters.paint import (
    CREAM,
    GOLD,
    INK,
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
)
from characters.weapons import GEM
from stand_ins.figure import band

from .bows import CINDER, EBONY, FIRE, ICE, SAPPHIRE
from .swords import IRON, STEEL, glint, mirrored, ruby

LINEN = Tones("#fff3d9", "#dcc49c", "#ac8c64")


def star(tones: Tones = STEEL) -> str:
    """Twenty pixels across. Its four blades are swept like the wings of a maple seed."""
    outline = (
        "M1.6-10.4Q1.4-5 3.6-3Q8.6-3 10.4 1.6Q5 1.4 3 3.6Q3 8.6-1.6 10.4"
        "Q-1.4 5-3.6 3Q-8.6 3-10.4-1.6Q-5-1.4-3-3.6Q-3-8.6 1.6-10.4Z"
    )
    bevels = "".join(place(fill("M1.6-10.4Q-1-6 0 0L4-3Z", tones.shade), angle=angle) for angle in range(0, 360, 90))
    return solid(outline, tones, bevels, 0, 1.1) + inked(oval(0, 0, 2.3, 2.3), GOLD.base, 0.8) + dot(0, 0, 0.8, INK)


def stars() -> str:
    """Three on a red cord, resting on the origin. They barely overlap, or their points would be lost."""
    return (
        band("M-6.6-21Q1-27 7-20.6", RED.base, 1.1)
        + place(star(IRON), (-7, -20.6), -12, 0.7)
        + place(star(IRON), (7.2, -20.4), -8, 0.7)
        + place(star(), (0, -9.6), 34, 1.08)
        + sparkle(12, -8, 2.8)
    )


def _glove(talon: str, hand: Tones, cuff: Tones, details: str) -> str:
    """It points up, with a talon over each of three knuckles."""
    talons = "".join(place(talon, (side * 4.3, -2.6 + abs(side)), side * 9) for side in (-1, 1, 0))
    return (
        talons
        + solid("M-4 8Q-10.4 5.6-9.6 .4Q-7-1-5 2Z", hand, depth=0.8, ink=1.1)
        + solid("M-4.4 10Q-7.4 4-6.6-1.4Q-6-4-2.4-3.2Q0-5.4 2.4-3.2Q6-4 6.6-1.4Q7.4 4 4.4 10Z", hand, details, 1.2, 1.1)
        + solid(
            "M-4.8 8.4Q0 7 4.8 8.4L5.6 13.4Q0 15.4-5.6 13.4Z",
            cuff,
            line("M-5 11.2Q0 10.4 5 11.2", cuff.shade, 0.7),
            0.9,
            1.1,
        )
    )


def cloth() -> str:
    thorn = solid("M-1.7 0Q-2-5 1-8.6Q1-4 1.7 0Z", WOOD, depth=0.6, ink=1)
    wraps = line("M-7-.6L7 2M-7 5L7 2M-7 3L6 7", LINEN.shade, 0.8)
    return place(leaf(), (4.4, 10), -35, 0.55) + _glove(thorn, LINEN, LEATHER, wraps)


def iron() -> str:
    blade = solid("M-1.7 0Q-2.6-8 1.4-13.4Q1-6 1.7 0Z", STEEL, depth=0.7, ink=1)
    plate = solid("M-7-5H7V1.6L0 5.4L-7 1.6Z", IRON, depth=0.8, ink=0.9)
    return _glove(blade, LEATHER, GEM, plate + "".join(dot(x, y, 0.8) for x, y in ((-4, 0), (0, 1), (4, 0))))


def horn() -> str:
    tusk = solid("M-2 0Q-3.6-9 2-14Q.6-6 2 0Z", CREAM, line("M-3-3.4h6M-3-6h6", WOOD.base, 0.6), 0.8, 1)
    trim = line("M-7 .4Q0-2 7 .4", GOLD.base, 1.3) + inked("M0 1.4L2.2 4L0 6.6L-2.2 4Z", CREAM.base, 0.7)
    return solid("M5 8L10.4 3.4Q10.4 10 5 12Z", CREAM, depth=0.7, ink=1) + _glove(tusk, EBONY, RED, trim)


def frost() -> str:
    icicle = solid("M-1.6 0L-2.2-8L0-14.4L2.2-8L1.6 0Z", ICE, line("M-.4-1V-10", WHITE, 0.8), 0.8, 1)
    return (
        glow(0, -2, 13, 15, "#8fe4ff", 0.5)
        + mirrored(solid("M4 8.4L10.4 6.4L5 13Z", ICE, depth=0.6, ink=1))
        + _glove(icicle, SAPPHIRE, ICE, inked("M0-1.6L3.6 2.4L0 6.4L-3.6 2.4Z", ICE.base, 0.8) + sparkle(0, 2.2, 2.6))
        + glint(-11, -5, 3)
        + glint(11, -2, 2.4)
    )


def ember() -> str:
    tongue = solid(
        "M-1.8 0Q-3.8-5-1.6-9Q0-11.6 0-14.8Q3.8-10 2-6Q1.2-3 1.8 0Z",
        FIRE,
        line("M0-1Q-1-5 .4-9", GOLD.light, 0.9),
        0.7,
        1,
    )
    return (
        glow(0, -1, 14, 15, "#ffa030", 0.6)
        + mirrored(solid("M4 13Q11 12 11.6 4.4L9.4 6L9 2.6L4 8Z", FIRE, depth=0.7, ink=1))
        + _glove(tongue, CINDER, GOLD, inked("M-8-5H8V-1L4 1.4L0 7L-4 1.4L-8-1Z", GOLD.base, 0.8) + ruby(0, 1.2, 2.3))
        + glint(-11.6, -5, 2.8, GOLD.light)
    )
