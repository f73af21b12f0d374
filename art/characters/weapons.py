"""The bow and the crossbow. Both point right, with the grip at the origin."""

from enum import Enum, auto

from .paint import CREAM, GOLD, INK, LEATHER, RED, WOOD, Tones, dot, inked, leaf, line, oval, part, place, solid

STEEL = Tones("#ffffff", "#cfe3ee", "#86a3bd")
GEM = Tones("#d6fff2", "#3fd8c0", "#178f92")
BOW_DRAW: float = 20
BOLT_HEIGHT: float = 4


class Weapon(Enum):
    BOW = "bow"
    CROSSBOW = "crossbow"


class String(Enum):
    SLACK = auto()
    NOCKED = auto()
    DRAWN = auto()
    LOOSED = auto()


def fletching() -> str:
    """Feathers for a shaft that runs right from the origin."""
    return part(
        inked("M.8 0L-.6-2.5H3.4L6 0L3.4 2.5H-.6Z", RED.base, 0.9), line("M1.6-1.4l1 1.4l-1 1.4", CREAM.base, 0.9)
    )


def _arrow(length: float) -> str:
    shaft = f"M0 0H{length - 4:g}"
    tip = inked("M0 0L-5.4-2.4L-4.4 0L-5.4 2.4Z", STEEL.base, 0.9)
    return line(shaft, INK, 2.3) + line(shaft, "#f3d29a", 0.9) + fletching() + place(tip, (length, 0))


def _string(path: str) -> str:
    """A pale core in a dark sleeve shows against both sky and forest."""
    return line(path, INK, 1.4, 0.75) + line(path, "#fffbe8", 0.6)


def _bow(string: String) -> str:
    limb = solid(
        "M-1.6 0C-.6-5 0-9-3.4-13C-6-16-8.8-18-7.8-21C-7-23.2-4.2-23.4-3.4-21.4Q-5.8-21.6-5.4-19.8"
        "C-4.6-17.8-1-16.4 1.4-12.6C4-8.4 3-4 1.8 0Z",
        WOOD,
        line("M1-6Q1.4-10-1.6-13.4", "#ffdfa3", 0.7) + line("M-6-14.4l3.6-3", GOLD.base, 1.7),
        0.8,
        1.1,
    )
    bend = 11 if string is String.DRAWN else 0
    tip_x, tip_y = (-10.8, 16.8) if bend else (-7.4, 18.6)
    pull = {String.DRAWN: -BOW_DRAW, String.NOCKED: -11, String.LOOSED: -4.5}.get(string, tip_x)
    cord = _string(f"M{tip_x} {-tip_y}L{pull} 0L{tip_x} {tip_y}")
    if string is String.LOOSED:
        cord += line(f"M{tip_x} {-tip_y}Q-15 0 {tip_x} {tip_y}", "#fff", 0.7, 0.7)
    limbs = place(limb + place(leaf(), (2, -6), -48, 0.55), angle=-bend) + place(limb, angle=bend, scale=(1, -1))
    grip = solid("M-2-4Q.4-5 3-4V4Q.4 5-2 4Z", RED, depth=0.8, ink=1) + line("M-1.8-4.4h4.6M-1.8 4.4h4.6", GOLD.base, 1)
    return cord + limbs + grip


def _crossbow(string: String) -> str:
    cocked = string in (String.NOCKED, String.DRAWN)
    limb = solid(
        "M-1.6 0C-1.2-5-3-8.6-7.4-11.4Q-9-13.6-6.4-14.4Q-6.6-13.2-5.2-12.8C0-10.4 2.4-6 2 0Z",
        GEM,
        line("M-7.4-9.6l3-3.6", GOLD.base, 2),
        0.9,
        1.1,
    )
    bend = 12 if cocked else 0
    tip_x, reach = (5.6, 10.2) if cocked else (8, 12)
    latch = -2 if cocked else 10 if string is String.LOOSED else 6
    cord = _string(f"M{tip_x} {-3 - reach:g}L{latch} -3.4L{tip_x} {reach - 3:g}")
    stock = solid(
        "M-12-3.4Q-7-2.6-4-4.2H18.6Q20.6-2.4 18.6-.4L4 .4Q2.4.8 1.8 3.6H-2L-2.6 .8Q-7 1-10.6 3.8Q-13 1-12-3.4Z",
        WOOD,
        line("M-3-2.8H13", "#ffdfa3", 0.7) + line("M-10.2-4Q-10.6 0-9 3.4M9-5V1", GOLD.base, 1.5),
        1.2,
        1.1,
    )
    boss = solid(oval(15.4, -2.6, 2.4, 2.6), GOLD, dot(15.4, -2.6, 1.1, RED.base), 0.7, 1)
    prod = place(limb, (15, -3), -bend) + place(limb, (15, -3), bend, (1, -1))
    return cord + prod + stock + inked("M-4.4-4.2L-5-7L-1.6-4.2Z", LEATHER.light, 0.9) + boss


def draw_weapon(weapon: Weapon, string: String = String.SLACK) -> str:
    return part(_bow(string) if weapon is Weapon.BOW else _crossbow(string))


def draw_ammunition(weapon: Weapon, string: String) -> str:
    """Separate from the weapon, as the arrow passes in front of the archer while the bow is behind her."""
    if string not in (String.NOCKED, String.DRAWN):
        return ""
    if weapon is Weapon.CROSSBOW:
        return place(_arrow(27), (-1, -BOLT_HEIGHT))
    return place(_arrow(32), (-BOW_DRAW if string is String.DRAWN else -11, 0))
