"""Rebuilds assets/ from the sources in art/.

    pip install -r art/requirements.txt
    python3 art/build.py [FOLDER...]

Each package in art/ has a `generate()` that writes its SVG files under art/svg/ (or, for sound,
its WAV files under assets/). Every SVG is then rasterised to the same path under assets/.
Naming folders rebuilds only those.
"""

import importlib
import io
import sys
from pathlib import Path

import imagequant
import numpy as np
import oxipng
import resvg_py
from PIL import Image

ART: Path = Path(__file__).resolve().parent
ASSETS: Path = ART.parent / "assets"
BACKGROUNDS: tuple[str, ...] = ("far", "mid", "near", "clouds")
HEROES: tuple[str, ...] = ("warrior", "magician", "thief")
MECHANISMS: tuple[str, ...] = ("switches", "gates")
# These show bands in 256 colours.
FULL_COLOUR: tuple[str, ...] = ("forest/far", "forest/near")


def texels_per_pixel(svg: Path) -> int:
    """Backgrounds are soft and large. Everything else stays sharp when zoomed or at high DPI."""
    return 1 if svg.stem in ("sky", *BACKGROUNDS) else 2


def bleed(image: Image.Image) -> Image.Image:
    """Spreads colour into clear texels, so that filtering draws no dark fringe."""
    texels = np.array(image)
    known = texels[..., 3] > 0
    for _ in range(2):
        for axis, step in ((0, 1), (0, -1), (1, 1), (1, -1)):
            take = np.roll(known, step, axis) & ~known
            texels[take, :3] = np.roll(texels, step, axis)[take, :3]
            known = known | take
    return Image.fromarray(texels)


def takes_palette(png: Path) -> bool:
    return png.stem in (*BACKGROUNDS, *HEROES, *MECHANISMS) and f"{png.parent.name}/{png.stem}" not in FULL_COLOUR


def to_palette(image: Image.Image) -> Image.Image:
    """256 colours, undithered because noise does not compress. The game bleeds colour again as it loads a picture."""
    indices, palette = imagequant.quantize_raw_rgba_bytes(image.tobytes(), *image.size, dithering_level=0)
    reduced = Image.frombytes("P", image.size, indices)
    reduced.putpalette(palette, rawmode="RGBA")
    return reduced


def shrink(png: Path) -> None:
    """Loses nothing. It keeps the crate under the registry's 10 MB, and the web site small."""
    oxipng.optimize(png, level=2, color_type_reduction=False, bit_depth_reduction=False, grayscale_reduction=False)


def rasterise(svg: Path) -> None:
    png = ASSETS / svg.relative_to(ART / "svg").with_suffix(".png")
    png.parent.mkdir(parents=True, exist_ok=True)
    data = resvg_py.svg_to_bytes(
        svg_string=svg.read_text(encoding="utf-8"), zoom=texels_per_pixel(svg), skip_system_fonts=True
    )
    image = bleed(Image.open(io.BytesIO(bytes(data))).convert("RGBA"))
    (to_palette(image) if takes_palette(png) else image).save(png)
    shrink(png)


def main(folders: list[str]) -> None:
    for folder in folders or sorted(init.parent.name for init in ART.glob("*/__init__.py")):
        importlib.import_module(folder).generate()
        for svg in sorted((ART / "svg" / folder).rglob("*.svg")):
            rasterise(svg)


if __name__ == "__main__":
    main(sys.argv[1:])
