"""A stone hearth with a pot over its fire. The opening is wide and raised, so that it is no doorway."""

from ..canvas import INK, Canvas, cord, darker, fill, inked, line, move
from ..foliage import vine
from ..parts import masonry
from ..shapes import box, leaf, oval, sparkle
from .colours import BLUE, BRASS, CREAM, GREEN, IRON, OAK, PLUM, RED, TEAL, WALNUT
from .plinth import OnPlinth
from .things import board, books, candle, flask, form, jar, slab

STONE, BRICK = "#cbbcae", "#c8765a"
MOUTH = "M84 234V192Q86 162 140 160Q194 162 196 192V234Z"


def _fire(c: Canvas) -> str:
    tongues = "M-30 0Q-42-12-33-29Q-30-20-24-18Q-26-34-14-42Q-14-30-7-27"
    tongues += "Q-6-40 3-47Q3-34 12-28Q18-32 17-40Q30-30 26-17Q32-20 34-27Q42-10 30 0Z"
    flames = inked(tongues, "#ff7a30", "#c8402a", 1) + move(fill(tongues, "#ffc23e"), 0, 0, 0.72)
    flames += move(fill(tongues, "#fff4b8"), 0, 0, 0.42)
    logs = cord("M-30 3L8-3", WALNUT, 6) + cord("M30 3L-6-1", darker(WALNUT, 0.1), 6)
    rim = form(c, slab(-19, -47, 38, 5), IRON, depth=1)
    pot = line("M0-72v11M-16-46Q0-76 16-46", "#2c2030", 1.6) + inked(
        "M-15-46q4-7 10-3q6-6 11-1q6-3 9 4Z", "#9ce070", INK, 1
    )
    pot += form(c, "M-16-44C-27-20 27-20 16-44Z", IRON, line("M-13-39q-1 5 3 8", "#a8a0b8", 1.5)) + rim
    sparks = fill(sparkle(-36, -40, 2.6) + sparkle(33, -46, 2.2) + sparkle(43, -32, 1.8), "#ffe08a")
    return move(flames + logs + pot + sparks, 140, 228)


def _clock(c: Canvas) -> str:
    hours = "".join(move(line("M0-12v-2", INK, 1), 0, 0, turn=turn) for turn in range(0, 360, 30))
    face = inked(oval(0, 0, 17), CREAM, INK, 1) + hours + line("M-6-5L0 0 8-8", INK, 1.6) + fill(oval(0, 0, 2), RED)
    return move(form(c, oval(0, 0, 24), WALNUT) + inked(oval(0, 0, 19.5), BRASS, INK, 1) + face, 140, 66)


def _firewood(c: Canvas) -> str:
    out = ""
    for x, y in ((11, 242), (26, 242), (41, 242), (18, 229), (33, 229), (26, 216)):
        rings = inked(oval(x, y, 5.6), "#ecc488", darker(OAK), 0.6) + line(oval(x, y, 2.5), OAK, 0.8)
        out += form(c, oval(x, y, 7.8), WALNUT, rings, 1)
    return out


def _broom(c: Canvas) -> str:
    straws = line("M-3-26L-7 0M0-26V0M3-26L7 0", "#b87a30", 0.9)
    head = form(c, "M-5-32Q-12-14-13 0Q0 2 13 0Q12-14 5-32Z", "#eebb55", straws) + cord("M-5-28H5", RED, 2.4)
    return move(cord("M0-30V-100", OAK, 3) + head, 256, 248, turn=-12)


def hearth() -> Canvas:
    c = OnPlinth(280, 250, 262, 5)
    bricks = "".join(
        inked(slab(x + dx, y + dy, 15, 7, 1.5), BRICK, darker(BRICK), 0.7)
        for x, y in ((100, 24), (160, 36), (168, 88), (86, 92))
        for dx, dy in ((0, 0), (16, 0), (8, 8))
    )
    c.add(form(c, "M62 130Q92 96 96 12H184Q188 96 218 130Z", "#f6e6c6", bricks, 7, 1.4))
    c.add(board(c, 88, 4, 104, 11, WALNUT), _clock(c))
    stones = masonry(c, (44, 132, 236, 240), STONE, 15) + fill(box(40, 132, 200, 14), "#381c4c", 0.25)
    c.add(form(c, "M48 238L52 132H228L232 238Z", STONE, stones, 3, 1.4))
    rays = "".join(move(line("M0 0H-90", darker(BRICK, 0.45), 1.2), 140, 214, turn=t) for t in range(-12, 200, 12))
    c.add(form(c, "M72 236V190Q74 150 140 148Q206 150 208 190V236Z", BRICK, rays))
    soot = line("".join(f"M80 {y}H200" for y in range(172, 234, 11)), "#2c1a24", 1, 0.5)
    c.add(fill(MOUTH, "#46282e"), c.clip(MOUTH, c.glow(140, 218, 68, "#ff9038", 0.95) + soot + _fire(c)), line(MOUTH))
    c.add(form(c, "M131 144H149L146 163H134Z", STONE))
    kerb = line("M78 234v18M120 234v18M162 234v18M204 234v18", darker(STONE, 0.45), 1) + line("M42 237H238", CREAM, 1.2)
    c.add(form(c, slab(38, 234, 204, 18, 4), STONE, kerb, 4, 1.4))
    c.add(
        *(form(c, f"M{x} 136h14v8q-1 11-7 14q-6-3-7-14Z", WALNUT) for x in (52, 214)), board(c, 36, 126, 208, 12, OAK)
    )
    c.add(candle(c, 48, 126, 22, 7), candle(c, 58, 126, 13, 7), jar(c, 80, 126, BLUE), flask(c, 102, 126, PLUM, 2))
    c.add(books(c, 172, 204, 126, 25), form(c, "M217 126q-7-10 1-16h8q8 6 1 16Z", TEAL))
    sprigs = "".join(leaf(222, 110, 19, turn, 0.3) for turn in (-128, -52, -104, -76))
    c.add(inked(sprigs, GREEN, INK, 0.9), vine(c, 41, 138, 34, GREEN, 8, INK), _firewood(c), _broom(c))
    return c
