"""A stocky, woolly ram with horns of ice."""

from .mob import Mood, Motion, animate, eye
from .paint import (
    INK,
    WHITE,
    Tones,
    fill,
    glow,
    gradient,
    inked,
    line,
    oval,
    part,
    place,
    scalloped,
    solid,
    sparkle,
    turn,
    xy,
)
from .sheet import Rows

WOOL = Tones("#ffffff", "#f7f5f4", "#c3cde8")
HIDE = Tones("#d3daf2", "#aab5dc", "#808bbb")
FAR_HIDE = Tones("#7f8ab6", "#6a74a4", "#515a88")
ICE = Tones("#e9fdff", "#8fe2fa", "#45aee6")


def _shard() -> str:
    outline = "M-2.4 1L-3-5L0-10.4L3-5L2.4 1Z"
    return part(
        fill(outline, ICE.base),
        fill("M0-10.4L3-5L2.4 1H.4Z", ICE.shade),
        fill("M0-10.4L-3-5L.2-4Z", WHITE),
        line(outline, INK, 1.1),
    )


def _horn() -> str:
    """A tapering spiral cut into facets, curling back from the brow and forward under the ear."""
    joints = 11
    outer, ridge, inner = [], [], []
    for index in range(joints + 1):
        along = index / joints
        angle, radius, half = -38 - along * 335, 10.4 - along * 3.6, 5 * (1 - along**1.9)
        for edge, offset in ((outer, half), (ridge, half * 0.1), (inner, -half)):
            edge.append(xy(turn((radius + offset, 0), angle)))
    outline = "M" + "L".join(outer + inner[::-1]) + "Z"
    facets = fill(outline, ICE.base)
    for index in range(joints):
        lit = ("#e9fdff", "#bdf1ff") if index < 6 else ("#a4e9fc", "#7dd6f6")
        facets += fill(f"M{outer[index]}L{outer[index + 1]}L{ridge[index + 1]}L{ridge[index]}Z", lit[index % 2])
        facets += fill(
            f"M{inner[index]}L{inner[index + 1]}L{ridge[index + 1]}L{ridge[index]}Z", ("#63c6f0", "#3fa2e0")[index % 2]
        )
        facets += line(f"M{outer[index]}L{inner[index]}", "#3a8fd0", 0.5, 0.7)
    spikes = (
        place(_shard(), turn((13, 0), angle), angle + 90, size)
        for angle, size in ((-150, 0.6), (-88, 0.65), (-118, 0.85))
    )
    return part(*spikes, facets, line(outline, INK, 1.3))


def _leg(tones: Tones) -> str:
    hoof = (
        fill("M-6-4.6Q0-5.6 6-4.6V0H-6Z", "#3f4068")
        + line("M1.6-.6V-3.4", "#20203a", 0.8)
        + line("M-2.4-3.4v1", "#9aa4d8", 0.9)
    )
    return solid("M-4.6-16H4.6L3.8-5Q5-3 4.8-.7H-4Q-4.4-3-3.6-5Z", tones, hoof, 1.4, 1.4)


def _fleece() -> str:
    curl = part(line("M-3 0a3 3 0 1 0 3.4-3a1.7 1.7 0 0 0-1 3", "#b3bfe0", 0.9))
    spots = ((-23, -32), (-13, -40), (-14, -26), (-23, -21), (-4, -19), (-4, -33), (8, -16))
    curls = "".join(place(curl, at, index * 70) for index, at in enumerate(spots))
    under = fill(scalloped(-5, -30, 28, 19, 14), "#d9e0f2") + fill(
        scalloped(-8, -35, 24, 15, 11), gradient(WHITE, "#faf7f4")
    )
    return solid(scalloped(-3, -28, 27.5, 19.5, 15, 0.56), WOOL, place(under, (-1, -3)) + curls, 3, 1.5)


def _head(motion: Motion) -> str:
    mood = motion.mood
    muzzle = fill(oval(9, 9.4, 9.6, 7), gradient("#f6f2fa", "#d8d8ec")) + glow(-3, 6, 4.4, 2.8, "#ff9ab0", 0.75)
    skull = solid(
        "M-10-6C-9-15 9-16 12.4-6Q13.4-1 15.6 3C18.4 10 13 14.6 6 14.4C-5 14.4-11.4 7-10-6Z", HIDE, muzzle, 2, 1.4
    )
    face = eye((1, -0.6), (2.9, 3.6), mood, "#4fc4f0") + eye((10.6, -1), (2, 3.2), mood, "#4fc4f0", far=True)
    face += inked("M8.2 5Q10.8 4 13.2 4.8Q12.6 7.2 10.8 7.4Q9 7.2 8.2 5Z", "#5c4a6e", 0.7)
    if mood is Mood.CALM:
        face += line("M-1.6-6L3.6-4.8M8.8-5L11.8-6", INK, 1.2) + line(
            "M10.8 7.4V9.4M6.8 9.2Q8.8 11.6 10.8 9.4Q12.4 11.2 14 9", INK, 0.9
        )
    else:
        face += inked(oval(10, 10.8, 2.3, 2), "#b8445c", 0.8)
    ear = solid(
        "M0-2.4C-4-4-9-1.6-10.4 1.4C-6 4.6-1 3.4 0 1.6Z", HIDE, fill(oval(-5, 0.6, 3.2, 1.2), "#f2b0c4"), 1, 1.1
    )
    forelock = solid(scalloped(2, -12.4, 9.4, 4.2, 8), WOOL, depth=1.8, ink=1.2)
    beard = solid(scalloped(-2, 11, 11, 7, 9), WOOL, depth=2.4, ink=1.1)
    return (
        beard
        + place(_horn(), (9, -9.5), 10, (-0.62, 0.82))
        + skull
        + place(ear, (-8, -3), motion.sway * 7)
        + face
        + place(_horn(), (-12.5, -5.5), -6)
        + forelock
        + sparkle(-21, -13, 3 + motion.sway * 0.9)
    )


def _draw(motion: Motion) -> str:
    legs = "".join(
        motion.foot(_leg(tones), x, side)
        for tones, x, side in ((FAR_HIDE, -10, -1), (FAR_HIDE, 16, 1), (HIDE, -19, 1), (HIDE, 6, -1))
    )
    tail = place(solid(scalloped(0, 0, 3.6, 3.6, 6), WOOL, ink=1.3), (-31.5, -36 + motion.sway))
    frost = "".join(
        place(_shard(), at, angle, size) for at, angle, size in (((-23, -41), -38, 0.75), ((-17, -44), -18, 1))
    )
    head = place(_head(motion), (16.5, -34 + motion.sway * 0.6), motion.sway * 2)
    return legs + motion.body(tail + frost + _fleece() + head)


def rows() -> Rows:
    return animate(_draw, (70, 60), _shard(), waddle=2)
