"""Dark rock under a bright crust. Nothing else has a bright level edge, so only floors look like floors."""

import math

from .canvas import Canvas, Point, sprite

TOP = sprite("""
    wwwwwwwwwwwwwwwwwwwwwwwwwwwwwwww
    llllwllllllllllwwlllllllllwlllll
    lgllllllggglllllllllgglllllllllg
    gggglllggsggggllgggggggggllggsgg
    ssggggsss1sssggggss1sssgggggs1ss
    11ssss111.111ssss11.111sssss1.11
""")
UNDER = sprite("""
    1k1111kk11111k111111kk11111k1111
    k2332kk1221kk233221kk121kk23321k
    k2321kkk21kkk232211kkkkkkk2321kk
    .k21k...kk...k2211k.......k21k..
    ..kk..........k21k.........kk...
    ...............kk...............
""")
SIDE = sprite("s41 s43 s43 s41 431 k1. 431 s43 s41 s41 s43 s43 s41 431 k1. 431")


def rock(width: int, height: int, centres: list[Point]) -> Canvas:
    """Each pixel belongs to its nearest centre, measured round the edges so that the stones repeat."""
    copies = [(x + i * width, y + j * height) for x, y in centres for i in (-1, 0, 1) for j in (-1, 0, 1)]

    def stone(x: int, y: int) -> Point:
        return min(copies, key=lambda centre: math.hypot(x - centre[0], (y - centre[1]) * 1.25))

    def crack(x: int, y: int) -> bool:
        return not stone(x, y) == stone(x + 1, y) == stone(x, y + 1)

    result = Canvas(width, height, "2")
    for x, y in result.points():
        if crack(x, y) or (crack(x + 1, y + 1) and crack(x, y + 1)):
            result.put(x, y, "k" if crack(x, y) else "1")
        elif crack(x, y - 1) and stone(x, y)[0] + 2 > x:
            result.put(x, y, "3")
    return result


def block() -> Canvas:
    result = Canvas(30, 20, "k")
    for left, top in ((0, 0), (15, 0), (-8, 10), (7, 10), (22, 10)):
        result.rect(left, top, 14, 9, "1")
        result.rect(left, top, 13, 8, "2")
        result.rect(left + 1, top, 11, 1, "3")
    return result.stamp(sprite("1.. .1. .11"), 21, 1).stamp(sprite("33. ..1"), 11, 14)


def generate() -> None:
    fill = rock(32, 32, [(4, 3), (19, 6), (29, 13), (10, 15), (21, 21), (3, 25), (14, 29)])
    fill.stamp(sprite("11 .3"), 8, 14).stamp(sprite("t"), 21, 20).stamp(sprite("1"), 20, 6)
    for name, picture in {"fill": fill, "top": TOP, "under": UNDER, "side": SIDE, "tiles": block()}.items():
        picture.save(f"themes/moon/{name}")
