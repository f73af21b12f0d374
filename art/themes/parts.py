"""Building parts shared by the cottages and props."""

from .canvas import INK, Canvas, cord, darker, fill, inked, lighter, line, mix, move
from .foliage import blossom, crown
from .palette import SNOW, Theme
from .shapes import arch, at, box, divide, leaf, num, oval, puff, rounded, scallops

# Left, top, right, bottom.
Area = tuple[float, float, float, float]


def snow_cap(c: Canvas, left: float, right: float, y: float, height: float, theme: Theme = SNOW) -> str:
    """A pillow of snow (or another theme's ground cover) whose hem hangs about y."""
    width = right - left
    hem = [(right - a, y + c.between(-1.5, 0.5)) for a, _ in divide(c.rng, width, max(2, round(width / 11)))] + [
        (left, y)
    ]
    d = f"M{at(hem[-1])}C{at((left, y - height * 1.25))} {at((right, y - height * 1.25))} {at(hem[0])}{scallops(hem, 0.68)}Z"
    if theme is not SNOW:
        d = puff(c.rng, left + width / 2, y - height * 0.28, width * 0.45, height * 0.45, 5.5)
    return inked(d, c.blend(*theme.cover[4:0:-1], x=0.15), theme.cover_ink, 1.1)


def masonry(c: Canvas, area: Area, colour: str, size: float = 11) -> str:
    left, top, right, bottom = area
    out = fill(box(left, top, right - left, bottom - top), darker(colour, 0.4))
    for row in range(int((bottom - top) / size) + 1):
        y, start = top + row * size, left - row % 2 * size * 0.8
        for a, b in divide(c.rng, right + size - start, round((right + size - start) / size / 1.6)):
            d = rounded(
                [
                    (start + a + 0.6, y + 0.6),
                    (start + b - 0.6, y + c.between(0, 1.4)),
                    (start + b - 0.6, y + size - 0.6),
                    (start + a + 0.6, y + size - 0.6),
                ],
                0.28,
            )
            tone = mix(colour, c.rng.choice(("#ffffff", "#8a7a90", "#d8c0a0")), 0.18)
            out += fill(d, tone) + line(
                f"M{at((start + a + 3.5, y + 2.6))}h{num((b - a) * 0.4)}", lighter(tone, 0.5), 1.1
            )
    return out


def shingles(c: Canvas, area: Area, colour: str, size: float = 14, leafy: bool = False) -> str:
    left, top, right, bottom = area
    d = (
        leaf(0, -size * 0.9, size * 1.9, 90, 0.6)
        if leafy
        else f"M{num(-size / 2)} {num(-size / 2)}v{num(size * 0.75)}a{num(size / 2)} {num(size * 0.45)} 0 0 0 {size} 0v{num(-size * 0.75)}Z"
    )
    mark = f"M0 0v{num(size * 0.7)}" if leafy else f"M{num(-size * 0.3)} {num(size * 0.25)}q1 3 4 3.5"
    kinds = [
        c.symbol(
            move(fill(d, darker(colour, 0.5), 0.4), 0.5, 2)
            + inked(d, tone, darker(colour, 0.5), 0.8)
            + line(mark, lighter(tone, 0.4), 1)
        )
        for tone in (colour, colour, lighter(colour, 0.16), darker(colour, 0.1), mix(colour, "#ffc060", 0.22))
    ]
    out, middle = "", (left + right) / 2
    for row in range(int((bottom - top) / (size * 0.72)) + 1, -1, -1):
        for column in range(int((right - left) / size) + 2):
            x = left + (column - row % 2 / 2) * size
            # Rows curve up at their ends, which rounds the roof.
            out += move(c.rng.choice(kinds), x, top + row * size * 0.72 - 9 * ((x - middle) / (right - middle)) ** 2)
    return out


def eave_shadow(c: Canvas, d: str) -> str:
    return c.blur(move(fill(d, "#4a2440", 0.4), 2, 9), 2)


def door(c: Canvas, x: float, y: float, colour: str, frame: str) -> str:
    """An arched plank door, 70 px tall, standing on (x, y)."""
    surround = c.solid(
        arch(0, 0, 52, 77),
        frame,
        2,
        line("M-26-16H26M-26-32H26M-26-48H26M-24-66L0-50 24-66M-9-78L0-50 9-78", darker(frame, 0.45), 1),
    )
    planks = line("M-10-70V0M0-70V0M10-70V0", darker(colour, 0.4), 1) + line(
        "M-17-52V-4M-8-64v20M2-30V-6", lighter(colour), 1, 0.7
    )
    planks += line(arch(1.5, 6, 42, 75), "#281830", 5, 0.3) + line("M-20-36h11M-20-14h11", "#4c3c3c", 2.8)
    pane = inked(oval(0, -50, 7), c.blend("#fff6c0", "#ffc04a")) + line("M-7-50H7M0-57v14", INK, 1)
    knob = inked(oval(13, -29, 2.6), "#ffd65a", INK, 1)
    return move(surround + c.solid(arch(0, 0, 40, 70), colour, 2, planks) + pane + knob, x, y)


def window(c: Canvas, x: float, y: float, r: float, wood: str, arched: bool = False, shutters: str = "") -> str:
    """A lamplit window centred on (x, y)."""
    d = arch(0, r * 1.2, r * 2, r * 2.5) if arched else oval(0, 0, r)
    out = ""
    for side in (-1, 1) if shutters else ():
        slats = "".join(f"M{num(side * r * 1.35)} {num(i * r * 0.4)}h{num(side * r * 0.4)}" for i in range(-1, 3))
        out += c.solid(
            f"M{at((side * r, r * 1.2))}h{num(side * r * 0.95)}v{num(-r * 2.2)}q{at((-side * r * 0.5, -2))} {at((-side * r * 0.95, r * 0.4))}Z",
            shutters,
            1,
            line(slats, darker(shutters), 1),
            width=1.1,
        )
    curtains = f"M{num(-r)} {num(r * 0.5)}Q{at((-r * 0.2, 0))} 0 {num(-r * 1.3)}Q{at((r * 0.2, 0))} {at((r, r * 0.5))}V{num(-r * 1.4)}H{num(-r)}Z"
    glass = (
        fill(curtains, "#fffbe8", 0.75)
        if arched
        else line(f"M{at((-r * 0.6, -r * 0.2))}l{at((r * 0.35, -r * 0.4))}", "#fff", 1.8)
    )
    out += fill(d, c.blend("#ffefa0", "#ffae42")) + c.clip(
        d, glass + line(f"M{num(-r)} 0H{num(r)}M0 {num(-r * 1.3)}V{num(r * 1.2)}", darker(wood), 1.8)
    )
    return move(out + cord(d, wood, 2.8), x, y)


def flower_box(c: Canvas, theme: Theme, x: float, y: float) -> str:
    out = crown(c, [(-11, -2, 7), (11, -2, 7), (0, -3, 8)], theme.leaves, 4, theme.leaf_ink)
    out += "".join(
        blossom(px, -5 + i % 2 * 2, 3.6, theme.petals[i % len(theme.petals)], INK)
        for i, px in enumerate((-13, -4, 5, 13))
    )
    return move(out + c.solid("M-20 1H20L17 10H-17Z", theme.wood, 2, width=1.1), x, y)


def chimney(c: Canvas, x: float, y: float, height: float, colour: str) -> str:
    """A leaning stack whose lip is at (x, y)."""
    stack = c.solid(
        f"M-10 0H11Q9 20 13 {height}H-14Q-9 20-10 0Z", colour, 4, masonry(c, (-16, 0, 16, height), colour, 8)
    )
    return move(
        stack + c.solid(rounded([(-15, -6), (16, -6), (15, 3), (-14, 3)], 0.18), lighter(colour, 0.2), 2), x, y, turn=4
    )


def lantern(c: Canvas, x: float, y: float, scale: float = 1, light: str = "#ffc94a") -> str:
    """A lantern 34 px tall, hanging from (x, y)."""
    iron = "#55485a"
    glass = inked("M-9 12H9Q10 22 6 30H-6Q-10 22-9 12Z", c.blend("#fffbe0", light)) + fill(
        leaf(0, 27, 11, -90, 0.5), "#fff"
    )
    frame = line("M-4 12Q-5 22-3 30M4 12Q5 22 3 30", iron, 0.8) + line(oval(0, 2, 2.2), INK, 1.2)
    frame += c.solid("M-12 13Q-5 10-2 4H2Q5 10 12 13Z", iron, 1) + c.solid("M-7 30H7L3 34H-3Z", iron, 1)
    return move(c.glow(0, 20, 20, light, 0.8) + glass + frame, x, y, scale)
