"""Things that were built: the ladder, portal, flag, sign, beacon and arrow."""

import math

from .canvas import Canvas, Point, sheet, sprite

LADDER = sprite("""
    klgk......klgk
    klgkkkkkkkklgk
    klggggggggggsk
    ks444444444s4k
    klgkkkkkkkklgk
    klgk......klgk
""")
SIGN = sprite("""
    ................
    ..llllllllllll..
    .l111111111111g.
    .l1cc1ccc1cc11g.
    .l111111111111g.
    .l1TTT1T1TTTT1g.
    .l111111111111g.
    .l1TT1TTT111o1g.
    .g111111111111g.
    ..gggggggggggs..
    .......ss.......
    .......lg.......
    .......lg.......
    .......lg.......
    .....glggss.....
""")
ARROW = sprite("oo.......w.. .ooccccccwww oo.......w..")
SPARKS: list[list[Point]] = [[], [(0, 6)], [(0, 6), (0, 7), (1, 2), (1, 11)], [(0, 1), (0, 12)]]


def portal(phase: float) -> Canvas:
    frame = Canvas(20, 30)
    for x, y in frame.points():
        dx, dy = (x - 9.5) / 9, (y - 14.5) / 14
        radius, angle = math.hypot(dx, dy), math.atan2(dy, dx)
        if radius < 0.74:
            swirl = (angle / math.pi + radius * 2 - phase) % 1
            frame.put(x, y, "w" if radius < 0.15 else "wccTTtt"[int(swirl * 7) % 7])
        elif radius < 0.82:
            frame.put(x, y, "1")
        elif radius < 1:
            frame.put(x, y, "l" if dx + dy < -0.2 else "g")
    for x, y in ((9, 1), (1, 13), (17, 13)):
        frame.rect(x, y, 2, 2, "y" if phase < 0.5 else "o")
    return frame.stamp(sprite("..llgggggggs.. gggsssssssssss"), 3, 28).outlined()


def flag(phase: float) -> Canvas:
    frame = Canvas(20, 30)
    frame.rect(3, 3, 1, 26, "l")
    cloth = sprite("""
        oooooooooooooo
        ooooowooooooo.
        oooowwwooooo..
        ooowwywwooo...
        oooowwwooooo..
        ooooowooooooo.
        rrrrrrrrrrrrrr
    """)
    for x, y in cloth.points():
        wave = math.sin(x / 2.4 - phase * math.tau) * min(x / 6, 1)
        frame.put(4 + x, 5 + y + round(wave), cloth.get(x, y))
    return frame.stamp(sprite(".y. ywy .y."), 2, 1).stamp(sprite(".lgs. lggss"), 1, 28).outlined()


def beacon(step: int) -> Canvas:
    frame = Canvas(12, 28)
    frame.rect(5, 11, 1, 15, "g")
    frame.rect(6, 11, 1, 15, "s")
    lamp = sprite("...gs... ..lggs.. .lgggss. .goyyos. .gywwys. .gywwys. .goyyos. .lgggss. ..gsss..")
    frame.stamp(lamp.recoloured("wyo", ("yor", "wyo", "wwy", "wyo")[step]), 2, 2)
    frame = frame.stamp(sprite("gggs"), 4, 17).stamp(sprite(".lggs. .ggss. lggsss"), 3, 25).outlined()
    for x, y in SPARKS[step]:
        frame.put(x, y, "y")
        frame.put(11 - x, y, "y")
    return frame


def generate() -> None:
    LADDER.save("themes/moon/ladder")
    SIGN.outlined().save("themes/moon/sign")
    ARROW.save("props/arrow")
    sheet([[portal(step / 6) for step in range(6)]]).save("themes/moon/portal")
    sheet([[flag(step / 4) for step in range(4)]]).save("themes/moon/flag")
    sheet([[beacon(step) for step in range(4)]]).save("decor/beacon")
