"""Ground textures, parallax backdrops and decoration. Every theme has the same file names."""

from pathlib import Path
from types import ModuleType

from props.mechanisms import gates

from . import edges, forest_backdrop, forest_houses, ground, meadow_backdrop, meadow_houses
from . import masonry, plants, props, snow_backdrop, snow_houses
from . import cave, interior, town
from .canvas import Canvas
from .palette import FOREST, MEADOW, SNOW, Theme

OUT: Path = Path(__file__).resolve().parent.parent / "svg" / "themes"
THEMES: tuple[tuple[Theme, ModuleType, ModuleType], ...] = (
    (MEADOW, meadow_backdrop, meadow_houses),
    (FOREST, forest_backdrop, forest_houses),
    (SNOW, snow_backdrop, snow_houses),
)


def _pictures(theme: Theme, backdrop: ModuleType, houses: ModuleType) -> dict[str, Canvas]:
    return {
        "fill": ground.interior(theme),
        "tiles": masonry.tile_sheet(theme),
        "top": edges.top(theme),
        "cap": edges.cap(theme),
        "under": edges.under(theme),
        "side": edges.side(theme),
        "sky": backdrop.sky(),
        "clouds": backdrop.clouds(),
        "far": backdrop.far(),
        "mid": backdrop.mid(),
        "near": backdrop.near(),
        "tree": plants.tree(theme),
        "small_tree": plants.tree_small(theme),
        "bush": plants.bush(theme),
        "flowers": plants.flowers(theme),
        "tuft": plants.tuft(theme),
        "house": houses.house(),
        "small_house": houses.house_small(),
        "rock": props.rock(theme),
        "fence": props.fence(theme),
        "lamp": props.lamp(theme),
    }


def generate() -> None:
    for theme, backdrop, houses in THEMES:
        folder = OUT / theme.name
        folder.mkdir(parents=True, exist_ok=True)
        for name, canvas in _pictures(theme, backdrop, houses).items():
            (folder / f"{name}.svg").write_text(canvas.svg(), encoding="utf-8")
    for package in (cave, interior, town):
        package.generate()
    gates.generate_themes()
