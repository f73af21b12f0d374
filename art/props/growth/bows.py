"""Five bows, each longer and more ornate than the last. They point right, with the grip at the origin."""

from characters.paint import (
    CREAM,
    GOLD,
    LEATHER,
    RED,
    WHITE,
    WOOD,
    Tones,
    dot,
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
from characters.weapons import GEM, _string
from stand_ins.figure import band

BARK = Tones("#b8946c", "#94704c", "#684c34")
ASH = Tones("#fff0c8", "#ecc888", "#c09458")
EBONY = Tones("#887080", "#584454", "#382838")
ICE = Tones("#ffffff", "#a4e8ff", "#50a0ec")
SAPPHIRE = Tones("#a8c0ff", "#4864f0", "#2c38a8")
FIRE = Tones("#ffe860", "#ff9c28", "#f05820")
CINDER = Tones("#f0584c", "#b82434", "#701830")


def _both(limb: str) -> str:
    return limb + place(limb, scale=(1, -1))


def twig() -> str:
    return (
        _string("M-3.6-11L-3.2 11")
        + place(leaf(), (3.4, -5), -10, 0.55)
        + tube("M2.6 6L5.6 7.6", BARK, 1.2, 1)
        + tube("M-4.6-12.6L0-9L3-4.6L2.8 1L2.4 6.4L-1 9.4L-4.4 12.6", BARK, 1.9, 1)
        + line("M-3.6-10.4l1.4-1.8M-3.4 10.2l1.6 1.6", CREAM.base, 0.9)
    )


def ash() -> str:
    limb = solid(
        "M1.8 0C1.8-6-.6-10.6-6-14.4Q-7-16.6-4.8-16.2C2.6-12.6 5.8-7 5.6 0Z",
        ASH,
        line("M-3-10.6l3.6-3.4", GEM.shade, 1.5) + line("M3.6-4Q3-8 1-10", WOOD.base, 0.5),
        0.8,
        1.1,
    )
    return (
        _string("M-5-14.6V14.6")
        + _both(limb)
        + band("M3.7-2.2V2.2", GEM.shade, 4)
        + line("M2-1.2l3.4.6M2 1l3.4.6", GEM.base, 0.7)
    )


def horn() -> str:
    limb = solid(
        "M1 0C2.4-4 3-7-2-11L.6-14C7-10 7.4-5 5 0Z", EBONY, line("M4.6-4Q5-8 2.6-10.4", EBONY.light, 0.8), 0.8, 1.1
    )
    tip = solid(
        "M.4-8.4C-6-11-7.6-16-3.6-18.4Q-1.6-19.2.4-18.4C-3.4-16.4-1-14.4 3.6-12Z",
        CREAM,
        line("M-2.6-10l2.6-3.6M-4.6-12l3-2.6M-5.6-15l3.4-.6", WOOD.base, 0.6),
        0.9,
        1.1,
    )
    return (
        _string("M-5.2-13.6V13.6")
        + _both(limb + tip + band("M.8-8.6L3.4-11.4", GOLD.base, 1.3))
        + solid("M5-2.6L10 0L5 2.6Z", CREAM, depth=0.7, ink=1)
        + band("M3-2V2", RED.base, 3.8)
        + line("M1-3.4h4.2M1 3.4h4.2", GOLD.base, 1.1)
    )


def frost() -> str:
    shards = solid("M3-4L10.6-8.6L4-9ZM1-9L6.4-15L-1-13Z", ICE, depth=0.6, ink=1)
    limb = solid(
        "M.6 0L1-6L-2.6-11.6L-7-14L-6.4-19.4L-3.8-15.6L1-13.6L5.6-7L5.4 0Z",
        ICE,
        line("M3-1L3.2-6.6L-.8-12.6L-5.4-15", WHITE, 0.9) + line("M1-6L5.6-7M-2.6-11.6L1-13.6", ICE.shade, 0.6),
        1,
        1.1,
    )
    return (
        glow(0, 0, 11, 16, "#8fe4ff", 0.5)
        + line("M-6-14V14", SAPPHIRE.base, 1.5)
        + line("M-6-14V14", WHITE, 0.7)
        + _both(shards + limb)
        + solid("M3.4-5L9.6 0L3.4 5L-1 0Z", SAPPHIRE, sparkle(3, -0.6, 2.6), 1, 1.1)
        + sparkle(11.6, 3.6, 2.6)
        + sparkle(-10, -4, 3)
    )


def ember() -> str:
    flames = solid(
        "M3-2Q10-2 12-8.6Q10-7.4 8.8-8Q11-12 8.4-16Q7.6-13 5.4-13.4Q5.6-17.6 1.6-19.4Q2.4-16-2-14Z",
        FIRE,
        line("M7-5Q8-8 6-10M4-11.6Q3.6-14 2-15", GOLD.light, 1),
        0.8,
        1,
    )
    limb = solid(
        "M0 0C1.4-5 1-8-3.6-11.4C-8-14.4-8.4-18-4.6-20Q-5.4-17-1.4-15C5.6-11 6.4-6 4.8 0Z",
        CINDER,
        line("M2.6-3Q4-9-2.4-13", FIRE.light, 0.9) + line("M-7-15L-4-20", GOLD.base, 5),
        0.8,
        1.1,
    )
    return (
        glow(0, 0, 14, 16, "#ffa030", 0.6)
        + line("M-6.4-14V14", FIRE.shade, 1.7)
        + line("M-6.4-14V14", GOLD.light, 0.8)
        + _both(flames + limb)
        + solid("M2.6-5.6L6-3L13 0L6 3L2.6 5.6L-2 0Z", GOLD, depth=0.8, ink=1.1)
        + inked(oval(3.2, 0, 2.5, 2.5), "#ff3848", 0.7, LEATHER.shade)
        + dot(2.4, -0.8, 0.8)
        + sparkle(-10.6, 4, 3, GOLD.light)
        + dot(-10, -5, 0.9, FIRE.base)
    )
