"""Skill icons. Each motif is drawn about the origin, on a tile of its own colour."""

from .draw import (
    INK, box, burst, cord, dot, group, inked, line, linear, oval, place, radial, save_sheet, shape, tag, twinkle,
)
from .effects import cloud, crescent
from .growth.skills import later_icons
from .missiles import BOLT_DEFS, arrow, bolt


def bow() -> str:
    return group(
        line("M-4-14V14", INK, 2) + line("M-4-14V14", "#fff6dc", 0.8),
        cord("M-5.5-15.5Q-4-12.5 0-10.5Q5.5-7 4.5 0Q5.5 7 0 10.5Q-4 12.5-5.5 15.5", "#e09a48", 2.6, 1.1),
        cord("M4.6-2V2", "#d8402e", 3, 1.1),
    )


def arrow_blow() -> str:
    wake = shape("M20 0Q10-13-12-11Q0-7 2-5L-20 0 2 5Q0 7-12 11Q10 13 20 0Z", "#fff", opacity=0.85)
    return place(wake + place(arrow(29, "#ffe060"), scale=1.25), turn=-45)


def double_shot() -> str:
    return place("".join(place(arrow(29), x, y, scale=1.05) for x, y in ((1, -5.5), (-1, 5.5))), turn=-45)


def strafe() -> str:
    lanes = ((-1.5, -11), (2, -3.7), (-1.5, 3.7), (2, 11))
    return "".join(place(arrow(33, feather="#ffd23c"), x, y, scale=0.82) for x, y in lanes)


def iron_arrow() -> str:
    plate = oval(0, 0, 5, 13, "#f0b84a", stroke=INK, stroke_width=1.3) + oval(0.6, 0, 2.6, 8, "#c8402e")
    steel = place(arrow(33, "#fff", "#50648c", "#d4dce8"), scale=1.22)
    hole = shape(burst([7, 5] * 4, 2.6), "#fff")
    # The shaft goes in behind the plate and comes out through it.
    return place(steel + place(plate + hole, -1) + group(steel, clip_path="url(#beyond)"), turn=-38)


def arrow_bomb() -> str:
    return group(
        place(shape(burst([18, 13] * 5, 10), "#ffe45a"), 3, -3),
        place(arrow(30), -3.5, 3.5, -45),
        dot(4, -2, 8.6, "url(#iron)", stroke=INK, stroke_width=1.3),
        oval(1, -5.4, 2.2, 1.6, "#fff", opacity=0.9),
        cord("M9-8.5 11-11", "#e8cc90", 1.8, 1),
        twinkle(12, -12, 5.5, "#fff", stroke="#f0481c", stroke_width=0.7),
    )


def arrow_rain() -> str:
    rain = "".join(place(arrow(30), x, y, 76, 0.8) for x, y in ((-10, 1), (0, 4.5), (10, 1)))
    return rain + cloud([(-13, -17, 6), (13, -17, 6), (-5, -16, 6), (5, -17, 6.5)], "#1c5860", "#cfeef0", "#fff")


def swing() -> str:
    return place(shape(crescent(-115, 65, 19, 9), "#fff"), -4, 1, scale=0.92) + place(bow(), -4, 2, 35, 0.92) + twinkle(11, 11, 5)


def mortal_blow() -> str:
    skull = group(
        inked("M-5.5 6Q-11 4-11-2C-11-14 11-14 11-2Q11 4 5.5 6V9Q5.5 10.5 4 10.5H-4Q-5.5 10.5-5.5 9Z", "#fff8e8", 1.3),
        *(oval(x, -0.8, 2.8, 3.2, INK) + dot(x, -0.4, 1, "#ff4860") for x in (-4.6, 4.6)),
        shape("M0 2.6 1.4 5H-1.4Z", INK),
        line("M-1.8 8V10M1.8 8V10", INK, 0.9),
    )
    return place(arrow(43), turn=-45) + place(skull, 0, 1, -8, 0.9)


def plain_shot() -> str:
    return place(place(bow(), 0, 0) + place(arrow(32), 1, 0, scale=0.95), turn=-45)


def star() -> str:
    outline = burst([13.5] * 5, 7)
    art = inked(outline, INK, 4.4) + inked(outline, "url(#gold)", 2, "url(#gold)") + line("M-8-3.4-3.4-4.6-.8-9", "#fff", 1.3)
    return place(art, 0, 1) + twinkle(11.5, -11.5, 3.8) + twinkle(-12.5, 9, 2.6)


def tile(index: int, motif: str, light: str, dark: str) -> str:
    return group(
        radial(f"tile{index}", light, dark, cx=0.4, cy=0.35, r=0.8),
        box(2, 2, 36, 36, f"url(#tile{index})", rx=8),
        shape("M2 20V10Q2 2 10 2H30Q38 2 38 10V12Q18 11 2 20Z", "#fff", opacity=0.16),
        box(3.4, 3.4, 33.2, 33.2, "none", rx=6.8, stroke="url(#bevel)", stroke_width=1.4),
        group(place(motif, 20, 20), clip_path="url(#inside)"),
        box(2, 2, 36, 36, "none", rx=8, stroke=INK, stroke_width=1.6),
    )


def generate() -> None:
    icons = (
        (arrow_blow(), "#6cd8ff", "#1c78d0"),
        (double_shot(), "#a8ec6c", "#2c9440"),
        (strafe(), "#c898ff", "#6430c0"),
        (iron_arrow(), "#b4c4d8", "#4c5c7c"),
        (arrow_bomb(), "#ffa83c", "#e0481c"),
        (arrow_rain(), "#6cecd0", "#108890"),
        (place(bolt(), 4, -4, -35, 0.9), "#4c48c0", "#181858"),
        (swing(), "#ffd84c", "#d88c10"),
        (mortal_blow(), "#f84c58", "#800c28"),
        (plain_shot(), "#fcecc4", "#c09c64"),
        (star(), "#ffa4d0", "#d83c8c"),
        *later_icons(bow()),
    )
    defs = (
        BOLT_DEFS
        + linear("bevel", "#fff/.8", "#fff/.15", "#000/.25", towards=(0.6, 1))
        + linear("gold", "#fff8a0", "#ffd83a", "#ffa81e")
        + radial("iron", "#7c84a8", "#282840", cx=0.35, cy=0.3, r=0.7)
        + tag("clipPath", box(2, 2, 36, 36, "#000", rx=8), id="inside")
        + tag("clipPath", box(-1, -10, 30, 20, "#000"), id="beyond")
    )
    save_sheet("icons", 40, 40, [[tile(index, *icon) for index, icon in enumerate(icons)]], defs)
