"""The sounds of the adventure: a new level, a potion, and a boss's warning."""

import numpy as np

from .synth import (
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
from .voices import ROUND, horn


def level_up() -> Signal:
    """Climbing bells, where the fanfare is a tune for horns."""
    steps = (0, 4, 7, 12, 7, 12, 16, 19)
    run = ((index * 0.058, 0.5 + index * 0.03, bell(0.3, note(step), 0.11)) for index, step in enumerate(steps))
    chord = ((0.5, level, horn(0.62, step)) for step, level in ((0, 0.2), (7, 0.16), (12, 0.26), (16, 0.2)))
    glints = ((0.62 + index * 0.08, 0.26, bell(0.42, note(step), 0.13)) for index, step in enumerate((28, 31, 36)))
    rush = noise(0.7, (900, 5200), 12, 3) * swell(0.7, 0.68)
    return mix((0, 0.2, rush), (0.5, 0.8, bell(0.7, note(24), 0.28)), *run, *chord, *glints)


def _gulp(pitch: float) -> Signal:
    """The throat closes with a falling knock, and a bubble rises after it."""
    return mix(
        (0, 0.7, blip(0.06, (pitch * 1.5, pitch * 0.8), 0.022, ROUND)),
        (0, 0.2, noise(0.04, (1200, 600), 13) * pluck(0.04, 0.012)),
        (0.04, 1, blip(0.1, (pitch, pitch * 1.4, pitch * 2.5), 0.045, ROUND)),
    )


def drink() -> Signal:
    return mix((0, 0.9, _gulp(230)), (0.18, 1, _gulp(275)))


def warn() -> Signal:
    length = 0.6
    rattle = 0.62 + 0.38 * np.sin(clock(length) * 2 * np.pi * 26)
    # Many harmonics, so that small speakers which cannot play the fundamental still growl.
    throat = oscillate(glide(length, (66, 88, 92, 62)), (1, 0.8, 0.75, 0.6, 0.55, 0.4, 0.3, 0.2, 0.12))
    gravel = noise(length, (260, 520, 240), 14, 1)
    # Overdriven, it is rougher, and louder for the same peak.
    return np.tanh(mix((0, 0.9, throat), (0, 1.6, gravel))) * rattle * swell(length, 0.3) ** 0.6


def generate() -> None:
    from . import OUT  # The package imports this module before it defines that.

    for voice, peak in ((level_up, -5), (drink, -10), (warn, -7)):
        write(OUT / f"{voice.__name__}.wav", voice(), peak)
