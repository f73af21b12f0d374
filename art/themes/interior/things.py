"""Small things that stand on shelves. Each stands on the (x, y) that it is given."""

from ..canvas import INK, Canvas, darker, fill, inked, lighter, line, move
from ..shapes import at, box, leaf, num, oval
from .colours import BINDINGS, BRASS, CREAM

GLASS = "#d6ecea"


def slab(x: float, y: float, width: float, height: float, r: float = 2) -> str:
    """A box with rounded corners."""
    w, h, k = num(width - 2 * r), num(height - 2 * r), num(r)
    return f"M{at((x + r, y))}h{w}q{k} 0 {k} {k}v{h}q0 {k}-{k} {k}h-{w}q-{k} 0-{k}-{k}v-{h}q0-{k} {k}-{k}Z"


def nail(x: float, y: float, colour: str, r: float = 1.2) -> str:
    return fill(oval(x + 0.3, y + 0.4, r + 0.4), INK, 0.7) + fill(oval(x, y, r), colour)


def form(c: Canvas, d: str, colour: str, detail: str = "", depth: float = 2, width: float = 1.2) -> str:
    """Like `Canvas.solid`, but flat, which compresses far better."""
    face = move(fill(d, lighter(colour, 0.08)), -depth, -depth)
    return fill(d, darker(colour, 0.2)) + c.clip(d, face + detail) + line(d, INK, width)


def board(c: Canvas, x: float, y: float, width: float, height: float, colour: str) -> str:
    """A level piece of wood whose top left is (x, y)."""
    shine = line(f"M{at((x + 3, y + 2))}h{num(width - 6)}", lighter(colour, 0.45), 1.1)
    return form(c, slab(x, y, width, height), colour, shine, 1.8)


def book(x: float, y: float, width: float, height: float, colour: str, turn: float = 0) -> str:
    """A spine, turned about its bottom left corner."""
    d = slab(0, -height, width, height, 1.2)
    shading = fill(box(width - 2.4, -height, 2.4, height), darker(colour, 0.22))
    shading += line(f"M1.8-2V{num(2 - height)}", lighter(colour), 0.9)
    gilt = line(f"M.5-4h{num(width - 1)}M.5 {num(4 - height)}h{num(width - 1)}", BRASS, 1.1)
    label = fill(slab(2.4, -height * 0.68, width - 4.8, height * 0.22, 0.8), CREAM) if width > 8.5 else ""
    return move(fill(d, colour) + shading + gilt + label + line(d, INK, 1), x, y, turn=turn)


def books(c: Canvas, left: float, right: float, y: float, tallest: float) -> str:
    out, x, colour = "", left, ""
    while right - x > 5:
        width = right - x if right - x < 13 else c.between(6, min(11.5, right - x - 6))
        colour = c.rng.choice([other for other in BINDINGS if other != colour])
        out += book(x, y, width, tallest * c.between(0.72, 1), colour)
        x += width
    return out


def tome(x: float, y: float, width: float, height: float, colour: str) -> str:
    """A book lying flat with its pages showing."""
    w, h = width / 2, height
    cover = f"M{at((w, 0))}H{num(3 - w)}q-5 {num(-h / 2)} 0 {num(-h)}H{num(w)}v2h-1.5v{num(h - 4)}h1.5Z"
    pages = f"M{at((w - 1.5, -2))}H{num(6 - w)}q-3 {num(2 - h / 2)} 0 {num(4 - h)}H{num(w - 1.5)}Z"
    leaves = line(f"M{at((9 - w, -h / 2))}h{num(width - 14)}", darker(CREAM, 0.25), 0.6)
    return move(
        fill(cover, colour) + inked(pages, CREAM, darker(colour, 0.45), 0.6) + leaves + line(cover, INK, 1), x, y
    )


def flask(c: Canvas, x: float, y: float, colour: str, kind: int = 0, scale: float = 1) -> str:
    """Round, conical or tall, and 27 px high."""
    d = (
        "M-3-23v6C-13-13-11 0-4 0H4C11 0 13-13 3-17v-6Z",
        "M-3-23v8L-10-3Q-11 0-7 0H7Q11 0 10-3L3-15v-8Z",
        "M-2.5-23v4Q-6-18-6-14V-2Q-6 0-4 0H4Q6 0 6-2V-14Q6-18 2.5-19v-4Z",
    )[kind]
    inside = fill(box(-12, -11, 24, 12), colour) + line("M-12-11H12", lighter(colour, 0.5), 1.2)
    inside += fill(oval(2, -5, 1.2) + oval(-1, -7.5, 0.8), lighter(colour, 0.6)) + line("M-3.5-12l-1 6", "#fff", 1.2)
    stopper = inked(slab(-2.2, -27, 4.4, 5, 1), "#c8935a", INK, 0.9) + inked(slab(-4, -24, 8, 2.4, 1), GLASS, INK, 0.9)
    return move(form(c, d, GLASS, inside, 1.2, 1) + stopper, x, y, scale)


def jar(c: Canvas, x: float, y: float, colour: str, scale: float = 1) -> str:
    label = inked(oval(0, -8, 5, 3.6), CREAM, darker(colour), 0.7) + line("M-2.5-8h5", INK, 0.7)
    body = form(c, "M-6-18Q-10-14-9-5Q-8 0-5 0H5Q8 0 9-5Q10-14 6-18Z", colour, label, 2, 1)
    return move(
        body + inked(oval(0, -22, 2), BRASS, INK, 0.9) + inked(slab(-7, -21, 14, 4), CREAM, INK, 1), x, y, scale
    )


def plate(x: float, y: float, r: float, colour: str) -> str:
    petals = "".join(leaf(x, y - r, r * 0.52, turn, 0.36) for turn in range(0, 360, 45))
    return inked(oval(x, y - r, r), CREAM, INK, 1) + line(oval(x, y - r, r * 0.75), colour, 1.8) + fill(petals, colour)


def cup(c: Canvas, x: float, y: float, colour: str) -> str:
    handle = line("M5-7.5c6-1 5 6-1 5", INK, 3) + line("M5-7.5c6-1 5 6-1 5", CREAM, 1.2)
    return move(
        handle + form(c, "M-6.5-9H6.5Q6.5-1 3 0H-3Q-6.5-1-6.5-9Z", CREAM, line("M-7-6H7", colour, 2), 1, 1), x, y
    )


def candle(c: Canvas, x: float, y: float, height: float, width: float = 6) -> str:
    w = width / 2
    drips = fill(f"M{num(-w)} 0v5q1.2 2 2.2 0v-2q1.2-1 1.6 1q1.2 2 {num(width - 3.8)}-1V0Z", "#fffdf4")
    wax = form(c, slab(-w, 0, width, height, 1.2), "#f6dfae", drips, 1.5, 1)
    flame = inked("M0-1C-5-2-2.5-7 .5-10.5C1-7 5-2 0-1Z", "#ffb52e", "#c8562a", 0.7)
    return move(
        c.glow(0, -5, 8, "#ffd86a") + wax + flame + fill(leaf(0, -1.5, 5.5, -90, 0.5), "#fffbe0"), x, y - height
    )
