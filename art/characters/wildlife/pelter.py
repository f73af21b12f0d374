"""A stoat in its winter coat and a striped scarf, never without a snowball."""

from typing import NamedTuple

from ..mob import Mood, Motion, animate, eye
from ..paint import (
    CREAM,
    INK,
    RED,
    WHITE,
    Tones,
    dot,
    fill,
    inked,
    line,
    oval,
    place,
    scalloped,
    solid,
    sparkle,
    tube,
    xy,
)
from ..sheet import Point, Rows
from .features import blush, brows, gasp, grin

FUR = Tones("#ffffff", "#fffaf0", "#d7cddc")
SNOW = Tones("#ffffff", "#e6f8ff", "#96c8f0")
TIP: str = "#463c50"


class Throw(NamedTuple):
    paw: Point = (3, -16)
    ball: float = 1  # Its size. It is 0 once thrown, since the game draws it from then on.
    balance: float = 38  # The angle of the other arm.
    effort: bool = False


def _snowball(size: float = 1) -> str:
    dents = line("M.4 1.6q1.4 0 1.8-1.2M-2.6 .6q.2 1 1 1.2", SNOW.shade, 0.6)
    return solid(scalloped(0, 0, 4.6 * size, 4.6 * size, 9, 0.85), SNOW, dents, 1.7 * size, 1.1)


def _mitten(at: Point) -> str:
    return place(solid(oval(0, 0, 3, 2.9), RED, depth=1, ink=1.1), at)


def _tail() -> str:
    tip = fill("M-22-9L-15.4-12.6L-14.6-9.6L-12.4-13L-10.6-10.6L-6-15V-26H-22Z", TIP)
    tip += line("M-15.6-15.6q0-2 1-3.4", "#9687aa", 0.9)
    return solid("M2 2C-9 5-17.6-1-17.8-11C-18-17-15-21-11.4-23.6C-12-19-8.6-17-8.8-11C-9-6-6-3.6 2-4Z", FUR, tip)


def _scarf(sway: float) -> tuple[str, str]:
    """The loose end, which goes behind the body, and the turn round the neck."""
    stripes = line("M-5-4v9M-10-4v9", CREAM.base, 1.8)
    end = line("M-14-3.2l-2.6-.6M-14.4-1l-2.6-.2M-14.4 1.2l-2.4.3", RED.shade, 1.2)
    end += solid("M1-2Q-4-.6-7-2.4T-13.6-4Q-14.8-1-14 2Q-10 1.4-7 3T1 2Z", RED, stripes, 1.2, 1.1)
    knit = line("M-4-31l-1.4 8M1.6-30l-.4 8M7-30l.8 8", CREAM.base, 1.9)
    wrap = solid("M-7-31.6Q1-28 10-31.6Q12.4-28 10.4-25.2Q1-21.4-7.8-25.4Q-9.6-28.6-7-31.6Z", RED, knit, 1.3, 1.2)
    return place(end, (-6.4, -27.6), 2 + sway * 9, 0.9), wrap


def _head(mood: Mood, effort: bool) -> str:
    ear = solid(oval(0, 0, 4, 4.2), FUR, fill(oval(0.3, 0.4, 2.1, 2.4), "#f5a5aa"), 1, 1.2)
    skull = solid(
        "M-1-9.6Q-1.6-11.6-3-13Q2.4-13.4 4.4-9.6C9-9 11.4-5.6 12.4-1.8Q14 0 15.8.8C16.8 7.6 9 9.8 1 9.6"
        "C-4 9.4-8 8.4-10.2 6.4L-13 5.6L-11.6 3.6L-13.6 1.6L-11.6.4C-11.6-5.6-7-9.2-1-9.6Z",
        FUR,
        blush(-3.4, 4),
        1.9,
        1.4,
    )
    face = eye((0.6, -0.8), (2.6, 3.2), mood, "#5a96d2") + eye((9, -1.6), (1.8, 2.7), mood, "#5a96d2", far=True)
    face += inked("M12.8 .6Q15-.8 17 .4Q16.8 3 15.2 3.2Q13.4 2.8 12.8 .6Z", "#e6788c", 0.9) + dot(14.4, 0.7, 0.55)
    if mood is not Mood.CALM:
        face += gasp(8, 5.6, 1.9)
    else:
        face += brows((0.8, -5.2), (9, -5.6), 24 if effort else 14)
        fang = fill("M5.4 4.8l1 2.2l1.2-1.8Z", WHITE) + line("M5.4 4.8l1 2.2l1.2-1.8", INK, 0.5)
        face += grin((7.6, 3.8), 0.95) if effort else fang + line("M4.2 3.8Q7.4 6.4 11.4 4.2", INK, 0.9)
    return place(ear, (7.4, -9.2), scale=0.88) + place(ear, (-8, -8)) + skull + face


def _arm(throw: Throw) -> str:
    x, y = throw.paw
    raised = y < -26
    ball = place(_snowball(throw.ball), (x - 1, y - 5 * throw.ball) if raised else (x + 5.4, y - 1))
    elbow = (x * 0.9 - 1, -24) if raised else (x * 0.5 - 5, y + 0.6)
    return (ball if throw.ball else "") + tube(f"M-4-22Q{xy(elbow)} {xy(throw.paw)}", FUR, 4.2) + _mitten(throw.paw)


def _draw(motion: Motion, throw: Throw | None = None) -> str:
    if throw is None:
        calm = motion.mood is Mood.CALM
        throw = Throw((3 - motion.stride, -16 + motion.sway * 0.6)) if calm else Throw((-12, -19), 0, -20)
    torso = solid(
        "M-5.6-30C-6-22-10.6-16-10.4-9.4C-10.2-3.6-5-2.8 0-2.8S10.4-4 10.4-10.4C10.4-17 8-22 8.4-30Z",
        FUR,
        line("M2-9l1.2 1.8l1.2-1.8l1.2 1.6", FUR.shade, 0.8) + line("M-6.6-11Q-1.6-11-1.6-5", "#a596af", 0.8),
        2.2,
        1.4,
    )
    foot = solid("M-3.4-.7C-4.8-6 6-5.6 6.2-1.8Q6.2-.7 5-.7Z", FUR, line("M1.8-.7v-1.5M4-.7v-1.4", INK, 0.6), 1, 1.2)
    end, wrap = _scarf(motion.sway)
    # The tail lifts as it leans back, to stay off the floor.
    tail = place(_tail(), (-6.4, -6.4), motion.sway * 4 - 16 - min(motion.lean, 0) * 0.6, 0.8)
    other_arm = place(tube("M0 0Q3 .6 6.4 0", FUR, 3.6) + _mitten((7, 0)), (7.4, -21.6), throw.balance)
    head = place(_head(motion.mood, throw.effort), (2, -38 + motion.sway * 0.4), motion.sway * 1.5)
    figure = motion.body(tail + end + other_arm + torso + wrap + head + _arm(throw))
    return motion.foot(foot, 5, -1) + figure + motion.foot(foot, -5, 1)


def _attack() -> list[str]:
    swoosh = "M-15-52C0-66 27-57 31-30C24-52 2-60-15-52Z"
    flecks = "".join(inked(oval(x, y, r, r), WHITE, 0.6, "#5a96d2") for x, y, r in ((32, -24, 1.5), (36, -29, 1.1)))
    return [
        _draw(Motion(0.02, -4, stride=-0.5, sway=-1.4), Throw((-17, -32), 1.25, 10)),
        _draw(Motion(-0.05, -13, stride=-0.9, step=-1, sway=-2), Throw((-17.4, -38), 1.5, -22))
        + sparkle(-36, -53, 4.4, "#ffd24d"),
        inked(swoosh, WHITE, 0.7, "#78b4e6")
        + _draw(Motion(0, 14, stride=-1.2, sway=2.6), Throw((16, -24), 0, 100, effort=True))
        + flecks,
        _draw(Motion(0.06, 17, stride=-1, step=1, sway=1.2), Throw((11, -13), 0, 100, effort=True)),
    ]


def rows() -> Rows:
    return [*animate(_draw, (42, 50), _snowball(), waddle=4.5), _attack()]
