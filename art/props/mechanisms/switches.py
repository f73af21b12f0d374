"""The sheet of switches, in the order of assets/props/switches.ron."""

from ..draw import linear, place, radial, save_sheet
from .breakables import DEBRIS_FRAMES, bullseye, crate, debris, wall
from .controls import KEY_FRAMES, LEANS, door, hourglass, key, lever, padlock, plate


def generate() -> None:
    rows = (
        # The door touches the top of its frame, so no frame may lie above it.
        [*map(lever, range(len(LEANS))), door()],
        [*map(key, range(KEY_FRAMES))],
        [draw(hit) for draw in (crate, wall, bullseye) for hit in (False, True)],
        [*(place(debris(frame), 0, -24) for frame in range(DEBRIS_FRAMES)), place(hourglass(), 0, -24)],
        [place(padlock(), 0, -24), plate(False), plate(True)],
    )
    defs = (
        radial("aura", "#d8fff4", "#5cf4d8/.75", "#20d8c8/0")
        + radial("halo", "#fff/.6", "#fff/.4", "#fff/0")
        + linear("beam", "#20d8c8/0", "#5cf4d8/.4", "#b8fff0/.9")
    )
    save_sheet("switches", 64, 64, [[place(frame, 32, 60) for frame in row] for row in rows], defs)
