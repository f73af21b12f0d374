"""Background tiles. They are dim, and lit from the side with broken tops, so that none looks like a floor."""

import math

from .canvas import Canvas, sheet, sprite
from .palette import CLEAR


def tile() -> Canvas:
    return Canvas(16, 16)


def crumbled(whole: Canvas, depths: str) -> Canvas:
    """Takes away the top of each column, to the depth of its hex digit."""
    for x, depth in enumerate(depths):
        whole.rect(x, 0, 1, int(depth, 16), CLEAR)
    return whole


def pillar() -> Canvas:
    result = tile()
    for x, colour in enumerate("addbdbbbaba2", 2):
        result.rect(x, 0, 1, 16, colour)
    result.rect(3, 15, 10, 1, "a")
    return result


def capital() -> Canvas:
    return pillar().stamp(
        sprite("adbbbbbbbbbbbba2 addbtbbttbbtbaa2 adbbbbbbbbbbbaa2 .aaaaaaaaaaaa22. .addbbbbbbbbaa2. ..222222222222..")
    )


def base() -> Canvas:
    foot = sprite(".addbbbbbbbbaa2. .aaaaaaaaaaaa22. adddbbbbbbbbbaa2 addbbbbbabbbbaa2 adbbbbbabbbbaaa2")
    return pillar().stamp(foot, 0, 11)


def wall() -> Canvas:
    result = Canvas(16, 16, "a", wrap=True)
    for row, left in enumerate((0, 4, 1, 5)):
        for x in (left, left + 8):
            result.rect(x, row * 4, 7, 3, "b")
    result.rect(4, 4, 1, 2, "d")
    result.rect(9, 8, 1, 2, "d")
    return result


def lintel() -> Canvas:
    result = wall()
    result.rect(0, 7, 16, 9, "a")
    result.rect(0, 8, 16, 7, "b")
    key = sprite("aaaaaa.. a....a.. a.tt.a.. a.aaaa.. a.......")
    return crumbled(result.stamp(key, 1, 9).stamp(key, 9, 9), "4432111223345554")


def arch() -> Canvas:
    result = wall()
    for x, y in result.points():
        radius, angle = math.hypot(15.5 - x, 16 - y), math.atan2(16 - y, 15.5 - x)
        if radius < 12:
            result.put(x, y, CLEAR)
        elif radius < 17:
            joint = angle / (math.pi / 10) % 1 < 0.2
            result.put(x, y, "2" if radius < 13 else "a" if joint or radius > 16 else "d")
    return result


def cracked() -> Canvas:
    crack = sprite("....2... ....2... ...2d... ...22... ..2222d. .22222d. .2222d.. 2d.22... 2...2d.. .....2.. .....2..")
    return wall().stamp(crack, 4, 2)


def window() -> Canvas:
    frame = sprite("...aa... ..a22d.. .a2..2d. " + "a2....2d " * 8 + "aaaaaaaa")
    result = wall().stamp(frame, 4, 2)
    result.rect(7, 4, 2, 1, CLEAR)
    result.rect(6, 5, 4, 8, CLEAR)
    return result


def vine() -> Canvas:
    result = tile()
    for x, length in ((3, 9), (8, 15), (13, 6)):
        for y in range(length):
            stem = x + y // 4 % 2
            result.put(stem, y, "t")
            if y % 2 == 0:
                result.rect(stem + (1 if y % 4 else -2), y, 2, 1, "t")
        result.put(x + length // 4 % 2, length, "T")
    return result


def rubble() -> Canvas:
    large = sprite("...dd.... ..ddbbb.. .ddbbbbba ddbbabbba dbbbbabaa bbbbbbaa2 abbbaaa22")
    small = sprite(".ddb. dbbba bbaa2")
    return tile().stamp(large, 3, 9).stamp(small, 11, 13).stamp(sprite("db. ba2"), 0, 14)


def generate() -> None:
    sheet(
        [
            [capital(), pillar(), base(), crumbled(pillar(), "0053223568879a00")],
            [arch(), lintel(), wall(), cracked()],
            [window(), crumbled(wall(), "00001444458889cc"), vine(), rubble()],
        ]
    ).save("tiles/ruins")
