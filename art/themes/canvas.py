"""A small SVG writer: elements are strings, and a Canvas holds what they refer to."""

import random
from collections.abc import Sequence

INK: str = "#3a2418"

# Offset, colour, opacity.
Stop = tuple[float, str, float]


def num(value: float) -> str:
    return f"{round(value, 1) + 0:g}"


def mix(a: str, b: str, amount: float) -> str:
    channels = (int(a[i : i + 2], 16) * (1 - amount) + int(b[i : i + 2], 16) * amount for i in (1, 3, 5))
    return "#" + "".join(f"{round(channel):02x}" for channel in channels)


def lighter(colour: str, amount: float = 0.3) -> str:
    """Light is warm and shadow is cool, which keeps shading from going grey."""
    return mix(colour, "#fffbe0", amount)


def darker(colour: str, amount: float = 0.3) -> str:
    return mix(colour, "#381c3c", amount)


def _opacity(value: float) -> str:
    return "" if value == 1 else f' opacity="{value:.2f}"'


def fill(d: str, paint: str, opacity: float = 1) -> str:
    return f'<path d="{d}" fill="{paint}"{_opacity(opacity)}/>'


def line(d: str, paint: str = INK, width: float = 1.4, opacity: float = 1) -> str:
    return f'<path d="{d}" fill="none" stroke="{paint}" stroke-width="{num(width)}"{_opacity(opacity)}/>'


def inked(d: str, paint: str, ink: str = INK, width: float = 1.3) -> str:
    return f'<path d="{d}" fill="{paint}" stroke="{ink}" stroke-width="{num(width)}"/>'


def cord(d: str, paint: str, width: float, ink: str = INK) -> str:
    """An outlined, rounded stroke: a beam, a root or a rope."""
    shine = move(line(d, lighter(paint, 0.3), width * 0.3), -width * 0.2, -width * 0.2)
    return line(d, ink, width + 2.2) + line(d, paint, width) + shine


def move(content: str, x: float, y: float, scale: float = 1, turn: float = 0) -> str:
    transform = f"translate({num(x)} {num(y)})"
    transform += f" scale({scale:.2f})" if scale != 1 else ""
    transform += f" rotate({num(turn)})" if turn else ""
    return f'<g transform="{transform}">{content}</g>'


def faint(content: str, opacity: float) -> str:
    return f"<g{_opacity(opacity)}>{content}</g>"


class Canvas:
    """One picture. Its random numbers are seeded, so that builds repeat exactly."""

    def __init__(self, width: int, height: int, seed: int = 1) -> None:
        self.width = width
        self.height = height
        self.rng = random.Random(seed)
        self._defs: dict[tuple[str, str], str] = {}
        self._body: list[str] = []

    def _define(self, tag: str, rest: str) -> str:
        return self._defs.setdefault((tag, rest), f"d{len(self._defs)}")

    def _gradient(self, tag: str, attributes: str, stops: Sequence[Stop]) -> str:
        body = "".join(f'<stop offset="{o:.2f}" stop-color="{c}" stop-opacity="{a:g}"/>' for o, c, a in stops)
        return f"url(#{self._define(tag, f'{attributes}>{body}')})"

    def between(self, low: float, high: float) -> float:
        return self.rng.uniform(low, high)

    def blend(self, *colours: str, x: float = 0, y: float = 1) -> str:
        """An even gradient over a shape's own box, from its top left towards (x, y)."""
        stops = [(i / (len(colours) - 1), colour, 1) for i, colour in enumerate(colours)]
        return self._gradient("linearGradient", f'x2="{x:g}" y2="{y:g}"', stops)

    def ramp(self, *stops: Stop, across: bool = False) -> str:
        """A vertical (or horizontal) gradient whose stops are at pixel positions."""
        start, end = stops[0][0], stops[-1][0]
        axis, other = "xy" if across else "yx"
        attributes = f'gradientUnits="userSpaceOnUse" {axis}1="{num(start)}" {axis}2="{num(end)}" {other}2="0"'
        return self._gradient("linearGradient", attributes, [((p - start) / (end - start), c, a) for p, c, a in stops])

    def glow(self, x: float, y: float, radius: float, colour: str, opacity: float = 0.7) -> str:
        paint = self._gradient(
            "radialGradient", "", [(0, colour, opacity), (0.45, colour, opacity * 0.35), (1, colour, 0)]
        )
        return f'<circle cx="{num(x)}" cy="{num(y)}" r="{num(radius)}" fill="{paint}"/>'

    def wash(self, *stops: Stop, across: bool = False) -> str:
        return fill(f"M0 0H{self.width}V{self.height}H0Z", self.ramp(*stops, across=across))

    def symbol(self, content: str) -> str:
        """Stores a drawing once, and returns a short element that repeats it."""
        return f'<use href="#{self._define("g", ">" + content)}"/>'

    def clip(self, d: str, content: str) -> str:
        name = self._define("clipPath", f'><path d="{d}"/>')
        return f'<g clip-path="url(#{name})">{content}</g>'

    def fade(self, content: str, *stops: tuple[float, float], across: bool = False) -> str:
        """Masks content by (position, opacity) stops."""
        wash = self.wash(*((position, "#fff", opacity) for position, opacity in stops), across=across)
        return f'<g mask="url(#{self._define("mask", ">" + wash)})">{content}</g>'

    def blur(self, content: str, radius: float) -> str:
        rest = f'x="-.3" y="-.5" width="1.6" height="2"><feGaussianBlur stdDeviation="{radius:g}"/>'
        return f'<g filter="url(#{self._define("filter", rest)})">{content}</g>'

    def solid(
        self, d: str, colour: str, depth: float = 2.5, detail: str = "", ink: str = INK, width: float = 1.3
    ) -> str:
        """An outlined form lit from the upper left, with `detail` painted inside it."""
        shadow = f'<path d="M-999-999H1999V1999H-999Z{d}" fill-rule="evenodd" fill="#381c4c" opacity=".2"/>'
        body = fill(d, self.blend(lighter(colour, 0.3), colour, darker(colour, 0.1), x=0.6))
        return body + self.clip(d, detail + move(shadow, -depth, -depth)) + line(d, ink, width)

    def add(self, *parts: str) -> None:
        self._body.extend(parts)

    def wrapped(self, content: str, vertical: bool = False) -> str:
        """Repeats one depth layer a period to either side, so that the picture tiles."""
        use = self.symbol(content)
        dx, dy = (0, self.height) if vertical else (self.width, 0)
        return move(use, -dx, -dy) + use + move(use, dx, dy)

    def add_wrapped(self, *parts: str) -> None:
        self.add(self.wrapped("".join(parts)))

    def svg(self) -> str:
        defs = "\n".join(f'<{tag} id="{name}" {rest}</{tag}>' for (tag, rest), name in self._defs.items())
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{self.width}" height="{self.height}" '
            f'stroke-linejoin="round" stroke-linecap="round">\n<defs>\n{defs}\n</defs>\n'
            + "\n".join(self._body)
            + "\n</svg>\n"
        )
