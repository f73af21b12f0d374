"""The Snuffer: a grumpy old mole who has stolen the town's lanterns."""

from ..paint import within
from ..sheet import write_sheet
from .poses import rows


def _finish(frame: str) -> str:
    """Claws sink into the floor. Anti-aliasing is off: it is unseen at the game's size, and doubles the PNG."""
    return f'<g shape-rendering="crispEdges">{within("M-120-192H120V2H-120Z", frame)}</g>'


def generate() -> None:
    frames = [[_finish(frame) for frame in row] for row in rows()]
    write_sheet("snuffer", frames, cell=(240, 200), feet=(120, 192))
