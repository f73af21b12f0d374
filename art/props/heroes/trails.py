"""What a weapon leaves in the air. The hero's chest is at (-45, 0). They are grey and white, for the game to tint."""

from ..draw import group, place, polar, polygon, shape, twinkle
from ..effects import crescent
from .forms import sliver

# Without an edge, white is lost against snow.
EDGE: str = "#8888aa"
PALE: str = "#ddddee"


def _arc(start: float, end: float, radius: float, width: float) -> str:
    span = end - start
    return (
        shape(crescent(start, end, radius - 1, width * 1.2), PALE, opacity=0.4)
        + shape(crescent(start, end, radius, width), PALE, stroke=EDGE, stroke_width=0.8)
        + shape(crescent(start + span * 0.04, end, radius - 0.4, width * 0.66), "#fff")
        + shape(
            crescent(start + span * 0.05, end - span * 0.4, radius - width * 0.36, width * 0.07), EDGE, opacity=0.55
        )
        + shape(crescent(start, end - span * 0.35, radius - width * 0.9 - 5, 2.2), "#fff", opacity=0.85)
    )


def swing(frame: int) -> str:
    start, end, width = ((-115, -20, 8), (-115, 72, 18), (-108, 108, 21), (-30, 114, 11), (40, 118, 4))[frame]
    art = group(_arc(start, end, 45, width), opacity=(0.9, 1, 1, 0.85, 0.55)[frame])
    for index in range(4 if frame > 1 else 0):
        angle = 42 - index * 27 + frame * 4
        fleck = shape(sliver(8.5 - frame * 1.3, 3.4 - frame * 0.5), "#fff", stroke=EDGE, stroke_width=0.4)
        art += place(fleck, *polar(47, angle), angle + 70)
    return place(art, -16, 0, scale=(1.18, 0.98))


def stab(frame: int) -> str:
    tail, tip, half = ((-44, -2, 4), (-46, 38, 8), (-34, 46, 6.4), (-4, 46, 3.2), (24, 46, 1.4))[frame]
    length = tip - tail
    neck = tip - length * 0.26

    def spear(width: float) -> str:
        return polygon(
            [
                (tail, 0),
                (neck + 2, -width * 0.6),
                (neck - 4, -width * 1.2),
                (tip, 0),
                (neck - 4, width * 1.2),
                (neck + 2, width * 0.6),
            ]
        )

    art = ""
    # Rings of air that the point has pushed through.
    for x, born in ((-8, 1), (14, 2)):
        if frame >= born:
            age = frame - born
            ring = shape(crescent(-165, 165, 13 + age * 4, 7 - age * 1.8), "#fff", stroke=EDGE, stroke_width=0.6)
            art += place(ring, x - age * 3, scale=(0.4, 1), opacity=1 - age * 0.2)
    art += shape(spear(half), PALE, stroke=EDGE, stroke_width=0.8) + shape(spear(half * 0.55), "#fff")
    for y, lag in ((-1.5, 0.42), (1.6, 0.32)):
        art += place(shape(sliver(length * 0.28, 1.6), "#fff"), tail + length * lag, y * (half + 1.5))
    if frame in (1, 2):
        art += twinkle(tip - 9, 0, 9 + (frame == 1) * 4)
    return group(art, opacity=(0.9, 1, 1, 0.85, 0.55)[frame])


def sweep(frame: int) -> str:
    start, end, width = ((-160, -45, 12), (-155, 60, 19), (-130, 140, 23), (-25, 155, 15), (65, 165, 7))[frame]
    art = place(_arc(start, end, 46, width), 0, 0, -5, (1, 0.44), opacity=(0.9, 1, 1, 0.85, 0.55)[frame])
    for index in range(3 if frame else 0):
        x, y = polar(41, end - 25 - index * 42)
        art += twinkle(x, y * 0.56, (0, 5, 6.5, 5.5, 4)[frame] - index * 0.7, stroke=EDGE, stroke_width=0.3)
    return art
