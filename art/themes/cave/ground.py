"""Bedded slate and the brick wall behind it, in tiles that join in any order."""

from itertools import pairwise

from ..canvas import Canvas, fill, inked, line, mix, move
from ..ground import HEIGHT, NEIGHBOURS, WIDTH
from ..shapes import Point, at, box, oval, polygon, rounded, sparkle
from .crystals import cluster
from .paint import AMBER, AMETHYST, INK, JOINT, SLATES, beyond, crisp, dim, lit

STEP = 15
# The height of each seam between beds, at every step across a tile.
SEAMS: tuple[tuple[int, ...], ...] = (
    (8, 4, 2, 6, 12, 12),
    (18, 23, 27, 25, 21, 17),
    (41, 37, 34, 37, 42, 44),
    (49, 54, 56, 53, 50, 49),
    (68, 64, 62, 66, 72, 72),
)
# The slabs that cross a tile's border, which every tile shares: bed, left, right.
SHARED: tuple[tuple[int, int, int], ...] = ((0, -16, 9), (1, -30, 17), (2, -20, 8), (3, -8, 33), (3, 33, 82))
# For each tile, where each of the first three beds is broken.
BREAKS: tuple[tuple[tuple[int, ...], ...], ...] = (
    ((9, 74), (17, 60), (8, 40, 70)),
    ((9, 36, 74), (17, 60), (8, 70)),
    ((9, 50, 74), (17, 60), (8, 26, 70)),
    ((9, 26, 74), (17, 44, 60), (8, 52, 70)),
)


def slab(c: Canvas, corners: list[Point], shade: float = 0) -> str:
    """One bevelled piece of slate."""
    colour, d = dim(c.rng.choice(SLATES), shade), rounded(corners, 0.2)
    x, y = (sum(axis) / len(corners) for axis in zip(*corners))
    face = move(beyond(d, mix(colour, "#c4d4ec", 0.24)), 1, 1.9) + move(beyond(d, dim(colour, 0.26)), -1, -2.8)
    grain = f"M{at((x - c.between(4, 13), y - 1))}l7-.8 4 1 5-.6M{at((x + c.between(-4, 5), y + 2.5))}l6-.5"
    flecks = "".join(oval(x + c.between(-14, 14), y + c.between(-5, 4), c.between(0.6, 1.4), 0.6) for _ in range(3))
    marks = line(grain, dim(colour, 0.18), 1) + fill(flecks, lit(colour, 0.2))
    return fill(d, colour) + c.clip(d, crisp(marks + face)) + line(d, JOINT, 1.3)


def _on_seam(seam: int, x: float) -> Point:
    heights = SEAMS[seam]
    index, past = divmod(x, STEP)
    a, b = (heights[(int(index) + i) % len(heights)] for i in (0, 1))
    return x, a + (b - a) * past / STEP


def _bedded(c: Canvas, bed: int, left: int, right: int) -> str:
    xs = [left, *(x for x in range(-WIDTH, 2 * WIDTH, STEP) if left + 6 < x < right - 6), right]
    lean = (3, -4, 2, -3)[bed]
    upper, lower = [_on_seam(bed, x + lean) for x in xs], [_on_seam(bed + 1, x - lean) for x in xs]
    return slab(c, upper + lower[::-1])


def _buried(variant: int) -> str:
    if variant == 1:
        return inked("M33 35l3-6 9-3 10 3 3 7-12 2Z", JOINT, JOINT) + move(
            cluster(mix(AMETHYST, SLATES[1], 0.55), 0.8), 45, 37, 0.5
        )
    if variant == 2:
        specks = ((27, 13, 2.4), (33, 16, 1.6), (38, 14, 1.2))
        ore = "".join(polygon([(x - r, y), (x, y - r), (x + r * 1.2, y), (x, y + r)]) for x, y, r in specks)
        return inked(ore, dim(AMBER, 0.25), JOINT, 0.6) + fill(sparkle(26.5, 12, 2), lit(AMBER, 0.6))
    return ""


def _slate_tiles(c: Canvas) -> list[str]:
    c.rng.seed(4)
    shared = c.symbol("".join(_bedded(c, *piece) for piece in SHARED))
    border = c.symbol("".join(move(shared, dx, dy) for dx, dy in NEIGHBOURS))
    bed = fill(box(-2, -2, WIDTH + 4, HEIGHT + 4), JOINT)
    tiles = []
    for variant, breaks in enumerate(BREAKS):
        inner = "".join(_bedded(c, i, a, b) for i, cuts in enumerate(breaks) for a, b in pairwise(cuts))
        tiles.append(c.clip(box(0, 0, WIDTH, HEIGHT), bed + inner + border + _buried(variant)))
    return tiles


def _brick(c: Canvas, x: float, y: float) -> str:
    colour = c.rng.choice(("#4c4866", "#474360", "#524c6a", "#484a66"))
    corners = [(3, 0.7), (27, 0.7), (29.3, 3), (29.3, 12), (27, 14.3), (3, 14.3), (0.7, 12), (0.7, 3)]
    d = rounded([(x + dx + c.between(-0.3, 0.3), y + dy + c.between(-0.3, 0.3)) for dx, dy in corners], 0.3)
    shine = line(f"M{at((x + 4, y + 2.6))}h{c.rng.randint(8, 20)}", lit(colour, 0.1), 1.2)
    picked = line(f"M{at((x + c.between(7, 20), y + 7))}l-1.5 3m5-3l-1.5 3", dim(colour, 0.2), 0.8)
    return crisp(fill(d, colour) + shine + (picked if c.rng.random() < 0.4 else ""))


def _wall_tiles(c: Canvas) -> list[str]:
    shared = c.symbol(_brick(c, -15, 15) + _brick(c, -15, 45))
    base = fill(box(-2, -2, WIDTH + 4, HEIGHT + 4), "#37334e") + shared + move(shared, WIDTH, 0)
    spots = [(x, row * 15) for row in range(4) for x in range(row % 2 * 15, WIDTH - 29, 30)]
    lichen = fill(oval(24, 42, 5, 2.2) + oval(31, 45, 4, 1.8) + oval(21, 47, 2, 1.2) + oval(37, 41, 1.4), "#4c7480")
    ring = inked(oval(45, 21, 2.6), "#6a6884", INK, 0.6) + line(oval(45, 27, 4.6), "#2e2a44", 1.6)
    extras = ("", line("M58 16l-3 7 3 5-2 9m-1-14-6 2", "#37334e", 1), lichen, ring)
    return [c.clip(box(0, 0, WIDTH, HEIGHT), base + "".join(_brick(c, *p) for p in spots) + it) for it in extras]


def interior() -> Canvas:
    c = Canvas(2 * WIDTH, 2 * HEIGHT)
    c.add(*(move(tile, i % 2 * WIDTH, i // 2 * HEIGHT) for i, tile in enumerate(_slate_tiles(c))))
    return c


def tile_sheet() -> Canvas:
    """Four tiles of ground, then four of back wall."""
    c = Canvas(8 * WIDTH, HEIGHT)
    c.add(*(move(tile, i * WIDTH, 0) for i, tile in enumerate(_slate_tiles(c) + _wall_tiles(c))))
    return c
