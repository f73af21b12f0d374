"""Writes the Windows program's icon from `assets/props/icon.png`. It needs `art/requirements.txt`."""

import struct
from pathlib import Path

from PIL import Image

DIST: Path = Path(__file__).resolve().parent
SIDES: tuple[int, ...] = (16, 32, 48, 128)
# `samara pack --for windows` finds each bitmap by this, and paints a game's own icon over it.
MARK: bytes = b"SamaraIc"


def bitmap(icon: Image.Image, side: int) -> bytes:
    """A header, the rows from the bottom up, and a mask that hides nothing."""
    header = struct.pack("<IiiHHII8sII", 40, side, 2 * side, 1, 32, 0, 0, MARK, 0, 0)
    rows = icon.resize((side, side), Image.Resampling.LANCZOS).transpose(Image.Transpose.FLIP_TOP_BOTTOM)
    return header + rows.tobytes("raw", "BGRA") + bytes(side * 4 * -(-side // 32))


def main() -> None:
    icon = Image.open(DIST.parent / "assets/props/icon.png").convert("RGBA")
    entries, bitmaps = struct.pack("<HHH", 0, 1, len(SIDES)), b""
    for side in SIDES:
        own = bitmap(icon, side)
        entries += struct.pack("<BBBBHHII", side, side, 0, 0, 1, 32, len(own), 6 + 16 * len(SIDES) + len(bitmaps))
        bitmaps += own
    (DIST / "samara.ico").write_bytes(entries + bitmaps)


if __name__ == "__main__":
    main()
