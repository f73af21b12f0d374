"""Distant buildings with no outlines. Each stands on x = 0 with its eaves at y = 0, and runs on downwards."""

from dataclasses import dataclass

from ..canvas import Canvas, fill, line, mix, move
from ..shapes import arch, box, oval

DEPTH = 320
WALLS: tuple[str, ...] = ("#ffdca8", "#f8c8a0", "#ffe8c4", "#eab8a4", "#e4ccb8")
ROOFS: tuple[str, ...] = ("#d87c68", "#c8786c", "#e0946c", "#7c88b0", "#6ca4a4")


@dataclass(frozen=True)
class Air:
    """The haze between the eye and a building."""

    colour: str
    amount: float

    def lit(self, colour: str) -> str:
        return mix(colour, self.colour, self.amount)

    def shaded(self, colour: str, amount: float = 0.36) -> str:
        return self.lit(mix(colour, "#74609c", amount))


def _windows(c: Canvas, air: Air, wall: str, columns: list[float], rows: int) -> str:
    dark, bright, shutters = "", "", ""
    has_shutters = air.amount < 0.55 and c.rng.random() < 0.5
    for y in range(26, 26 + rows * 28, 28):
        for x in columns:
            d = box(x - 3.5, y - 13, 7, 13) if has_shutters else arch(x, y, 8, 14)
            shutters += box(x - 7.5, y - 13, 15, 13) if has_shutters else ""
            dark, bright = (dark, bright + d) if c.rng.random() < 0.15 else (dark + d, bright)
    panes = ((shutters, air.lit("#8cb0a8")), (dark, air.shaded(wall, 0.68)), (bright, air.lit("#fff6c0")))
    return "".join(fill(d, tone) for d, tone in panes if d)


def _body(air: Air, wall: str, half: float, flank: float) -> str:
    return fill(box(-half, 0, 2 * half + flank, DEPTH), air.shaded(wall)) + fill(
        box(-half, 0, 2 * half, DEPTH), air.lit(wall)
    )


def _chimney(air: Air, x: float, y: float) -> str:
    return fill(box(x, y, 8, 26), air.lit("#e0a890")) + fill(
        box(x + 5, y, 3, 26) + box(x - 1, y - 3, 10, 3), air.shaded("#e0a890")
    )


def gabled(c: Canvas, air: Air, wall: str, roof: str) -> str:
    """A house with its gable to the front: plain, stepped or bell-shaped."""
    out = _body(air, wall, 26, 24) + _chimney(air, 26, -46)
    out += fill("M0-36L28-31Q38-10 54 2H24Z", air.shaded(roof, 0.2))
    out += line("M10-23L33-20M18-11L42-9", air.shaded(roof, 0.4), 1)
    style = c.rng.randrange(4)
    if style == 0:
        out += fill("M-26 1v-11h7v-11h7v-11h7v-11h10v11h7v11h7v11h7v11Z", air.lit(wall))
    elif style == 1:
        out += fill("M-26 1V-7Q-13-9-13-28C-13-48 13-48 13-28Q13-9 26-7V1Z", air.lit(wall))
    else:
        out += fill("M-26 1L0-35 26 1Z", air.lit(wall)) + line("M-29 2Q-12-14 0-36Q12-14 28 1", air.lit(roof), 4.5)
    return out + fill(oval(0, -12, 4.5), air.shaded(wall, 0.68)) + _windows(c, air, wall, [-12, 12], 3)


def hipped(c: Canvas, air: Air, wall: str, roof: str) -> str:
    """A broad house under a tiled roof that slopes every way."""
    out = _body(air, wall, 36, 16) + fill(box(-36, 0, 72, 7), air.shaded(wall)) + _chimney(air, -20, -37)
    out += fill("M6-38Q30-14 57 0L38 3H0Z", air.shaded(roof)) + fill(
        "M-42 0Q-16-14 6-38Q20-14 38 3Q0 5-42 0Z", air.lit(roof)
    )
    tiles = "".join(
        f"M{x - 4} {y}q4 4 8 0" for y, xs in ((-19, (-1, 7)), (-11, (-13, -5, 11)), (-4, (-17, 7, 15))) for x in xs
    )
    return out + line(tiles, air.shaded(roof, 0.25), 1.1) + _windows(c, air, wall, [-22, 0, 22], 3)


def belfry(air: Air, wall: str, roof: str) -> str:
    out = _body(air, wall, 15, 9) + fill(box(-18, 38, 45, 4) + box(-15, 0, 39, 5), air.shaded(wall))
    out += fill("M-20 1Q-2-22 4-66Q10-22 29 1Z", air.shaded(roof)) + fill("M-20 1Q-2-22 4-66Q6-22 15 1Z", air.lit(roof))
    out += line("M4-64v-12", air.shaded(roof), 1.4) + fill(oval(4, -68, 2.4), air.lit("#ffe090"))
    out += fill(arch(-6, 32, 8, 21) + arch(6, 32, 8, 21) + arch(0, 108, 6, 16), air.shaded(wall, 0.68))
    return (
        out
        + fill(oval(0, 62, 9), air.lit("#fffbe8"))
        + line(oval(0, 62, 9) + "M0 56v6l4 2", air.shaded(wall, 0.55), 1.4)
    )


def turret(air: Air, wall: str, roof: str) -> str:
    out = _body(air, wall, 11, 9) + fill("M-15 0H24V16L20 23H-11L-15 16Z", air.shaded(wall))
    out += fill(box(-15, 3, 28, 13), air.lit(wall)) + fill(
        arch(1, 46, 6, 14) + arch(1, 82, 6, 14), air.shaded(wall, 0.68)
    )
    out += fill("M-20 0Q-3-20 4-50Q12-20 29 0Q4 6-20 0Z", air.shaded(roof)) + fill(
        "M-20 0Q-3-20 4-50Q8-20 13 3Q-4 4-20 0Z", air.lit(roof)
    )
    return out + line("M4-48v-15", air.shaded(roof), 1.2) + fill("M4-64q7-1 16 4q-9 1-16 4Z", air.lit("#e8786c"))


def dome(air: Air, wall: str, roof: str) -> str:
    d = "M-40 0C-42-34-16-46 0-54C16-46 42-34 40 0Z"
    out = move(_body(air, wall, 28, 18), -9, 0) + fill(box(-6, -68, 12, 18), air.lit(wall))
    out += fill("M-9-67Q-1-73 0-86Q1-73 9-67Z" + d, air.shaded(roof, 0.28))
    out += fill("M-40 0C-42-34-16-46 0-54Q24-34 20 0Z", air.lit(roof))
    out += line("M-22 0Q-24-34 0-53M-1 0V-52", air.lit(mix(roof, "#ffffff", 0.3)), 1.4)
    out += fill(box(-43, -1, 86, 5), air.shaded(wall, 0.2))
    return out + fill("".join(arch(x, 34, 8, 22) for x in (-26, -9, 8, 27)), air.shaded(wall, 0.68))


def cypress(air: Air) -> str:
    out = fill("M0-60C10-40 18 0 11 60H-11C-18 0-10-40 0-60Z", air.shaded("#68a070", 0.3))
    return out + fill("M0-60Q6-42 1-34Q7-20 1-10Q6 6 0 14Q4 40-11 60C-18 0-10-40 0-60Z", air.lit("#88b470"))


def aqueduct(air: Air, wall: str, spans: int) -> str:
    """Two tiers of arches from x = 0, each span 64 px wide. Pinnacles keep its top from looking like a floor."""

    def pierced(inset: float, tone: str) -> str:
        holes = "".join(arch(i * 64 + 32 - inset, DEPTH, 48 - 2 * inset, DEPTH - 46 - inset) for i in range(spans))
        holes += "".join(arch(i * 32 + 16 - inset / 2, 34, 19 - inset, 24) for i in range(spans * 2))
        return f'<path d="{box(0, 0, spans * 64, DEPTH)}{holes}" fill-rule="evenodd" fill="{tone}"/>'

    ledge = line(f"M0 39H{spans * 64}", air.shaded(wall, 0.2), 2)
    pinnacles = "".join(f"M{x - 5} 1v-7l5-11 5 11v7Z" for x in range(64, spans * 64, 64))
    pinnacles += "".join(f"M{x} 1q26-2 32-9q6 7 32 9Z" for x in range(0, spans * 64, 64))
    return pierced(3, air.shaded(wall)) + pierced(0, air.lit(wall)) + fill(pinnacles, air.lit(wall)) + ledge
