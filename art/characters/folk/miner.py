"""A stout miner with a walrus moustache, a lamp on his helmet and a pick in his fist."""

from stand_ins.elder import NOSE
from stand_ins.figure import (
    Beat,
    band,
    buckle,
    ear,
    eyes,
    face,
    hand,
    legs,
    on_chest,
    on_neck,
)
from stand_ins.guard import STEEL
from stand_ins.traveller import SKIN

from ..paint import (
    GOLD,
    LEATHER,
    WHITE,
    WOOD,
    Tones,
    dot,
    fill,
    glow,
    line,
    oval,
    place,
    solid,
    sparkle,
    tube,
)
from .lantern import BRASS, WARM

GINGER = Tones("#f8a458", "#dc7434", "#a84c28")
TWILL = Tones("#94909c", "#6c687c", "#4c485c")
FLANNEL = Tones("#fff4dc", "#ecd8b0", "#c0a47c")
SOOT: str = "#584858"

HELMET: str = "M-16.6-22C-18-33-9-38.6 1-38.6S18.6-33 17.6-22Z"


def _lamp(beat: Beat) -> str:
    flare = beat.head
    return (
        glow(15, -30.6, 11 + flare * 2, 10 + flare * 2, "#fff0a0", 0.55)
        + solid("M8-35H13V-26H8Q6-30.6 8-35Z", STEEL, depth=1, ink=1.1)
        + solid(oval(13.6, -30.6, 5, 5.8), BRASS, depth=1, ink=1.2)
        + solid(oval(14.2, -30.6, 3.2, 4), WARM, dot(14.2, -30.6, 1.9), 0.5, 0.7)
        + sparkle(15, -31, 4 + flare * 3)
    )


def _head(beat: Beat) -> list[str]:
    whisker = solid(
        "M0-2C-5-4.4-9-1-10.6 2Q-12 3.4-13.6 2.6C-12 7.6-3 7 0 2Z",
        GINGER,
        line("M-3 0Q-5 1-6 4M-6.6-.4Q-8 1-9 3.6", GINGER.shade, 0.7),
        1,
        1,
    )
    dents = line("M-11-29Q-9-33.6-4-35", WHITE, 1.5) + band("M-18-25.4Q0-30 18-28", LEATHER.shade, 2.4)
    twitch = beat.head * 4
    return [
        solid("M-16-23Q-21-17-21-11L-18.6-12Q-19.6-6-16-3L-15-5Q-12-1-8-2V-20Z", GINGER, depth=1.4),
        face(SKIN, "M-16-25H18V-20Q0-23-16-18Z"),
        fill(oval(-8.4, -8.4, 2.6, 1.3) + oval(-7, -7, 2.4, 1), SOOT, 0.3),
        place(eyes(beat, "#6c8c48", size=0.74), (0, -1.4)),
        line("M-6.4-17.2Q-3-19.4.4-18.2M8.8-18.2Q11.6-19.4 14.2-17.4", GINGER.shade, 2.1),
        ear(SKIN),
        place(whisker, (5.4, -5.4), twitch) + place(whisker, (5.4, -5.4), -twitch, (-0.95, 1)),
        solid(oval(5.4, -7.8, 3.6, 2.9), NOSE, dot(4.4, -8.8, 0.8), 0.9, 0.9),
        solid(HELMET, GOLD, dents, 2.2, 1.4),
        solid("M-20-19Q-19-22.6-15-23.6Q2-27.6 18-24.6Q22.6-23.6 24-20.8Q2-24.4-20-19Z", GOLD, depth=0.9),
        _lamp(beat),
    ]


def _pick() -> str:
    """It is gripped at the origin."""
    blade = "M-11.4-22Q-8-31 0-31T11.4-22Q6-25 0-25T-11.4-22Z"
    head = solid(blade, STEEL, line("M-8-25.6Q-6-28.2-3-28.8", WHITE, 0.8), 1.1, 1.2) + solid(
        "M-2.4-31H2.4V-24.4H-2.4Z", STEEL, dot(0, -27.8, 0.7, STEEL.shade), 1, 1
    )
    return tube("M0 5V-45", WOOD, 2.7) + place(head, (0, -13))


def _belly() -> str:
    patch = solid("M5-13l5-.8l.6 4.4l-5 .8Z", WOOD, depth=0.5, ink=0.7)
    overalls = solid("M-16-15Q-8-15-6-21H10Q11-16 18-16V0H-16Z", TWILL, patch, 1.6, 0.9)
    overalls += line("M-1-17.6H6V-15Q2.6-12.6-1-15Z", TWILL.light, 0.7)
    overalls += band("M-4.6-20L-6-27M8.6-20L8-27", TWILL.base, 2) + buckle(-4.4, -19.6) + buckle(8.6, -19.6)
    return solid("M-8-27H8C16-23 17.6-12 12.6-7.6Q1-3-11.6-7.6C-16.6-12-15-23-8-27Z", FLANNEL, overalls, 2)


def draw(beat: Beat) -> str:
    mitt = hand(LEATHER, (0, 0))
    body = on_chest(
        beat,
        tube("M11-21Q22-18 16-13", FLANNEL, 4.8),
        _belly(),
        place(mitt, (15.6, -12), scale=1.2),
        tube("M-10-21Q-13-12-19-15", FLANNEL, 4.8),
    )
    return (
        place(legs(TWILL, LEATHER), (0.5, 0), scale=(1.3, 1))
        + body
        + on_neck(beat, *_head(beat), height=23)
        + on_chest(beat, place(_pick(), (-20.5, -15), beat.head * 2 - 4), place(mitt, (-20.5, -15), scale=1.25))
    )
