"""Where the files go."""

from pathlib import Path

ROOT: Path = Path(__file__).resolve().parents[2] / "examples" / "pixel-quest" / "art"


def destination(name: str) -> Path:
    path = ROOT / name
    path.parent.mkdir(parents=True, exist_ok=True)
    return path
