"""What mobs throw, and the warnings that come first. Each is drawn about the origin, heading right."""

from ..draw import place, save_sheet
from . import earth, frost, warnings

FRAMES: int = 4


def generate() -> None:
    shots = (frost.snowball, frost.shard, earth.wave, earth.rock, warnings.mark, warnings.alert)
    rows = [[place(shot(frame / FRAMES), 32, 32) for frame in range(FRAMES)] for shot in shots]
    save_sheet("shots", 64, 64, rows, frost.DEFS + earth.DEFS + warnings.DEFS)
