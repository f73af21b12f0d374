"""Back wall: old coursed stone, pale enough to read as behind the play layer."""

from .canvas import Canvas, fill, inked, line, mix, move
from .ground import HEIGHT, WIDTH, tiles_of
from .palette import SNOW, Theme
from .shapes import box, leaf, oval, puff, rounded

COURSE, BLOCK = 20, 45


def _block(c: Canvas, theme: Theme, x: float, y: float) -> str:
    colour = mix(mix(theme.rock, c.rng.choice(theme.stones), c.between(0.15, 0.4)), theme.cave, c.between(0.22, 0.36))
    left, top, right, bottom = x + 0.8, y + 0.8, x + BLOCK - 0.8, y + COURSE - 0.8
    corners = [(left + 4, top), (right - 4, top), (right, top + 4), (right, bottom - 4)]
    corners += [(right - 4, bottom), (left + 4, bottom), (left, bottom - 4), (left, top + 4)]
    d = rounded([(px + c.between(-0.5, 0.5), py + c.between(-0.5, 0.5)) for px, py in corners], 0.3)
    shade, light = mix(colour, theme.cave, 0.3), mix(colour, theme.stone_light, 0.3)
    face = move(fill(d, light) + move(fill(d, colour), 1, 1.5), -1, -2.2)
    pits = "".join(oval(x + c.between(7, 38), y + c.between(6, 14), c.between(0.7, 1.8), 0.7) for _ in range(3))
    return fill(d, shade) + c.clip(d, face + fill(pits, shade))


def _growth(c: Canvas, theme: Theme, variant: int) -> str:
    """Ivy, or snow on a ledge, kept inside the tile so that any two join."""
    green, ink = (mix(tone, theme.cave, 0.22) for tone in (theme.cover[2], theme.cover[0]))
    if variant == 1:
        return line("M58 22l-3 6 3 4-2 7m-1-11-5 2", mix(theme.rock, theme.cave, 0.7), 0.9)
    if variant == 2 or (variant == 3 and theme is SNOW):
        return inked(puff(c.rng, 24 + 14 * variant, 60 - 10 * variant, 13, 2.6, 5), green, ink, 0.8)
    if variant == 3:
        sprigs = ((29, 8, 160), (32, 14, 20), (31, 22, 170), (28, 30, 35), (28, 37, 150), (31, 45, 70))
        leaves = "".join(inked(leaf(x, y, 9, turn, 0.6), green, ink, 0.7) for x, y, turn in sprigs)
        return line("M27 2Q35 14 30 25T31 46", ink, 1.2) + leaves
    return ""


def _wall_tiles(c: Canvas, theme: Theme) -> list[str]:
    mortar = fill(box(-2, -2, WIDTH + 4, HEIGHT + 4), mix(theme.rock, theme.cave, 0.68))
    # Every tile shares the blocks that cross its sides. Three courses, so each is set off by a third.
    shared = ""
    for course in (1, 2):
        block = c.symbol(_block(c, theme, course * 15 - BLOCK, course * COURSE))
        shared += block + move(block, WIDTH, 0)
    inner = ((0, 0), (BLOCK, 0), (15, COURSE), (30, 2 * COURSE))
    return [
        c.clip(
            box(0, 0, WIDTH, HEIGHT),
            mortar + shared + "".join(_block(c, theme, x, y) for x, y in inner) + _growth(c, theme, variant),
        )
        for variant in range(4)
    ]


def tile_sheet(theme: Theme) -> Canvas:
    """Four tiles of ground, then four of back wall."""
    c = Canvas(8 * WIDTH, HEIGHT)
    c.add(*(move(tile, i * WIDTH, 0) for i, tile in enumerate(tiles_of(c, theme) + _wall_tiles(c, theme))))
    return c
