"""Three armours, seen from the front. Each rests on the origin."""

from characters.paint import (
    CREAM,
    GOLD,
    INK,
    LEATHER,
    WHITE,
    Tones,
    dot,
    fill,
    glow,
    inked,
    line,
    oval,
    solid,
    sparkle,
)
from stand_ins.figure import band

from .finds import AMETHYST
from .swords import IRON, STEEL, mirrored

QUILT = Tones("#f8dca0", "#e0b068", "#b07c40")
MAIL = Tones("#e4ecf8", "#b0bcd4", "#7c88a8")
NECK: str = inked(oval(0, -23.4, 5, 2.6), "#5c4038", 1.1)


def padded_vest() -> str:
    quilting = line("".join(f"M{x} -26l26 26M{-x} -26l-26 26" for x in range(-36, 12, 6)), QUILT.shade, 0.6)
    hem = line("M-11-3.6Q0-.6 11-3.6M-10-24Q-6-18-11-14M10-24Q6-18 11-14M0-19V0", LEATHER.base, 2.4)
    body = "M-4.6-25L-9.4-23.4Q-7.4-17-10.4-14.4Q-9.4-8-10.4-3Q0 .6 10.4-3Q9.4-8 10.4-14.4Q7.4-17 9.4-23.4L4.6-25L0-19Z"
    return (
        NECK
        + fill("M-4-23L0-18L4-23Z", "#5c4038")
        + solid(body, QUILT, quilting + hem, 1.5)
        + band("M-4.8-24.6L0-18.6L4.8-24.6", CREAM.base, 1.7)
        + "".join(band(f"M-1.5 {y}h3", CREAM.base, 1) for y in (-14, -10, -6))
    )


def chain_coat() -> str:
    links = line(
        "".join(f"M{-15 - row % 2 * 1.5} {row * 2.2 - 24:.1f}" + "q1.5 2.4 3 0" * 11 for row in range(11)),
        IRON.shade,
        0.55,
    )
    body = (
        "M-4.6-25.4L-10-23.6L-14.6-14.6L-10-12L-7.8-15.6L-7.2-10L-10-2.4Q0 .8 10-2.4"
        "L7.2-10L7.8-15.6L10-12L14.6-14.6L10-23.6L4.6-25.4Q0-19-4.6-25.4Z"
    )
    cuffs = line("M-15-15.4L-9.4-12.4M15-15.4L9.4-12.4M-10-2.8Q0 .4 10-2.8", LEATHER.base, 2.4)
    return (
        NECK
        + solid(body, MAIL, links + cuffs, 1.4)
        + band("M-5-24.8Q0-18 5-24.8", LEATHER.base, 2)
        + band("M-7-9.6Q0-8.4 7-9.6", LEATHER.base, 2.4)
        + inked("M-2-11h4v4h-4Z", GOLD.base, 0.8)
        + dot(0, -9, 0.7, INK)
    )


def crystal_mail() -> str:
    facets = fill("M0-22V-6H10V-22Z", AMETHYST.shade, 0.45) + fill("M-8-21L-2-20L-6-13Z", WHITE, 0.6)
    facets += line("M-8-15L0-11L8-15", AMETHYST.light, 0.8)
    shoulder = solid("M8-22L12.6-28.6L13-20Z", AMETHYST, depth=0.6, ink=1) + solid(
        "M5.6-24.4Q13-25 14.8-17L9.4-15.4Q6-19 5.6-24.4Z", STEEL, line("M9-16.6L15-18.4", GOLD.base, 1.4), 1, 1.1
    )
    return (
        glow(0, -14, 15, 14, AMETHYST.base, 0.45)
        + NECK
        + mirrored(solid("M1-9H7L10.4-3.4L4-1.2Z", STEEL, depth=0.9, ink=1.1))
        + solid("M-3.8-9H3.8L3.4-3.6L0-.8L-3.4-3.6Z", AMETHYST, depth=0.9, ink=1.1)
        + solid("M-5-25L-9.4-20L-8.6-14L-6-8H6L8.6-14L9.4-20L5-25L0-21Z", AMETHYST, facets, 0.8)
        + band("M-6.4-8.8L0-7.4L6.4-8.8M-4.8-24.6L0-21L4.8-24.6", GOLD.base, 1.4)
        + mirrored(shoulder)
        + inked("M0-19L2.8-15.4L0-11.4L-2.8-15.4Z", "#a4f0ff", 0.9)
        + sparkle(-0.3, -15.6, 2.4)
        + sparkle(12.4, -9.6, 2.8)
    )
