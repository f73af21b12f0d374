"""Lets a prop be painted with the characters' brushes, which keep their definitions apart."""

from characters.paint import place
from characters.sheet import Point, Rows, _collect

from ..draw import save_sheet


def save_painted(name: str, cell: tuple[int, int], origin: Point, rows: Rows, defs: str = "") -> None:
    used: dict[str, str] = {}
    _collect("".join(frame for row in rows for frame in row), used)
    save_sheet(name, *cell, [[place(frame, origin) for frame in row] for row in rows], defs + "".join(used.values()))
