"""Lays frames out in a grid and writes them with the definitions they share."""

import hashlib
import re
from pathlib import Path

OUTPUT: Path = Path(__file__).resolve().parent.parent / "svg" / "characters"
COLUMNS: int = 4
COLOUR_LEVELS: int = 18  # Exactly 15 apart in eight bits: even steps compress best.

Point = tuple[float, float]
Rows = list[list[str]]

_definitions: dict[str, str] = {}


def define(tag: str, attributes: str = "", content: str = "") -> str:
    """Returns the id of a shared element. Ids come from content, so equal parts are stored once."""
    name = "i" + hashlib.sha256(f"{tag}{attributes}{content}".encode()).hexdigest()[:7]
    _definitions[name] = f'<{tag} id="{name}" {attributes}' + (f">{content}</{tag}>" if content else "/>")
    return name


def _collect(markup: str, found: dict[str, str]) -> None:
    for name in re.findall(r"#(i[0-9a-f]{7})", markup):
        if name not in found:
            found[name] = _definitions[name]
            _collect(found[name], found)


def _posterise() -> str:
    """A filter that rounds colours off, which keeps the PNG files small."""
    steps = " ".join(f"{level / (COLOUR_LEVELS - 1) + 0.001:.4f}" for level in range(COLOUR_LEVELS))
    channels = "".join(f'<feFunc{channel} type="discrete" tableValues="{steps}"/>' for channel in "RGB")
    transfer = f"<feComponentTransfer>{channels}</feComponentTransfer>"
    return define("filter", 'color-interpolation-filters="sRGB"', transfer)


def write_sheet(name: str, rows: Rows, cell: Point, feet: Point) -> None:
    """Each frame is drawn with the point between its feet at the origin."""
    frames = "\n".join(
        f'<g transform="translate({column * cell[0] + feet[0]} {row * cell[1] + feet[1]})">{frame}</g>'
        for row, animation in enumerate(rows)
        for column, frame in enumerate(animation)
    )
    frames = f'<g filter="url(#{_posterise()})">\n{frames}\n</g>'
    used: dict[str, str] = {}
    _collect(frames, used)
    definitions = "\n".join(used.values())
    OUTPUT.mkdir(parents=True, exist_ok=True)
    (OUTPUT / f"{name}.svg").write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{COLUMNS * cell[0]}" height="{len(rows) * cell[1]}" '
        f'stroke-linejoin="round" stroke-linecap="round">\n<defs>\n{definitions}\n</defs>\n{frames}\n</svg>\n',
        encoding="utf-8",
    )
