"""Small synthesis blocks. Signals are float arrays at RATE; times are in seconds."""

import wave
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

RATE: int = 22_050

Signal = NDArray[np.float64]


def clock(length: float) -> Signal:
    return np.arange(round(length * RATE)) / RATE


def glide(length: float, pitches: Sequence[float]) -> Signal:
    """A frequency for each sample, passing through `pitches` at even intervals."""
    return np.exp(np.interp(clock(length), np.linspace(0, length, len(pitches)), np.log(pitches)))


def pluck(length: float, decay: float, attack: float = 0.003) -> Signal:
    """An envelope that starts and ends at zero, so that layers never click."""
    time = clock(length)
    rise = np.sin(np.minimum(time / attack, 1) * np.pi / 2) ** 2
    release = np.sin(np.minimum((time[-1] - time) / (length * 0.25), 1) * np.pi / 2) ** 2
    return rise * np.exp(-time / decay) * release


def swell(length: float, peak: float) -> Signal:
    """An envelope that is loudest at the fraction `peak` of its length."""
    return np.sin(np.interp(clock(length) / length, (0, peak, 1), (0, np.pi / 2, np.pi))) ** 2


def oscillate(frequency: Signal, harmonics: Sequence[float] = (1,)) -> Signal:
    phase = np.cumsum(frequency) * 2 * np.pi / RATE
    return sum(level * np.sin(phase * number) for number, level in enumerate(harmonics, 1))


def blip(length: float, pitches: Sequence[float], decay: float, harmonics: Sequence[float] = (1,)) -> Signal:
    return oscillate(glide(length, pitches), harmonics) * pluck(length, decay)


def bell(length: float, pitch: float, decay: float) -> Signal:
    """A music-box note, whose upper partials die first."""
    partials = ((1, 1), (2, 0.3), (3.01, 0.12), (4.2, 0.05))
    return sum(
        level * blip(length, [pitch * ratio] * 2, decay / ratio)
        for ratio, level in partials
        if pitch * ratio < RATE * 0.4
    )


def noise(length: float, pitches: Sequence[float], seed: int, sharpness: float = 1.5) -> Signal:
    """Noise through a band-pass (state-variable) filter whose centre follows `pitches`."""
    gains = np.tan(np.pi * glide(length, pitches) / RATE)
    source = np.random.default_rng(seed).uniform(-1, 1, len(gains))
    # Two passes: one leaves too much hiss.
    for _ in range(2):
        first = second = 0.0
        for index, gain in enumerate(gains):
            band = (first + gain * (source[index] - second)) / (1 + gain * (gain + 1 / sharpness))
            first, second = 2 * band - first, second + 2 * gain * band
            source[index] = band
    return source / np.abs(source).max()


def mix(*layers: tuple[float, float, Signal]) -> Signal:
    """Sums layers given as (start, level, signal)."""
    out = np.zeros(max(round(start * RATE) + len(signal) for start, _, signal in layers))
    for start, level, signal in layers:
        offset = round(start * RATE)
        out[offset : offset + len(signal)] += level * signal
    return out


def note(semitones: float) -> float:
    """The frequency that many semitones above C5."""
    return 523.25 * 2 ** (semitones / 12)


def write(path: Path, signal: Signal, peak_db: float) -> None:
    samples = signal / np.abs(signal).max() * 10 ** (peak_db / 20)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(np.round(samples * 32767).astype("<i2").tobytes())
