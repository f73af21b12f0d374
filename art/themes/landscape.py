"""Backdrop pieces that more than one theme uses. All of them wrap at 1280 px."""

import math
from collections.abc import Callable, Sequence

from .canvas import Canvas, faint, fill, line, mix, move
from .shapes import Point, arch, curve, divide, leaf, oval, polygon, puff

WIDTH = 1280
Skyline = Callable[[float], float]


def sky(*stops: tuple[float, str]) -> Canvas:
    c = Canvas(16, 720)
    c.add(c.wash(*((y, colour, 1) for y, colour in stops)))
    return c


def skyline(y: float, *waves: tuple[int, float, float]) -> Skyline:
    """Rolling ground from (cycles per picture, amplitude, phase) waves."""
    return lambda x: y + sum(size * math.sin(x / WIDTH * math.tau * cycles + phase) for cycles, size, phase in waves)


def hill(c: Canvas, ground: Skyline, light: str, shade: str, depth: float = 110, strokes: int = 130) -> str:
    """The land below a skyline, with a sunlit rim and brush strokes that follow its slope."""
    points = [(x, ground(x)) for x in range(-32, WIDTH + 33, 16)]
    d, top = curve(points) + f"V{c.height + 9}H-32Z", min(y for _, y in points)
    dabs = ["", ""]
    for i in range(strokes):
        x = c.between(0, WIDTH)
        slope = math.degrees(math.atan2(ground(x + 30) - ground(x), 30))
        dabs[i % 2] += leaf(x, ground(x) + c.between(6, depth), c.between(18, 64), slope * 0.8, 0.09)
    bright = mix(light, "#ffffe8", 0.4)
    texture = c.wrapped(fill(dabs[0], bright, 0.35) + fill(dabs[1], shade, 0.45))
    return fill(d, c.ramp((top, light, 1), (top + depth, shade, 1))) + c.clip(
        d, texture + line(curve(points), bright, 6, 0.6)
    )


def scatter(
    c: Canvas,
    ground: Skyline,
    kinds: Sequence[str],
    count: int,
    sizes: Point,
    sink: Point = (2, 10),
    span: Point = (0, WIDTH),
) -> str:
    """Stands drawings on a skyline, the lower ones in front."""
    spots = [(c.between(*sink), span[0] + (a + b) / 2) for a, b in divide(c.rng, span[1] - span[0], count, 0.7)]
    return "".join(move(c.rng.choice(kinds), x, ground(x) + down, c.between(*sizes)) for down, x in sorted(spots))


def cloud(c: Canvas, x: float, y: float, width: float, shade: str) -> str:
    """A cumulus resting on (x, y)."""
    out, flip = "", c.rng.choice((-1, 1))
    for dx, dy, r in (
        (-0.06, -0.2, 0.17),
        (0.14, -0.13, 0.14),
        (-0.24, -0.09, 0.12),
        (0.32, -0.05, 0.1),
        (-0.39, -0.02, 0.08),
        (0.02, -0.04, 0.14),
        (-0.17, -0.01, 0.1),
        (0.2, 0, 0.09),
    ):
        px, py, pr = x + (dx * flip + c.between(-0.04, 0.04)) * width, y + dy * width * c.between(0.6, 1.05), r * width
        d = puff(c.rng, px, py, pr * 1.1, pr * 0.8, pr * 0.75)
        out += fill(d, c.ramp((y - width * 0.3, mix("#ffffff", shade, 0.3), 1), (y + width * 0.05, shade, 1)))
        out += fill(
            puff(c.rng, px - pr * 0.12, py - pr * 0.2, pr * 0.92, pr * 0.62, pr * 0.6),
            c.ramp((py - pr * 0.4, "#ffffff", 1), (py + pr * 0.7, "#ffffff", 0.1)),
        )
    base = "".join(
        puff(c.rng, x + dx * width, y + width * 0.04, width * 0.26, width * 0.045, width * 0.1)
        for dx in (-0.28, 0.02, 0.28)
    )
    return fill(base, c.ramp((y, shade, 1), (y + width * 0.09, shade, 0.35))) + out


def cloud_layer(shade: str, seed: int) -> Canvas:
    c = Canvas(WIDTH, 300, seed)
    wisps = "".join(leaf(c.between(0, WIDTH), c.between(20, 230), c.between(120, 300), -2, 0.03) for _ in range(14))
    c.add_wrapped(c.blur(fill(wisps, "#fff", 0.35), 2.5))
    c.add_wrapped(
        faint(
            "".join(
                cloud(c, x, y, w, shade)
                for x, y, w in ((400, 70, 110), (800, 220, 130), (1180, 60, 100), (30, 235, 120))
            ),
            0.7,
        )
    )
    c.add_wrapped(*(cloud(c, x, y, w, shade) for x, y, w in ((170, 150, 290), (610, 140, 200), (1010, 170, 320))))
    return c


def mountain(
    c: Canvas, x: float, y: float, half: float, rock: tuple[str, str], snow: tuple[str, str], snowline: float
) -> str:
    """A craggy peak at (x, y) that reaches the picture's bottom. Colours are (lit, shaded)."""
    height = c.height - y

    def ridge(start: Point, dx: float, dy: float, steps: int, rough: float) -> list[Point]:
        return [start] + [
            (
                start[0] + dx * (i / steps) ** 1.15 + c.between(-rough, rough),
                start[1] + dy * i / steps + c.between(-rough, rough) * 0.6,
            )
            for i in range(1, steps + 1)
        ]

    left, right = ridge((x, y), -half, height + 12, 22, 10), ridge((x, y), half, height + 12, 22, 10)
    spine = ridge((x, y), half * 0.15, height + 12, 18, 13)
    body = polygon(left[::-1] + right[1:])
    shadow = polygon(spine + [(x + half + 30, c.height + 20), (x + half + 30, y)])
    gullies, spurs = "", ""
    for i in range(1, 11):
        for origin, lean, lit in (
            (left[i], 0.05, True),
            (spine[i], -0.6, True),
            (right[i], -0.15, False),
            (spine[i], 0.7, False),
        ):
            if c.rng.random() < 0.75:
                length = c.between(30, 80)
                down = ridge(origin, lean * length, length, 5, 5)
                shard = polygon(
                    down
                    + [
                        (px + c.between(5, 15) * math.sin((j + 1) * 0.6), py + 3)
                        for j, (px, py) in enumerate(down[-2:0:-1])
                    ]
                )
                gullies, spurs = (gullies + shard, spurs) if lit else (gullies, spurs + shard)
    hem = [
        (
            x - half + i * half / 40 + c.between(-5, 5),
            y + snowline + math.sin(i * 0.9) * 12 + (-1) ** i * c.between(0, 16),
        )
        for i in range(81)
    ]
    cap = polygon([(x - half, y - 9), *hem, (x + half, y - 9)])

    def faces(lit: str, shaded: str) -> str:
        return fill(body, lit) + fill(gullies, shaded, 0.6) + fill(shadow, shaded) + fill(spurs, lit, 0.3)

    return c.clip(body, faces(*rock) + c.clip(cap, faces(*snow)))


def cottage(c: Canvas, wall: str, roof: str, trim: str, pane: str) -> str:
    """A distant house about 60 px wide, standing on the origin."""
    out = (
        fill("M-24 8V-22L-8-42 8-22V8Z", wall)
        + fill("M8 8V-22H32V8Z", mix(wall, trim, 0.3))
        + fill("M16-38v-14h7v14Z", mix(wall, trim, 0.5))
    )
    out += fill("M-8-45Q8-41 24-44Q28-28 37-19Q22-16 8-19Q-2-30-8-45Z", c.blend(mix(roof, "#ffffff", 0.25), roof))
    out += line("M-28-19Q-16-28-8-44Q-1-28 9-20", mix(roof, trim, 0.25), 3.5) + line(
        "M1-36H25M6-28H29", mix(roof, trim, 0.3), 0.8
    )
    out += fill(arch(-8, 4, 9, 18), trim) + fill(oval(-8, -25, 3) + arch(15, -5, 5, 8) + arch(25, -5, 5, 8), pane)
    return c.symbol(out)


def mist(c: Canvas, top: float, bottom: float, colour: str, opacity: float) -> str:
    return c.wash((top, colour, 0), (bottom, colour, opacity))
