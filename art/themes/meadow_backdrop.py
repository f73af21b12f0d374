"""Blue mountains, farmland with a windmill village, and an orchard hedge."""

from . import landscape
from .canvas import Canvas, faint, fill, line, mix, move
from .foliage import round_tree, shrub
from .landscape import WIDTH, cloud, cottage, hill, mist, mountain, scatter, skyline
from .palette import MEADOW, Tones, hazed
from .plants import CHERRY
from .shapes import arch, blade, curve, oval

HAZE = "#cdeef0"
GOLDEN: Tones = ("#5c9440", "#86b640", "#b4d44c", "#dcea6c", "#f8f8a8")


def sky() -> Canvas:
    return landscape.sky((0, "#4aa8f0"), (200, "#82ccf8"), (400, "#c8eefa"), (560, "#f2fae6"), (720, "#fdf6d8"))


def clouds() -> Canvas:
    return landscape.cloud_layer("#c2dcf8", 3)


def far() -> Canvas:
    c = Canvas(WIDTH, 560, 7)
    c.add_wrapped(
        faint(
            "".join(cloud(c, x, y, w, "#cfe6fa") for x, y, w in ((60, 215, 380), (560, 220, 420), (900, 235, 340))),
            0.85,
        )
    )
    for x, y, half, snowline in (
        (470, 125, 460, 30),
        (1170, 120, 480, 35),
        (290, 55, 470, 75),
        (800, 135, 520, 20),
        (1030, 80, 450, 60),
    ):
        c.add_wrapped(mountain(c, x, y, half, ("#a6c8ec", "#88aee0"), ("#fbfdff", "#cddff8"), snowline))
    c.add(mist(c, 130, 290, "#d8f0f8", 0.85))
    for ground, light, shade, haze in (
        (skyline(262, (2, 18, 1), (5, 10, 0)), "#b0dfd0", "#c4e8e0", 0.78),
        (skyline(310, (3, 18, 3), (4, 9, 1)), "#aadfb4", "#a4d8c0", 0.66),
    ):
        c.add(hill(c, ground, light, shade, strokes=50))
        c.add_wrapped(
            scatter(c, ground, [shrub(c, hazed(MEADOW.leaves, "#b8e0ec", haze), 12)], 40, (0.16, 0.36), (2, 26))
        )
    return c


def _windmill(c: Canvas) -> str:
    tower = fill("M-22 8L-13-66H13L22 8Z", c.blend("#fffaea", "#f4e8d0", "#c8c4c4", x=1, y=0))
    tower += fill("M-18-64Q-10-84 0-90Q10-84 18-64Q0-60-18-64Z", c.blend("#f4a088", "#d87c74", x=1)) + fill(
        arch(0, 4, 11, 20) + arch(0, -30, 6, 10), "#a8908c"
    )
    sail = fill("M1-12H14L17-56H1Z", "#fffdf4") + line(
        "M0 0V-58M1-12H14L17-56H1M1-23H15M1-34H15M1-45H16M8-12L9-56", "#b89c88", 1.2
    )
    return tower + "".join(move(sail, 0, -66, turn=25 + i * 90) for i in range(4)) + fill(oval(0, -66, 3.5), "#a8847c")


def mid() -> Canvas:
    c = Canvas(WIDTH, 420, 5)
    trees = [
        round_tree(c, hazed(tones, HAZE, 0.45), "#b0a090", 11)
        for tones in (MEADOW.leaves, MEADOW.leaves, GOLDEN, CHERRY)
    ]
    homes = [cottage(c, "#fff8e4", roof, "#a8908c", "#8fb8d8") for roof in ("#ec9078", "#7cb8cc", "#ecc078")]
    back, front = skyline(158, (2, 30, 2.2), (3, 14, 0.4)), skyline(214, (2, 22, 5), (5, 8, 2))
    c.add(hill(c, back, "#c6eb98", "#8fd0a0", 130))
    for left, right, colour in ((40, 230, "#f4eca0"), (520, 700, "#f8cfd0"), (1040, 1230, "#f4eca0")):
        rows = "".join(
            curve([(x - row * 7, back(x) + 16 + row * 8) for x in range(left, right, 15)]) for row in range(5)
        )
        c.add(line(rows, colour, 4.5, 0.75))
    c.add_wrapped(scatter(c, back, trees, 26, (0.28, 0.52)))
    c.add(move(_windmill(c), 880, back(880) + 4, 0.92))
    for i, x in enumerate((215, 275, 335, 390, 800, 955, 1010)):
        c.add(move(homes[i % 3], x, back(x) + 10 + i % 2 * 12, c.between(0.7, 0.95)))
    c.add(line(curve([(880, back(880) + 12), (850, 160), (925, 178), (860, 205), (900, 250)]), "#f8f0c8", 7, 0.85))
    c.add(hill(c, front, "#b8e680", "#78c488", 130))
    c.add_wrapped(scatter(c, front, trees, 15, (0.42, 0.68), (4, 36)))
    return c


def near() -> Canvas:
    c = Canvas(WIDTH, 280, 9)
    trees = [round_tree(c, hazed(tones, HAZE, 0.27), "#a08870", 7) for tones in (MEADOW.leaves, GOLDEN)]
    shrubs = [shrub(c, hazed(tones, HAZE, 0.27), 7) for tones in (MEADOW.leaves, MEADOW.leaves, GOLDEN)]
    back, front = skyline(128, (2, 12, 0.5), (3, 9, 2)), skyline(190, (3, 10, 4), (5, 5, 0))
    c.add_wrapped(
        *(
            move(trees[i % 2], x, back(x) + 6, size)
            for i, (x, size) in enumerate(((70, 1.12), (150, 0.8), (600, 0.85), (675, 1.05), (1130, 0.95)))
        )
    )
    c.add_wrapped(scatter(c, back, shrubs, 13, (0.5, 0.9)))
    for ground, light, shade in ((back, "#a8de70", "#6cbc74"), (front, "#8fd068", "#58a86c")):
        c.add(hill(c, ground, light, shade, strokes=60))
        spots = [(x, ground(x) + c.between(3, 60)) for x in (c.between(0, WIDTH) for _ in range(150))]
        c.add_wrapped(
            fill(
                "".join(blade(x + i * 3, y, 8, i * 3, 2.4) for x, y in spots[::3] for i in (-1, 0, 1)),
                mix(shade, light, 0.1),
            )
        )
        c.add_wrapped(
            *(
                fill("".join(oval(x, y, 2, 1.6) for x, y in spots[i::5]), petal, 0.85)
                for i, petal in enumerate(("#ffc4d4", "#fffdf2", "#ffec88"))
            )
        )
    c.add_wrapped(scatter(c, front, shrubs, 9, (0.6, 1), (30, 80)))
    return c
