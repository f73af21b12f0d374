"""A small waddling acorn whose cap is a size too big."""

from .mob import Mood, Motion, animate, eye
from .paint import LEATHER, WHITE, Tones, dot, fill, glow, inked, leaf, line, oval, part, place, solid, tube
from .sheet import Rows

NUT = Tones("#ffe2a0", "#f2b45e", "#d1843c")
CAP = Tones("#c08a52", "#96602f", "#6d4024")


def _cap() -> str:
    scales = ""
    for row, y in enumerate((-1.5, -5, -8.5, -12)):
        for column in range(-4, 5):
            x = column * 5 + row % 2 * 2.5
            plate = inked("M-2.5-2Q-2.6 1.4 0 2.6Q2.6 1.4 2.5-2", "none", 0.7, "#5e371f")
            scales += place(part(plate, line("M-1.2-.2l.5 1", "#e6b678", 0.8, 0.8)), (x, y + x * x * 0.007), -x * 1.2)
    dome = solid("M-17 0C-17.4-8-9-12 0-12S17.4-8 17 0Z", CAP, scales, 2.4, 1.4)
    brim = solid(
        "M-16.6-1.6Q0-4.4 16.6-1.6C19-.6 18.4 3 15.6 2.8Q0 0-15.6 2.8C-18.4 3-19-.6-16.6-1.6Z",
        Tones("#e0ae72", "#b97e44", "#8a552c"),
        line(
            "M-14-1l-1 3M-10-1.6l-1 3M-6-2l-1 3M-2-2.2l-1 3M2-2.2l-1 3M6-2l-1 3M10-1.6l-1 3M14-1l-1 3", CAP.shade, 0.6
        ),
        1,
        1.2,
    )
    return part(tube("M0-11Q-.4-14 2-15.4", CAP, 2.2), dome, brim)


def _draw(motion: Motion) -> str:
    mood = motion.mood
    shading = (
        line("M-10-22Q-12-12-6-5M-5.6-9Q-4.6-6-2.6-4", NUT.shade, 0.7, 0.6)
        + fill("M-16-26H16V-19.6Q0-23-16-19Z", NUT.shade, 0.75)
        + line("M-11.4-17.4q-.2 2.2.6 4", WHITE, 1.4, 0.8)
        + glow(-4.6, -10.4, 4, 2.6, "#ff7a66", 0.75)
        + glow(12, -10.8, 3.2, 2.4, "#ff7a66", 0.75)
    )
    nut = solid("M-14-25C-17-14-13-5.4-3-3.6Q-.6-3.2.4-2Q1.4-3.2 3.6-3.6C13-5.4 17-14 14-25Z", NUT, shading, 2.4, 1.4)
    if mood is Mood.CALM:
        mouth = inked("M2-11.4Q4.4-10.6 6.6-11.5C6.4-7 2.4-7 2-11.4Z", "#c8484a", 0.8) + fill(
            "M3.4-10.7h1.8v1.3h-1.8Z", WHITE
        )
    else:
        mouth = inked(oval(4.2, -9.4, 1.9, 2.1), "#a83238", 0.8)
    face = (
        eye((-1.2, -15), (2.5, 3.3), mood, "#b5682c") + eye((9.2, -15), (2.2, 3.2), mood, "#b5682c", far=True) + mouth
    )
    hat = place(leaf(), (0, -12), -160 + motion.sway * 10, 0.85) + _cap()
    popped = 0 if mood is Mood.CALM else 3.5
    arm = solid("M0-1.8C5-2.6 6.6 2.4 2.6 2.4L0 1.8", NUT, depth=1, ink=1.1)
    flap = motion.stride * 25 + motion.sway * 6 - popped * 20
    foot = solid("M-3.4-.7C-4.4-6 4.6-6.4 5-1.8Q5-.7 3.6-.7Z", LEATHER, dot(0.4, -3.4, 0.8, "#e6b678"), 1, 1.3)
    body = place(arm, (12.6, -13), 25 + flap) + place(arm, (-12.6, -13), -25 - flap, (-1, 1)) + nut + face
    body += place(hat, (-0.4, -23.4 - popped), -5 + motion.sway * 2.5)
    return motion.foot(foot, 6, -1, 2.6) + motion.body(body) + motion.foot(foot, -5.6, 1, 2.6)


def rows() -> Rows:
    return animate(_draw, (36, 38), leaf(), waddle=7)
