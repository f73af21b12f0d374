"""Turns drawings into small PNG files."""

import io
from pathlib import Path

import imagequant  # type: ignore[import-untyped]
import oxipng
import resvg_py
from characters.paint import place
from PIL import Image

ROOT: Path = Path(__file__).resolve().parents[2] / "examples" / "harbour" / "art"
MARGIN: int = 2

Size = tuple[int, int]


def render(markup: str, size: Size) -> Image.Image:
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size[0]}" height="{size[1]}" '
        f'stroke-linecap="round" stroke-linejoin="round">{markup}</svg>'
    )
    return Image.open(io.BytesIO(bytes(resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True)))).convert("RGBA")


def save(name: str, image: Image.Image, colours: int) -> None:
    # Seven levels of alpha still give a smooth edge, and leave the palette to the colours.
    image.putalpha(image.getchannel("A").point(lambda alpha: round(round(alpha / 42.5) * 42.5)))
    indices, palette = imagequant.quantize_raw_rgba_bytes(
        image.tobytes(), *image.size, dithering_level=0, max_colors=colours
    )
    reduced = Image.frombytes("P", image.size, indices)
    reduced.putpalette(palette[: 4 * colours], rawmode="RGBA")
    path = ROOT / f"{name}.png"
    path.parent.mkdir(parents=True, exist_ok=True)
    reduced.save(path)
    oxipng.optimize(path, level=3, deflate=oxipng.Deflaters.libdeflater(12))


def picture(name: str, size: Size, markup: str, colours: int = 32) -> None:
    save(name, render(markup, size), colours)


def sheet(name: str, cell: Size, rows: list[list[str]], colours: int = 32) -> None:
    """Each frame is drawn about the point between its feet."""
    width, height = cell
    image = Image.new("RGBA", (width * len(rows[0]), height * len(rows)))
    for row, frames in enumerate(rows):
        for column, markup in enumerate(frames):
            frame = render(place(markup, (width // 2, height - MARGIN)), cell)
            left, top, right, _ = frame.getbbox() or (0, 0, 0, 0)
            if min(left, top, width - right) < 1:
                raise ValueError(f"{name}: frame {column} of row {row} touches the edge of its cell")
            # The floor trims whatever a pose pushes through it.
            image.paste(frame.crop((0, 0, width, height - MARGIN)), (column * width, row * height))
    save(f"characters/{name}", image, colours)
