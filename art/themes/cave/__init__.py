"""Deep underground: slate, dripstone, crystals, mushrooms and an old mine."""

from pathlib import Path

from ..canvas import Canvas
from . import backdrop, crystals, edges, fungi, ground, mine, props

OUT: Path = Path(__file__).resolve().parents[2] / "svg" / "themes" / "cave"


def _pictures() -> dict[str, Canvas]:
    return {
        "fill": ground.interior(),
        "tiles": ground.tile_sheet(),
        "top": edges.top(),
        "cap": edges.cap(),
        "under": edges.under(),
        "side": edges.side(),
        "sky": backdrop.gloom(),
        "clouds": backdrop.ceiling(),
        "far": backdrop.far(),
        "mid": backdrop.mid(),
        "near": backdrop.near(),
        "tree": fungi.giant(),
        "small_tree": crystals.spire(),
        "bush": fungi.clump(),
        "flowers": crystals.sprouts(),
        "tuft": fungi.buttons(),
        "house": mine.headframe(),
        "small_house": mine.crane(),
        "rock": props.stalagmites(),
        "fence": props.fence(),
        "lamp": props.lamp(),
    }


def generate() -> None:
    OUT.mkdir(parents=True, exist_ok=True)
    for name, canvas in _pictures().items():
        (OUT / f"{name}.svg").write_text(canvas.svg(), encoding="utf-8")
