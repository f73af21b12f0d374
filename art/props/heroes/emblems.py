"""Parts that recur in the icons of several classes, so that one sign always means one thing."""

from characters.paint import GOLD, WHITE, Tones, line, solid

from ..draw import burst, inked, place, shape
from ..growth import swords

SKIN = Tones("#fff0d8", "#ffd4a4", "#e8a070")
HEART: str = "M0 12C-20-1-10.6-17 0-7C10.6-17 20-1 0 12Z"
SHIELD: str = "M0-13.6Q5-10.4 11.4-10.4C12 1 8.6 9.6 0 14C-8.6 9.6-12 1-11.4-10.4Q-5-10.4 0-13.6Z"


def sword(x: float = 0, y: float = 0, turn: float = 45, size: float = 1) -> str:
    """Broader than the item, to read on a small icon."""
    return place(swords.iron(), x, y, turn, (size * 1.15, size))


def heart(tones: Tones) -> str:
    return solid(HEART, tones, line("M-9.4-3Q-9-7-5.6-7.4", WHITE, 1.6, 0.9), 1.8, 1.4)


def flash(x: float, y: float, reach: float, colour: str = "#ffe45a") -> str:
    rays = shape(burst([reach, reach * 0.68] * 5, reach * 0.42), colour)
    return place(rays + shape(burst([reach * 0.62, reach * 0.42] * 5, reach * 0.26), "#fff"), x, y)


def up(x: float, y: float, size: float = 1) -> str:
    """More of something."""
    return place(inked("M0-7.4L7 .4H3V6.6H-3V.4H-7Z", "#b4f45c", 1.3), x, y, scale=size)


def booster(weapon: str) -> str:
    """The chevrons are those of the bow's booster."""
    chevron = inked("M-4-9H1.4L8 0 1.4 9H-4L2.4 0Z", "#fff45c", 1.2)
    return weapon + place(chevron, 3.5, 0, 0, 0.85) + place(chevron, 10, 0, 0, 0.85)


def mastery(weapon: str) -> str:
    """A weapon in a wreath of laurel."""
    leaf = solid("M0 0Q-4-4 0-8Q4-4 0 0Z", GOLD, depth=0.7, ink=0.9)
    bough = "".join(place(place(leaf, 0, 14, 68), turn=-turn) for turn in (92, 66, 40, 14))
    return swords.mirrored(bough) + weapon
