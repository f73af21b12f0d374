"""The water's surface and its bubbles."""

import math

from .draw import Point, dot, line, linear, oval, polygon, polyline, radial, save, shape

WIDTH: int = 128


def wave(level: float, height: float, phase: float) -> list[Point]:
    """A whole number of waves to the tile, run past both edges so that it repeats."""
    angles = ((x, x * math.tau / WIDTH) for x in range(-4, WIDTH + 5, 2))
    return [(x, level + height * math.sin(3 * a + phase) + 0.5 * math.sin(2 * a + 1)) for x, a in angles]


def surface() -> None:
    floor = [(WIDTH + 4, 23.5), (-4, 23.5)]
    # Troughs stay above y = 8, where the game's flat body of water begins.
    crest = wave(6.2, 1.3, 0)
    lace = [(x, y + 2 + 1.5 * abs(math.sin(x * math.pi / 16)) + 0.6 * math.sin(x * math.tau / 64)) for x, y in crest]
    body = shape(polygon([*wave(4.8, 1.4, 2.6), (WIDTH + 4, 9), (-4, 9)]), "#8adcf8", opacity=0.6)
    body += shape(polygon(crest + floor), "url(#depth)") + line(polyline(crest), "#3c9ad8", 1.6, opacity=0.7)
    body += shape(polygon(crest + lace[::-1]), "#fff")
    body += line("M9 14q6 1.5 13 0M44 13q4-1 9 0M71 15q7 1.5 14-.4M106 14q5 1 10-.5", "#fff", 1.1, opacity=0.65)
    body += line("M28 18q4 1 9 0M58 19h5M92 18q4-1 8 0", "#fff", 0.9, opacity=0.35)
    for x, y, radius in ((4, 12, 0.8), (27, 11, 1.1), (31, 12, 0.7), (62, 13, 1), (92, 13, 0.8), (99, 13, 1.1), (122, 12, 0.8)):
        body += dot(x, y, radius, "#fff", opacity=0.85)
    save("water", WIDTH, 24, body, linear("depth", "#9ceaff/.95", "#6cd0f8/.7", "#52b8f0/.3", "#48a8ec/0"))


def bubble() -> None:
    body = dot(6, 6, 4.5, "url(#skin)", stroke="#eafcff", stroke_width=0.8) + oval(4.4, 4.2, 1.3, 1.1, "#fff")
    body += line("M6.4 9Q8.4 8.6 9 6.6", "#fff", 0.7, opacity=0.8)
    save("bubble", 12, 12, body, radial("skin", "#cff4ff/.05", "#cff4ff/.15", "#a8e6ff/.6"))


def generate() -> None:
    surface()
    bubble()
