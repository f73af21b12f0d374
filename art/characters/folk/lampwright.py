"""A kindly old lampwright in a marigold shawl, with her lighting pole and a lantern that has gone out."""

from stand_ins.elder import SKIN
from stand_ins.figure import Beat, band, ear, eyes, face, hand, legs, on_chest, on_neck

from ..paint import (
    CREAM,
    LEATHER,
    RED,
    WOOD,
    Tones,
    dot,
    line,
    oval,
    place,
    solid,
    tube,
)
from .lantern import BRASS, lantern

SILVER = Tones("#ffffff", "#e2e0f0", "#aca8cc")
DUSK = Tones("#5c94b4", "#386c94", "#284870")
MARIGOLD = Tones("#ffd078", "#f89c3c", "#d0682c")
CREASE: str = "#c8886c"

WAVES: str = (
    "M-15-8C-22-10-22-20-18-25C-15-32-7-34 2-34C12-34 19-30 20-23Q21.6-17 17.4-13.6"
    "C16-20 9-19.6 5.6-25.4C2-19.4-8-21.6-10.4-12Z"
)


def _head(beat: Beat) -> list[str]:
    combed = "M4-28Q-3-23-11-22.6Q-16-21-17-14M1-31Q-8-30-14-26M8-28Q13-24 17-21M5.6-25.4Q5.4-30 3-33"
    coil = line("M-13-37Q-10-45-2-43M-9-35Q-7-41 1-39", SILVER.shade, 0.9)
    lenses = "M-7-7.6H2.2C2-2.4-6.8-2.4-7-7.6ZM7.4-7.6H15.4C15.2-2.6 7.6-2.6 7.4-7.6Z"
    return [
        band("M-19-45L7-36", CREAM.base, 1.2) + solid(oval(-19, -45, 2.3, 1.9), RED, depth=0.7, ink=1),
        solid(oval(-5, -38, 9.4, 8.4), SILVER, coil, 1.8, 1.4),
        band("M-12.6-31.6Q-5-36.6 3-34.6", MARIGOLD.base, 2.4),
        face(SKIN, WAVES),
        place(eyes(beat, "#58a078", lashes=True, size=0.72), (0, -1)),
        line("M-5.6-17Q-3-19 .2-18.2M8.8-18.2Q11.4-19 13.4-17.2", SILVER.shade, 1.1),
        line("M-8.8-11l1.4-.3M.4-3.6Q0-2.2 1-1.4", CREASE, 0.6),
        place(line(lenses + "M2.2-7.4Q4.8-9 7.4-7.4", "#a86a1c", 0.9), (0, -1.6)),
        line("M2.2-3.8Q5-1 8-3.9", "#a83c40", 1.1),
        solid(WAVES, SILVER, line(combed, SILVER.shade, 0.8), 1.3, 1.3),
        ear(SKIN),
        solid(oval(-14, -5.8, 1.5, 1.9), RED, depth=0.5, ink=0.8),
    ]


def _pole() -> str:
    """It has a wick to light lamps with, and a cone to snuff them."""
    return (
        tube("M0-1.6V-58", WOOD, 1.9)
        + tube("M0-61Q-5.6-66-6.2-60", BRASS, 1.1, 0.9)
        + solid("M-6.2-61L-3.4-54.6Q-6.2-53.4-9-54.6Z", BRASS, depth=0.8, ink=1)
        + tube("M0-56V-65Q0-69 3-70.4", BRASS, 1.6, 1)
        + line("M4.4-71l1.4-1.2", width=1.3)
        + band("M-1-55.4h2M-1-3h2", BRASS.base, 1.6)
    )


def _clothes() -> str:
    stars = "".join(dot(x, -6.6 - x * x / 90, 0.85, BRASS.light) for x in range(-12, 13, 4))
    folds = line("M-6-15L-8-10M6-15L8-10M0-14V-9", DUSK.shade, 0.8)
    edge = "M-12.6-17Q-6-15.6 2-10.6Q8-15.4 12-17"
    knit = place(line(edge, CREAM.base, 1), (0, -2.4)) + line("M2.6-22L2-11", MARIGOLD.shade, 0.8)
    tassels = "M-11.4-16.6l-.6 2M-8-15.6l-.5 2M-4.6-14.2l-.4 2M-1.4-12.6l-.2 2M2-11v2M5.2-12.8l.3 2M8.4-14.8l.5 2"
    return (
        solid("M-7-22H7C12-17 14-11 14-4.6Q0-.6-14.6-4.6C-14.6-11-12-17-7-22Z", DUSK, folds + stars, 2)
        + band(tassels, MARIGOLD.light, 1)
        + solid(edge + "Q11-24 6-26H-7Q-12-24-12.6-17Z", MARIGOLD, knit, 1.3, 1.2)
        + solid(oval(2.6, -19.6, 2, 2), BRASS, dot(2.6, -19.6, 0.9, RED.base), 0.5, 0.8)
    )


def draw(beat: Beat) -> str:
    return (
        legs(DUSK, LEATHER)
        + place(_pole(), (-21, 0), -3)
        + tube("M-8-20Q-14-15-20-19", DUSK, 4.2)
        + tube("M8-20Q16-18 22-25", DUSK, 4.2)
        + on_chest(beat, _clothes())
        + on_neck(beat, *_head(beat), height=23)
        + hand(SKIN, (-22, -20))
        + place(lantern(lit=False), (25, -26), 5 - beat.head * 9)
        + hand(SKIN, (24.4, -27))
    )
