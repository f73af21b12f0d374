"""The sky, its planet, and two ranges of peaks with no level edge that could pass for a floor."""

import math
import random

from .canvas import Canvas, dither, sprite

# The row at which each colour of the sky takes over.
BANDS: list[tuple[int, str]] = [(22, "2"), (46, "3"), (68, "4"), (88, "5"), (106, "6"), (124, "7"), (142, "8")]
BLEND: int = 14

# A peak's x, its height, and how steep it is.
Peak = tuple[int, int, float]


def sky() -> Canvas:
    result = Canvas(448, 240, "1", wrap=True)
    for x, y in result.points():
        for start, colour in BANDS:
            if dither(x, y, round(4 * ((y - start) / BLEND + 0.5)) / 4):
                result.put(x, y, colour)
    chance = random.Random(4)
    for _ in range(130):
        result.put(chance.randrange(448), int(96 * chance.random() ** 1.3), chance.choice("sssgggl8w"))
    small, large = sprite(".s. sws .s."), sprite("..s.. ..l.. slwls ..l.. ..s..")
    for index in range(9):
        result.stamp(small if index % 3 else large, index * 50 + chance.randrange(30), chance.randrange(6, 72))
    return result


def peaks(width: int, height: int, summits: list[Peak], colours: tuple[str, str, str], haze: int) -> Canvas:
    """`colours` are the lit face, the shaded one, and the haze that both melt into from the row `haze`."""
    lit, shaded, mist = colours
    result = Canvas(width, height, wrap=True)
    result.rect(0, haze, width, height, mist)
    for centre, rise, slope in summits:
        for y in range(height - rise, height):
            depth = y - height + rise
            left = depth / slope + min(depth / 4, 1.6) * math.sin(depth / 3.7 + centre)
            right = depth / slope + min(depth / 4, 1.8) * math.sin(depth / 4.3 + centre * 2)
            ridge = (abs((depth + centre) % 16 - 8) - 4) * min(depth / 14, 1) * 0.6 - depth * 0.3 / slope
            for dx in range(-round(left), round(right) + 2):
                x = centre + dx
                colour = lit if dx <= ridge and not dither(x, y, (y - haze + 24) / 20) else shaded
                result.put(x, y, mist if dither(x, y, (y - haze + 10) / 14) else colour)
    return result


def far() -> Canvas:
    summits = [(60, 138, 0.95), (300, 136, 0.9), (420, 122, 0.7), (112, 120, 0.75), (345, 116, 0.8)]
    summits += [(190, 106, 0.55), (255, 110, 0.7), (10, 110, 0.7), (470, 104, 0.6)]
    return peaks(512, 150, summits, ("5", "4", "4"), 72)


def near() -> Canvas:
    spires = [(40, 103, 4.2), (53, 86, 3.4), (214, 94, 3.8), (202, 78, 3.0), (318, 84, 3.4)]
    hills = [(44, 76, 0.5), (130, 74, 0.45), (210, 72, 0.45), (275, 68, 0.5), (335, 74, 0.5)]
    return peaks(384, 105, spires + hills, ("3", "3", "3"), 70)


def planet() -> Canvas:
    result = Canvas(72, 44)
    ramp, stripes = "34678y", (0, 0, 0.5, 0.5, -0.5, 0, 0.5, -0.6, -0.6, 0.3, 0.3, -0.4, 0)
    for x, y in result.points():
        dx, dy = x - 35.5, y - 21.5
        along, across = dx * 0.96 - dy * 0.28, dx * 0.28 + dy * 0.96
        globe = math.hypot(dx, dy) < 19
        if globe:
            light = 5.0 - (math.hypot(dx + 8, dy + 7) / 29) ** 1.7 * 4.8
            light += stripes[int((across + along**2 / 110 + 19) / 3) % len(stripes)] - 0.4
            shade = int(light) + (light % 1 > (0.35 if (x + y) % 2 else 0.65))
            result.put(x, y, ramp[max(1, min(5, shade))])
        ring = math.hypot(along, across * 3.9)
        if 25 < ring < 36 and (across > 0 or not globe):
            result.put(x, y, "s" if ring < 27.5 else "l" if ring < 32.5 and along < 14 else "g")
    return result


def generate() -> None:
    sky().save("themes/moon/sky")
    far().save("themes/moon/far")
    near().save("themes/moon/near")
    planet().save("pictures/planet")
