"""Loot, and the boss's missile."""

from characters.paint import (
    WHITE,
    Tones,
    fill,
    inked,
    line,
    oval,
    place,
    sparkle,
    turn,
    xy,
)

from .brushes import BRASS, SEA, cel
from .output import picture

NACRE = Tones(WHITE, "#fdf3f6", "#d5c3e8")
OYSTER = Tones("#f9c6d8", "#ec9dbb", "#bd6c98")


def cog() -> str:
    tooth = ((-12, -42), (-8, -56), (8, -56), (12, -42))
    rim = "M" + "L".join(xy(turn(corner, index * 40 + 10)) for index in range(9) for corner in tooth) + "Z"
    face = fill(oval(0, 0, 32, 32), BRASS.shade) + fill(oval(2, 3, 29, 28), "#d69d36")
    face += line("M-36-10A37 37 0 0 1-6-37", BRASS.light, 4)
    face += "".join(inked(oval(*turn((0, -24), index * 72 + 10), 3.4, 3.4), BRASS.light, 1.6) for index in range(5))
    hub = cel(oval(0, 0, 16, 16), BRASS, "", 3, 3) + inked(oval(0, 0, 7, 7), "#6f4524", 3)
    return place(cel(rim, BRASS, face, 5, 4) + hub + sparkle(24, -27, 10), (64, 64))


def pearl() -> str:
    ribs = line("M32 48L12 22M32 48L24 10M32 48L40 10M32 48L52 22", OYSTER.shade, 1.6)
    lid = cel("M18 47Q-1 34 7 22Q7 10 19 9Q32-1 45 9Q57 10 57 22Q65 34 46 47Z", OYSTER, ribs, 3, 2.4)
    dish = cel("M5 45Q32 36 59 45C55 65 9 65 5 45Z", OYSTER, fill(oval(32, 45, 23, 7), OYSTER.shade), 2, 2.4)
    return lid + dish + cel(oval(32, 35, 15, 15), NACRE, fill(oval(27, 29, 5, 4), WHITE), 4) + sparkle(45, 22, 8)


def bubble() -> str:
    skin = fill(oval(32, 32, 28, 28), "#8fdcf5", 0.67) + line(oval(32, 32, 26, 26), "#d5f6ff", 3)
    gleam = line("M14 28A19 19 0 0 1 27 14", WHITE, 5) + line("M51 37A20 20 0 0 1 38 51", SEA.light, 3.5)
    return skin + line(oval(32, 32, 28.5, 28.5), "#27639b", 2.6) + gleam + fill(oval(36, 13, 2.4, 2.4), WHITE)


def generate() -> None:
    picture("props/items/brass-cog", (128, 128), cog(), 32)
    picture("props/items/pearl", (64, 64), pearl(), 24)
    picture("props/shots/bubble", (64, 64), bubble(), 16)
