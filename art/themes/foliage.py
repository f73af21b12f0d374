"""Leaves, crowns, conifers and blossoms, for both the play layer (inked) and the backdrops."""

import math
from collections.abc import Sequence

from .canvas import Canvas, darker, fill, inked, lighter, line, mix, move
from .palette import Tones
from .shapes import Point, at, blade, divide, leaf, oval, puff, scallops

# Centre and radius.
Ball = tuple[float, float, float]


def blossom(x: float, y: float, r: float, colour: str, ink: str = "") -> str:
    angles = (i * math.tau / 5 + x for i in range(5))
    petals = "".join(oval(x + math.cos(a) * r * 0.6, y + math.sin(a) * r * 0.6, r * 0.46) for a in angles)
    edge = line(petals, ink, min(1.7, r * 0.4)) if ink else ""
    heart = fill(oval(x, y, r * 0.52), lighter(colour, 0.5)) + fill(oval(x, y, r * 0.3), "#f5a623")
    return edge + fill(petals, colour) + heart


def _dabs(c: Canvas, x: float, y: float, r: float, size: float, count: int, arc: Point = (-30, 210)) -> str:
    """Loose leaves along the rim of a clump, pointing out and down."""
    d = ""
    for i in range(count):
        degrees = arc[0] + (arc[1] - arc[0]) * (i + c.rng.random()) / count
        angle, reach = math.radians(degrees), r * c.between(0.8, 1.08)
        heading = degrees * 0.6 + 36 + c.between(-22, 22)
        d += leaf(
            x + math.cos(angle) * reach, y + math.sin(angle) * reach * 0.76, size * c.between(0.8, 1.2), heading, 0.55
        )
    return d


def crown(c: Canvas, balls: Sequence[Ball], tones: Tones, size: float, ink: str = "") -> str:
    """Clumps of leaves `size` px long, listed back to front."""
    deep, shade, base, light, bright = tones
    outline, body = "", ""
    for x, y, r in balls:
        count = round(r * 3 / size)
        mass = puff(c.rng, x, y, r, r * 0.8, size * 1.3) + _dabs(c, x, y, r * 0.95, size, count)
        outline += mass
        body += fill(mass, c.blend(base, shade, deep, x=0.3))
        for dx, dy, share, paint in (
            (-0.08, -0.2, 0.78, c.blend(light, base, mix(base, shade, 0.4), x=0.3)),
            (-0.24, -0.4, 0.44, c.blend(mix(light, bright, 0.6), light)),
        ):
            px, py, pr = x + dx * r, y + dy * r, r * share
            body += fill(
                puff(c.rng, px, py, pr, pr * 0.68, size * 1.1)
                + _dabs(c, px, py, pr * 0.95, size * 0.9, round(count * share)),
                paint,
            )
        body += fill(_dabs(c, x - r * 0.28, y - r * 0.52, r * 0.28, size * 0.65, 4, (0, 360)), bright)
    return (line(outline, ink, 2.6) if ink else "") + body


def round_tree(c: Canvas, tones: Tones, bark: str, size: float = 8) -> str:
    """A backdrop tree about 110 px tall, rooted at the origin."""
    balls = [(0, -84, 27), (-25, -64, 24), (26, -62, 24), (-2, -54, 25), (-30, -42, 16), (27, -40, 17)]
    trunk = fill("M-9 6Q-3-12-5-50H5Q3-12 10 6Z", c.blend(lighter(bark, 0.2), mix(bark, tones[0], 0.5), x=1, y=0))
    return c.symbol(
        trunk + crown(c, [(x + c.between(-4, 4), y + c.between(-4, 4), r) for x, y, r in balls], tones, size)
    )


def shrub(c: Canvas, tones: Tones, size: float = 8) -> str:
    """A backdrop bush about 100 px wide, rooted at the origin."""
    return c.symbol(crown(c, [(0, -22, 27), (-29, -8, 22), (30, -7, 22), (2, 0, 22)], tones, size))


def conifer(c: Canvas, width: float, height: float, tiers: int, tones: Tones, snow: Tones, ink: str = "") -> str:
    """The snow-laden boughs of a fir whose lowest tips touch the origin's level."""
    out = ""
    step = height / (tiers + 0.5)
    for tier in range(tiers):
        half = width / 2 * (1 - tier / (tiers + 0.35))
        x, y = c.between(-0.015, 0.015) * width, -tier * step - step * 0.3
        peak = y - step * (1.2 if tier == tiers - 1 else 1.75)
        count = max(3, round(half / width * 14))

        def sag(px: float, half: float = half) -> float:
            return step * 0.24 * (1 - (px / half) ** 2)

        d = f"M{at((-half, 0))}Q{at((-half * 0.35, (peak - y) * 0.4))} {at((0, peak - y))}Q{at((half * 0.35, (peak - y) * 0.4))} {at((half, 0))}"
        needles = ""
        for a, b in divide(c.rng, 2 * half, count * 2):
            notch, tip = (half - (a + b) / 2) * 0.92, half - b
            d += f"L{at((notch, sag(notch) - step * 0.13))}L{at((tip, sag(tip)))}"
            needles += blade(tip * 0.86, sag(tip) - step * 0.34, -step * 0.24, tip * 0.08, step * 0.08)
        bough = fill(d + "Z", c.blend(tones[3], tones[2], tones[0], x=1, y=0.4)) + fill(needles, tones[3], 0.6)
        reach = half * 0.84
        hem = [(reach - a, sag(reach - a) - step * c.between(0.42, 0.62)) for a, _ in divide(c.rng, 2 * reach, count)]
        hem = [(reach, -step * 0.26), *hem[1:], (-reach, -step * 0.26)]
        tip_y = peak - y - 1
        drift = f"M{at(hem[-1])}Q{at((-half * 0.4, tip_y * 0.5))} {at((0, tip_y))}Q{at((half * 0.4, tip_y * 0.5))} {at(hem[0])}{scallops(hem, 0.62)}Z"
        cap = fill(drift, c.blend(snow[4], snow[3], snow[1], x=1, y=0.1))
        cap += (
            c.clip(drift, fill(oval(half * 0.15, -step * 1.05, half * 0.8, step * 0.42), snow[0], 0.45))
            if tier < tiers - 1
            else ""
        )
        if ink:
            bough, cap = bough + line(d + "Z", ink, 1.3), cap + line(drift, ink, 1.1)
        out += move(bough + cap, x, y)
    return out


def fern(c: Canvas, length: float, tones: Tones, ink: str = "") -> str:
    """A fan of arching fronds rooted at the origin."""
    out = ""
    for lean, tone in ((-0.95, 1), (0.95, 1), (-0.55, 2), (0.6, 2), (0.08, 3)):
        d = ""
        for i in range(1, 8):
            t = i / 7
            x, y = lean * length * t * (0.4 + 0.6 * t), -length * t * (1 - abs(lean) * 0.55 * t)
            heading = math.degrees(math.atan2(abs(lean) * 1.1 * t - 1, lean * (0.4 + 1.2 * t)))
            size = length * 0.25 * (1.2 - t * 0.75)
            d += leaf(x, y, size, heading - 58, 0.4) + leaf(x, y, size, heading + 58, 0.4)
        d += leaf(x, y, size * 1.2, heading)
        out += (line(d, ink, 1.6) if ink else "") + fill(d, c.blend(tones[tone + 1], tones[tone]))
    return out


def vine(c: Canvas, x: float, y: float, length: float, colour: str, size: float = 8, ink: str = "") -> str:
    """A leafy strand hanging from (x, y)."""
    points = [
        (x + math.sin(x + i * 0.7) * size * 0.25, y + i * size * 0.75) for i in range(round(length / size / 0.75))
    ]
    leaves = "".join(
        leaf(px, py, size * c.between(0.8, 1.1), 90 + (-1) ** i * c.between(35, 60))
        for i, (px, py) in enumerate(points)
    )
    stem = line("M" + "L".join(map(at, points)), ink or darker(colour, 0.1), size * 0.15)
    return stem + (inked(leaves, colour, ink, 0.8) if ink else fill(leaves, colour))
