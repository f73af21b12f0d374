"""A freckled traveller in a felt hat, with a tall pack and an open map."""

from characters.paint import (
    CREAM,
    GOLD,
    LEATHER,
    RED,
    Tones,
    dot,
    line,
    oval,
    place,
    solid,
    tube,
)

from .figure import (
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

SKIN = Tones("#ffe8d6", "#ffdcc0", "#f0b894")
HAIR = Tones("#fff4b8", "#f8d874", "#d8a444")
MOSS = Tones("#a4c868", "#74a048", "#4c7438")
CANVAS = Tones("#e8bc80", "#cc9458", "#9c683c")
SLATE = Tones("#8890a8", "#666e8c", "#484c68")
BLANKET = Tones("#a8d8f0", "#6cacd8", "#487cb0")

FRINGE: str = (
    "M-16-27H16Q20-22 19.4-15.6Q16-17 14-20.6Q13-18 10.6-17Q9.6-19.4 8-21.4Q5.6-17 1-16.4Q2.4-18.6 2-21"
    "Q-2-17.4-6-17.4L-5.6-20Q-9.6-16-9.6-9.6Q-12-11.6-12.6-14.6L-17-12Z"
)


def _head(beat: Beat) -> list[str]:
    nape = "M-16-24Q-19-18-22-15L-19-14Q-19.6-9-21.4-7Q-18.6-6-17-7Q-16-2.6-11-2H10L17-6Q19.6-10 18-22Z"
    freckles = ((-6.6, -5.4), (-4.4, -4.2), (-2.6, -5.4), (12, -5.2), (14, -4.8))
    crown = "M-14.6-24C-15-33-11-40-5-39.4Q-1-37 3-39C10-40 14-34 14.6-25Z"
    ribbon = band("M-16-27.4Q0-31.6 16-29", LEATHER.base, 2.8) + line("M-1-37.6Q0-35-1-33.6", MOSS.shade, 0.9)
    brim = "M-23.6-19C-21-25-9-28.4 2-28.4Q17-28.4 23.6-27C23.6-21.6 12-23.6 2-23.4C-9-23-18-17.6-23.6-19Z"
    petals = "".join(
        place(solid(oval(0, -2.7, 1.6, 2.1), CREAM, depth=0.5, ink=0.8), angle=angle) for angle in range(0, 360, 60)
    )
    return [
        solid(nape, HAIR, line("M-16-17Q-16-11-17-7", HAIR.shade, 0.8), 1.8),
        face(SKIN, FRINGE),
        eyes(beat, "#9468d0", size=0.95),
        grin(),
        "".join(dot(x, y, 0.5, "#c07448") for x, y in (*freckles, (6.2, -7.2))),
        solid(FRINGE, HAIR, depth=1, ink=0.9),
        ear(SKIN),
        solid(crown, MOSS, ribbon, 2, 1.4),
        solid(brim, MOSS, depth=1.3, ink=1.3),
        place(petals + solid(oval(0, 0, 1.6, 1.6), GOLD, depth=0.5, ink=0.7), (-10.6, -29.6)),
    ]


def _pack() -> str:
    flap = solid("M-25-31H-6V-22Q-16-18-25-22Z", LEATHER, depth=1, ink=1)
    flap += band("M-18-28V-14", LEATHER.shade, 1.5) + buckle(-18, -19.4)
    bag = solid("M-21-30H-6V-9Q-14-6.6-21-8.4C-26-10-25.6-28-21-30Z", CANVAS, flap, 2)
    roll = solid("M-24-38H-8V-29H-24Z", BLANKET, band("M-17.6-39q2 5 0 11", LEATHER.base, 1.3), 1.6, 1.2)
    coil = line("M-24-33.4q1.2-.4.6-1.6c-2.4-1.6-3.6 3-.8 3.8", BLANKET.shade, 0.9)
    mug = line("M-26-21.6Q-25.6-25-23.6-24", width=1.1)
    mug += solid("M-29-21.6L-24.4-21L-24.8-15.6Q-27.6-15-29.6-16.4Z", RED, line("M-30-17.4l6 .8", CREAM.base, 1), 1, 1)
    return bag + roll + solid(oval(-24, -33.5, 3.8, 4.5), BLANKET, coil, 0.6, 1.2) + mug


def _map() -> str:
    marks = line("M-2-5V5M2.4-5V5", CREAM.shade, 0.7) + line("M-4.4 2Q-2-2.6 0 .4T2.6 0", MOSS.base, 0.9)
    marks += line("M3.2-3l2 2m0-2l-2 2", RED.base, 0.9)
    return solid("M-6.4-4L-2-5L2.4-3.8L6.8-5V4L2.4 5.2L-2 4L-6.4 5Z", CREAM, marks, 0.8, 1)


def draw(beat: Beat) -> str:
    front = line("M3-26L3.4-9", MOSS.shade, 0.9) + dot(5, -18, 0.8, GOLD.base) + dot(5.2, -14, 0.8, GOLD.base)
    scarf = solid("M2-25L6-24.6L5.6-18.6L1-19Z", RED, line("M1-20.6l5 .4", CREAM.base, 0.9), 0.8, 1)
    scarf += solid("M-7.4-28H8Q9.6-24.6 6.6-23.6Q0-21.8-6.4-23.8Q-9-25-7.4-28Z", RED, depth=1.1, ink=1.1)
    body = on_chest(
        beat,
        _pack(),
        tube("M5-23Q8-17 13-17", MOSS, 3.7),
        solid("M-6-28H6Q8-22 7.4-18L9-11Q0-8-9-11L-7.4-18Q-8-22-6-28Z", MOSS, front, 1.6),
        band("M-2.6-26Q-.6-19-6-15", LEATHER.base, 1.6),
        tube("M-6-22.6Q-9-19-7.6-15.6", MOSS, 3.7),
        hand(SKIN, (-7, -14)),
        scarf,
        place(_map(), (18, -20), 8),
        hand(SKIN, (12.6, -16.4)),
    )
    return legs(SLATE, LEATHER, CANVAS) + body + on_neck(beat, *_head(beat))
