"""The sounds of the warrior, the magician and the thief."""

import numpy as np

from .synth import (
    RATE,
    Signal,
    bell,
    blip,
    clock,
    glide,
    mix,
    noise,
    note,
    oscillate,
    pluck,
    swell,
    write,
)
from .voices import ROUND


def slash() -> Signal:
    """Lower and longer than a swing of the bow, with the whistle of an edge on top."""
    length = 0.27
    air = noise(length, (240, 900, 620, 220), 20, 1.6)
    edge = noise(length, (1500, 3000, 1900, 1000), 21, 5)
    return mix((0, 1, air), (0, 0.3, edge), (0, 0.14, oscillate(glide(length, (95, 150, 80)), ROUND))) * swell(
        length, 0.36
    )


def chop() -> Signal:
    thump = blip(0.2, (210, 95, 70, 58), 0.06, (1, 0.45, 0.22))
    bite = noise(0.09, (3400, 1300, 700), 22, 0.9) * pluck(0.09, 0.024, 0.0015)
    # Partials that are out of tune with each other sound like steel.
    steel = ((0.004, 0.13, blip(0.15, (pitch, pitch * 0.98), 0.04)) for pitch in (1480, 2210, 3170))
    # Overdriven, the thump has harmonics that small speakers can play.
    return np.tanh(mix((0, 1.2, thump), (0, 1.7, bite), *steel))


def throw() -> Signal:
    length = 0.19
    blades = 0.55 + 0.45 * np.sin(np.cumsum(glide(length, (62, 40))) * 2 * np.pi / RATE)
    whirr = mix((0, 1, noise(length, (3800, 2700, 1800), 23, 4)), (0, 0.2, oscillate(glide(length, (1500, 950)))))
    return whirr * blades * swell(length, 0.16)


def _crackle(length: float, count: int, seed: int) -> Signal:
    """Snaps at random times, which die away."""
    starts = np.random.default_rng(seed).uniform(0, length - 0.02, count)
    snap = pluck(0.016, 0.004, 0.001)
    return mix(
        *(
            (start, 1 - 0.8 * start / length, noise(0.016, (3400, 2200), seed + index, 1) * snap)
            for index, start in enumerate(starts)
        )
    )


def fire() -> Signal:
    length = 0.39
    flutter = 0.8 + 0.2 * np.sin(clock(length) * 2 * np.pi * 31)
    roar = noise(length, (260, 950, 560, 300), 24, 0.7) * flutter * swell(length, 0.16)
    return mix((0, 1, roar), (0, 0.3, blip(0.16, (90, 150, 80), 0.07, ROUND)), (0.05, 0.45, _crackle(0.32, 10, 30)))


def ice() -> Signal:
    """A crack, and splinters that tinkle down."""
    crack = noise(0.06, (5200, 2800), 25, 1.2) * pluck(0.06, 0.016, 0.0015)
    splinters = (
        (0.01 + index * 0.036, 0.5 - index * 0.05, bell(0.15, note(step), 0.04))
        for index, step in enumerate((31, 36, 28, 33, 26, 31))
    )
    frost = noise(0.3, (6000, 4200), 26, 3) * pluck(0.3, 0.1, 0.01)
    return mix((0, 1.1, crack), (0, 0.4, blip(0.06, (760, 380), 0.018)), (0, 0.3, frost), *splinters)


def lightning() -> Signal:
    """A double crack and a buzz, then thunder."""
    crack = noise(0.1, (4600, 1500), 27, 0.6) * pluck(0.1, 0.03, 0.001)
    jitter = 1 + 0.25 * noise(0.18, (70, 70), 28, 0.6)
    buzz = oscillate(glide(0.18, (190, 110)) * jitter, [1 / number**0.6 for number in range(1, 20)]) * pluck(0.18, 0.07)
    thunder = noise(0.38, (520, 220, 130), 29, 0.7) * pluck(0.38, 0.15, 0.02)
    return np.tanh(mix((0, 2, crack), (0.045, 1.4, crack), (0, 0.2, buzz), (0.02, 1.5, thunder)))


def heal() -> Signal:
    """A soft chord under slow chimes, with none of the snap of an attack."""
    length = 0.5
    chord = (
        (0, 0.16, oscillate(glide(length, (note(step) * 0.99, note(step), note(step)))) * swell(length, 0.35))
        for step in (0, 4, 7)
    )
    chimes = ((0.02 + index * 0.065, 0.4, bell(0.28, note(step), 0.11)) for index, step in enumerate((12, 16, 19, 24)))
    return mix(*chord, *chimes, (0, 0.07, noise(length, (2500, 5500), 31, 4) * swell(length, 0.5)))


def generate() -> None:
    from . import OUT  # The package imports this module before it defines that.

    for voice, peak in ((slash, -8), (chop, -9), (throw, -9), (fire, -7), (ice, -8), (lightning, -8.5), (heal, -9)):
        write(OUT / f"{voice.__name__}.wav", voice(), peak)
