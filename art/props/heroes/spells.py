"""The sheet of effects, in the order of assets/props/spells.ron."""

from ..draw import group, radial, tag
from ..growth.sheet import save_painted
from . import blows, elements, loops, trails

FRAMES: int = 5


def _posterise() -> str:
    """A filter that rounds colour and opacity off, which makes the PNG far smaller."""

    def steps(channel: str, levels: int) -> str:
        values = " ".join(f"{min(1, level / (levels - 1) + 0.001 * bool(level)):.3f}" for level in range(levels))
        return tag(f"feFunc{channel}", type="discrete", tableValues=values)

    transfer = tag("feComponentTransfer", "".join(steps(channel, 16) for channel in "RGB") + steps("A", 8))
    cell = {"x": -48, "y": -48, "width": 96, "height": 96}
    return tag("filter", transfer, id="few", filterUnits="userSpaceOnUse", color_interpolation_filters="sRGB", **cell)


def generate() -> None:
    once = (
        trails.swing,
        trails.stab,
        trails.sweep,
        blows.heavy,
        blows.cuts,
        blows.claw,
        blows.drain,
        elements.fire,
        elements.ice,
        elements.lightning,
        elements.poison,
        elements.holy,
        elements.heal,
    )
    looped = (
        loops.star,
        loops.fire_shot,
        loops.poison_shot,
        loops.frozen,
        loops.stunned,
        loops.poisoned,
        loops.lowered,
    )
    strips = [[draw(frame) for frame in range(FRAMES)] for draw in once]
    strips += [[draw(frame / FRAMES) for frame in range(FRAMES)] for draw in looped]
    # Two to a row keeps the sheet within 2048 texels, which is all that WebGL 2 promises.
    rows = [
        [group(art, filter="url(#few)") for art in left + right]
        for left, right in zip(strips[::2], strips[1::2], strict=True)
    ]
    save_painted(
        "spells", (96, 96), (48, 48), rows, _posterise() + radial("warm", "#fff6c0", "#ffd860/.6", "#ffc040/0")
    )
