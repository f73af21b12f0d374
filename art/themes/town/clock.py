"""A clock on an iron post, hung with banners, between two clipped trees."""

import math

from ..canvas import INK, Canvas, cord, darker, fill, inked, line, move
from ..shapes import at, box, leaf, oval, sparkle
from .ironwork import bar
from .paint import CREAM, GOLD, IRON, RED, STONE, TEAL, form, mirrored, shadow, slab
from .planters import topiary


def _dial(c: Canvas) -> str:
    hours = [(math.sin(i * math.tau / 12), math.cos(i * math.tau / 12)) for i in range(12)]
    marks = [
        "".join(f"M{at((x * r, y * r))}L{at((x * 22, y * 22))}" for x, y in hours[::n]) for r, n in ((20, 1), (17.5, 3))
    ]
    face = fill(oval(0, 0, 26), "#ecd4b4") + c.clip(oval(0, 0, 26), fill(oval(2, 3, 26), CREAM))
    face += line(oval(0, 0, 26), INK, 1.1) + line(marks[0], IRON, 1.3) + line(marks[1], IRON, 2.2)
    hands = inked(leaf(0, 0, 14, 58, 0.25) + leaf(0, 0, 20, -120, 0.14), IRON, INK, 1) + inked(
        oval(0, 0, 2.4), GOLD, INK, 1
    )
    return form(c, oval(0, 0, 36), IRON, 2.5) + form(c, oval(0, 0, 30.5), GOLD, 1.5, width=1) + face + hands


def _banner(c: Canvas, colour: str) -> str:
    badge = line("M-10 8V56L0 49 10 56V8Z", GOLD, 1.2) + fill(sparkle(0, 28, 9), CREAM)
    return form(c, "M-15 0H15V66L0 56-15 66Z", colour, 3, badge + shadow(box(-15, 0, 30, 4)))


def clock_post() -> Canvas:
    c = Canvas(240, 300, 3)
    scrolls = bar("M3-150C6-170 30-160 30-173C30-181 19-180 21-173") + bar(
        "M4-190C16-186 36-190 35-201C34-207 27-206 28-201"
    )
    arms = mirrored(scrolls + cord("M0-182H70", IRON, 2.6) + inked(leaf(69, -182, 12, 0, 0.55), GOLD, INK, 1))
    banners = move(_banner(c, RED), -50, -179) + move(_banner(c, TEAL), 50, -179)
    shaft = form(c, "M-7-80L-5-196-12-206H12L5-196 7-80Z", IRON, 3)
    foot = form(
        c,
        "M-18-46Q-18-54-12-58Q-14-76-7-86H7Q14-76 12-58Q18-54 18-46Z",
        IRON,
        4,
        line("M-12-58H12M-4-63v-14M3-63v-14", INK, 1),
    )
    collars = "".join(form(c, slab(-9, y, 18, 6), GOLD, 1.5, width=1.1) for y in (-90, -150, -185))
    plaque = inked(slab(-13, -35, 26, 19), darker(STONE, 0.1), darker(STONE, 0.4), 1) + inked(
        sparkle(0, -25.5, 7), GOLD, INK, 0.8
    )
    plinth = form(c, slab(-23, -44, 46, 38), STONE, 5, plaque + shadow(box(-23, -44, 46, 6)))
    plinth += form(c, slab(-28, -48, 56, 8), STONE, 2) + form(c, slab(-33, -11, 66, 12), STONE, 2.5)
    hood = form(
        c, "M-42-248Q-38-252-32-258Q-20-274-5-277L0-284 5-277Q20-274 32-258Q38-252 42-248Q0-240-42-248Z", TEAL, 3
    )
    vane = line("M0-282v-14", INK, 1.6) + inked("M1-297l17 3.5-17 4.5Z" + oval(0, -284, 3), GOLD, INK, 1)
    c.add(move(banners + arms + shaft + foot + collars + plinth + hood + vane + move(_dial(c), 0, -233), 120, 300))
    c.add(*(move(topiary(c), x, 300) for x in (58, 182)))
    return c
