"""Things that stand on a map: the spring, signpost, flag and conveyor."""

import math

from .draw import (
    INK, Point, box, cord, dot, group, inked, line, linear, oval, place, polar, polygon, polyline, radial, save,
    save_sheet, shape, use,
)
from .loot import winged_seed

GREEN: str = linear("green", "#a8e05c", "#58a83a")
BRASS: str = radial("brass", "#fff6b0", "#ffd23c", "#e8961c", cx=0.38, cy=0.3, r=0.75)


def tuft(x: float, y: float, flip: int = 1) -> str:
    blades = inked("M-5 0Q-5-3-7.5-6Q-4-5.5-2.4-3Q-2.4-7 0-9.5Q2-6.5 1.8-3Q3.6-5.6 6.6-6Q4.6-3 4.8 0Z", "url(#green)", 1.2)
    return place(blades, x, y, scale=(flip, 1))


def blossom(droop: float) -> str:
    """A flat flower seen from the side. `droop` moves the petal tips down."""
    back, front = "", ""
    for angle in (270, 230, 310, 192, 348, 158, 22, 124, 56, 90):
        x, y = polar(1, angle)
        petal = group(
            inked("M3 0C9-8 25-10.5 25 0S9 8 3 0Z", "url(#petal)", 1.9),
            line("M11 0H18", "#e8558c", 1.1),
            line("M17-4.2Q21-4.2 22-2", "#fff", 1.4, opacity=0.8),
        )
        # Seen at a low angle, so that the pad reads as something to land on.
        flat = group(place(petal, turn=angle), transform=f"skewY({round(droop * x, 1)})scale(1 .4)")
        back, front = (back + flat, front) if y < 0 else (back, front + flat)
    heart = inked("M-9 0C-9-7 9-7 9 0 9 4-9 4-9 0Z", "url(#brass)", 1.3) + oval(-3.4, -2.8, 2.4, 0.9, "#fff")
    seeds = "".join(dot(x, y, 0.6, "#c4761a") for x, y in ((2, -2), (5, -0.4), (1.6, 0.9), (-2, 0.2), (-5.4, 0.4)))
    return back + front + heart + seeds


def spring_frame(top: float, half: float, droop: float, spread: float) -> str:
    leaf = inked("M0 0Q8-9 21-6Q16 3 0 0Z", "url(#green)", 1.3) + line("M3-.8Q10-4 16-4.4", "#3f8a30", 0.8)
    body = place(leaf, 36, 42.5) + place(leaf, 28, 42.5, scale=(-1, 1))
    body += inked("M20 44Q20 39 32 39T44 44Q32 46.4 20 44Z", "#a86c3a")
    pitch = (40 - top - 4) / 3
    for turn in range(3):
        y = 40 - turn * pitch
        body += cord(polyline([(32 + half, y - pitch / 2), (32 - half, y - pitch)]), "#3f8a38", 2, 1.1)
    for turn in range(3):
        y = 40 - turn * pitch
        arc = f"M{-half} 0Q{half / 4} 2 {half} {-pitch / 2:.1f}"
        body += place(cord(arc, "#86d04c", 2.6, 1.2) + line(f"M{1 - half}-.4q3 .4 6 0", "#e2fab0", 0.9), 32, y)
    return body + place(blossom(droop), 32, top, scale=(spread, 1))


def spring() -> None:
    frames = [spring_frame(18, 9, 0, 1.04), spring_frame(30, 12, -9, 1.16), spring_frame(11.8, 6.5, 13, 0.92)]
    defs = GREEN + BRASS + linear("petal", "#f0508c", "#ff96bc", "#ffd0e0", towards=(1, 0))
    save_sheet("spring", 64, 48, [frames], defs)


def sign() -> None:
    board = group(
        inked("M-22-13Q0-15.5 22-14Q24-9 23-4L19.5-2.6 23.2-1Q24 6 22.4 13Q0 15-22 13.6L-23.4 8-20 6.4-23.6 5Q-24-5-22-13Z", "url(#board)"),
        shape("M-21.6 11Q0 12.4 22 10L21.8 12.4Q0 14.2-21.5 12.9Z", "#a86832", opacity=0.7),
        line("M-20-11.4Q-6-13 8-12.8", "#fff0c8", 1.1),
        line("M-22-3.6Q0-1.6 19.5-2.6M-20 6.4Q0 5 22 6M10-9q4-1.4 9-.6M-17 9.6q4-.8 8 0", "#b87a3c", 0.7),
        line("M-15-6q1.5-4 2.6 0t2.6-.6 2.6 0 2.6-.6M-.5-6q1.5-4 3-.4t3-.4 3 0 3-.6l3 .4", "#6a3c1e", 1.4),
        line("M-15 1.4q2-3 3 0t3-.4 3 0M-2 1q2-2.6 3 0t3 0 3-.2M-14 7.6q2-2.6 3 0t3-.2 3 0l2-.4", "#6a3c1e", 1.4),
        line("M7 7.4H16M13 4.6 16.4 7.4 13 10", "#d8442e", 1.6),
        *(dot(x, y, 1.1, "#6b452c") + dot(x - 0.3, y - 0.3, 0.4, "#fff") for x, y in ((-19, -8.6), (19, -10.4))),
    )
    body = group(
        inked("M24 56 24.6 5.5 28 2.5 31.6 5.5 32.2 56Q28 57.4 24 56Z", "url(#post)"),
        shape("M25 35H31.3V39.5L25 40.5Z", "#5c3018", opacity=0.4),
        line("M28.6 42q-1.2 4 0 9", "#7e4622", 0.7),
        place(board, 28, 22.5, -3),
        place(inked("M0 0Q-1-6-8-6Q-8 0 0 0Z", "url(#green)", 1.1), 12, 10.5),
        place(inked("M0 0Q0-6 5-7Q7-1 0 0Z", "url(#green)", 1.1), 12, 10.5),
        tuft(21, 56.6),
        tuft(35, 56.6, -1),
    )
    defs = linear("board", "#f7d08c", "#e2a85e") + linear("post", "#dca05a", "#99592c", towards=(1, 0))
    save("sign", 56, 60, body, defs + GREEN)


def flag_frame(phase: float) -> str:
    def cloth(u: float, v: float) -> Point:
        """Where the point `u` along and `v` down the cloth is. The wave grows away from the pole."""
        wave = u * 7.5 - phase
        return 22 + 45 * u + 1.5 * u * math.cos(wave + v), 15 + 32 * v + u * (6 - 7 * v) + 4 * u**0.7 * math.sin(wave)

    def edge(v: float, end: float = 1) -> list[Point]:
        return [cloth(end * step / 20, v) for step in range(21)]

    outline = polygon([*edge(0), cloth(0.8, 0.5), *reversed(edge(1))])
    # The slope of the wave lights and shades the folds.
    slopes = [math.cos(step / 16 * 7.5 - phase) for step in range(17)]
    folds = [f"{'#7a0c28' if slope > 0 else '#ffd0a0'}/{abs(slope) * 0.34:.2f}" for slope in slopes]
    name = f"folds{round(phase * 10)}"
    return group(
        linear(name, *folds, towards=(1, 0)),
        shape(outline, "#f0483e"),
        line(polyline(edge(0.11, 0.93)) + polyline(edge(0.89, 0.93)), "#ffd75a", 1.6),
        place(winged_seed("#fff6dc", "#a82428"), *cloth(0.39, 0.5), 12 * math.cos(3 - phase), 1.45),
        inked(outline, f"url(#{name})"),
        use("pole"),
    )


def flag() -> None:
    pole = group(
        inked("M18 10H22L22.6 104H17.4Z", "url(#post)"),
        dot(20, 7.5, 4.4, "url(#brass)", stroke=INK, stroke_width=1.4),
        dot(18.5, 6, 1.1, "#fff"),
        *(cord(f"M17.6 {y}q2.4 1 4.8 0", "#f6dea4", 1.6, 0.9) for y in (17, 45)),
        inked("M13 103Q12 95 19 95.5Q27 94 28 103Z", "url(#stone)"),
        inked("M6 108Q5 100 12 100Q20 100 20 108Q13 109.4 6 108Z", "url(#stone)"),
        inked("M19 108Q18 101 26 101Q34 101 34 108Q26 109.4 19 108Z", "url(#stone)"),
        line("M8.6 104q1-2 3.4-2M22 104.6q1-1.6 3.4-1.6M15.6 98.6l2-1", "#fff", 1),
        tuft(36, 108.6),
        id="pole",
    )
    defs = linear("post", "#f6d9a0", "#b87838", towards=(1, 0)) + linear("stone", "#e0dcd4", "#97929c", towards=(0.5, 1))
    save_sheet("flag", 72, 112, [[flag_frame(frame * math.tau / 4) for frame in range(4)]], defs + GREEN + BRASS + pole)


def conveyor() -> None:
    body = box(-1, 3, 34, 16, "#4a3630") + box(-1, 3, 34, 7.5, "url(#belt)") + box(-1, 16.6, 34, 2.4, "#667088")
    for x in (8, 24):
        wheel = dot(0, 0, 4.1, "url(#brass)", stroke=INK, stroke_width=1.1) + dot(0, 0, 1.2, "#7a4a22")
        body += place(wheel + line("M-2.5-.6Q-2.2-2-1-2.4", "#fff", 0.7), x, 14)
    body += "".join(dot(x, 13.8, 1.3, "#a8988a") for x in (0, 16, 32))
    body += box(-1, 3, 34, 7.5, "url(#belt)") + line("M-1 4.2H33", "#c4cee0", 0.8)
    body += "".join(place(shape("M-4.5-2.8H0L4 0 0 2.8H-4.5L-.5 0Z", "#ffd83e"), x, 6.9) for x in (8, 24))
    body += line("M-1 3H33M-1 10.6H33M-1 19H33", INK, 1.5)
    save("conveyor", 32, 20, body, BRASS + linear("belt", "#7c88a4", "#4c5470"))


def generate() -> None:
    spring()
    sign()
    flag()
    conveyor()
