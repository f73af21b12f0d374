"""The house style in flat tones, because gradients do not fit a small palette."""

import zlib

from characters.paint import (
    INK,
    WHITE,
    Tones,
    dot,
    fill,
    inked,
    line,
    oval,
    place,
    turn,
    xy,
)

RED = Tones("#ff9a80", "#ee5646", "#bd3438")
BRASS = Tones("#fff0a8", "#eebb45", "#b97d2a")
CREAM = Tones(WHITE, "#fff3d9", "#e6c9a0")
WOOD = Tones("#e3a863", "#bd7a3c", "#8d5228")
NAVY = Tones("#6f9fe0", "#3c68b4", "#294582")
SEA = Tones("#b5f0e6", "#54b8b0", "#33828a")
FEATHER = Tones(WHITE, WHITE, "#cbd8e8")
SLATE = Tones("#cbd8e8", "#9fb2c9", "#72839f")


def cel(path: str, tones: Tones, details: str = "", depth: float = 3, ink: float = 2) -> str:
    """An outlined shape lit from the upper left, with `details` painted inside it."""
    name = f"c{zlib.crc32(path.encode())}"
    lit = place(fill(path, tones.base), (-depth * 0.6, -depth))
    return (
        f'<clipPath id="{name}"><path d="{path}"/></clipPath>'
        f'<g clip-path="url(#{name})">{fill(path, tones.shade)}{lit}{details}</g>{line(path, INK, ink)}'
    )


def limb(path: str, colour: str, width: float, ink: float = 1.8) -> str:
    return line(path, INK, width + 2 * ink) + line(path, colour, width)


def box(x: float, y: float, width: float, height: float, radius: float = 2) -> str:
    across, down, r = width - 2 * radius, height - 2 * radius, radius
    return (
        f"M{x + r} {y}h{across}q{r} 0 {r} {r}v{down}q0 {r} {-r} {r}h{-across}q{-r} 0 {-r} {-r}v{-down}q0 {-r} {r} {-r}Z"
    )


def eye(x: float, y: float, size: float, mood: str = "open") -> str:
    ball = inked(oval(0, 0, 6, 6.8), WHITE, 11 / size)
    looks = {
        "open": fill(oval(1.4, 0.3, 3.2, 4.2), INK) + dot(0.4, -1.5, 1.4),
        "happy": line("M-3 1.5Q.4-3.5 3.6 1.5", INK, 1.8),
        "hurt": line("M-2.5-3L2.8 0L-2.5 3", INK, 1.8),
    }
    return place(ball + looks[mood], (x, y), scale=size / 6)


def star(x: float, y: float, size: float) -> str:
    points = "L".join(xy(turn((0, -size * (0.52 if index % 2 else 1)), index * 36 + 12)) for index in range(10))
    return place(inked(f"M{points}Z", BRASS.base, 1.3), (x, y))
