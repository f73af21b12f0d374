"""Cuts the fonts of `web/assets/fonts` out of Noto Sans CJK. It needs fontTools, and `NotoSansCJK-Regular.ttc`."""

import subprocess
import sys
from pathlib import Path

OUT: Path = Path(__file__).resolve().parent / "assets/fonts"
PUNCTUATION: list[int] = [*range(0x3000, 0x3040), *range(0xFF01, 0xFF66)]


def ideographs(*encodings: str) -> list[int]:
    """Those of these national standards, which hold the letters in common use."""
    return [code for code in range(0x4E00, 0xA000) if any(chr(code).encode(it, "ignore") for it in encodings)]


# Each with its place in the collection. `src/window/view/fonts.rs` says when each is fetched.
FONTS: dict[str, tuple[int, list[int]]] = {
    "japanese": (0, [*range(0x3040, 0x3100), *range(0xFF66, 0xFFA0), *ideographs("shift_jis")]),
    "korean": (1, [*range(0x3130, 0x3190), *range(0xAC00, 0xD7A4)]),
    "chinese": (2, [*range(0x3100, 0x3130), *ideographs("gb2312", "big5", "shift_jis", "euc_kr")]),
}

if __name__ == "__main__":
    for name, (place, codes) in FONTS.items():
        flags = [f"--font-number={place}", f"--output-file={OUT / name}.otf", "--no-hinting", "--layout-features="]
        command = [sys.executable, "-m", "fontTools.subset", sys.argv[1], *flags, "--text-file=/dev/stdin"]
        subprocess.run([*command, "--name-IDs=*"], input="".join(map(chr, codes + PUNCTUATION)).encode(), check=True)
