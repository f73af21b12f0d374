"""What quests ask for. Each rests on the origin."""

from characters.folk.lantern import lantern
from characters.paint import (
    CREAM,
    GOLD,
    LEAF,
    RED,
    WHITE,
    Tones,
    dot,
    fill,
    glow,
    line,
    oval,
    place,
    solid,
    sparkle,
)
from stand_ins.baker import ROSE
from stand_ins.elder import PLUM
from stand_ins.figure import band

POND = Tones("#9ce080", "#54b85c", "#2c8450")
TURNIP = Tones("#f0a0dc", "#c860b4", "#943c8c")
AMETHYST = Tones("#ecd4ff", "#b47af0", "#7c48c8")
DUST = Tones("#ffffff", "#fff0a8", "#f0c060")


def turnip_top() -> str:
    green = solid(
        "M-1 0L-1.2-5Q-5.6-6-4-9.6Q-6.6-12.6-3.8-14.6Q-3.6-19.6 0-19.6T3.8-14.6Q6.6-12.6 4-9.6Q5.6-6 1.2-5L1 0Z",
        LEAF,
        line("M0 0V-16M0-7l-2.4-2M0-7l2.4-2M0-11l-2.4-2.4M0-11l2.4-2.4", "#e8fcc0", 0.7),
        1.1,
        1.2,
    )
    greens = "".join(place(green, (0, -7.6), angle, size) for angle, size in ((-40, 0.92), (42, 0.92), (2, 1.04)))
    cut = fill("M-9-3.6Q-5-2-3-4Q0-2 3-4Q5-2 9-3.6V0H-9Z", CREAM.base) + line("M-5-6Q-4-7.6-2-8", WHITE, 0.9, 0.8)
    return greens + solid("M-8-2C-8.6-12 8.6-12 8-2Q0 .6-8-2Z", TURNIP, cut, 1.2)


def lily_pad() -> str:
    veins = line("M0-9L-11-11M0-9L-9-4M0-9L-1-2.6M0-9L11-11M0-9L-5-16M0-9L5-16", POND.shade, 0.7)
    petal = solid("M0 0C-4-3-2.6-7 0-9.4C2.6-7 4-3 0 0Z", ROSE, line("M0-2V-6.6", WHITE, 1, 0.7), 0.7, 0.9)
    bloom = "".join(place(petal, angle=angle) for angle in (-72, 72, -36, 36, 0))
    return (
        solid("M1-8.4L5.6-1.4C-4 .8-14.6-2.4-14.6-9C-14.6-20 14.6-20 14.6-9Q14.4-6 11.6-4Z", POND, veins, 1.6)
        + place(bloom + solid(oval(0, -1.2, 2.2, 1.5), GOLD, depth=0.5, ink=0.7), (-2, -13))
        + dot(8.6, -10, 1.5, "#d8f8ff")
    )


def scarf() -> str:
    def tail(cloth: str, stripes: str, fringe: str) -> str:
        return band(fringe, GOLD.base, 1.1) + solid(cloth, RED, line(stripes, CREAM.base, 1.6), 1, 1.2)

    wrap = "M-10-25.6Q-3-19.6 7-25.6Q10-22 6.6-18Q-2-12-10.6-18.6Q-13.4-22-10-25.6Z"
    return (
        tail(
            "M-4-19Q8-21 13-11L6.4-8Q4-14-4-13Z",
            "M5-13L9.6-18M6-10.4L12.6-14",
            "M7.4-8l.8 2.4M9.8-9l1 2.4M12.2-10.4l1.2 2.4",
        )
        + solid(oval(-1.6, -24.6, 8.6, 3.8), RED, fill(oval(-1.6, -23.2, 6.4, 2.6), "#701c2c"), 0.6, 1.2)
        + solid(wrap, RED, line("M-10-22Q-2-16 7-22", RED.shade, 0.8), 1.3)
        + tail(
            "M-9-20Q-5-22-1.6-19Q-3-11-.4-4.6L-8.6-3.6Q-11-12-9-20Z",
            "M-11-10.6L0-11.6M-11-7L0-8",
            "M-7.6-3.6l.4 2.4M-4.6-4l.4 2.6M-1.6-4.4l.6 2.6",
        )
    )


def moth_dust() -> str:
    wing = fill("M0 0C1-5 6.6-4.6 5.6-1.4Q5 .4 2.6.6C5.4 3 1.4 5 0 1Z", DUST.base) + dot(3.4, -1.8, 0.8, PLUM.shade)
    moth = (
        wing
        + place(wing, scale=(-1, 1))
        + line("M0-1.6V2.6", PLUM.shade, 1)
        + line("M-1.4-4L0-2L1.4-4", DUST.base, 0.5)
    )
    return (
        glow(0, -20, 12, 9.6, DUST.base, 0.6)
        + solid(
            "M-7-18Q-3-21.6 0-24.6Q3-21.6 7-18Z",
            DUST,
            dot(-1, -21, 0.5, GOLD.shade) + dot(2, -20, 0.5, GOLD.shade),
            1,
            1,
        )
        + solid(
            "M-5-15L-9-19.6Q-5-20.4-3-18.6Q0-20 3-18.6Q5-20.4 9-19.6L5-15C13-11 13-.8 0-.8S-13-11-5-15Z",
            PLUM,
            place(moth, (0, -7)),
            1.6,
        )
        + band("M-5.4-15Q0-13.4 5.4-15M5.4-15q3 0 4.4 2.6", GOLD.base, 1.2)
        + sparkle(-8, -25, 3.2)
        + sparkle(7, -26, 3.6, GOLD.light)
        + dot(12, -20, 0.9, DUST.base)
        + dot(-12.6, -19, 0.8, DUST.base)
    )


def crystal() -> str:
    facets = fill("M-5-19L0-26L-1.6-18L-1.4 0H-5Z", AMETHYST.light, 0.8) + fill(
        "M5-19L0-26L2-18L1.6 0H5Z", AMETHYST.shade, 0.8
    )
    facets += line("M-5-19L-1.6-18H2L5-19M-1.6-18V-8", WHITE, 0.6, 0.8)
    prism = solid("M-3.6 0L-5.2-19L0-26L5.2-19L3.6 0Z", AMETHYST, facets, 0.6, 1.4)
    return (
        glow(0, -14, 15, 14, AMETHYST.base, 0.45)
        + place(prism, (-3, -2.6), -32, 0.68)
        + place(prism, (3.6, -2.6), 36, (0.7, 0.58))
        + place(prism, (0, -1.2), 4, 1.04)
        + sparkle(5, -21, 4.4)
    )


def flame() -> str:
    return (
        glow(0, -14, 15.6, 15.6, "#ffc040", 0.8)
        + place(lantern(lit=True), (0, -27.6), scale=1.34)
        + sparkle(-12, -12, 3, GOLD.light)
        + sparkle(11.6, -23, 3.2, GOLD.light)
    )
