"""What an obstacle course is made of: spikes, a saw, a jet of fire, and the checkpoint between them."""

import math

from .draw import (
    INK,
    Point,
    blur,
    box,
    cord,
    dot,
    group,
    inked,
    line,
    linear,
    oval,
    place,
    polar,
    polygon,
    polyline,
    radial,
    save_sheet,
    shape,
    tag,
    twinkle,
)
from .fixtures import BRASS, GREEN, tuft
from .loot import winged_seed

RED: str = "#f0382e"
IRON: str = linear("iron", "#9aa2b8", "#5a607a", "#3e4058")
TEETH: int = 12
SAW_FRAMES: int = 4
FLAME_FRAMES: int = 6
LIT_FRAMES: int = 4


def spike(x: float, top: float) -> str:
    """A blade with a red point. It keeps its shape as it sinks into the base."""
    outline = "M0 0 3 8.4 5.5 18.5H-5.5L-3 8.4Z"
    blade = group(
        shape(outline, "#f2f5fb"),
        shape("M0 0 3 8.4 5.5 18.5H1Z", "#98a4c0"),
        shape("M0 0 3 8.4.5 10-3 8.4Z", "#ff6048"),
        shape("M0 0 3 8.4.5 10Z", "#dc2828"),
        line(outline, INK, 1, stroke_linejoin="miter"),
    )
    return place(blade, x, top)


def spikes() -> None:
    # The base runs past both edges and is the same in both cells, so that copies join.
    base = box(-1, 19.2, 26, 4.8, "url(#iron)")
    base += "".join(shape(f"M{x + 1.5} 19.2h4l-3 4.8h-4Z", RED) for x in (-8, 0, 8, 16, 24))
    base += line("M-1 20.2H25", "#fff", 0.6, opacity=0.45) + line("M-1 19.2H25M-1 23.5H25", INK, 1.1)
    cell = tag("clipPath", box(0, 0, 24, 24, "#fff"), id="cell")
    frames = [group(spike(6, top), spike(18, top), base, clip_path="url(#cell)") for top in (2, 14.4)]
    save_sheet("spikes", 24, 24, [frames], IRON + cell)


def saw_frame(frame: int) -> str:
    """All that turns repeats with each tooth, so a loop is a turn of one tooth."""
    step = 360 / TEETH
    tooth = ((17.4, 0), (20.2, 0.36), (22.1, 0.72), (23, 1), (19.6, 0.9))
    edge = polygon(polar(radius, (index + along) * step) for index in range(TEETH) for radius, along in tooth)
    bevel = shape(polygon(polar(radius, along * step) for radius, along in (*tooth[1:4], (20.2, 0.9))), RED)
    slot = line(polyline([polar(11.8, 0), polar(13.2, 8), polar(14.2, 17)]), "#66708e", 1)
    turning = shape(edge, "#f4f7fc") + dot(0, 0, 16, "url(#steel)", stroke="#7c88a4", stroke_width=0.6)
    turning += "".join(place(bevel + slot, turn=index * step) for index in range(TEETH))
    turning += line(edge, INK, 1.2)
    # The light does not turn with the blade.
    glint = polygon([(0, 0), *(polar(15.6, angle) for angle in range(205, 246, 10))])
    still = group(shape(glint, "#fff"), place(shape(glint, "#fff"), turn=180), opacity=0.55)
    still += dot(0, 0, 9, "url(#hub)", stroke=INK, stroke_width=1.2)
    still += line("M-6.6-2.2Q-5.6-5.4-2.6-6.4", "#ffd0c0", 1.1)
    still += dot(0, 0, 4, "url(#brass)", stroke=INK, stroke_width=1.1) + dot(0, 0, 1.2, "#7a4a22")
    return place(place(turning, turn=step * frame / SAW_FRAMES) + still, 24, 24)


def saw() -> None:
    defs = radial("steel", "#8490ae", "#98a4c0", "#c8d2e4") + radial("hub", "#ff7a5c", RED, "#b81c28", cx=0.4, cy=0.3)
    save_sheet("saw", 48, 48, [[saw_frame(frame) for frame in range(SAW_FRAMES)]], defs + BRASS)


def tongue(height: float, half: float, phase: float, licks: float) -> str:
    """Path of a flame rising from the origin. Its licks climb by one as `phase` goes from 0 to 1."""

    def side(sign: int, lag: float) -> list[Point]:
        points = []
        for index in range(97):
            up = index / 96
            swell = 0.34 * (1 - up) ** 2 + 0.9 * math.sin(math.pi * up**0.92) ** 0.85 * (1 - 0.35 * up**3)
            # Each lick swells slowly and ends in a point, which is drawn upwards.
            along = (up * 3.4 - phase + lag) % 1
            lick = (along / 0.88) ** 1.3 if along < 0.88 else (1 - along) / 0.12
            strength = licks * min(1, up * 3.5)
            sway = half * 0.2 * up**2 * math.sin(up * 7 - phase * math.tau)
            rise = strength * lick**2 * height * 0.2 * min(1, (1 - up) * 4)
            points.append((sway + sign * half * swell * (1 - strength * (1 - lick)), -height * up - rise))
        return points

    return polygon([*side(-1, 0), *reversed(side(1, 0.45))])


def fire(height: float, half: float, phase: float, licks: float) -> str:
    return group(
        inked(tongue(height, half, phase, licks), "url(#fire)", 1.2, "#8a2c1c"),
        shape(tongue(height * 0.82, half * 0.72, phase + 0.1, licks), "#ffb52e"),
        shape(tongue(height * 0.6, half * 0.48, phase + 0.2, licks * 0.8), "#ffe870"),
        shape(tongue(height * 0.36, half * 0.28, phase + 0.3, licks * 0.4), "#fff"),
    )


def nozzle(heat: float) -> str:
    hot = "#ffb52e" if heat else "#2c2434"
    return group(
        inked("M9.6 70H22.4L24 76H8Z", "url(#barrel)", 1.2),
        *(line(f"M{x} 72.6v1.2", hot, 1.5) for x in (12.4, 16, 19.6)),
        box(7.6, 67.4, 16.8, 3.4, RED, rx=1.4, stroke=INK, stroke_width=1.2),
        box(8.4, 68, 15.2, 2.2, "#ffc634", rx=1, opacity=heat * 0.7),
        line("M9.8 68.7h5", "#fff", 0.7, opacity=0.7),
        inked("M3 79.4V77.4Q3 75.6 5 75.6H27Q29 75.6 29 77.4V79.4Z", "url(#iron)", 1.2),
        *(dot(x, 77.5, 0.85, "#ffd75a") for x in (6, 26)),
    )


def ember(x: float, y: float, size: float) -> str:
    return place(inked("M0-2.2 1.2 0 0 1.6-1.2 0Z", "#ffe45a", 0.55, "#d8401c"), x, y, (x - 16) * 3, size)


def burning(frame: int) -> str:
    phase = frame / FLAME_FRAMES
    art = oval(16, 38, 16, 38, "url(#heat)")
    art += place(fire(66 + 1.2 * math.sin(phase * math.tau * 2), 14.8, phase, 0.34), 16, 69)
    for x, lag in ((4.5, 0), (27.5, 0.5)):
        age = (phase + lag) % 1
        art += ember(x + (16 - x) * age * 0.25, 19 - age * 18, 1.2 - age * 0.7)
    return art + nozzle(1)


def sputtering(frame: int) -> str:
    sparks = (
        ((8, 60, 1.3), (23, 56, 1.1), (14, 44, 0.8)),
        ((5.5, 53, 1.1), (26, 48, 1), (23, 61, 1.2), (11, 46, 1)),
        ((4, 47, 0.8), (26, 55, 1.2), (17, 50, 1.4), (9, 41, 0.9), (27, 42, 0.7)),
    )[frame]
    art = dot(16, 63, 15, "url(#heat)") + place(fire((14, 21, 11)[frame], (6.5, 7.5, 6)[frame], frame / 3, 0.2), 16, 69)
    return art + "".join(ember(*spark) for spark in sparks) + nozzle((0.5, 0.9, 0.3)[frame])


def flame() -> None:
    frames = [*map(burning, range(FLAME_FRAMES)), nozzle(0), *map(sputtering, range(3))]
    defs = (
        linear("fire", "#ee4420", "#ff7420", "#ff9a24")
        + linear("barrel", "#6a7088", "#aab2c6", "#646a84", "#3e4058", towards=(1, 0))
        + radial("heat", "#ffc83c/.8", "#ff9020/.45", "#ff9020/0")
    )
    save_sheet("flame", 32, 80, [frames], defs + IRON)


def crystal(light: str, middle: str, dark: str) -> str:
    outline = "M0-12.5 7-5 6 5 0 11.5-6 5-7-5Z"
    return group(
        shape(outline, middle),
        shape("M0-12.5 2.8-4 2.4 4.4 0 11.5-2.4 4.4-2.8-4Z", light),
        shape("M7-5 6 5 0 11.5 2.4 4.4 2.8-4Z", dark),
        line("M-7-5-2.8-4H2.8L7-5M-6 5-2.4 4.4H2.4L6 5", dark, 0.5),
        line("M-4.6-5.4-2.2-8.2", "#fff", 1),
        line(outline, INK, 1.3),
    )


def pennant(phase: float) -> str:
    def cloth(u: float, v: float) -> Point:
        """Where the point `u` along and `v` across the cloth is. The wave grows away from the post."""
        return 26 + 20 * u, 52 + 7.4 * v * (1 - u) + 2 * u**0.7 * math.sin(u * 6 - phase)

    def edge(v: float, end: float = 1) -> list[Point]:
        return [cloth(end * step / 14, v) for step in range(15)]

    outline = polygon([*edge(-1), *reversed(edge(1))])
    return group(
        shape(outline, "#2ed8c4"),
        shape(polygon([*edge(0.4), *reversed(edge(1))]), "#18a0a4"),
        twinkle(*cloth(0.32, 0), 4, "#fff6dc"),
        line(outline, INK, 1.3),
    )


def post() -> str:
    rib = "M3 38Q14.4 35 14 24Q13.6 14 6 10.4"
    rib = cord(rib, "#f4b830", 1.7, 1.1) + line("M13.4 27Q14.2 20 11 15", "#fff6b0", 0.7)
    return group(
        inked("M21 39H27L27.8 75H20.2Z", "url(#wood)", 1.4),
        line("M24.6 49q-1 3 0 7M23.4 63q1 3 0 6", "#7e4622", 0.7),
        *(cord(f"M20.8 {y}q3.2 1.2 6.4 0", "#18b4ac", 1.5, 0.9) for y in (45.5, 58.5)),
        place(rib, 24),
        place(rib, 24, scale=(-1, 1)),
        place(winged_seed("#ffd75a", INK), 24, 6.4, scale=0.95),
        inked("M15 11.6Q19 10 20.4 7.6Q24 6.4 27.6 7.6Q29 10 33 11.6Q24 13.8 15 11.6Z", "#22b8b0", 1.2),
        line("M19.6 10.6 21.6 8.8", "#c8fff0", 0.8),
        inked("M18.6 34.6H29.4Q29 41.6 24 41.6T18.6 34.6Z", "url(#brass)", 1.2),
        dot(24, 37.8, 1.4, "#18b4ac"),
        inked("M13 78 14.4 72.6Q24 70.4 33.6 72.6L35 78Q24 79.4 13 78Z", "url(#stone)", 1.4),
        line("M16.4 74.2q3-.8 6-.8", "#fff", 1),
        place(tuft(0, 0), 10.5, 78.4, scale=0.8),
    )


def unlit() -> str:
    limp = inked("M26 44.6Q33.5 48 34 56Q34.4 62 32.4 68Q30 62 26 59.4Z", "#3a9a98", 1.3)
    limp += line("M29 50q2.4 5 2.2 10", "#246c74", 0.9)
    return limp + place(crystal("#9aaab8", "#748698", "#55627c"), 24, 27.5, scale=0.85) + post()


def lit(frame: int) -> str:
    phase = frame * math.tau / LIT_FRAMES
    y = 23.6 + 0.7 * math.sin(phase)
    art = dot(24, 24, 22.5 + math.cos(phase), "url(#aura)")
    art += oval(24, 24, 13.6, 13.4, "#b8fff0", opacity=0.72 + 0.16 * math.cos(phase))
    art += oval(24, y, 8, 11, "#fff", filter="url(#soft)")
    art += place(crystal("#e0fff6", "#3cecd0", "#10b0b8"), 24, y, scale=0.85) + pennant(phase) + post()
    for index, spot in enumerate(((7, 11), (40, 9), (42, 35), (6, 36))):
        size = (4.4, 3, 0, 2)[(frame - index) % LIT_FRAMES]
        if size:
            art += twinkle(*spot, size, stroke="#14a8b0", stroke_width=1, paint_order="stroke")
    return art


def checkpoint() -> None:
    defs = (
        linear("wood", "#e8b874", "#99592c", towards=(1, 0))
        + linear("stone", "#e0dcd4", "#97929c", towards=(0.5, 1))
        + radial("aura", "#d8fff4", "#5cf4d8/.75", "#20d8c8/.35", "#20d8c8/0")
        + blur("soft", 2)
    )
    save_sheet("checkpoint", 48, 80, [[unlit(), *map(lit, range(LIT_FRAMES))]], defs + BRASS + GREEN)


def generate() -> None:
    spikes()
    saw()
    flame()
    checkpoint()
