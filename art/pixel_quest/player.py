"""A small astronaut with a bow, put together from parts so that every pose matches."""

from . import aseprite
from .canvas import Canvas, Point, sprite

HELMET = sprite("""
    ...wwww...
    .wwwwwwww.
    .www22222w
    lww2222222
    ool22c22c2
    orl22c22c2
    llw2222222
    .llw22222l
    ..llllll..
""")
WINCE = sprite("2222222 2yy22yy 2222222")
HELMET_BACK = sprite("""
    ...wwww...
    .wwwwwwww.
    .wwwwwwww.
    lwwwwwwwww
    olwwwwwwwo
    rlwwwwwwwr
    lllwwwwwll
    .llllllll.
    ..llllll..
""")
ANTENNA = sprite("y. .g .g")
TORSO = sprite("""
    .grooooo
    gsrroooo
    gslwwwcw
    cslwwwww
    .sggggyg
""")
PACK = sprite("roooooor lwggggwl lwgccgwl lwggggwl .gssssg.")
BOW = sprite("o... .y.. ..y. ..y. ...y ...o ...y ..y. ..y. .y.. o...")
SCARVES: dict[str, Canvas] = {
    "rest": sprite("..... ..... ...oo ..or. ..r.."),
    "high": sprite("..... oo... .rooo ....."),
    "low": sprite("..... ..... ..ooo oor.."),
    "up": sprite(".o... .ro.. ..roo"),
}
LEGS: dict[str, Canvas] = {
    "stand": sprite("..lw..lw ..lw..lw ..roo.roo"),
    "reach": sprite("..gg.lww.o rgg....woo r......."),
    "pass": sprite("...glw.. .rrglw.. ....roo"),
    "push": sprite("..lw.ggg.r olw....grr o......."),
    "lift": sprite("...gglww ...gg.oo ...rrr."),
    "tuck": sprite("..lw.lww .lw...oo .o......"),
    "dangle": sprite("..lw..lw .lw....lw .ro....ro"),
    "wide": sprite("..lw..lw .lw....lw .roo...roo"),
    "kneel": sprite("rolw..woo"),
}


def blank() -> Canvas:
    return Canvas(32, 24)


def body(legs: str, scarf: str = "rest", drop: int = 0, lean: int = 0, hurt: bool = False) -> Canvas:
    frame = blank().stamp(LEGS[legs], 11, 23 - LEGS[legs].height + min(drop, 0))
    top = 15 + min(drop, 3)
    frame.stamp(TORSO, 11, top).stamp(SCARVES[scarf], 8, top - 2)
    frame.stamp(ANTENNA, 11 + lean, 4 + drop).stamp(HELMET, 11 + lean, 6 + drop)
    if hurt:
        frame.stamp(WINCE, 14 + lean, 9 + drop)
    return frame


def carrying(frame: Canvas, hand: Point) -> Canvas:
    x, y = hand
    frame.line((x - 1, y - 3), (x - 1, y + 3), "s")
    frame.stamp(sprite("o.. .y. ..y ..y ..o ..y ..y .y. o.."), x - 1, y - 4)
    frame.line((19, y), (x, y), "w")
    return frame.outlined()


def shooting(pull: int, lean: int, loosed: bool = False) -> Canvas:
    frame = body("wide", "high" if loosed else "low", lean=lean).stamp(BOW, 23, 11)
    frame.line((19, 17), (25, 17), "l")
    frame = frame.outlined()
    # The string and the arrow come after the outline, which would clot them.
    for tip in (12, 20):
        frame.line((23, tip), (23 - pull, 16), "g")
    if pull:
        frame.line((23 - pull, 16), (31 - pull, 16), "c")
        frame.stamp(sprite("w. ww w."), 32 - pull, 15)
    if loosed:
        frame.stamp(sprite("..c. .c.. .... wwcc .... .c.. ..c."), 28, 13)
    return frame


def climbing() -> Canvas:
    frame = blank().stamp(sprite("oo lw lw lw lw .l"), 9, 11).stamp(sprite(".oo wwl"), 20, 15)
    frame.stamp(sprite("lw..lw lw..oo oo...."), 13, 20)
    return frame.stamp(PACK, 12, 15).stamp(HELMET_BACK, 11, 6).outlined()


def fallen() -> Canvas:
    frame = blank().stamp(sprite("oo.......o oowwwg..lo rrwwwgwwwo rrlllglllr"), 15, 19)
    frame.stamp(HELMET.recoloured("c", "2"), 6, 14).stamp(sprite("s.s .s. s.s"), 11, 17)
    return frame.stamp(sprite("..g sg."), 4, 16).outlined()


def generate() -> None:
    run = [
        carrying(body("reach", "high", -1, 1), (24, 16)),
        carrying(body("pass", "low", 0, 1), (23, 18)),
        carrying(body("push", "high", -1, 1), (23, 17)),
        carrying(body("lift", "low", 0, 1), (23, 18)),
    ]
    climb = [climbing().stamp(ANTENNA, 11, 4), climbing().mirrored().stamp(ANTENNA, 11, 4)]
    tags = {
        "Idle": (450, [carrying(body("stand"), (23, 17)), carrying(body("stand", drop=1), (23, 18))]),
        "Run": (110, run),
        "Jump": (100, [carrying(body("tuck", "rest", -1), (23, 14))]),
        "Fall": (100, [carrying(body("dangle", "up"), (24, 15))]),
        "Crouch": (100, [carrying(body("kneel", "low", 6, 2), (25, 18))]),
        "Climb": (160, climb),
        "Attack": (100, [shooting(3, 0), shooting(5, -1), shooting(0, 1, loosed=True), shooting(0, 0)]),
        "Hurt": (100, [carrying(body("reach", "up", 0, -2, hurt=True), (23, 14))]),
        "Death": (100, [fallen()]),
    }
    aseprite.save("characters", "player", tags)
