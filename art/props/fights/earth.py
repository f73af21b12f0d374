"""A shockwave and a boulder. `phase` goes from 0 to 1 in a loop."""

import math

from ..draw import INK, group, inked, line, linear, place, shape, tag
from ..effects import Puff, cloud

BOULDER: str = "M-7-19 7-18 17-10 20 3 14 15 1 20-12 16-20 5-17-10Z"
DEFS: str = linear("rush", "#ffe0b0/0", "#ffe0b0/.9") + tag("clipPath", shape("M-32-32H32V15.6H-32Z", ""), id="floor")


def _chip(x: float, y: float, turn: float, size: float) -> str:
    return place(inked("M-2.4-1.4.4-2.6 2.6-.4 1.4 2.2-1.8 2Z", "#dca468", 1), x, y, turn, size)


def _slab(x: float, height: float, lean: float) -> str:
    """A tooth of rock, thrust up from the floor."""
    outline = f"M-8 3-5 {-height * 0.6:.1f} 1 {-height:.1f} 6 {-height * 0.5:.1f} 7 3Z"
    shade = f"M1 {-height:.1f} 6 {-height * 0.5:.1f} 7 3H1L2.4 {-height * 0.5:.1f}Z"
    edge = line(f"M-3.4 {-height * 0.56:.1f}-.2 {-height * 0.8:.1f}", "#ffecc0", 1.2)
    return place(shape(outline, "#ff8a3c") + shape(shade, "#d0402c") + edge + inked(outline, "none"), x, 15, lean)


def wave(phase: float) -> str:
    def heave(lag: float) -> float:
        return math.sin((phase + lag) * math.tau)

    behind: list[Puff] = [(-19, 10, 4.4 + heave(0)), (-12, 4, 6.6 + heave(0.3)), (-3, -2, 7.4 + heave(0.6))]
    ahead: list[Puff] = [(x, 13, 3.8 + 0.8 * heave(x / 19)) for x in (-15, -8, -1, 7, 15)]
    art = cloud(behind, "#6e4830", "#dcbc90", "#fff0d4")
    art += _slab(7, 29 + 2 * heave(0), 14) + _slab(-2, 20 + 3 * heave(0.3), -4) + _slab(-10, 12 + 2 * heave(0.6), -18)
    art += cloud(ahead, "#6e4830", "#dcbc90", "#fff0d4")
    for lag in (0, 0.33, 0.67):
        age = (phase + lag) % 1
        art += _chip(6 - age * 30, -13 - 26 * age + 36 * age**2, age * 300, 1.1 - age * 0.4)
    return group(art, clip_path="url(#floor)")


def rock(phase: float) -> str:
    """Warmer and paler than the cave's own stone. It rocks as it falls, so that its light stays put."""
    stone = group(
        shape(BOULDER, "#c09878"),
        shape("M-7-19 7-18 10-9-2-3-13-2-17-10Z", "#eccea4"),
        shape("M17-10 20 3 14 15 1 20-12 16-20 5-8 10 7 7Z", "#8a6254"),
        shape("M20 3 14 15 1 20 7 7Z", "#6c4a48"),
        line("M10-9 17-10M-2-3 7 7M-13-2-20 5", "#8a6254", 0.9),
        line("M4-18 2-12 5-8M-12 15-9 9-11 5", INK, 1),
        line("M-13.5-9.5-6.5-15.5", "#fff6e4", 1.6),
        line(BOULDER, INK, 1.7),
    )
    art = ""
    for x, lag in ((-14, 0), (-4, 0.5), (7, 0.25), (15, 0.75)):
        top = -31 + 6 * ((phase + lag) % 1)
        art += shape(f"M{x} {top:.1f}L{x + 1.8}-8H{x - 1.8}Z", "url(#rush)")
    art += _chip(-23, -6 - 20 * phase, phase * 200, 1 - phase * 0.4)
    age = (phase + 0.5) % 1
    return art + _chip(23, -6 - 20 * age, age * 200, 1 - age * 0.4) + place(stone, turn=7 * math.sin(phase * math.tau))
