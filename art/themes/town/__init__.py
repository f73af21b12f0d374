"""A town of stone and brick in late-afternoon light."""

from pathlib import Path

from ..canvas import Canvas
from . import backdrop, clock, edges, fountain, goods, ironwork, market, planters, walls

OUT: Path = Path(__file__).resolve().parents[2] / "svg" / "themes" / "town"


def _pictures() -> dict[str, Canvas]:
    return {
        "fill": walls.interior(),
        "tiles": walls.tile_sheet(),
        "top": edges.top(),
        "cap": edges.cap(),
        "under": edges.under(),
        "side": edges.side(),
        "sky": backdrop.sky(),
        "clouds": backdrop.clouds(),
        "far": backdrop.far(),
        "mid": backdrop.mid(),
        "near": backdrop.near(),
        "house": market.market(),
        "small_house": fountain.fountain(),
        "tree": clock.clock_post(),
        "small_tree": planters.orange_tree(),
        "bush": planters.hedge(),
        "flowers": planters.flower_box(),
        "tuft": goods.pots(),
        "rock": goods.crates(),
        "fence": ironwork.railing(),
        "lamp": ironwork.lamp(),
    }


def generate() -> None:
    OUT.mkdir(parents=True, exist_ok=True)
    for name, canvas in _pictures().items():
        (OUT / f"{name}.svg").write_text(canvas.svg(), encoding="utf-8")
