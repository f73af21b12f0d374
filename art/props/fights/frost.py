"""A snowball and a crystal. `phase` goes from 0 to 1 in a loop."""

import math

from ..draw import dot, group, line, linear, oval, place, polar, radial, shape, twinkle
from ..effects import cloud

NAVY: str = "#26346e"
DEFS: str = (
    linear("flurry", "#3f8cf0/0", "#58a8f8/.85", towards=(1, 0))
    + linear("gleam", "#e040e0/0", "#f060e8/.85", towards=(1, 0))
    + radial("violet", "#ffc0ff", "#f060f0/.6", "#c040f0/0")
)


def snowball(phase: float) -> str:
    """Outlined in navy, or it would be lost against snow."""
    art = shape("M0-9Q-12-9-26-5L-17-2.5-30 0-17 2.5-25 6Q-12 9 0 9Z", "url(#flurry)")
    for lag, y in ((0, -5), (0.35, 5), (0.7, 0)):
        age = (phase + lag) % 1
        art += cloud([(-12 - age * 15, y * (1 + age * 0.4), 2.4 - age * 1.7)], "#4a68b0", "#d0e0fa", "#fff")
    lumps = [(*polar(5.6, phase * 120 + index * 120), 3.6) for index in range(3)]
    art += "".join(dot(x, y, radius + 1.5, NAVY) for x, y, radius in [(0, 0, 8.2), *lumps])
    art += "".join(dot(x, y, radius, "#a4bef0") for x, y, radius in [(0, 0, 8.2), *lumps])
    dents = "".join(place(line("M3.4-1.8q1.8 1.6 0 3.6", "#a4bef0", 1), turn=(phase + i) * 120) for i in range(3))
    return art + dot(-0.9, -1.2, 6.9, "#fff") + place(dents, -0.9, -1.2)


def shard(phase: float) -> str:
    pulse = math.cos(phase * math.tau)
    outline = "M12.5 0 3-6-8-4.4-12 0-8 4.4 3 6Z"
    ridge = -2.6 + 4.4 * phase  # It rolls about its length.
    art = oval(0, 0, 21 + pulse, 14 + pulse, "url(#violet)") + shape("M-6-5-30-3-20 0-30 3-6 5Z", "url(#gleam)")
    art += group(
        shape(outline, "#e880f8"),
        shape(f"M12.5 0 3-6-8-4.4-12 0-7 {ridge - 1:.1f}H3Z", "#ffe4ff"),
        shape(f"M12.5 0 3 6-8 4.4-12 0-7 {ridge / 2 + 2.6:.1f}H3Z", "#a040dc"),
        line("M3-6 4.4 0 3 6", "#fff", 0.7, opacity=0.8),
        line(outline, "#3c1460", 1.4),
        twinkle(5, -3, 4.5 + 2 * pulse),
    )
    for lag, y in ((0, -6), (0.5, 6)):
        age = (phase + lag) % 1
        art += twinkle(-13 - age * 15, y, 4 - age * 2.6, stroke="#b040dc", stroke_width=1, paint_order="stroke")
    return art
