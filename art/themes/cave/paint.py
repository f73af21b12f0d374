"""The cave's colours, and shading in flat tones, which compresses well."""

from ..canvas import Canvas, fill, line, mix, move
from ..shapes import oval, pebble

INK: str = "#211a30"
JOINT: str = "#292740"
SLATES: tuple[str, ...] = ("#596080", "#515878", "#626a8a", "#575978", "#526282")
LIP: str = "#b9b4c4"
ROCK: str = "#8588a6"
WOOD: str = "#a87448"
IRON: str = "#667088"
AMETHYST: str = "#b47af0"
JADE: str = "#4fdcb4"
ROSE: str = "#f584c0"
AMBER: str = "#ffc450"


def lit(colour: str, amount: float = 0.3) -> str:
    return mix(colour, "#fff8ec", amount)


def dim(colour: str, amount: float = 0.3) -> str:
    return mix(colour, "#281c48", amount)


def crisp(content: str) -> str:
    """Turns off anti-aliasing, which between close tones is unseen and takes most of a PNG's bytes."""
    return f'<g shape-rendering="crispEdges">{content}</g>'


def beyond(d: str, colour: str, opacity: float = 1) -> str:
    """Fills all but a shape. Shifted and clipped to that shape, it paints one of its edges."""
    return f'<path d="M-999-999H1999V1999H-999Z{d}" fill-rule="evenodd" fill="{colour}" opacity="{opacity:g}"/>'


def form(c: Canvas, d: str, colour: str, depth: float = 2.5, detail: str = "", width: float = 1.3) -> str:
    """An outlined form with a bright upper left rim, a shaded lower right, and `detail` inside it."""
    rim = move(beyond(d, lit(colour, 0.24)), 1 + depth * 0.2, 1.2 + depth * 0.25)
    shadow = move(beyond(d, "#281c48", 0.28), -depth, -depth)
    return fill(d, colour) + c.clip(d, crisp(rim) + detail + crisp(shadow)) + line(d, INK, width)


def halo(x: float, y: float, radius: float, colour: str, opacity: float = 0.07) -> str:
    """A glow in rings."""
    return crisp("".join(fill(oval(x, y, radius * share), colour, opacity) for share in (1, 0.8, 0.62, 0.46)))


def rubble(c: Canvas, *stones: tuple[float, float]) -> str:
    """Stones along the picture's bottom edge, from (x, radius)."""
    return "".join(
        form(c, pebble(c.rng, x, c.height - r * 0.5, r, r * 0.8), dim(ROCK, c.between(0, 0.2)), r * 0.22, width=1.1)
        for x, r in stones
    )
