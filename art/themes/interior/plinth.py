"""Keeps the feet of furniture in sight: the game sinks decoration behind the floor's strip."""

from ..canvas import INK, Canvas, inked, move
from .colours import BEAM
from .things import slab

RISE = 9


class OnPlinth(Canvas):
    """Shrinks what is drawn on it to stand on a board, `span` px wide, that the floor hides."""

    def __init__(self, width: int, height: int, span: int, seed: int = 1) -> None:
        super().__init__(width, height, seed)
        super().add(inked(slab((width - span) / 2, height - RISE, span, RISE + 3), BEAM, INK, 1))

    def add(self, *parts: str) -> None:
        scale = round(1 - RISE / self.height, 2)
        super().add(move("".join(parts), self.width * (1 - scale) / 2, self.height * (1 - scale) - RISE, scale))
