"""Things that grow or lie on the ground. They have no outline, which would make them look like mobs."""

from .canvas import Canvas, sprite

CRYSTAL = sprite("""
    ......c......
    .....cct.....
    .....cTt.....
    ....ccTtt....
    ....cTTtt...c
    ....cTTtt..cT
    c...TTTtt.cTt
    Tc..TTTttcTTt
    tTc.TTTt1TTt.
    .tTT1TTt1Ttt.
    .ttT1Ttt1tt..
    .s4ss4tss4s4.
""")
MOSS = sprite("""
    ...c.......
    ...t....c..
    c..t...t...
    .t.Tt..T.t.
    .tTTTtTTtT.
    tTtttttttTt
""")
PEBBLES = sprite("""
    ...ggs......
    ..gsss4.....
    g.ssss4..gs.
    s4s4444.gss4
""")

# The root's x, how far the tip leans, and the height.
FRONDS: list[tuple[int, int, int]] = [(14, -12, 15), (17, -7, 23), (33, 12, 14), (22, 3, 24), (29, 8, 20)]


def fronds() -> Canvas:
    result = Canvas(48, 26)
    for root, lean, height in FRONDS:
        spine = [(root + round(lean * (rise / height) ** 2), 25 - rise) for rise in range(height)]
        for rise, (x, y) in enumerate(spine):
            result.line(spine[max(rise - 1, 0)], (x, y), "k")
            result.put(x + 1, y, "k")
            if rise % 3 == 0 and rise < height - 2:
                reach = 1 + round(3.4 * (1 - rise / height))
                for start, side in ((x, -1), (x + 1, 1)):
                    result.line((start, y), (start + side * reach, y - 2), "k")
                    result.put(start + side * reach, y - 2, "t")
        result.stamp(sprite("TT tt"), spine[-1][0], spine[-1][1] - 1)
    result.rect(11, 24, 27, 2, "k")
    return result


def generate() -> None:
    for name, picture in {"crystal": CRYSTAL, "moss": MOSS, "pebbles": PEBBLES}.items():
        picture.save(f"themes/moon/{name}")
    fronds().save("pictures/fronds")
