"""Motifs for the later skills' icons, each drawn about the origin."""

from ..draw import INK, burst, cord, dot, group, inked, line, place, shape, twinkle
from ..effects import crescent
from ..missiles import arrow


def _booster(bow: str) -> str:
    chevron = inked("M-4-9H1.4L8 0 1.4 9H-4L2.4 0Z", "#fff45c", 1.2)
    rush = line("M-16-7H-12M-17 0H-13M-16 7H-12", "#fff", 1.5)
    return rush + place(bow, -6.5, 0, 0, 0.92) + place(chevron, 3.5, 0, 0, 0.85) + place(chevron, 10, 0, 0, 0.85)


def _soul_arrow() -> str:
    body = "M21 0 9-6.5 11-1.7Q2-3.4-4-1.6Q-9-8-19-6Q-14-4.6-13-2Q-18-2.4-22 1Q-16 .2-13 2.4Q-14 5-17 7Q-8 7.4-4 1.8Q2 .4 11 1.7L9 6.5Z"
    ghost = group(
        line(body, "#68ffdc", 7, opacity=0.18),
        line(body, "#68ffdc", 4, opacity=0.3),
        inked(body, "#c8fff0", 1, "#40e8c8"),
        line("M17 0Q2-2-10 0", "#fff", 1.3),
    )
    return place(ghost, turn=-45, scale=0.94) + twinkle(-9, -10, 4, "#c8fff0") + twinkle(10, 9, 3.2, "#c8fff0")


def _power_knockback(bow: str) -> str:
    mob = group(
        dot(0, 0, 6.4, "#f8d8a0", stroke=INK, stroke_width=1.3),
        cord("M0-7V-9.4", "#9a5c33", 1.2, 1),
        inked("M-7.2-2C-7-9.6 7-9.6 7.2-2Q0-4-7.2-2Z", "#9a5c33", 1.2),
        line("M-4-1-2 .2-4 1.4M4-1 2 .2 4 1.4", INK, 1),
        dot(0, 3.4, 1.2, INK),
    )
    return group(
        place(shape(crescent(-100, 85, 18, 7), "#fff", opacity=0.85), -9, 2),
        place(shape(burst([11, 7] * 5, 4.6), "#ffe45a", stroke="#fff", stroke_width=0.6), 1.5, 0),
        place(bow, -6, 3, -16, 0.8),
        place(mob, 9, -6.5, 30, 0.95),
    )


def _critical_shot() -> str:
    rings = "".join(
        dot(0, 0, radius, colour) for radius, colour in ((12.6, INK), (11.4, "#fff"), (8.2, "#f0404c"), (5, "#fff"))
    )
    flash = shape(burst([11, 6.5] * 4, 3.4, -68), "#ffe45a", stroke="#e86c14", stroke_width=0.8)
    return place(rings + flash, 2.5, -2.5) + place(arrow(27, feather="#ffd23c"), -6, 6, -45)


def _final_attack() -> str:
    flash = place(shape(burst([13, 8] * 5, 5), "#fff"), 8, -3)
    first = place(arrow(28), -7, -7, -45, 0.72, opacity=0.75)
    trail = line("M-16 9-11 4M-1 17 3 13", "#ffe45a", 1.4)
    return flash + first + trail + place(arrow(30, "#ffe060", "#ffd23c"), 1.5, 3.5, -45, 1.15)


def later_icons(bow: str) -> list[tuple[str, str, str]]:
    """A motif and its tile's two colours, for places 11 to 15."""
    return [
        (_booster(bow), "#78e0f0", "#1488b8"),
        (_soul_arrow(), "#34748c", "#102440"),
        (_power_knockback(bow), "#ff9c70", "#b83c28"),
        (_critical_shot(), "#e890f0", "#8c2ca8"),
        (_final_attack(), "#88a0ff", "#3040b8"),
    ]
