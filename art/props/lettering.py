"""Damage digits, the word MISS and the critical starburst."""

from .draw import burst, group, inked, line, place, radial, save, save_sheet, shape, stops, tag, twinkle, use

# Glyphs are centre lines about the origin. Stroking one at three widths gives outline, rim and fill.
GLYPHS: dict[str, str] = {
    "0": "M0-11C5-11 6.8-6 6.8 0S5 11 0 11-6.8 6-6.8 0-5-11 0-11Z",
    "1": "M-5-6.5Q-1-8 1.8-11V11M-3.8 11H6.2",
    "2": "M-6.2-7C-4.5-12.5 6-12.8 6.2-5.5 6.3 0-4 4-6.2 11Q0 10.2 6.6 10.8",
    "3": "M-5.8-8.6C-1-13 6-11 5.6-5.8 5.4-2.4 2-.8-1-.6 4-.8 6.8 1.8 6.6 5.4 6.2 12-3 12.4-6.4 8.2",
    "4": "M3.6 11.2V-11H2.2Q-3.6-4-7.4 4.8H7.2",
    "5": "M5.6-11H-4.4L-5.4-1.4C1-4 6.8-1.4 6.6 4.4 6.4 12-2.6 12.4-6.2 8.6",
    "6": "M4.2-11C-3-11.5-6.6-5-6.6 3-6.6 8.5-4 11 .2 11 4.4 11 6.8 8.2 6.8 4.6 6.8-3-4.5-3.5-6.5 3",
    "7": "M-6.6-10.6Q0-10 6.6-11Q0-1-1.8 11",
    "8": "M0-1C-7.5-2-7.5-11.2 0-11.2S7.5-2 0-1C-9 0-9 11.2 0 11.2S9 0 0-1Z",
    "9": "M-4.2 11C3 11.5 6.6 5 6.6-3 6.6-8.5 4-11-.2-11-4.4-11-6.8-8.2-6.8-4.6-6.8 3 4.5 3.5 6.5-3",
    "M": "M-9.5 9.5-8-9.5 0 3.5 8-9.5 9.5 9.5",
    "I": "M0-9.5V9.5",
    "S": "M5-8C1-11-5.5-10-5.5-5.2-5.5 0 5.5-.5 5.5 5 5.5 10.5-2 11-5.6 7.6",
}
TILTS: tuple[int, ...] = (-3, 3, -3, 2, -2, 3, -3, 2, -2, 3)

# Outline, then the fill from top to bottom.
PALETTES: dict[str, tuple[str, ...]] = {
    "normal": ("#4a2008", "#ffee55", "#ffc21c", "#ff8f12", "#f4600c"),
    "critical": ("#4d0a22", "#ffa6cf", "#ff5c9f", "#fa2460", "#d80e2c"),
    "taken": ("#2a1250", "#e2b8ff", "#b97cfa", "#8f48ea", "#6828c8"),
    "miss": ("#27334d", "#d6e6f7", "#aec5e2", "#8aa3c8", "#6f86b0"),
}


def definitions(characters: str, palettes: list[str]) -> str:
    paths = "".join(shape(GLYPHS[character], "none", id=f"g{character}") for character in characters)
    return paths + "".join(
        tag("linearGradient", stops(PALETTES[name][1:]), id=name, gradientUnits="userSpaceOnUse", x2=0, y1=-13, y2=13)
        for name in palettes
    ) + "".join(gloss_mask(character) for character in characters)


def gloss_mask(character: str) -> str:
    """The glyph less a shifted copy of itself: a sliver along every edge that faces the light."""
    name = f"g{character}"
    sliver = use(name, stroke="#fff", stroke_width=5) + use(name, stroke="#000", stroke_width=5.4, x=0.9, y=1.3)
    return tag("mask", sliver, id=f"m{character}", maskUnits="userSpaceOnUse", x=-16, y=-16, width=32, height=32)


def glyph(character: str, palette: str) -> str:
    name = f"g{character}"
    return (
        use(name, stroke=PALETTES[palette][0], stroke_width=12.6, y=0.4)
        + use(name, stroke="#fff", stroke_width=9.2)
        + use(name, stroke=f"url(#{palette})", stroke_width=6.8)
        + use(name, stroke="#fff", stroke_width=6, opacity=0.55, mask=f"url(#m{character})")
    )


def digits() -> None:
    palettes = ["normal", "critical", "taken"]
    rows = [[place(glyph(str(n), name), 16, 19.7, TILTS[n]) for n in range(10)] for name in palettes]
    save_sheet("digits", 32, 40, rows, definitions("0123456789", palettes))


def miss() -> None:
    letters = (("M", 18.5, 18, -4), ("I", 38, 17.2, 2), ("S", 53.5, 18, -3), ("S", 72.5, 17.5, 4))
    body = "".join(place(glyph(letter, "miss"), x, y, turn, 0.97) for letter, x, y, turn in letters)
    save("miss", 88, 36, body, definitions("MIS", ["miss"]))


def crit() -> None:
    tips = [26, 20, 25.5, 19, 26, 21, 25, 19, 26, 20, 25, 20]
    star = group(
        inked(burst(tips, 13.5, -98), "url(#fire)", 1.5, "#7a1030"),
        shape(burst([tip * 0.72 for tip in tips], 9.5, -98), "#fff6b8"),
        shape(burst([tip * 0.48 for tip in tips], 7, -98), "#fff"),
        line("M-14-7-19-9M-2-15-3-21", "#fff", 1),
    )
    body = place(star, 28, 28) + twinkle(7, 8, 5, "#fff6b8") + twinkle(49, 49, 4, "#fff6b8")
    save("crit", 56, 56, body, radial("fire", "#fff", "#fff27a", "#ffd52e", "#ff9a22", "#ff4d6a"))


def generate() -> None:
    digits()
    miss()
    crit()
