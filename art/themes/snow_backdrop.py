"""High peaks, a mountain village among firs, and snowdrifts."""

from . import landscape
from .canvas import Canvas, faint, fill, line, mix, move
from .foliage import conifer
from .landscape import WIDTH, cloud, cottage, hill, mist, mountain, scatter, skyline
from .palette import SNOW, hazed
from .shapes import arch, oval, sparkle

HAZE = "#bcd6f4"


def sky() -> Canvas:
    return landscape.sky((0, "#4c8ce4"), (190, "#86bcf6"), (360, "#cadcfc"), (500, "#fae4f0"), (720, "#fff2e4"))


def clouds() -> Canvas:
    c = landscape.cloud_layer("#cdd2f6", 8)
    c.add_wrapped(_flakes(c, 60, 8, 280))
    return c


def _flakes(c: Canvas, count: int, top: float, bottom: float) -> str:
    return fill(
        "".join(oval(c.between(0, WIDTH), c.between(top, bottom), c.between(1, 2.3)) for _ in range(count)), "#fff", 0.8
    )


def _firs(c: Canvas, haze: float, tiers: int) -> list[str]:
    needles, snow = hazed(SNOW.leaves, HAZE, haze), hazed(SNOW.cover, "#dce8fc", haze)
    trunk = fill("M-4 8L-3-20H3L4 8Z", mix("#6c5460", HAZE, haze))
    return [c.symbol(trunk + move(conifer(c, width, 104, tiers, needles, snow), 0, -6)) for width in (62, 74)]


def far() -> Canvas:
    c = Canvas(WIDTH, 560, 12)
    for x, y in ((40, 110), (400, 120), (640, 90), (1040, 130)):
        c.add_wrapped(mountain(c, x, y, 480, ("#ccd6f6", "#b4c2f0"), ("#eef2fe", "#c0cef6"), 110))
    c.add(mist(c, 130, 300, "#e8e4fa", 0.7))
    for x, y, half, snowline in ((520, 140, 450, 80), (1170, 100, 470, 110), (220, 45, 520, 140), (830, 14, 540, 160)):
        c.add_wrapped(mountain(c, x, y, half, ("#a4b8e6", "#8098d6"), ("#fffafa", "#b2c6f2"), snowline))
    c.add(mist(c, 170, 340, "#e4eafc", 0.9))
    c.add_wrapped(
        faint(
            "".join(
                cloud(c, x, y, w, "#dce4fa")
                for x, y, w in ((60, 280, 300), (430, 295, 340), (700, 280, 220), (1030, 290, 320))
            ),
            0.8,
        )
    )
    ground = skyline(325, (3, 16, 1), (5, 8, 2))
    c.add_wrapped(scatter(c, ground, _firs(c, 0.82, 3), 70, (0.22, 0.42)))
    c.add(hill(c, ground, "#e8f0fe", "#c8d8f6", strokes=30))
    return c


def _belfry(c: Canvas) -> str:
    tower = fill("M-13 8V-62H13V8Z", c.blend("#e4d8dc", "#b0acc8", x=1, y=0)) + fill(
        arch(0, -42, 9, 15) + arch(0, -16, 6, 11), "#ffe8a4"
    )
    return (
        tower
        + fill("M-19-59Q-5-76 0-104Q5-76 19-59Q0-55-19-59Z", c.blend("#ffffff", "#a4bcec", x=1, y=0))
        + line("M-18-58Q0-54 18-58", "#c48c9c", 2.5)
    )


def mid() -> Canvas:
    c = Canvas(WIDTH, 420, 4)
    firs = _firs(c, 0.55, 4)
    homes = [cottage(c, wall, "#f4f8ff", "#8c84a8", "#ffeaa0") for wall in ("#c8a498", "#d49ca0", "#9cb0cc")]
    back, front = skyline(172, (2, 30, 0.6), (3, 14, 2)), skyline(228, (2, 20, 3.6), (5, 7, 1))
    c.add(hill(c, back, "#e8f0fe", "#a8c0ee", 130, 70))
    c.add_wrapped(scatter(c, back, firs, 46, (0.34, 0.68), (2, 18)))
    c.add(move(_belfry(c), 470, back(470) + 20))
    for i, x in enumerate((350, 415, 520, 585, 1020, 1085)):
        y = back(x) + 22 + i % 2 * 10
        c.add(move(homes[i % 3], x, y, c.between(0.75, 0.95)), c.glow(x + 14, y - 8, 22, "#ffe8a0", 0.45))
    c.add(hill(c, front, "#dce8fc", "#a0b8ea", 130, 70))
    c.add_wrapped(scatter(c, front, firs, 16, (0.55, 0.85), (4, 30)), _flakes(c, 60, 8, 260))
    return c


def near() -> Canvas:
    c = Canvas(WIDTH, 280, 5)
    firs = _firs(c, 0.36, 5)
    back, front = skyline(142, (2, 10, 1), (4, 8, 2)), skyline(205, (3, 12, 4), (5, 5, 0))
    c.add_wrapped(
        *(
            move(c.rng.choice(firs), x, back(x) + 4, size)
            for x, size in (
                (40, 0.85),
                (100, 1.2),
                (160, 0.7),
                (520, 0.8),
                (700, 0.9),
                (765, 1.18),
                (825, 0.75),
                (1120, 1.05),
                (1175, 0.7),
            )
        )
    )
    c.add(hill(c, back, "#d4e2fa", "#98b2e4", 90, 80))
    c.add_wrapped(scatter(c, front, firs, 8, (0.45, 0.7)))
    c.add(hill(c, front, "#c4d8f6", "#8ca8dc", 80, 60))
    c.add_wrapped(
        fill(
            "".join(sparkle(c.between(0, WIDTH), c.between(160, 270), c.between(2, 4.5)) for _ in range(50)),
            "#fff",
            0.8,
        )
    )
    return c
