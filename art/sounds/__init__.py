"""Sound effects, synthesised straight to assets/sounds/."""

from pathlib import Path

from . import growth, heroes, mechanisms, voices
from .synth import write

OUT: Path = Path(__file__).resolve().parents[2] / "assets" / "sounds"

# Peak level in dBFS. The more often a sound plays, the quieter it is.
PEAKS: dict[str, float] = {
    "jump": -11.9,
    "land": -11.9,
    "shoot": -9,
    "swing": -9,
    "hit": -7,
    "critical": -5,
    "miss": -11,
    "hurt": -6,
    "defeat": -7,
    "pickup": -10,
    "portal": -7,
    "spring": -8,
    "splash": -7,
    "explosion": -3.5,
    "magic": -9,
    "fanfare": -4,
}


def generate() -> None:
    OUT.mkdir(parents=True, exist_ok=True)
    for name, peak in PEAKS.items():
        write(OUT / f"{name}.wav", getattr(voices, name)(), peak)
    growth.generate()
    heroes.generate()
    mechanisms.generate()
