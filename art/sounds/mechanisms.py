"""The sounds of switches, gates and things that break."""

import numpy as np

from .synth import Signal, bell, blip, mix, noise, note, pluck, write


def _knock(length: float, pitch: float, seed: int) -> Signal:
    """Wood, with harmonics that small speakers can play."""
    body = blip(length, (pitch * 1.5, pitch, pitch * 0.9), length * 0.28, (1, 0.5, 0.25))
    return mix((0, 1, body), (0, 1, noise(length, (pitch * 7, pitch * 3), seed) * pluck(length, length * 0.14, 0.001)))


def _clink(length: float, pitch: float, seed: int) -> Signal:
    """Partials that are out of tune with each other sound like iron."""
    ring = ((0, 0.5 / ratio, blip(length, [pitch * ratio] * 2, length * 0.3)) for ratio in (1, 1.53, 2.27))
    return mix((0, 1, noise(length, (pitch * 2.2, pitch * 1.4), seed) * pluck(length, length * 0.14, 0.0008)), *ring)


def lever() -> Signal:
    """The catch lets go, and the handle lands."""
    return np.tanh(
        mix((0, 0.5, _clink(0.03, 1100, 40)), (0.04, 1.4, _knock(0.12, 125, 41)), (0.04, 0.45, _clink(0.09, 620, 42)))
    )


def plate() -> Signal:
    return mix((0, 0.7, _clink(0.02, 1500, 43)), (0.022, 1, _knock(0.045, 380, 44)))


def key() -> Signal:
    chimes = (
        (index * 0.04, 0.6 + index * 0.15, bell(0.2, note(step), 0.08)) for index, step in enumerate((19, 24, 31))
    )
    return mix((0, 0.3, _clink(0.03, 2600, 45)), *chimes)


def crash() -> Signal:
    """Wood splits, and stones tumble after it."""
    split = noise(0.08, (3200, 1200), 46, 0.8) * pluck(0.08, 0.025, 0.001)
    rubble = noise(0.31, (1100, 480, 240), 47, 0.7) * pluck(0.31, 0.11)
    falls = ((0.06, 330), (0.105, 470), (0.14, 260), (0.2, 400), (0.255, 300))
    stones = ((start, 0.6 - start * 1.7, _knock(0.05, pitch, 50 + index)) for index, (start, pitch) in enumerate(falls))
    return np.tanh(mix((0, 1.8, split), (0.025, 1, split), (0, 1, _knock(0.16, 95, 48)), (0, 1.3, rubble), *stones))


def gate() -> Signal:
    """Links run over a wheel, unevenly so that they do not buzz."""
    rng = np.random.default_rng(60)
    links = (
        (
            index * 0.034 + rng.uniform(0, 0.009),
            rng.uniform(0.6, 1) * (1 - index * 0.04),
            _clink(0.05, rng.uniform(1050, 1650), 61 + index),
        )
        for index in range(11)
    )
    return mix((0, 0.55, noise(0.4, (190, 260, 170), 59) * pluck(0.4, 0.6, 0.03)), *links)


def tick() -> Signal:
    return mix(
        (0, 1, noise(0.04, (3000, 2200), 75, 3) * pluck(0.04, 0.005, 0.0006)), (0, 0.5, blip(0.04, (1250, 1150), 0.008))
    )


def locked() -> Signal:
    shakes = ((0, 1, 165), (0.06, 0.65, 190), (0.12, 0.85, 145))
    return mix(
        *((start, level, _knock(0.065, pitch, 76 + pitch)) for start, level, pitch in shakes),
        *((start + 0.008, level * 0.35, _clink(0.04, pitch * 4, 77 + pitch)) for start, level, pitch in shakes),
    )


def generate() -> None:
    from . import OUT  # The package imports this module before it defines that.

    for voice, peak in ((lever, -8), (plate, -10), (key, -9), (gate, -9), (tick, -12), (locked, -9)):
        write(OUT / f"{voice.__name__}.wav", voice(), peak)
    write(OUT / "break.wav", crash(), -7)
