"""The town's colours, and shading that compresses well: flat tones and upright gradients."""

from ..canvas import INK, Canvas, darker, fill, lighter, line, move
from ..palette import Tones
from ..shapes import rounded

STONE, KERB, BRICK, MORTAR = "#dfc39a", "#f3dfb6", "#bb6e56", "#74443f"
IRON, GOLD, WOOD, CLAY = "#46586a", "#f2bd48", "#b57b45", "#dc7f4e"
TEAL, RED, CREAM, SHADOW = "#3fa39c", "#e05548", "#fff3d8", "#381c4c"
LEAVES: Tones = ("#276648", "#3a8848", "#5fac48", "#98cc54", "#d8ec84")
LEAF_INK = "#2c3e22"
PETALS: tuple[str, ...] = ("#ff6f66", "#fffdf2", "#ff9cc0", "#ffd23e")


def slab(x: float, y: float, width: float, height: float, radius: float = 2) -> str:
    """A box with worn corners."""
    right, bottom, r = x + width, y + height, min(radius, width / 4, height / 4) * 2
    corners = [(x, y + r), (x, y), (x + r, y), (right - r, y), (right, y), (right, y + r)]
    corners += [
        (right, bottom - r),
        (right, bottom),
        (right - r, bottom),
        (x + r, bottom),
        (x, bottom),
        (x, bottom - r),
    ]
    return rounded(corners)


def form(
    c: Canvas, d: str, colour: str, depth: float = 2.5, detail: str = "", ink: str = INK, width: float = 1.3
) -> str:
    """An outlined form with a sunlit rim at its upper left, and `detail` painted inside it."""
    outside = f'<path d="M-999-999H1999V1999H-999Z{d}" fill-rule="evenodd"/>'
    rim = move(f'<g fill="{lighter(colour, 0.45)}">{outside}</g>', 1.8, 1.9)
    shade = move(f'<g fill="{SHADOW}" opacity=".22">{outside}</g>', -depth, -min(depth, 3))
    body = fill(d, c.blend(lighter(colour, 0.16), colour, darker(colour, 0.07)))
    return body + c.clip(d, rim + detail + shade) + line(d, ink, width)


def shadow(d: str) -> str:
    return fill(d, SHADOW, 0.24)


def mirrored(content: str) -> str:
    """A drawing and its reflection about x = 0."""
    return f'{content}<g transform="scale(-1 1)">{content}</g>'
