"""The title screen's emblem: the game's name, a twirling seed and a lantern. The seed is also the icon."""

from .draw import (
    INK,
    Point,
    cord,
    dot,
    group,
    inked,
    line,
    linear,
    oval,
    place,
    radial,
    save,
    shape,
    stops,
    tag,
    twinkle,
)

# Centre lines that stand on y = 0, and are stroked as the damage digits are.
GLYPHS: dict[str, str] = {
    "S": "M23-80C10-96-24-94-24-70C-24-44 26-52 26-22C26 4-12 7-28-12",
    "a": "M17-26C17-40 9-46-1-46C-13-46-20-35-20-22C-20-9-13 0-3 0C8 0 17-10 17-26M19-46L18-12Q18-1 24 0",
    "m": "M-30 0L-31-46M-30-28C-26-50 0-52 0-30V0M0-28C4-50 30-52 30-30V0",
    "r": "M-11 0L-12-46M-11-24C-8-40 4-49 16-44",
}
# Each letter's x, y and tilt.
WORD: tuple[tuple[str, float, float, float], ...] = (
    ("S", 54, 166, -5),
    ("a", 123, 166, 3),
    ("m", 199, 162, -2),
    ("a", 273, 163, 3),
    ("r", 330, 163, -3),
    ("a", 387, 167, 4),
)
WEIGHT: float = 19
GOLD: str = "#ffc850"
WINE: str = "#4a1c24"
CREAM: str = "#fff6dc"


def _strokes(colour: str, width: float, drop: float = 0) -> str:
    return "".join(place(line(GLYPHS[name], colour, width), x, y + drop, tilt) for name, x, y, tilt in WORD)


def _sliver(name: str, shift: Point, width: float) -> str:
    """A mask of the word less a shifted copy of itself."""
    body = _strokes("#fff", width) + place(_strokes("#000", width + 0.6), *shift)
    return tag("mask", body, id=name, maskUnits="userSpaceOnUse", x=0, y=0, width=450, height=210)


def _word() -> str:
    return group(
        _strokes(GOLD, WEIGHT + 13) + _strokes(GOLD, WEIGHT + 13, 7),
        _strokes(WINE, WEIGHT + 9) + _strokes(WINE, WEIGHT + 9, 7),
        _strokes("#c8403c", WEIGHT + 1, 6.5) + _strokes(WINE, WEIGHT + 3.5),
        _strokes("url(#honey)", WEIGHT),
        group(_strokes("#f09030", WEIGHT), mask="url(#shade)", opacity=0.55),
        group(_strokes("#fff", WEIGHT), mask="url(#gloss)", opacity=0.85),
    )


def _seed() -> str:
    """One nut at the origin, and its veined wing to the right."""
    wing = "M2-9C26-19 60-22 82-12C90-7 86 2 79 6Q76 14 66 14Q60 21 50 18C36 20 28 4 18 5Q12 6 5 9Z"
    veins = "M16-8Q62-18 77 4M16-7Q56-12 65 12M16-6Q44-8 50 15M16-4Q32-4 37 12"
    nut = "M-15 6C-14-6-2-13 9-11C18-9 18 2 10 7C2 12-8 12-15 6Z"
    return group(
        line(wing + nut, GOLD, 6.6),
        shape(wing, "url(#wing)"),
        line(veins, "#4b953a", 1.2, opacity=0.75),
        line("M6-8C28-17 60-19 81-10", "#3f8a3a", 4),
        line(wing, INK, 2.6),
        inked(nut, "url(#nut)", 2.6),
        line("M-8 0Q-5-6 2-7", "#ffe8b8", 2.2),
    )


def _twirl() -> str:
    """The looping path that the seed has flown."""
    path = "M104 78C128 92 170 88 176 66C180 48 152 46 152 64C152 88 204 96 238 76"
    dashes = group(cord(path, CREAM, 2.6, 1.3, "#a8601c"), stroke_dasharray="7 8")
    whirls = cord("M266 32Q280 16 304 13M306 80Q330 76 342 58M257 45q1-3 3-6", CREAM, 2.2, 1.2, "#a8601c")
    return dashes + whirls + place(_seed(), 256, 70, -28)


def _lantern() -> str:
    """Hangs from the origin."""
    glass = "M-12 17H12Q20 30 11 45H-11Q-20 30-12 17Z"
    roof, foot = "M-18 19Q-8 14-5 6H5Q8 14 18 19Q0 22-18 19Z", "M-13 44H13L11 51H-11Z"
    flame = "M0-10C2-4 6.5-3 6.5 3A6.5 6.5 0 0 1-6.5 3C-6.5-2-2-4 0-10Z"
    return group(
        line(glass + roof + foot, GOLD, 6.4),
        dot(0, 2, 4, "none", stroke=INK, stroke_width=2.4),
        inked(glass, "url(#glass)", 2.4),
        place(shape(flame, "#ff7a1c") + place(shape(flame, "#ffe870"), 0, 3, scale=0.58), 0, 33),
        oval(-10, 29, 1.3, 4.4, "#fff"),
        inked(roof, "#e8483c", 2.4) + inked(foot, "#c83434", 2.4),
        line("M-10 16Q-5 13-3 9.6", "#ffb09a", 1.6),
    )


def generate() -> None:
    honey = stops(("#fffdf0", "#fff6d0", "#ffe498", "#ffc85a"))
    colours = linear("wing", "#7fc544", "#c5ec72", "#ffe890", "#ffa078", towards=(1, 0.4))
    colours += linear("nut", "#e3a863", "#9a5428", towards=(0.6, 1))
    defs = (
        tag("linearGradient", honey, id="honey", gradientUnits="userSpaceOnUse", x2=0, y1=-84, y2=10)
        + colours
        + radial("glass", "#fff", "#fff6b8", "#ffc83c")
        + radial("light", "#fff0a0", "#ffc83c/.6", "#ff9020/0")
        + _sliver("gloss", (1.6, 2.4), WEIGHT - 5)
        + _sliver("shade", (-2, -3.4), WEIGHT)
    )
    # The last letter sprouts a twig, from which the lantern hangs.
    twig = "M408 116C436 92 440 30 408 24Q394 22 386 32"
    body = dot(386, 64, 54, "url(#light)") + line(twig, GOLD, 11.6) + cord(twig, "#bd7a3c", 3.4, 2.2)
    body += place(_lantern(), 386, 33, 5) + _word() + _twirl()
    sparks = ((354, 88, 6), (358, 24, 5), (112, 54, 6), (204, 42, 4.5))
    body += "".join(
        twinkle(x, y, size, CREAM, stroke="#e8901c", stroke_width=2, paint_order="stroke") for x, y, size in sparks
    )
    save("title", 450, 210, body, defs)
    tile = tag("rect", "", x=2, y=2, width=60, height=60, rx=14, fill="url(#dusk)")
    seed = place(_seed(), 17, 43, -38, scale=0.55) + twinkle(47, 47, 6, CREAM) + twinkle(17, 16, 4, CREAM)
    save("icon", 64, 64, tile + seed, colours + linear("dusk", "#5a3f80", "#1b1430", towards=(0, 1)))
