"""A baker in a spotted kerchief and an apron, with a basket of loaves."""

from characters.paint import (
    CREAM,
    GOLD,
    LEATHER,
    WOOD,
    Tones,
    dot,
    fill,
    line,
    oval,
    place,
    scalloped,
    solid,
    tube,
)

from .figure import Beat, ear, eyes, face, grin, hand, legs, on_chest, on_neck

SKIN = Tones("#d89c6c", "#c88858", "#a5663f")
HAIR = Tones("#7a5560", "#573a48", "#3c2632")
ROSE = Tones("#ffb0c4", "#f57a9c", "#c94f7c")
CRUST = Tones("#ffe2a0", "#f0b058", "#c87c34")

CURLS: str = (
    "M-15-13Q-10-12.6-10-17.6Q-5.6-17.6-5.4-21.4Q-1.4-18.6 1.6-22.4Q5.6-19 8.6-22.4Q11.4-18.6 15-19.6"
    "Q15.6-15 19-16.4C22.6-22 17-31 6-32C-10-33-22-24-15-13Z"
)


def _head(beat: Beat) -> list[str]:
    coils = line("M-20-15q-2 2 0 4M-19-7q0 2.6 2.6 2.6M-14-3q1 1.6 3 1", HAIR.light, 0.9)
    spots = ((-13, -24), (-9, -30.6), (-3.6, -28.6), (-1, -34), (4.6, -30.4), (9.6, -33), (13, -28.4), (-16.4, -19))
    tie = solid("M0 0C-2-6-7-8-10-6.6C-9.6-2-5 1 0 0Z", ROSE, dot(-5.6, -3.6, 1.1), 1.2, 1.2)
    kerchief = "M-17.6-14.6C-23-27-12-36.4 1-36.4C11-36.4 17.6-31 18.6-24.4C8-29.6-9-28.6-17.6-14.6Z"
    return [
        solid(scalloped(-2, -13.6, 20, 13.4, 14), HAIR, coils, 1.6, 1.4),
        face(SKIN, CURLS, "#f0605c"),
        eyes(beat, "#b8702c", lashes=True),
        grin(),
        line("M5.4-7.4q.8.6 1.6 0", "#7d4628", 0.7),
        solid(CURLS, HAIR, line("M-3-23q2 .6 3-1.4M4-23.6q2 .6 3-1M11-23q1.4 1.2 3 .6", HAIR.light, 0.8), 0.8, 1),
        place(tie, (-16.4, -27), 38) + place(tie, (-17, -26), -36),
        solid(kerchief, ROSE, "".join(dot(x, y, 1.25) for x, y in spots), 1.5, 1.4),
        solid(oval(-17, -26.6, 2.4, 2.6), ROSE, depth=1, ink=1.1),
        ear(SKIN),
        solid(oval(-14, -5.6, 1.7, 1.7), GOLD, depth=0.6, ink=0.8),
    ]


def _dress() -> str:
    hem = line("M-14-8.2Q0-4.4 14-8.2", CREAM.base, 1.2) + line("M-7-15L-9-9", ROSE.shade, 0.7)
    pocket = fill("M2-9.6C-2.6-12.6 0-15.4 2-13.4C4-15.4 6.6-12.6 2-9.6Z", ROSE.base)
    apron = "M-2-26H5L5.6-18Q9-14 9.6-9Q8-6.6 5.6-7.8Q3.6-5.8 1.4-7.4Q-1-5.8-2.8-7.8Q-5.4-7.2-6-9.4Q-5.4-15-2.6-18Z"
    return (
        solid("M-6-18Q-12-23-13.6-19Q-13-15.6-6-18Z", CREAM, depth=0.8, ink=1)
        + solid("M-5.6-28H5.6Q8-23 7-18Q11.6-13 12.4-6.4Q0-2.6-12.4-6.4Q-11.6-13-7-18Q-8-23-5.6-28Z", ROSE, hem, 1.6)
        + solid(apron, CREAM, pocket + line("M-3-18Q1.6-17 6-18", CREAM.shade, 1), 0.9, 0.9)
    )


def _basket() -> str:
    long = solid(oval(0, 0, 2.6, 8), CRUST, line("M-1-4.4l2-1M-1.2-1.4l2.4-1M-1.2 1.6l2.4-1", CREAM.base, 0.9), 1, 1)
    bun = solid(oval(0, 0, 4, 3.6), CRUST, line("M-1.6-1.8l.8 1.4M.8-2l.8 1.4", CREAM.base, 0.9), 1, 1)
    weave = line("M-7 2.8H7M-7 5.2H7M-3.6 0L-3 8M0 0V8M3.6 0L3 8", WOOD.shade, 0.6)
    return (
        place(long, (4, -4), 20)
        + place(bun, (-2.4, -2.4))
        + solid("M-6.8 0H6.8Q6.6 7.4 4 7.6H-4Q-6.6 7.4-6.8 0Z", WOOD, weave, 1.2, 1.1)
        + tube("M-6.8 0Q0 .8 6.8 0", WOOD, 1.5, 0.9)
    )


def draw(beat: Beat) -> str:
    body = on_chest(
        beat,
        tube("M5-24Q8-16 14-13", SKIN, 3.2),
        _dress(),
        place(_basket(), (16, -18), 5),
        hand(SKIN, (14, -11)),
        tube("M-7-23Q-10.6-20-9.4-16", SKIN, 3.2),
        solid(oval(-7, -23.4, 3.5, 3.2), CREAM, depth=1, ink=1.1),
        hand(SKIN, (-9, -15)),
    )
    return legs(CREAM, LEATHER) + body + on_neck(beat, *_head(beat))
