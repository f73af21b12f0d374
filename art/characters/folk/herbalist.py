"""A young herbalist under a hat of leaves, with a satchel of bottles and a flask that fizzes."""

from stand_ins.figure import (
    Beat,
    band,
    buckle,
    ear,
    eyes,
    face,
    grin,
    hand,
    legs,
    on_chest,
    on_neck,
)
from stand_ins.guard import BLUE, SKIN

from ..paint import (
    CREAM,
    GOLD,
    LEAF,
    LEATHER,
    RED,
    WHITE,
    WOOD,
    Tones,
    dot,
    fill,
    inked,
    leaf,
    line,
    oval,
    place,
    solid,
    tube,
)

HAIR = Tones("#b070a8", "#844880", "#5c3060")
FERN = Tones("#84cc68", "#4ca450", "#307844")
SMOCK = Tones("#fff4b0", "#ffdc68", "#e0a840")
GLASS = Tones("#ffffff", "#e4f4fa", "#b0d0e4")
BREW = Tones("#ffc0e4", "#ff70b8", "#d0408c")

FRINGE: str = (
    "M-16-27H16Q20-21 18.6-13Q16-15 14.6-19.6Q12-18 8-18L7.4-21L5.6-18Q0-17.4-4-18.4L-4.6-21Q-8.6-17-9.6-10L-17-12Z"
)


def _hat(beat: Beat) -> str:
    def frond(tones: Tones) -> str:
        veins = line("M2 0H22M7 0l4-3.6M7 0l4 3.6M13 0l4-3M13 0l4 3", tones.shade, 0.7)
        return solid("M0 0C5-7.6 17-8 26 0C17 8 5 7.6 0 0Z", tones, veins, 1.3, 1.2)

    fronds = ((160, FERN, 1.16), (19, FERN, 1.1), (138, LEAF, 0.98), (41, LEAF, 0.9), (90, FERN, 0.7))
    berries = "".join(
        solid(oval(x, y, 2, 2), RED, dot(x - 0.6, y - 0.7, 0.5), 0.6, 0.9)
        for x, y in ((-7, -37), (-3.4, -35.6), (-6.6, -33.6))
    )
    sprout = (
        place(leaf(), (2, -6), -28, 0.75) + place(leaf(), (2, -6), 30, (-0.6, 0.6)) + tube("M0 1Q0-4 2-6", LEAF, 1.4, 1)
    )
    return (
        place(sprout, (0, -39), beat.head * 12 - 9)
        + solid("M-17-24C-15-35-7-40.4 0-40.4S16-35 17.6-24Z", FERN, depth=1)
        + "".join(place(frond(tones), (0, -39), angle, (size, 1)) for angle, tones, size in fronds)
        + berries
    )


def _head(beat: Beat) -> list[str]:
    puff = solid(
        "M0-3C-7-6-11 0-9 7Q-7 4.6-5.6 6.4C-1 6 2 2 0-3Z", HAIR, line("M-2-1Q-6 0-6.6 4", HAIR.shade, 0.8), 1.2, 1.2
    )
    puff += solid(oval(-0.6, -1.6, 1.7, 2.4), GOLD, depth=0.5, ink=0.9)
    return [
        place(puff, (16, -6), scale=(-0.7, 0.85)),
        solid("M-17-26Q-21-14-17-6Q-14-2-9-2H10L18-8Q20-14 17-26Z", HAIR, depth=1.6),
        place(puff, (-17, -6), beat.head * 5),
        face(SKIN, FRINGE),
        eyes(beat, "#48b860", lashes=True),
        grin(),
        solid(FRINGE, HAIR, depth=1, ink=0.9),
        ear(SKIN),
        _hat(beat),
    ]


def _bottle(brew: Tones, belly: float) -> str:
    """It stands on the origin."""
    glass = f"M-1.4-10V-7.4C{-belly:g}-6 {-belly:g} 0 0 0S{belly:g}-6 1.4-7.4V-10Z"
    inside = fill("M-6-5.8H6V1H-6Z", brew.base) + fill("M-6-1.4H6V1H-6Z", brew.shade) + dot(-1.2, -4.2, 0.8, WHITE)
    return solid(glass, GLASS, inside, 0.6, 1)


def _satchel() -> str:
    stock = ((RED, 5.4, (-24, -15.6), -18), (FERN, 3.4, (-18.6, -16), -4), (BLUE, 5.4, (-13.4, -15), 8))
    flap = solid("M-29-18H-7V-12Q-18-7.6-29-12Z", WOOD, depth=1, ink=1) + band("M-18-12V-5", LEATHER.shade, 1.6)
    cork = inked("M-1.2-10V-12H1.2V-10Z", WOOD.light, 0.9)
    return "".join(place(cork + _bottle(brew, belly), at, angle) for brew, belly, at, angle in stock) + solid(
        "M-27-17H-8.6Q-6-9-8.6-4.4Q-18-2-27-4.4Q-29.6-9-27-17Z", LEATHER, flap + buckle(-18, -9.6), 1.6
    )


def _fizz(beat: Beat) -> str:
    bubbles = (
        (25 + beat.head, -32.6 - beat.head * 2, 1.1),
        (28.6 - beat.head, -37 - beat.head * 3.4, 1.3 + beat.head / 2),
    )
    return "".join(
        inked(oval(x, y, r, r), BREW.light, 0.6, BREW.shade) + dot(x - r / 3, y - r / 3, r / 3) for x, y, r in bubbles
    )


def draw(beat: Beat) -> str:
    hem = (
        line("M-11-10.6Q0-7 11-10.6", FERN.base, 1.8) + dot(4.4, -16, 0.8, FERN.shade) + dot(4.8, -13, 0.8, FERN.shade)
    )
    body = on_chest(
        beat,
        tube("M5-22Q12-15 21-18", SKIN, 3.2),
        solid(oval(7, -21.6, 3.6, 3.2), CREAM, depth=1, ink=1.1),
        solid("M-5.6-27H5.6Q8-18 10.4-9Q0-5-10.4-9Q-8-18-5.6-27Z", SMOCK, hem, 1.6),
        band("M5-25Q0-17-9-14", LEATHER.base, 1.8),
        _satchel(),
        tube("M-5-21Q-7.6-18-7-15", SKIN, 3.2),
        solid(oval(-5.4, -21.6, 3.4, 3.1), CREAM, depth=1, ink=1.1),
        hand(SKIN, (-7, -14)),
        place(_bottle(BREW, 6.4), (23.6, -18), 4 + beat.head * 5, 1.15),
        hand(SKIN, (22, -17)),
    )
    return legs(CREAM, FERN, LEAF) + body + on_neck(beat, *_head(beat), height=25) + _fizz(beat)
