"""Signs that a blow is coming. `phase` goes from 0 to 1 in a loop."""

import math

from ..draw import group, inked, line, linear, oval, place, radial

MAROON: str = "#5a0c18"
DEFS: str = radial("danger", "#500c18/.85", "#c01c24/.8", "#ff4a2c/.8") + linear(
    "urgent", "#fff070", "#ffd030", "#ffa01c"
)


def mark(phase: float) -> str:
    """A ring closes on the spot."""
    pulse = math.cos(phase * math.tau)
    ring = 0.85 - phase * 0.75
    return group(
        oval(0, 0, 29.5 + pulse * 1.5, 8.5 + pulse * 1.5, "#ff5030", opacity=0.3 + 0.12 * pulse),
        oval(0, 0, 26.4, 5.6, "url(#danger)", stroke=MAROON, stroke_width=3.4),
        oval(0, 0, 26.4, 5.6, "none", stroke=("#ff4a30", "#ff7440", "#ffb060")[round(pulse) + 1], stroke_width=1.9),
        oval(0, 0, 25 * ring, 4.6 * ring, "none", stroke="#ffe0a0", stroke_width=1.2),
    )


def alert(phase: float) -> str:
    pulse = math.sin(phase * math.tau)
    outline = "M-5.4-10Q-5.6-13 0-13T5.4-10L2.8 2Q0 4-2.8 2ZM-3.5 9.4a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0Z"
    sign = line(outline, "#fff", 4.6) + inked(outline, "url(#urgent)", 1.6, "#a01018")
    sign += line("M-2.6-9.6-1.6-4", "#fff", 1.3)
    ray = inked("M10 0 15-1.4V1.4Z", "#ffe040", 0.9, "#a01018")
    rays = "".join(place(ray, 0, -5, angle, 1 + pulse * 0.14) for angle in (-35, 0, 180, 215))
    return rays + place(sign, 0, -pulse * 0.6, 4 * math.cos(phase * math.tau), 0.96 + pulse * 0.06)
