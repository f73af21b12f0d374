"""One function a sound. The tuned ones are all in C major, so that they agree when they overlap."""

import numpy as np

from .synth import Signal, bell, blip, clock, glide, mix, noise, note, oscillate, pluck, swell

ROUND: tuple[float, ...] = (1, 0.18, 0.08)
REEDY: tuple[float, ...] = (1, 0.4, 0.3, 0.12, 0.07)


def jump() -> Signal:
    return blip(0.14, (290, 470, 640, 740), 0.075, ROUND)


def land() -> Signal:
    scuff = noise(0.06, (900, 400), 1) * pluck(0.06, 0.018)
    return mix((0, 1, blip(0.09, (230, 130, 95), 0.024, ROUND)), (0, 0.6, scuff))


def shoot() -> Signal:
    string = blip(0.13, (400, 300, 275, 262), 0.035, REEDY)
    return mix((0, 0.7, string), (0.008, 0.8, noise(0.18, (3600, 2400, 1300), 2, 2.5) * swell(0.18, 0.18)))


def swing() -> Signal:
    return noise(0.2, (450, 1500, 1100, 500), 3, 2) * swell(0.2, 0.38)


def hit() -> Signal:
    crack = noise(0.07, (2400, 900), 4, 1) * pluck(0.07, 0.017, 0.0015)
    return mix((0, 1, blip(0.13, (430, 190, 130, 110), 0.036, ROUND)), (0, 1.2, crack))


def critical() -> Signal:
    return mix(
        (0, 0.9, hit()),
        (0, 0.6, blip(0.18, (200, 90, 65), 0.06, ROUND)),
        (0.015, 0.45, bell(0.2, note(19), 0.06)),
        (0.06, 0.45, bell(0.26, note(24), 0.08)),
    )


def miss() -> Signal:
    air = noise(0.16, (2200, 900), 5, 3) * swell(0.16, 0.25)
    return mix((0, 1, air), (0, 0.35, oscillate(glide(0.16, (820, 700, 440))) * swell(0.16, 0.25)))


def hurt() -> Signal:
    wobble = 1 + 0.05 * np.sin(clock(0.24) * 2 * np.pi * 27)
    yelp = oscillate(glide(0.24, (560, 470, 320, 230)) * wobble, REEDY) * pluck(0.24, 0.11, 0.008)
    return mix((0, 0.5, hit()), (0.01, 0.8, yelp))


def defeat() -> Signal:
    puff = noise(0.24, (1800, 500), 6) * pluck(0.24, 0.07, 0.01)
    chimes = ((0.09 + index * 0.05, 0.22, bell(0.2, note(step), 0.06)) for index, step in enumerate((12, 16, 19)))
    return mix((0, 1, blip(0.07, (240, 620, 1150), 0.035, ROUND)), (0.02, 0.5, puff), *chimes)


def pickup() -> Signal:
    return mix(
        (0, 0.6, blip(0.05, (500, 1050), 0.03)),
        (0.03, 0.7, bell(0.12, note(16), 0.04)),
        (0.075, 0.8, bell(0.2, note(21), 0.06)),
    )


def portal() -> Signal:
    wobble = 1 + 0.035 * np.sin(clock(0.5) * 2 * np.pi * 17)
    rise = oscillate(glide(0.5, (260, 480, 1050)) * wobble, ROUND) * swell(0.5, 0.45)
    steps = (0, 4, 7, 12, 14, 19, 24)
    chimes = ((0.04 + index * 0.05, 0.45, bell(0.25, note(step), 0.09)) for index, step in enumerate(steps))
    return mix((0, 0.45, rise), (0, 0.35, noise(0.55, (600, 3800), 7, 3) * swell(0.55, 0.55)), *chimes)


def spring() -> Signal:
    time = clock(0.42)
    wobble = 1 + 0.24 * np.exp(-time / 0.22) * np.sin(time * 2 * np.pi * 19)
    return oscillate(glide(0.42, (150, 310, 420, 490, 530)) * wobble, REEDY) * pluck(0.42, 0.16, 0.006)


def splash() -> Signal:
    spray = noise(0.42, (1100, 2800, 2200, 1500), 8, 0.9) * pluck(0.42, 0.11, 0.018)
    bubbles = ((0.09, 620), (0.16, 900), (0.21, 520), (0.29, 1100), (0.36, 780))
    drops = ((start, 0.36 - start / 2, blip(0.06, (pitch, pitch * 1.8), 0.022)) for start, pitch in bubbles)
    return mix((0, 0.6, blip(0.1, (170, 420), 0.04)), (0, 1, spray), *drops)


def explosion() -> Signal:
    return mix(
        (0, 0.7, blip(0.4, (170, 75, 55, 45), 0.11, ROUND)),
        (0, 1.2, noise(0.55, (800, 300, 170, 110), 9, 0.7) * pluck(0.55, 0.17, 0.005)),
        (0, 0.6, noise(0.2, (2600, 700), 10, 0.8) * pluck(0.2, 0.05)),
    )


def magic() -> Signal:
    pitch = glide(0.34, (620, 1250, 1500))
    # Two detuned voices beat against each other and shimmer.
    shimmer = (oscillate(pitch) + oscillate(pitch * 1.02)) * swell(0.34, 0.2)
    chimes = ((0.03 + index * 0.055, 0.4, bell(0.2, note(step), 0.06)) for index, step in enumerate((19, 26, 21, 28)))
    return mix((0, 0.35, shimmer), (0, 0.2, noise(0.3, (2000, 4500), 11, 4) * swell(0.3, 0.3)), *chimes)


def horn(length: float, semitones: int) -> Signal:
    time = clock(length)
    vibrato = 1 + 0.006 * np.minimum(time / 0.3, 1) * np.sin(time * 2 * np.pi * 6)
    return oscillate(note(semitones) * vibrato, REEDY) * pluck(length, 0.45, 0.012)


def fanfare() -> Signal:
    # Start, length, then the tune's note and the harmony beneath it.
    score = (
        (0, 0.12, (0, -5)),
        (0.11, 0.12, (4, 0)),
        (0.22, 0.12, (7, 4)),
        (0.33, 0.2, (9, 5, -7)),
        (0.55, 0.12, (11, 7, -5)),
        (0.66, 0.78, (12, 7, 4, -12)),
    )
    horns = (
        (start, 0.42 if voice else 1, horn(length, step))
        for start, length, chord in score
        for voice, step in enumerate(chord)
    )
    chimes = ((0.72 + index * 0.07, 0.35, bell(0.5, note(step), 0.16)) for index, step in enumerate((16, 19, 24, 28)))
    return mix(*horns, *chimes)
