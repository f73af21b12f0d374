"""A crab with a cratered shell, and a one-eyed wisp that trails tendrils."""

from .canvas import Canvas, sheet, sprite

SHELL = sprite("""
    ..yyyyyy..
    .yoyyyyyyo
    oyryoooooo
    oooooooooo
    rorooo11or
    .rrrrrrrr.
""")
CLAWS: list[Canvas] = [
    sprite(".y..y .o..o .oyyo ..or. ..r.. .rr.. rr..."),
    sprite("..... ..yy. .yo1o .oooo ..rr. .rr.. rr..."),
]
LEGS: list[Canvas] = [
    sprite(".o.o....o.o. o..o....o..o"),
    sprite("oo.o....o.o. ..o....o..o."),
    sprite(".o.o....o.o. .o..o..o...o"),
    sprite(".o.o....o.oo .o..o....o.."),
]
EYES = sprite("www.www ww1.ww1 ll1.ll1 .r..r..")
SHUT = sprite("....... ....... lll.lll .r..r..")
WISP = sprite("""
    ............
    ...cccccc...
    ..cwwccccc..
    .cwcc1111cT.
    .ccc11yy11T.
    .ccc11yw11T.
    .Tccc1111cT.
    ..TTccccTT..
    .c.TTTTTT.c.
    ...c..c.T...
    ...c..c.T...
    ..c..c...T..
    ..T..c...T..
    ......T.....
    ......T.....
    ............
""")


def crab(legs: int, claw: int, drop: int = 0, eyes: Canvas = EYES) -> Canvas:
    frame = Canvas(22, 16).stamp(LEGS[legs], 5, 13).stamp(SHELL, 6, 7 + drop).stamp(eyes, 8, 3 + drop)
    frame.stamp(CLAWS[claw], 16, 4 + drop).stamp(CLAWS[1 - claw].mirrored(), 1, 4 + drop)
    return frame.outlined()


def dust(spread: int, mote: Canvas) -> Canvas:
    frame = Canvas(22, 16)
    for dx, dy in ((-2, 0), (-1, -2), (1, -2), (2, 0), (0, -1)):
        frame.stamp(mote, 9 + dx * spread, 12 + dy * spread)
    return frame


def generate() -> None:
    upturned = crab(1, 0, eyes=SHUT)
    upturned.rows = upturned.rows[:3] + upturned.rows[:2:-1]
    stand = [crab(0, 0), crab(0, 1, 1)]
    walk = [crab(0, 0), crab(1, 0), crab(2, 1), crab(3, 1)]
    hurt = [crab(1, 0, eyes=SHUT).recoloured("yor", "ww8")]
    die = [crab(0, 1, 2, SHUT), upturned, dust(3, sprite(".y. ywy .o.")), dust(4, sprite("... .8."))]
    sheet([stand, walk, hurt, die]).save("characters/moon_crab")
    WISP.outlined().save("characters/wisp")
