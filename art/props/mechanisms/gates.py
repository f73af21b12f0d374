"""Portcullises and bridges, in pieces of 32 by 32 about the origin."""

from typing import NamedTuple

from ..draw import (
    INK,
    box,
    cord,
    dot,
    group,
    inked,
    line,
    place,
    save_sheet,
    shape,
    twinkle,
)
from .materials import (
    BRASS,
    IRON,
    OAK,
    STONE,
    WOOD,
    Tones,
    ball,
    bar,
    clipped,
    cog,
    rectangle,
    slab,
    stud,
)

BARS: tuple[int, ...] = (-9, 0, 9)
CAVE_INK: str = "#211a30"
SNOW_INK: str = "#34406c"
DARK_IRON: Tones = Tones("#b4b8dc", "#6e7298", "#484868")
SLATE: Tones = Tones("#8a8cb4", "#565a80", "#3e3e60")
CRYSTAL: Tones = Tones("#f4e0ff", "#c088f8", "#8450d0")
ICE: Tones = Tones("#ffffff", "#a8e4fa", "#64b0e4")
FROSTED: Tones = Tones("#d4e4f8", "#8ca0cc", "#6676a8")
BRONZE: Tones = Tones("#f4c878", "#c88a34", "#94581e")
WALNUT: Tones = Tones("#b4744c", "#86482e", "#5e3024")


class Style(NamedTuple):
    """`boss` is drawn on each rail, and `emblem` on the housing. `span` is one period of the bridge."""

    ink: str
    bars: Tones
    rails: Tones
    points: Tones
    housing: Tones
    boss: str
    emblem: str
    span: str


def rail(style: Style, y: float) -> str:
    return slab(-12.5, y - 2.5, 25, 5, style.rails, style.ink, edge=1) + place(style.boss, 0, y)


def gate(style: Style) -> str:
    return "".join(bar(x, -18, 18, 4, style.bars, style.ink) for x in BARS) + rail(style, -8) + rail(style, 8)


def foot(style: Style) -> str:
    outline = "M-2 3.5H2L3.4 6.6 0 15.4-3.4 6.6Z"
    point = shape(outline, style.points.middle) + shape("M.4 3.5H2L3.4 6.6 0 15.4Z", style.points.dark)
    point += line("M-1.7 6.6-.9 9.4", style.points.light, 0.9) + line(outline, style.ink, 1)
    collar = slab(-3, 1.5, 6, 3, style.rails, style.ink, edge=1)
    return "".join(bar(x, -18, 4, 4, style.bars, style.ink) + place(point + collar, x) for x in BARS) + rail(style, -8)


def head(style: Style) -> str:
    """A texel narrower than its frame on each side, so that it does not bleed into the foot."""
    return group(
        slab(-14, -12, 28, 24, style.housing, style.ink),
        line(
            "M-14-3H14M-14 3.5H14M-8-10V-3M9-10V-3M-9.5 3.5V10M8 3.5V10", style.housing.dark, 0.9, stroke_linecap="butt"
        ),
        box(-14, -12, 28, 24, "none", stroke=style.ink, stroke_width=1.3),
        slab(-14.8, -15.3, 29.6, 5.4, style.housing, style.ink, edge=1.3),
        slab(-14.8, 9.9, 29.6, 5.5, style.rails, style.ink, edge=1.3),
        *(stud(x, 12.6, style.points, 1.1, style.ink) for x in (-11, 0, 11)),
        style.emblem,
    )


def sheet(name: str, style: Style) -> None:
    def cell(art: str, margin: int = 0) -> str:
        return place(clipped(rectangle(-16 - margin, -16, 32 + 2 * margin, 32), art), 16, 16)

    span = clipped(rectangle(-16, -16, 32, 32), style.span)
    # The bridge runs on into an empty cell, so that filtering finds the same texels on both sides of its edge.
    bridge = cell("".join(place(span, x) for x in (-32, 0, 32)), 2)
    save_sheet(name, 32, 32, [[cell(gate(style)), cell(foot(style)), cell(head(style)), "", bridge]])


def beam(top: float, height: float, tones: Tones, ink: str) -> str:
    """Has no ends, so that copies join."""
    return group(
        box(-16, top - 0.5, 32, height + 1, ink),
        box(-16, top + 0.5, 32, height - 1, tones.dark),
        box(-16, top + 0.5, 32, height - 2.5, tones.middle),
        box(-16, top + 0.5, 32, 1, tones.light),
    )


def winch(tones: Tones, hub: Tones) -> str:
    holes = "".join(place(dot(4.6, 0, 1.05, INK), turn=turn) for turn in range(0, 360, 60))
    wheel = inked(cog(9.2, 10, 2), tones.middle, 1.1) + dot(0, 0, 4.6, "none", stroke=tones.dark, stroke_width=3)
    return wheel + holes + ball(0, 0, 2.5, hub)


def timber() -> Style:
    span = beam(4.5, 6, OAK, INK) + line("M-14 7.6h6M8 7.4h5", OAK.dark, 0.6)
    span += "".join(slab(x, 0, 8, 5, WOOD, corner=1.2, edge=1) for x in (-16, -8, 0, 8))
    span += inked("M-3.5 5H3.5V10.4L0 12-3.5 10.4Z", IRON.middle, 1) + stud(0, 8.2)
    boss = "".join(stud(x, 0, radius=1.15) for x in BARS)
    return Style(INK, WOOD, IRON, IRON, STONE, boss, winch(WOOD, IRON), span)


def gem(x: float, y: float, scale: float, turn: float = 0) -> str:
    outline = "M0-8 4.6-3.4 4 3.6 0 8-4 3.6-4.6-3.4Z"
    facets = shape(outline, CRYSTAL.middle) + shape("M0-8 4.6-3.4 4 3.6 0 8 1.4 2.6V-2.6Z", CRYSTAL.dark)
    facets += shape("M0-8-1-2.6-1.4 2.6-4.6-3.4Z", CRYSTAL.light)
    return place(facets + line(outline, CAVE_INK, 1 / scale), x, y, turn, scale)


def cave() -> Style:
    span = cord("M-16 4-8 10 0 4 8 10 16 4", DARK_IRON.light, 1.3, 0.9, CAVE_INK)
    span += beam(9, 3, DARK_IRON, CAVE_INK) + beam(0, 5, Tones("#d4d4f0", "#8488b0", "#565a80"), CAVE_INK)
    span += "".join(stud(x, 2.6, DARK_IRON, 0.9, CAVE_INK) for x in (-12, 12)) + gem(0, 6.4, 0.72)
    boss = stud(-9, 0, DARK_IRON, 1.1, CAVE_INK) + stud(9, 0, DARK_IRON, 1.1, CAVE_INK) + gem(0, 0, 0.6)
    emblem = (
        dot(0, 0, 9.4, CRYSTAL.middle, opacity=0.3) + gem(-6, 2.6, 0.65, -32) + gem(6, 2.6, 0.65, 32) + gem(0, 0, 1.08)
    )
    return Style(CAVE_INK, DARK_IRON, DARK_IRON, CRYSTAL, SLATE, boss, emblem, span)


def icicle(x: float, y: float, length: float) -> str:
    return inked(f"M{x - 1.6:g} {y:g}h3.2l-1.6 {length:g}Z", "#e4f8ff", 0.8, SNOW_INK)


def snow() -> Style:
    span = "".join(icicle(x, 8, length) for x, length in ((-12, 4.6), (-7, 3), (3, 5), (11, 3.4)))
    span += "".join(
        slab(x, 1, 16, 7.5, ICE, SNOW_INK, edge=1) + line(f"M{x + 9} 6.6l2-2m.6 2 2-2", "#fff", 0.7) for x in (-16, 0)
    )
    drift = "M-16 3Q-12 5.4-8 3T0 3Q4 5.8 8 3.4T16 3"
    span += shape(drift + "V0H-16Z", "#fff") + line(drift, FROSTED.dark, 0.7) + box(-16, -0.5, 32, 1, SNOW_INK)
    cap = "M-12.6-1Q-14-4-10-4H10Q14-4 12.6-1Q10 .8 7-.8Q3 1.4-1-.6Q-4 .6-7-.8Q-10 1-12.6-1Z"
    boss = icicle(-4.5, 2.5, 4.4) + icicle(4.5, 2.5, 3) + inked(cap, "#fff", 0.8, SNOW_INK)
    arm = line("M0 0V-5.6M-1.7-4.6 0-3.2 1.7-4.6", "#fff", 0.9)
    emblem = dot(0, 0.6, 7.8, ICE.dark, stroke=SNOW_INK, stroke_width=1.1)
    emblem += "".join(place(arm, 0, 0.6, turn) for turn in range(0, 360, 60))
    emblem += icicle(-11, -10, 6.4) + icicle(11.4, -10, 4.6) + twinkle(10.6, 5, 2.4)
    emblem += inked(
        "M-14.8-12Q-15.4-15.4-13-15.4H13Q15.4-15.4 14.8-12Q12-8.6 8-11.4Q3-8.6-1-11.2Q-4-9.6-7-11.4Q-12-8.6-14.8-12Z",
        "#fff",
        1,
        SNOW_INK,
    )
    return Style(SNOW_INK, ICE, FROSTED, ICE, FROSTED, boss, emblem, span)


def interior() -> Style:
    scallops = "M-16 6q8 10.4 16 0q8 10.4 16 0"
    span = (
        line(scallops, INK, 3.2)
        + line(scallops, BRASS.middle, 1.3)
        + beam(0, 4, WALNUT, INK)
        + beam(3.5, 4, BRASS, INK)
    )
    span += "".join(ball(x, 6.4, 2.3, BRASS) for x in (-16, 0, 16))
    boss = stud(-9, 0) + stud(9, 0) + inked("M0-4.4 3.8 0 0 4.4-3.8 0Z", BRASS.middle, 1) + dot(0, 0, 1.5, "#18a0a4")
    return Style(INK, BRASS, BRONZE, BRASS, WALNUT, boss, winch(BRASS, Tones("#c8fff0", "#22b8b0", "#18848c")), span)


def generate() -> None:
    sheet("gates", timber())


def generate_themes() -> None:
    """Apart from `generate`, because a build rasterises only the folder that it was asked for."""
    for theme in (cave, snow, interior):
        sheet(f"../themes/{theme.__name__}/gates", theme())
