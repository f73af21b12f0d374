"""A burly, bald bow-maker in a leather apron, with a quiver on his back and a new longbow."""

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

from ..paint import (
    CREAM,
    GOLD,
    LEATHER,
    RED,
    WHITE,
    WOOD,
    Tones,
    dot,
    fill,
    line,
    oval,
    place,
    solid,
    tube,
)
from ..weapons import STEEL, _string, fletching

SKIN = Tones("#c48c60", "#ac7048", "#885034")
BEARD = Tones("#665868", "#443848", "#2c2434")
SHIRT = Tones("#78d0b0", "#40a488", "#28786c")
HIDE = Tones("#f0b870", "#d48c44", "#a4602c")
CHARCOAL = Tones("#787890", "#585870", "#404054")


def _head(beat: Beat) -> list[str]:
    beard = (
        "M-13.6-13L-10-12Q-9-5.4-2-6Q5-9.4 12-6Q15.6-6.4 16.8-11C20.6-4 19 3 15 6.6L14 5Q12 9.6 7.6 10.6L6.6 9"
        "Q3 11.6-1 10L-1.4 8.4Q-5 9.4-8 6.6L-7.6 5.4C-13.6 3-15.6-5-13.6-13Z"
    )
    curls = line("M-10-3q0 3 2 4M-4 3q1 2 3 2.6M4 5q2 1.4 4 0M14-1q0 2.6-1.6 3.6", BEARD.light, 0.9)
    tie = solid("M0 0Q-4-3-9-1Q-5 3 0 0Z", RED, depth=0.8, ink=1)
    return [
        place(tie, (-15, -23), 18 + beat.head * 8) + place(tie, (-15, -23), -35 + beat.head * 6),
        face(SKIN, "M-15-25H17V-22H-15Z", "#e05848"),
        solid("M-14.6-22C-15-37 16.6-38 16.6-23Z", SKIN, line("M-7-28.6Q-4-31.4 0-31.6", WHITE, 1.5, 0.6), 1, 1.4),
        solid("M-15.4-25.4Q1-28.6 16.8-26.4L17.2-22.4Q1-24.4-15.4-21Z", RED, depth=1, ink=1.1),
        place(eyes(beat, "#c08838", size=0.76), (0, -2)),
        line("M-6.4-18.2Q-3-20.4.6-19M8.6-19Q11.6-20.4 14.4-18.4", BEARD.shade, 2.3),
        solid(beard, BEARD, curls, 1.5),
        place(grin() + fill("M2.6-4.5Q5-3.8 7.3-4.6L7-3.4Q5-2.8 2.9-3.4Z", WHITE), (-1.6, 2.2), scale=(1.35, 1.25)),
        solid(oval(5.2, -8.4, 3, 2.3), SKIN, depth=0.8, ink=0.8),
        ear(SKIN),
    ]


def _quiver() -> str:
    arrow = band("M0 0H22", WOOD.light, 0.9) + fletching()
    spots = (((-28, -44), 62), ((-23, -49), 72), ((-17.6, -48), 82))
    return "".join(place(arrow, at, angle, 1.15) for at, angle in spots) + solid(
        "M-25-35L-14-39.6L-8-24L-17-20Z", LEATHER, line("M-25-32L-13-37", GOLD.base, 1.2), 1.2, 1.1
    )


def _torso() -> str:
    tools = band("M-1-17V-21", WOOD.light, 1.3) + band("M3-17L3.6-21.6", STEEL.base, 1.5)
    pocket = solid("M-4-18H8V-14Q2-10-4-14Z", LEATHER, depth=0.8, ink=0.8)
    stitches = "".join(dot(x, -9.6 - x * x / 110, 0.45, CREAM.base) for x in range(-9, 13, 2))
    apron = "M-5-30H9Q9.6-23 13.4-20L13-9Q1-5-11-9L-11.4-20Q-6-23-5-30Z"
    return (
        solid("M-10-37H10Q17-34 15.6-25Q14.6-18 12-12H-11Q-14.6-18-15.6-25Q-17-34-10-37Z", SHIRT, depth=2)
        + band("M-4-29L-7-36M8-29L10-36", LEATHER.base, 1.8)
        + solid(apron, HIDE, stitches + tools + pocket, 1.6, 1.2)
        + buckle(-4, -27.6)
    )


def _longbow(beat: Beat) -> str:
    limb = solid(
        "M-1.7 0C-1-9-2-17-8-25Q-9.6-28.6-6.6-30Q-7-27.6-5.6-26C1.6-18 3-9 1.9 0Z",
        WOOD,
        line("M.6-6Q.4-14-3-20", "#ffdfa3", 0.7) + line("M-7-21.6l4-2.6", RED.base, 1.8),
        0.8,
        1.1,
    )
    hum = (0, 1.6, -1.6, 0)[round(beat.head * 2)]
    string = _string(f"M-7.4-26Q{hum - 7.4:g} 0-7.4 26")
    return string + limb + place(limb, scale=(1, -1)) + band("M.2-4.6V4.6", RED.base, 3)


def draw(beat: Beat) -> str:
    sleeve = solid(oval(0, 0, 5.6, 5), SHIRT, depth=1.4, ink=1.2)
    fist = hand(SKIN, (0, 0))
    return (
        place(legs(CHARCOAL, LEATHER), scale=(1.3, 1))
        + place(_longbow(beat), (29.5, -31))
        + tube("M14-29Q20-21 27-29", SKIN, 5.6)
        + on_chest(
            beat,
            _quiver(),
            place(sleeve, (13.6, -30.6)),
            _torso(),
            tube("M-16-29Q-26-22-15-17", SKIN, 6),
            place(sleeve, (-14.4, -30.6)),
            place(fist, (-13, -16.6), scale=1.35),
        )
        + place(fist, (29, -30.6), scale=1.35)
        + on_neck(beat, *_head(beat), height=35)
    )
