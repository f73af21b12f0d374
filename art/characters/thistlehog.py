"""A round hedgehog whose spines are a thistle in flower."""

import random

from .mob import Mood, Motion, animate, eye
from .paint import INK, LEAF, Tones, dot, fill, glow, inked, line, oval, part, place, solid, turn, xy
from .sheet import Rows

FUR = Tones("#fffaf0", "#ffe9c9", "#e8bd92")
PAW = Tones("#f7c3a4", "#dd9878", "#b56f58")
BLOOM = (
    Tones("#d9a0f7", "#9a54d6", "#6e38ab"),
    Tones("#f3c4ff", "#bb72ea", "#9350cd"),
    Tones("#ffe3fb", "#e09cf5", "#bb72ea"),
)


def _tuft(radius: float, count: int, tones: Tones, ink: float) -> str:
    """A fan of florets, swept back from the brow round to the rump."""
    chance = random.Random(count)
    start, span = -58, -136
    pitch = span / count
    path, streaks = f"M4 4L{xy(turn((radius * 0.7, 0), start))}", ""
    for index in range(count):
        angle = start + index * pitch
        reach = radius * chance.uniform(0.95, 1.05)
        path += f"Q{xy(turn((reach * 0.9, 0), angle))} {xy(turn((reach, 0), angle + pitch * 0.85))}"
        path += f"L{xy(turn((radius * 0.79, 0), angle + pitch))}"
        streaks += line(
            f"M{xy(turn((radius * 0.5, 0), angle + pitch))}L{xy(turn((radius * 0.8, 0), angle + pitch))}",
            tones.shade,
            0.7,
        )
        streaks += line(
            f"M{xy(turn((reach * 0.72, 0), angle + pitch * 0.4))}L{xy(turn((reach * 0.88, 0), angle + pitch * 0.55))}",
            tones.light,
            0.9,
        )
    path += "Q-10 9 4 6Z"
    return solid(path, tones, streaks, 1.4, ink)


def _ruff() -> str:
    bract = solid("M0-3.2Q5-4.4 10.4-1Q6 3.6 0 3.2Z", LEAF, line("M1 0L7-.7", LEAF.shade, 0.7), 1.2, 1)
    return part(*(place(bract, turn((8, 0), angle, (9, -15)), angle - 8) for angle in (-72, -104, -200, -136, -168)))


def _draw(motion: Motion) -> str:
    mood = motion.mood
    bristle = 1.07 if mood is Mood.HURT else 1
    bloom = "".join(
        place(_tuft(radius, count, tones, ink), (2, -14), motion.sway * lag, (bristle, bristle * 0.88))
        for radius, count, tones, ink, lag in zip((30, 24.5, 19), (14, 12, 10), BLOOM, (1.3, 0.6, 0.5), (2, 1.3, 0.6))
    )
    belly = solid(oval(-1, -9.4, 18, 6.2), FUR, depth=2.6)
    head = solid(
        "M-1-15C-1-23 5-27 11-26.4C17-26 19.6-21.6 21-18.4Q22.6-16.4 25.4-16C26.4-9 19-3.4 10-3.4C3-3.4-1-8-1-15Z",
        FUR,
        glow(6.4, -10.4, 4.4, 3, "#ff8a8a", 0.75) + fill("M3-27Q8-21 9.6-24Q12-20 13.4-23.6L17-22L16-29Z", "#e2b488"),
        2.2,
    )
    ear = solid(oval(2, -23, 3.5, 3.8), FUR, fill(oval(2.3, -22.6, 1.8, 2.1), "#f5a0a0"), 1, 1.1)
    nose = inked(oval(25, -15.6, 2.3, 2), "#5a3038", 0.9) + dot(24.3, -16.3, 0.7)
    if mood is Mood.CALM:
        mouth = line("M13.4-10q1.4 2 3.2.4q1.8 1.4 3.2-.8", INK, 0.9)
    else:
        mouth = inked(oval(16, -8.6, 2, 2), "#b8444c", 0.8)
    face = eye((9.6, -15.8), (2.6, 3.3), mood, "#9a62c8") + eye((18, -17), (1.7, 2.8), mood, "#9a62c8", far=True)
    paw = solid(
        "M-3-6H2.4L2.6-3.8Q5.4-3 4.6-.6H-2.6Q-3.8-3-3-6Z", PAW, line("M1-.6v-1.4M2.9-.6v-1.3", INK, 0.6), 1, 1.2
    )
    feet = "".join(motion.foot(paw, x, side, 2.6) for x, side in ((-4, -1), (14, 1), (-11, 1), (7, -1)))
    return feet + motion.body(belly + bloom + _ruff() + head + ear + face + nose + mouth)


def rows() -> Rows:
    return animate(_draw, (54, 40), inked("M-5 0Q0-4 6 0Q0 3-5 0Z", BLOOM[1].base, 0.9), waddle=3.5)
