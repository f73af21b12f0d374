"""A jump's blip and a lullaby, as 8-bit mono."""

import math
import wave
from collections.abc import Callable

from .output import destination

RATE: int = 11025
STEP: int = 2300  # Samples in an eighth note: 48 of them last ten seconds.

# Four bars of twelve eighths, in MIDI notes. A tune's note comes with its length.
CHORDS: list[tuple[int, ...]] = [(50, 57, 60, 65), (46, 53, 57, 62), (43, 50, 58, 62), (45, 52, 55, 60)]
TUNE: list[list[tuple[int, int]]] = [
    [(69, 3), (76, 2), (77, 1), (74, 6)],
    [(77, 2), (81, 1), (76, 3), (74, 2), (72, 1), (69, 3)],
    [(70, 3), (74, 2), (81, 1), (79, 4), (77, 2)],
    [(76, 3), (72, 2), (74, 1), (76, 6)],
]


def square(phase: float) -> float:
    """Only three harmonics, because higher ones would alias at this rate."""
    return sum(math.sin(math.tau * phase * harmonic) / harmonic for harmonic in (1, 3, 5))


def triangle(phase: float) -> float:
    return 4 * abs(phase % 1 - 0.5) - 1


def play(mix: list[float], voice: Callable[[float], float], note: int, start: int, steps: int, gain: float) -> None:
    pitch, length = 440 * 2 ** ((note - 69) / 12), steps * STEP
    for index in range(length):
        envelope = min(index / 90, 1) * (1 - index / length)
        # Tails wrap round to the start, so that the loop has no seam.
        mix[(start * STEP + index) % len(mix)] += gain * envelope * voice(pitch * index / RATE)


def music() -> list[float]:
    mix = [0.0] * (48 * STEP)
    for bar, (chord, notes) in enumerate(zip(CHORDS, TUNE, strict=True)):
        start = bar * 12
        play(mix, triangle, chord[0], start, 12, 0.11)
        for step, degree in enumerate((0, 1, 2, 3, 2, 1) * 2):
            play(mix, triangle, chord[degree] + 12, start + step, 2, 0.05)
        for note, steps in notes:
            play(mix, square, note, start, steps, 0.09)
            play(mix, triangle, note, start + 3, steps, 0.03)
            start += steps
    return mix


def jump() -> list[float]:
    length, phase = RATE // 8, 0.0
    samples: list[float] = []
    for index in range(length):
        phase += 320 * 2.5 ** (index / length) / RATE
        samples.append(0.25 * min(index / 30, 1) * (1 - index / length) * square(phase))
    return samples


def save(name: str, samples: list[float]) -> None:
    with wave.open(str(destination(name)), "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(1)
        file.setframerate(RATE)
        file.writeframes(bytes(128 + round(127 * sample) for sample in samples))


def generate() -> None:
    save("sounds/jump.wav", jump())
    save("music/moon.wav", music())
