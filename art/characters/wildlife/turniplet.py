"""A turnip that pulled itself up and ran, with the garden still on its cheek."""

from ..mob import Mood, Motion, animate, eye
from ..paint import (
    INK,
    LEAF,
    WHITE,
    Tones,
    dot,
    fill,
    gradient,
    leaf,
    line,
    oval,
    place,
    solid,
)
from ..sheet import Rows
from .features import blush, gasp, grin

FLESH = Tones("#ffffff", "#fff8ea", "#e8cdb8")
ROOT = Tones("#fff3d9", "#f0d6a8", "#c8a070")
SHADED_LEAF = Tones("#96d25a", "#5aa53c", "#3c7d38")
SOIL: str = "#a5784b"


def _frond(tones: Tones) -> str:
    """Stands on its stalk, twenty pixels tall."""
    veins = line("M0-8l-3-2.4M-.2-12l-3.2-2.4M0-9.4l2.8-2.4M-.4-13.6l2.4-2.2", tones.shade, 0.6)
    veins += line("M0 1Q.5-8-.8-16.4", "#e6f8b4", 1.1)
    return solid(
        "M-1.4 1L-1.2-4.4Q-4.8-4.6-4-8Q-7-9.4-5.4-12.6Q-7-16-4-17.4Q-3.4-21-.4-20"
        "Q3.4-20.4 3.8-16.8Q6.8-15.2 5-12Q6.4-8.8 3.6-7.6Q4.4-4.6 1.4-4.4L1.4 1Z",
        tones,
        veins,
        1.4,
        1.15,
    )


def _bulb() -> str:
    crown = "M-17-34H17V-21.6Q14.6-20.4 12.6-23Q10.6-25.4 8.6-23.6Q6.4-22.6 4.6-24.8Q2-22 -.6-23.6Q-3-24.4-4.6-21"
    crown += "Q-6-18.4-8.6-19.4Q-11-19.6-12-17Q-14-15.4-17-17Z"
    skin = place(fill(crown, "#fad2e6"), (0, 1.5)) + fill(crown, gradient("#a53c96", "#d25aaa", "#f08cc3"))
    skin += line("M-11-23.6q1.6-3 5-4.2", WHITE, 1.3, 0.75) + line("M6-28.6q2.6.6 4.4 2.2", "#96377f", 0.7)
    skin += line("M-13-14.4q2 1.4 4 1.5M-8.6-8q.4 .9 1.2 1.4M-1-8.8q2 .5 4 .1", "#c8a48c", 0.7)
    skin += fill(oval(-6.6, -10.6, 1.7, 1), SOIL, 0.7) + dot(-3.8, -9.4, 0.6, SOIL, 0.7)
    whisker = line("M-14.4-6.4q-2.4-2.4-.4-3.6", INK, 1)
    return whisker + solid(
        "M1-31C9-31 15.4-26.6 15.4-19.4C15.4-11.6 9-7.4 3-6.6C-2-6-5-7-8-5.6Q-11.6-3.6-14.6-6.6"
        "Q-9.6-6.4-10.6-9.6C-12-12-14.6-14.6-14.6-19.6C-14.6-27-7-31 1-31Z",
        FLESH,
        skin + blush(-4.2, -13.2) + blush(13, -13.6, 3),
        2.2,
        1.4,
    )


def _leg(motion: Motion, x: float, side: int) -> str:
    root = solid(
        "M-1.8-1H1.8Q1 3 1.6 5.6Q4.6 5.8 6.2 9.2Q3.6 8.2 2.4 8.6L2.4 9.4Q.4 8.4-.4 8.6Q-1.6 9.4-3.4 9.3"
        "Q-1.2 6.6-1.8-1Z",
        ROOT,
        line("M-1.4 4.4h1.4", ROOT.shade, 0.6) + fill("M-4 8.4Q1 6.2 7 8V10H-4Z", SOIL, 0.6),
        0.9,
        1.1,
    )
    return motion.foot(place(root, (0, -10), -motion.stride * side * 20), x, side, 0.8)


def _draw(motion: Motion) -> str:
    mood = motion.mood
    fan = {Mood.CALM: 1, Mood.HURT: 1.2, Mood.OUT: 1.5}[mood]
    top = "".join(
        place(_frond(tones), (x, -29.4), angle * fan - motion.sway * lag, size)
        for tones, x, angle, lag, size in (
            (SHADED_LEAF, -1.6, -54, 8, 0.76),
            (SHADED_LEAF, 2.4, 38, 5, 0.66),
            (LEAF, 0.4, -10, 6, 0.78),
        )
    )
    face = eye((0, -17.4), (2.5, 3.2), mood, "#c85aa5") + eye((10, -17.6), (2.1, 3), mood, "#c85aa5", far=True)
    face += grin((5.2, -13.4), 0.85) if mood is Mood.CALM else gasp(5.2, -11.4, 1.8)
    arm = solid("M0-1.9Q2.6-1.2 4.8-2C7-2 5.6 2.6 0 2.1", ROOT, depth=0.9, ink=1.1)
    wave = motion.stride * 30 + motion.sway * 8 if mood is Mood.CALM else -45
    arms = place(arm, (13.6, -15.4), 24 + wave) + place(arm, (-13.2, -16.4), -20 - wave, (-1, 1))
    return _leg(motion, 7, -1) + _leg(motion, -1.4, 1) + motion.body(top + arms + _bulb() + face)


def rows() -> Rows:
    return animate(_draw, (32, 40), leaf(), waddle=7)
