"""Dark planking and the boarded back wall, in tiles that join in any order."""

from ..canvas import Canvas, darker, fill, inked, lighter, line, mix, move
from ..ground import HEIGHT, WIDTH
from ..shapes import at, box, leaf, num, oval, sparkle
from .colours import IRON, JOINT, TIMBERS
from .things import nail, slab

COURSE, BOARD = 20, 18
# For each tile and course, where the plank that crosses the left side ends and the right one starts.
JOINTS: tuple[tuple[tuple[int, ...], ...], ...] = (
    ((22,), (66,), (38,)),
    ((54,), (), (14, 76)),
    ((72,), (28,), ()),
    ((), (46,), (70,)),
)
WALL = "#7c8c8e"


def _grain(c: Canvas, left: float, right: float, colour: str) -> str:
    out = ""
    for y in (5.5, 9, 12.5, 15):
        length = (right - left) * c.between(0.35, 0.8)
        x = c.between(left, right - length)
        d = f"M{at((x, y))}q{at((length / 4, c.between(-1.3, 1.3)))} {num(length / 2)} 0t{num(length / 2)} 0"
        out += line(d, c.rng.choice((darker(colour, 0.3), mix(colour, "#d89858", 0.22))), 0.8)
    if right - left > 40 and c.rng.random() < 0.6:
        x = c.between(left + 14, right - 14)
        out += inked(leaf(x - 11, 10, 22, 0, 0.33), colour, darker(colour, 0.35), 0.8)
        out += fill(oval(x, 10, 3, 1.7), darker(colour, 0.5))
    return out


def _course(c: Canvas, row: int, joints: tuple[int, ...]) -> str:
    """A plank that crosses a tile's side has its row's colour, so that it matches any neighbour."""
    out = ""
    for left, right in zip((-9, *joints), (*joints, WIDTH + 9)):
        colour = TIMBERS[row + 2 if left > 0 and right < WIDTH else row]
        out += fill(slab(left + 0.7, 0.7, right - left - 1.4, COURSE - 1.4, 2.5), darker(colour, 0.25))
        out += fill(slab(left + 0.7, 0.7, right - left - 1.4, COURSE - 4.2, 2.5), colour)
        out += line(f"M{left + 3} 2.2H{right - 3}", mix(colour, "#e0a868", 0.25), 1.2)
        out += _grain(c, max(left + 7, 1), min(right - 7, WIDTH - 1), colour)
    out += "".join(nail(x + dx, y, "#94735c", 1.1) for x in joints for dx in (-4.5, 4.5) for y in (6.5, 13))
    return move(out, 0, row * COURSE)


def _ground_tiles(c: Canvas) -> list[str]:
    bed = fill(box(-2, -2, WIDTH + 4, HEIGHT + 4), JOINT)
    return [
        c.clip(box(0, 0, WIDTH, HEIGHT), bed + "".join(_course(c, row, joints) for row, joints in enumerate(tile)))
        for tile in JOINTS
    ]


def _wall_tile(c: Canvas, variant: int) -> str:
    """Painted upright boards with a stencil."""
    shade, light = darker(WALL, 0.22), lighter(WALL, 0.16)
    out = fill(box(-2, -2, WIDTH + 4, HEIGHT + 4), darker(WALL, 0.36))
    for i, x in enumerate(range(0, WIDTH, BOARD)):
        out += fill(box(x + 0.5, -2, BOARD - 1, HEIGHT + 4), darker(WALL, (0, 0.05, 0.01, 0.08, 0.04)[i]))
        out += line(f"M{x + 1.5}-2V62", light, 1) + line(f"M{x + BOARD - 1.5}-2V62", shade, 1)
        y = 15 + i % 2 * 30
        out += line(f"M{at((x + c.between(5, 13), 50 - y + c.between(-3, 3)))}q1 5 0 9t0 8", shade, 0.7, 0.6)
        out += fill(sparkle(x + BOARD / 2, y, 4), light)
    extras = (
        "",
        inked(leaf(45, 30, 20, 90, 0.33), WALL, shade, 0.8) + fill(oval(45, 40, 1.5, 2.6), shade),
        line("M18.5 28h17", darker(WALL, 0.36), 1) + "".join(nail(x, 24, mix(IRON, WALL, 0.6), 0.9) for x in (23, 31)),
        line("M54.5 20h17", darker(WALL, 0.36), 1) + "".join(nail(x, 24, mix(IRON, WALL, 0.6), 0.9) for x in (59, 67)),
    )
    return c.clip(box(0, 0, WIDTH, HEIGHT), out + extras[variant])


def planking() -> Canvas:
    c = Canvas(2 * WIDTH, 2 * HEIGHT, 3)
    c.add(*(move(tile, i % 2 * WIDTH, i // 2 * HEIGHT) for i, tile in enumerate(_ground_tiles(c))))
    return c


def tile_sheet() -> Canvas:
    """Four tiles of ground, then four of back wall."""
    c = Canvas(8 * WIDTH, HEIGHT, 3)
    tiles = _ground_tiles(c) + [_wall_tile(c, variant) for variant in range(4)]
    c.add(*(move(tile, i * WIDTH, 0) for i, tile in enumerate(tiles)))
    return c
