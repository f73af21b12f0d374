"""A grid of palette colours, and the few ways of drawing on it."""

from __future__ import annotations

from collections.abc import Iterator

from PIL import Image, ImageColor

from .output import destination
from .palette import CLEAR, PALETTE

Point = tuple[int, int]

BAYER: list[list[int]] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]


def dither(x: int, y: int, share: float) -> bool:
    """Whether this pixel is among the given share of an ordered pattern."""
    return share * 16 > BAYER[y % 4][x % 4] + 0.5


class Canvas:
    def __init__(self, width: int, height: int, colour: str = CLEAR, wrap: bool = False) -> None:
        """With `wrap`, what leaves one side comes in at the other, which hides the seam."""
        self.width = width
        self.height = height
        self.wrap = wrap
        self.rows = [[colour] * width for _ in range(height)]

    def points(self) -> Iterator[Point]:
        return ((x, y) for y in range(self.height) for x in range(self.width))

    def get(self, x: int, y: int) -> str:
        return self.rows[y][x] if 0 <= x < self.width and 0 <= y < self.height else CLEAR

    def put(self, x: int, y: int, colour: str) -> None:
        if self.wrap:
            x %= self.width
        if 0 <= x < self.width and 0 <= y < self.height:
            self.rows[y][x] = colour

    def rect(self, left: int, top: int, width: int, height: int, colour: str) -> None:
        for y in range(top, top + height):
            for x in range(left, left + width):
                self.put(x, y, colour)

    def line(self, start: Point, end: Point, colour: str) -> None:
        dx, dy = end[0] - start[0], end[1] - start[1]
        steps = max(abs(dx), abs(dy), 1)
        for step in range(steps + 1):
            self.put(start[0] + round(dx * step / steps), start[1] + round(dy * step / steps), colour)

    def stamp(self, other: Canvas, left: int = 0, top: int = 0) -> Canvas:
        for x, y in other.points():
            if other.get(x, y) != CLEAR:
                self.put(left + x, top + y, other.get(x, y))
        return self

    def recoloured(self, old: str, new: str) -> Canvas:
        swap = str.maketrans(old, new)
        return sprite(" ".join("".join(row).translate(swap) for row in self.rows))

    def mirrored(self) -> Canvas:
        return sprite(" ".join("".join(reversed(row)) for row in self.rows))

    def outlined(self) -> Canvas:
        result = Canvas(self.width, self.height)
        for x, y in self.points():
            if any(self.get(x + dx, y + dy) != CLEAR for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))):
                result.put(x, y, "k")
        return result.stamp(self)

    def save(self, name: str) -> None:
        colours = {key: ImageColor.getcolor(value, "RGBA") for key, value in PALETTE.items()}
        image = Image.new("RGBA", (self.width, self.height))
        for x, y in self.points():
            if self.get(x, y) != CLEAR:
                image.putpixel((x, y), colours[self.get(x, y)])
        image.save(destination(f"{name}.png"), optimize=True)


def sprite(text: str) -> Canvas:
    """Rows are separated by white space, and short ones are padded."""
    rows = text.split()
    result = Canvas(max(map(len, rows)), len(rows))
    result.rows = [list(row.ljust(result.width, CLEAR)) for row in rows]
    return result


def sheet(rows: list[list[Canvas]]) -> Canvas:
    width, height = rows[0][0].width, rows[0][0].height
    result = Canvas(width * max(map(len, rows)), height * len(rows))
    for y, row in enumerate(rows):
        for x, frame in enumerate(row):
            result.stamp(frame, x * width, y * height)
    return result
