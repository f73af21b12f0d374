"""What the mobs share: eyes, squash and stretch, and the way they go out in a puff."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from .paint import (
    INK,
    dot,
    fade,
    fill,
    gradient,
    inked,
    line,
    oval,
    part,
    place,
    scalloped,
    sparkle,
    star,
    turn,
    within,
)
from .sheet import Point, Rows


class Mood(Enum):
    CALM = auto()
    HURT = auto()
    OUT = auto()


@dataclass(frozen=True)
class Motion:
    squash: float = 0  # Positive is wider and shorter.
    lean: float = 0
    lift: float = 0
    stride: float = 0  # 1 puts the near foot forward, -1 the far one.
    step: float = 0  # 1 raises the near foot, -1 the far one.
    sway: float = 0  # Loose parts trail behind the body.
    mood: Mood = Mood.CALM

    def body(self, markup: str) -> str:
        return place(markup, (0, -self.lift), self.lean, (1 + self.squash, 1 - self.squash))

    def foot(self, markup: str, x: float, side: int, reach: float = 3.5) -> str:
        """`side` is 1 for a foot that moves with the near one, and -1 for the others."""
        raised = max(self.step * side, 0)
        foot = place(markup, (x + self.stride * side * reach, -3 * raised), -12 * raised)
        # Knocked off the ground, the feet go with the body.
        return self.body(foot) if self.mood is not Mood.CALM and self.lift > 0 else foot


def eye(at: Point, size: Point, mood: Mood, iris: str, far: bool = False) -> str:
    across, down = size
    if mood is Mood.HURT:
        shut = line(f"M{-across:g} {-down * 0.7:.1f}L{across:g} 0L{-across:g} {down * 0.6:.1f}", INK, 1.6)
        return place(shut, at, scale=(-1 if far else 1, 1))
    if mood is Mood.OUT:
        stroke = line(f"M{-across * 1.2:.1f} 0H{across * 1.2:.1f}", INK, 1.5)
        return place(stroke, at, 45) + place(stroke, at, -45)
    ball = oval(0, 0, across, down)
    return place(
        part(
            fill(ball, "#2a1814"),
            within(ball, fill(oval(0.2, down * 0.72, across * 0.8, down * 0.5), iris)),
            line(ball, INK, 0.7),
            dot(-across * 0.25, -down * 0.38, across * 0.46),
            dot(across * 0.42, down * 0.3, across * 0.2),
        ),
        at,
    )


def _puff(width: float, height: float, spread: float, size: float, scrap: str) -> str:
    cloud = part(inked(scalloped(0, 0, 5.2, 4.2, 7, 0.5), gradient("#fff", "#fff", "#eadfd6"), 0.8, "#b9a396"))
    markup = ""
    for index in range(6):
        x, y = turn((spread, 0), index * 60 + 12)
        markup += place(
            cloud, (x * width * 0.42, y * height * 0.3 - height * 0.42), scale=size * (1 - index % 2 * 0.25)
        )
    for index in range(5):
        x, y = turn((spread, 0), -170 + index * 40)
        at = (x * (width * 0.36 + 8), y * height * 0.62 - height * 0.4)
        markup += place(scrap, at, index * 77 + spread * 140, 0.7) if index % 2 == 0 else sparkle(*at, 3.6, "#fff3a8")
    return markup


def animate(draw: Callable[[Motion], str], size: Point, scrap: str, waddle: float) -> Rows:
    """Stand, move, hit and die. `scrap` is what flutters away at the end; `waddle` is in degrees."""
    width, height = size
    stand = [Motion(squash, sway=sway) for squash, sway in ((0, -0.5), (0.022, 0), (0.042, 0.6), (0.018, 0.2))]
    move = [
        Motion(0.045, waddle, 0, stride=1, sway=1),
        Motion(-0.04, waddle * 0.3, 2, step=-1, sway=-0.4),
        Motion(0.045, -waddle * 0.7, 0, stride=-1, sway=0.6),
        Motion(-0.04, waddle * 0.1, 2, step=1, sway=-1),
    ]
    hit = draw(Motion(-0.07, -9, 3, stride=0.6, sway=-2, mood=Mood.HURT))
    flat = draw(Motion(0.17, -2, -1.5, stride=-0.8, sway=2, mood=Mood.OUT))
    die = [
        draw(Motion(-0.09, -7, 4, stride=-0.6, sway=-2.4, mood=Mood.OUT)),
        flat + star(-width * 0.22, -height - 1, 3.2, -12) + star(width * 0.26, -height + 1, 3.8, 16),
        fade(place(flat, (0, -3), scale=0.78), 0.7) + _puff(width, height, 0.8, 0.7 + width / 110, scrap),
        fade(_puff(width, height, 1.12, 0.7, scrap), 0.35),
    ]
    return [[draw(m) for m in stand], [draw(m) for m in move], [hit + star(width * 0.3 + 8, -height - 2, 4, 14)], die]
