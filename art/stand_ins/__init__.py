"""Pictures that stand in for what a map names but has no art for: its people and its traps."""

from pathlib import Path

from characters.paint import place
from characters.sheet import Point, Rows, _collect, _posterise

from . import baker, elder, guard, trap, traveller
from .figure import IDLE

OUTPUT: Path = Path(__file__).resolve().parent.parent / "svg" / "stand_ins"


def _write(name: str, rows: Rows, cell: Point, origin: Point) -> None:
    """The characters' own writer is tied to their folder and to four columns."""
    frames = "\n".join(
        place(frame, (column * cell[0] + origin[0], row * cell[1] + origin[1]))
        for row, animation in enumerate(rows)
        for column, frame in enumerate(animation)
    )
    frames = f'<g filter="url(#{_posterise()})">\n{frames}\n</g>'
    used: dict[str, str] = {}
    _collect(frames, used)
    definitions = "\n".join(used.values())
    OUTPUT.mkdir(parents=True, exist_ok=True)
    (OUTPUT / f"{name}.svg").write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{len(rows[0]) * cell[0]}" height="{len(rows) * cell[1]}" '
        f'stroke-linejoin="round" stroke-linecap="round">\n<defs>\n{definitions}\n</defs>\n{frames}\n</svg>\n',
        encoding="utf-8",
    )


def generate() -> None:
    people = (baker.draw, elder.draw, guard.draw, traveller.draw)
    _write("villager", [[draw(beat) for beat in IDLE] for draw in people], cell=(72, 80), origin=(36, 76))
    _write("trap", [[trap.draw()]], cell=(48, 48), origin=(24, 24))
