"""Potions, standing on the origin. Red ones are round and blue ones pointed, so that shape tells them apart too."""

from characters.folk.herbalist import GLASS
from characters.paint import (
    GOLD,
    WHITE,
    WOOD,
    Tones,
    dot,
    fill,
    gradient,
    inked,
    line,
    place,
    solid,
    sparkle,
    tube,
)

CHERRY = Tones("#ff8a78", "#f43c44", "#b01434")
AZURE = Tones("#7cdcff", "#3490f4", "#2048c0")

ROUND: str = "M-3-21V-17.6C-14-14.6-13-.7 0-.7S14-14.6 3-17.6V-21Z"
POINTED: str = "M-3-21V-18Q-8.6-13-11-5Q-11.6-.7-6-.7H6Q11.6-.7 11-5Q8.6-13 3-18V-21Z"
HEART: str = "M0 4C-7-.6-3.4-5.6 0-2C3.4-5.6 7-.6 0 4Z"
DROP: str = "M0-4.6C5.4 1 3 4 0 4S-5.4 1 0-4.6Z"


def _filled(flask: str, brew: Tones, level: float) -> str:
    surface = f"M-14 {level:g}Q-5 {level - 1.6:g} 0 {level:g}T14 {level:g}"
    inside = fill(surface + "V0H-14Z", gradient(*brew)) + line(surface, WHITE, 0.8, 0.6)
    inside += (
        line("M-7.4-7.6Q-7-11.6-4.2-14.4", WHITE, 1.5, 0.9)
        + dot(6, -8, 1.1, WHITE, 0.6)
        + dot(3.6, -4, 0.8, WHITE, 0.6)
    )
    return solid(flask, GLASS, inside, 1, 1.4)


def small(flask: str, brew: Tones) -> str:
    cork = solid("M-2.6-22L-3.2-26.6Q0-27.8 3.2-26.6L2.6-22Z", WOOD, depth=0.8, ink=1.4)
    return place(cork + _filled(flask, brew, -12.6) + tube("M-3.2-21.4H3.2", GLASS, 1.8, 1.3), scale=0.8)


def big(flask: str, brew: Tones, emblem: str) -> str:
    handle = tube("M3-20.4C12-25 14.6-16 9-12", GOLD, 1.4, 1)
    return (
        handle
        + place(handle, scale=(-1, 1))
        + solid("M0-29L3.8-25.8L2-22H-2L-3.8-25.8Z", brew, dot(-1, -26, 0.8), 0.8, 1.2)
        + place(_filled(flask, brew, -15.6), scale=(1.2, 1.04))
        + tube("M-3.8-21.4H3.8", GOLD, 2.2, 1.1)
        + place(inked(emblem, GOLD.light, 0.9, brew.shade), (0.4, -8.4))
        + sparkle(12, -26, 3)
    )
