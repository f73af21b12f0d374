"""Indoors: floorboards over dark timber, a papered hall behind, and furniture."""

from pathlib import Path

from ..canvas import Canvas
from . import backdrop, cases, clutter, edges, furniture, hearth, timber, wall

OUT: Path = Path(__file__).resolve().parents[2] / "svg" / "themes" / "interior"


def _pictures() -> dict[str, Canvas]:
    return {
        "fill": timber.planking(),
        "tiles": timber.tile_sheet(),
        "top": edges.top(),
        "cap": edges.cap(),
        "under": edges.under(),
        "side": edges.side(),
        "sky": backdrop.ceiling(),
        "clouds": backdrop.rafters(),
        "far": wall.wall(),
        "mid": backdrop.screen(),
        "near": backdrop.panelling(),
        "house": hearth.hearth(),
        "small_house": cases.cabinet(),
        "tree": cases.bookcase(),
        "small_tree": furniture.potted_plant(),
        "lamp": furniture.standing_lamp(),
        "fence": furniture.bench(),
        "bush": clutter.stores(),
        "rock": clutter.book_pile(),
        "flowers": clutter.candles(),
        "tuft": clutter.ink_and_book(),
    }


def generate() -> None:
    OUT.mkdir(parents=True, exist_ok=True)
    for name, canvas in _pictures().items():
        (OUT / f"{name}.svg").write_text(canvas.svg(), encoding="utf-8")
