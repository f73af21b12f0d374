"""The SVG vocabulary that the props share."""

import math
from collections.abc import Iterable, Sequence
from pathlib import Path

OUT: Path = Path(__file__).resolve().parent.parent / "svg" / "props"
INK: str = "#3a2418"

Point = tuple[float, float]
Value = str | float


def number(value: float) -> str:
    return f"{round(value, 2) + 0:g}"


def tag(name: str, body: str = "", **attributes: Value) -> str:
    """An element. Underscores in attribute names become hyphens."""
    text = "".join(
        f' {key.replace("_", "-")}="{value if isinstance(value, str) else number(value)}"'
        for key, value in attributes.items()
    )
    return f"<{name}{text}>{body}</{name}>" if body else f"<{name}{text}/>"


def group(*parts: str, **attributes: Value) -> str:
    return tag("g", "".join(parts), **attributes)


def place(
    body: str, x: float = 0, y: float = 0, turn: float = 0, scale: float | Point = 1, **attributes: Value
) -> str:
    """Scales `body`, turns it clockwise by degrees, then moves its origin to (x, y)."""
    transform = f"translate({number(x)} {number(y)})"
    if turn:
        transform += f"rotate({number(turn)})"
    if scale != 1:
        transform += f"scale({' '.join(map(number, scale if isinstance(scale, tuple) else (scale,)))})"
    return group(body, transform=transform, **attributes)


def use(name: str, **attributes: Value) -> str:
    return tag("use", href=f"#{name}", **attributes)


def shape(d: str, fill: str, **attributes: Value) -> str:
    return tag("path", d=d, fill=fill, **attributes)


def inked(d: str, fill: str, width: float = 1.5, ink: str = INK) -> str:
    return shape(d, fill, stroke=ink, stroke_width=width)


def line(d: str, colour: str, width: float, **attributes: Value) -> str:
    return shape(d, "none", stroke=colour, stroke_width=width, **attributes)


def cord(d: str, colour: str, width: float, edge: float = 1.2, ink: str = INK) -> str:
    """An outlined line."""
    return line(d, ink, width + 2 * edge) + line(d, colour, width)


def dot(x: float, y: float, radius: float, fill: str, **attributes: Value) -> str:
    return tag("circle", cx=x, cy=y, r=radius, fill=fill, **attributes)


def oval(x: float, y: float, rx: float, ry: float, fill: str, **attributes: Value) -> str:
    return tag("ellipse", cx=x, cy=y, rx=rx, ry=ry, fill=fill, **attributes)


def box(x: float, y: float, width: float, height: float, fill: str, **attributes: Value) -> str:
    return tag("rect", x=x, y=y, width=width, height=height, fill=fill, **attributes)


def stops(colours: Sequence[str]) -> str:
    """Evenly spaced stops. A colour may carry its opacity: "#fff/.5"."""
    text = ""
    for index, entry in enumerate(colours):
        colour, _, opacity = entry.partition("/")
        text += tag("stop", offset=index / (len(colours) - 1), stop_color=colour, stop_opacity=opacity or 1)
    return text


def linear(name: str, *colours: str, towards: Point = (0, 1)) -> str:
    return tag("linearGradient", stops(colours), id=name, x2=towards[0], y2=towards[1])


def radial(name: str, *colours: str, **attributes: Value) -> str:
    return tag("radialGradient", stops(colours), id=name, **attributes)


def blur(name: str, deviation: float) -> str:
    return tag("filter", tag("feGaussianBlur", stdDeviation=deviation), id=name, x=-1, y=-1, width=3, height=3)


def polar(radius: float, degrees: float) -> Point:
    return radius * math.cos(math.radians(degrees)), radius * math.sin(math.radians(degrees))


def polyline(points: Iterable[Point]) -> str:
    return "M" + " ".join(f"{number(x)},{number(y)}" for x, y in points)


def polygon(points: Iterable[Point]) -> str:
    return polyline(points) + "Z"


def burst(tips: Sequence[float], valley: float, turn: float = -90) -> str:
    """Path of a star about the origin, with a point of each length in `tips`."""
    step = 360 / len(tips)
    return polygon(
        point
        for index, tip in enumerate(tips)
        for point in (polar(tip, turn + index * step), polar(valley, turn + (index + 0.5) * step))
    )


def twinkle(x: float, y: float, radius: float, fill: str = "#fff", **attributes: Value) -> str:
    """A four-pointed glint."""
    r, k = number(radius), number(radius * 0.07)
    d = f"M0-{r}Q{k}-{k} {r} 0Q{k} {k} 0 {r}Q-{k} {k}-{r} 0Q-{k}-{k} 0-{r}Z"
    return shape(d, fill, transform=f"translate({number(x)} {number(y)})", **attributes)


def save(name: str, width: int, height: int, body: str, defs: str = "") -> None:
    svg = tag(
        "svg",
        (tag("defs", defs) if defs else "") + "\n" + body + "\n",
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        stroke_linejoin="round",
        stroke_linecap="round",
    )
    OUT.mkdir(parents=True, exist_ok=True)
    (OUT / f"{name}.svg").write_text(svg + "\n", encoding="utf-8")


def save_sheet(name: str, width: int, height: int, rows: Sequence[Sequence[str]], defs: str = "") -> None:
    """A sprite sheet of cells `width` by `height`, each drawn in its own coordinates."""
    cells = (place(cell, x * width, y * height) for y, row in enumerate(rows) for x, cell in enumerate(row))
    save(name, width * max(map(len, rows)), height * len(rows), "\n".join(cells), defs)
