"""Brickwork for the ground and dressed stone for back walls, in tiles that join in any order."""

from ..canvas import Canvas, darker, fill, inked, lighter, line, mix, move
from ..foliage import vine
from ..ground import HEIGHT, WIDTH
from ..shapes import arch, at, box, num, oval
from .paint import BRICK, MORTAR, STONE, slab

BRICKS: tuple[str, ...] = (BRICK, BRICK, "#c47a5a", "#b26654", "#c98461", "#aa6558")
WALL, JOINT = "#8f7f8a", "#655665"
# The left edge and course of the pale brick in each tile.
PALE: tuple[tuple[int, int] | None, ...] = ((15, 1), None, None, (30, 2))


def block(c: Canvas, x: float, y: float, width: float, height: float, colour: str, joint: str) -> str:
    """One bevelled brick or stone, with half a joint left around it."""
    out = fill(slab(x + 0.5, y + 0.5, width - 1.5, height - 1.5, c.between(2, 3.5)), mix(colour, joint, 0.4))
    out += fill(slab(x + 0.5, y + 0.5, width - 2.5, height - 3.5, 2.5), mix(colour, "#ffdcaa", 0.3))
    out += fill(slab(x + 1.5, y + 2, width - 3.5, height - 5, 2), colour)
    pits = "".join(
        oval(x + c.between(5, width - 6), y + c.between(5, height - 5), c.between(0.8, 1.8), 0.7)
        for _ in range(c.rng.randint(0, 2))
    )
    if c.rng.random() < 0.3:
        out += line(f"M{at((x + 4.5, y + 4.5))}h{num(c.between(3, 8))}", mix(colour, "#ffdcaa", 0.35), 1)
    return out + (fill(pits, mix(colour, joint, 0.4)) if pits else "")


def _ground_tiles(c: Canvas) -> list[str]:
    # Every tile shares the bricks that cross its sides.
    shared = c.symbol("".join(block(c, -15, y, 30, 15, tone, MORTAR) for y, tone in ((15, BRICKS[3]), (45, BRICK))))
    tiles = []
    for variant in range(4):
        out = fill(box(-2, -2, WIDTH + 4, HEIGHT + 4), MORTAR) + shared + move(shared, WIDTH, 0)
        for course in range(4):
            for x in range(course % 2 * 15, WIDTH - 15, 30):
                tone = mix(STONE, BRICK, 0.5) if PALE[variant] == (x, course) else c.rng.choice(BRICKS)
                if c.rng.random() < 0.16:
                    out += "".join(block(c, x + dx, course * 15, 15, 15, darker(tone, 0.07), MORTAR) for dx in (0, 15))
                else:
                    out += block(c, x, course * 15, 30, 15, tone, MORTAR)
        tiles.append(c.clip(box(0, 0, WIDTH, HEIGHT), out))
    return tiles


def _wall_feature(c: Canvas, variant: int) -> str:
    """A crack, a mooring ring or ivy, kept inside the tile."""
    if variant == 1:
        return line("M60 2l-3 6 3 4-2 6m-1-10-5 2", JOINT, 0.9)
    if variant == 2:
        ring = line(oval(45, 33, 4.5), darker(JOINT, 0.2), 2) + line("M41.5 31q-1 3 1 5", lighter(WALL, 0.2), 0.7)
        return ring + inked(arch(45, 30, 4, 5), JOINT, darker(JOINT, 0.2), 0.8)
    return vine(c, 24, 4, 42, "#718a68", 8, "#4c5850") if variant == 3 else ""


def _wall_tiles(c: Canvas) -> list[str]:
    def stone(x: float, y: float, width: float) -> str:
        return block(c, x, y, width, 20, mix(WALL, c.rng.choice(("#a8908a", "#7c748c")), c.between(0, 0.5)), JOINT)

    shared = c.symbol(stone(-22, 20, 44) + stone(-10, 40, 22))
    bed = fill(box(-2, -2, WIDTH + 4, HEIGHT + 4), JOINT) + shared + move(shared, WIDTH, 0)
    inner = ((0, 0, 45), (45, 0, 45), (22, 20, 46), (12, 40, 40), (52, 40, 28))
    return [
        c.clip(box(0, 0, WIDTH, HEIGHT), bed + "".join(stone(*place) for place in inner) + _wall_feature(c, variant))
        for variant in range(4)
    ]


def interior() -> Canvas:
    c = Canvas(2 * WIDTH, 2 * HEIGHT, 4)
    c.add(*(move(tile, i % 2 * WIDTH, i // 2 * HEIGHT) for i, tile in enumerate(_ground_tiles(c))))
    return c


def tile_sheet() -> Canvas:
    """Four tiles of ground, then four of back wall."""
    c = Canvas(8 * WIDTH, HEIGHT, 4)
    c.add(*(move(tile, i * WIDTH, 0) for i, tile in enumerate(_ground_tiles(c) + _wall_tiles(c))))
    return c
