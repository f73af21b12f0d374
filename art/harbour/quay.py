"""The ground, and what stands on it."""

import random

from characters.paint import INK, WHITE, dot, fill, inked, line, oval, place

from .brushes import BRASS, CREAM, NAVY, RED, SLATE, WOOD, box, cel, limb
from .output import picture

TILE: int = 128
STONES: tuple[str, ...] = ("#8f989e", "#9b9f9b", "#848f99")
# Each course has its start, and widths that add up to a tile.
COURSES = ((10, (52, 36, 40)), (36, (44, 48, 36)), (12, (46, 42, 40)), (34, (40, 38, 50)))


def repeated(markup: str) -> str:
    """What leaves by one edge comes back by the other."""
    return "".join(place(markup, (x, 0)) for x in (-TILE, 0, TILE))


def stones() -> str:
    chance = random.Random(4)
    wall = ""
    for row, (x, widths) in enumerate(COURSES):
        for width in widths:
            radius = chance.choice((4, 6, 8))
            stone = fill(box(1, 1, width - 2, 30, radius), "#6d7783")
            stone += fill(box(1, 1, width - 4, 26, radius), chance.choice(STONES))
            stone += line(f"M7 5h{chance.randint(8, width - 18)}", "#b0b6b6", 2)
            for _ in range(3):
                stone += fill(oval(chance.randint(8, width - 9), chance.randint(11, 23), 1.8, 1.1), "#6d7783")
            wear = chance.random()
            if wear < 0.3:
                stone += line(f"M{width - 12} 2l-3 6l3 4l-2 5", "#59616e", 1.2)
            elif wear < 0.55:
                stone += fill("M4 30q-1-7 5-6q3-4 7 0q6-1 7 6Z", "#66856a")
            wall += place(stone, (x, row * 32))
            x += width
    return fill(f"M0 0H{TILE}V{TILE}H0Z", "#4b525f") + repeated(wall)


def planks() -> str:
    deck = fill(f"M0 0H{TILE}V24H0Z", INK) + fill(f"M0 16H{TILE}V22H0Z", "#6f3d24")
    for x, colour in ((0, WOOD.base), (64, "#c98a4a")):
        plank = fill(box(1, 2, 62, 13, 1), WOOD.shade) + fill(box(1, 2, 62, 10, 1), colour)
        plank += fill(box(1, 2, 62, 3, 1), WOOD.light) + dot(6, 8.5, 1.3, INK) + dot(58, 8.5, 1.3, INK)
        grain = "M13 8q8-2 15 0t20 0" if x else "M12 9h13M40 7.5h11" + oval(32, 8.5, 3.5, 1.6)
        joist = inked(box(25, 16, 14, 11, 1), WOOD.shade, 2) + dot(32, 21.5, 1.6, WOOD.light)
        deck += place(plank + line(grain, WOOD.shade, 1) + joist, (x, 0))
    return deck


def boat() -> str:
    rigging = line("M112 12L203 106M112 12L22 112", INK, 1.2)
    bands = fill("M20 66H110V76H20ZM20 81H110V85H20Z", RED.base)
    sails = cel("M107 17Q62 46 40 95H107Z", CREAM, bands, 4) + cel(
        "M120 24Q162 58 187 97Q152 90 121 98Q130 60 120 24Z", CREAM
    )
    spars = limb("M112 7V115", WOOD.base, 4) + limb("M36 98H112", WOOD.base, 3)
    flag = inked("M115 4Q126 2 140 9Q127 11 115 14Z", RED.base, 1.6)
    paint = fill("M0 140Q110 150 220 134V170H0Z", RED.shade) + line("M0 139Q110 149 220 133", WHITE, 3)
    paint += line("M10 126Q110 139 210 120", NAVY.shade, 1.4)
    hull = cel("M22 112Q110 123 204 106Q194 150 152 154H62Q28 149 22 112Z", NAVY, paint, 4)
    rail = limb("M21 112Q110 123 205 106", WOOD.light, 4)
    ports = "".join(
        inked(oval(x, y, 4.5, 4.5), BRASS.base, 1.5) + dot(x, y, 2.4, INK)
        for x, y in ((134, 128), (152, 126), (170, 124))
    )
    buoy = limb(oval(72, 129, 8, 8), WHITE, 4.5, 1.5) + line(
        "M70.5 121h3M70.5 137h3M64 127.5v3M80 127.5v3", RED.base, 4.2
    )
    cradle = limb("M50 165L62 148L76 165M138 165L152 149L164 165", WOOD.shade, 5) + cel(
        box(38, 162, 138, 7), WOOD, "", 2
    )
    rudder = cel("M24 119L12 123Q8 142 15 150L38 146Z", WOOD)
    bollard = cel("M200 169V155Q194 148 206 148Q218 148 212 155V169Z", SLATE)
    rope = limb("M197 110Q196 140 201 159H212", CREAM.shade, 1.8, 1.1)
    return rigging + sails + flag + spars + rudder + hull + rail + ports + buoy + cradle + bollard + rope


def barrel() -> str:
    staves = line("M17 6Q11 32 17 60M30 6Q35 32 30 60", WOOD.shade, 1.4) + line("M9 25Q8 31 9 37", WOOD.light, 2)
    hoops = limb("M2 16Q24 23 46 16M2 43Q24 51 46 43", SLATE.shade, 3.6, 1.2)
    body = cel("M8 7Q-2 32 8 55Q24 62 40 55Q50 32 40 7Z", WOOD, staves + hoops, 4)
    return body + inked(oval(24, 7, 16, 5), WOOD.light, 2) + line("M14 6H33M18 9H30", WOOD.base, 1)


def generate() -> None:
    picture("themes/harbour/fill", (TILE, TILE), stones(), 16)
    picture("themes/harbour/top", (TILE, 28), planks(), 16)
    picture("decor/boat", (220, 170), boat(), 64)
    picture("decor/barrel", (48, 60), barrel(), 20)
