"""The strips that finish a ground mesh: its surface, the surface's end, its underside and its cliffs."""

from .canvas import INK, Canvas, cord, fill, inked, line, mix, move
from .foliage import blossom
from .ground import stone
from .palette import FOREST, MEADOW, SNOW, Theme
from .shapes import at, blade, box, divide, leaf, num, oval, puff, rounded, sparkle

PERIOD = 180


def _cover_paint(c: Canvas, theme: Theme) -> str:
    """Shared by the strip and its cap, so that one fades into the other."""
    _, shade, base, light, bright = theme.cover
    return c.ramp((9, bright, 1), (14, light, 1), (21, base, 1), (32, shade, 1))


def _hem(c: Canvas, theme: Theme, y: float, drop: float, count: int) -> str:
    """One period of hanging lobes, open at the top."""
    d = f"M0 {num(y)}"
    for left, right in divide(c.rng, PERIOD, count, 0.3):
        w, h = right - left, drop * c.between(0.6, 1)
        if theme is MEADOW:
            tip = left + w * c.between(0.3, 0.7)
            d += f"Q{at((left, y + h * 0.75))} {at((tip, y + h))}Q{at((right, y + h * 0.6))} {at((right, y))}"
        elif theme is FOREST:
            d += f"C{at((left - 1, y + h * 1.3))} {at((right + 1, y + h * 1.3))} {at((right, y))}"
        else:
            d += f"c{at((w * 0.2, 0))} {at((w * 0.12, h))} {at((w * 0.5, h))}S{at((right - w * 0.2, y))} {at((right, y))}"
    return d


def _tuft(c: Canvas, theme: Theme, x: float) -> str:
    if theme is MEADOW:
        return "".join(blade(x + i * 2.4, 12, c.between(6, 8) - abs(i) * 1.5, i * 2.4 + 0.6, 3.6) for i in (-1, 0, 1))
    if theme is FOREST:
        return puff(c.rng, x, 11.5, c.between(4, 7), 2.6, 4)
    return f"M{at((x - 15, 11))}q15 {num(-c.between(3.5, 6.5))} 30 0"


def _icicles(c: Canvas, theme: Theme, y: float, longest: float, count: int) -> str:
    spans = divide(c.rng, PERIOD, count, 0.45)
    d = "".join(blade(x + 5, y, -longest * c.between(0.6, 1), 0, c.between(3.5, 6)) for x, _ in spans)
    return inked(d, c.blend("#8fcdf2", "#effbff"), theme.cover_ink, 0.9)


def top(theme: Theme) -> Canvas:
    c = Canvas(PERIOD, 48, 4)
    deep, shade, base, light, bright = theme.cover
    ink, paint = theme.cover_ink, _cover_paint(c, theme)
    lobes = {MEADOW: 19, FOREST: 18, SNOW: 7}[theme]
    back, front = _hem(c, theme, 26, 9, lobes - 2), _hem(c, theme, 23, 8.5, lobes)
    c.add(c.wash((20, "#24102a", 0), (22, "#24102a", 0.5), (31, "#24102a", 0.4), (42, "#24102a", 0)))
    if theme is SNOW:
        c.add_wrapped(_icicles(c, theme, 24, 16, 9))
    else:
        c.add_wrapped(fill(back + "V20H0Z", mix(deep, shade, 0.25)), line(back, ink, 1.4))
    tufts = "".join(_tuft(c, theme, x + 8) for x, _ in divide(c.rng, PERIOD, 5 if theme is SNOW else 11, 0.35))
    c.add(line("M-5 10.4H185", ink, 2.2))
    c.add_wrapped(line(tufts, ink, 2.1))
    c.add_wrapped(fill(tufts, paint), fill(front + "V10.4H0Z", paint))
    c.add_wrapped(line(front, ink if theme is SNOW else mix(deep, ink, 0.35), 1.4 if theme is SNOW else 1))
    # A second, sunlit hem gives the surface a top face.
    sunlit = _hem(c, theme, 16.5, 6, lobes + 3) + "V12H0Z"
    c.add_wrapped(move(fill(sunlit, shade, 0.55), 0.6, 1.5))
    c.add_wrapped(fill(sunlit, c.ramp((9, bright, 1), (14, light, 1), (24, mix(light, base, 0.5), 1))))
    spots = [(x + 2, c.between(12.5, 17)) for x, _ in divide(c.rng, PERIOD, 24, 0.5)]
    if theme is SNOW:
        c.add_wrapped(fill("".join(oval(x, y + 1, c.between(1, 3), 0.6) for x, y in spots[::2]), shade, 0.55))
        c.add_wrapped(fill("".join(sparkle(x, y + 9, 2.2) for x, y in spots[1::5]), bright))
        return c
    c.add_wrapped(fill("".join(blade(x, y + 2, 4, c.between(-2, 2), 1.7) for x, y in spots[::2]), base))
    c.add_wrapped(fill("".join(oval(x, y - 0.5, c.between(1, 2.6), 0.8) for x, y in spots[1::2]), bright))
    c.add(blossom(41, 21, 2.6, theme.petals[1], deep), blossom(128, 19, 2.2, theme.petals[2], deep))
    return c


def cap(theme: Theme) -> Canvas:
    c = Canvas(24, 48)
    _, shade, _, _, bright = theme.cover
    crest, hem = {
        MEADOW: (
            "H17Q17 7 18 5Q15 6 14 8Q14 5 11.5 3Q10.5 6 11 8Q9 6 6.5 6Q8 8 8 10.5",
            "Q3 29 5 32L7 29Q7 34 11.5 37Q16 34 16.5 28Q17 30 20 31Q23 28 24 24",
        ),
        FOREST: ("H18Q18 6 14.5 7Q12 4.5 9.5 7.500Q7 8 7.5 11", "Q3 31 7 30C6 38.5 17 38.5 16.5 28Q21 33 24 25"),
        SNOW: ("Q20 9 16 7.500Q10 6 7 10.5", "Q3.5 27 5.5 30C8 37 15 36 17.5 30Q20 26 24 26"),
    }[theme]
    outline = f"M24 9.8{crest}Q3.5 14 3.8 22{hem}"
    shadow = c.blur(fill(oval(16, 33, 6, 6), "#24102a", 0.3), 1.5)
    detail = line("M6.5 19Q7 13.5 13 13", bright, 1.8) + line("M7 23q2 3 4 0q2.5 4 5 0", shade, 1.1, 0.8)
    body = shadow + fill(outline + "Z", _cover_paint(c, theme)) + detail + line(outline, theme.cover_ink, 1.3)
    c.add(c.fade(body, (16.5, 1), (23, 0), across=True))
    return c


def under(theme: Theme) -> Canvas:
    c = Canvas(PERIOD, 32, 8)
    if theme is SNOW:
        c.add_wrapped(_icicles(c, theme, 14, 16.5, 11))
    else:
        for x in (24, 71, 118, 152):
            c.add(move(cord(f"M0 0q4 5 0 8t{c.rng.choice((-2, 3))} {c.rng.randint(4, 6)}", theme.wood, 1.3), x, 15))
        if theme is FOREST:
            vine = line("M0 0v12", theme.cover_ink, 1) + inked(
                leaf(0, 7, 6, 150) + leaf(0, 10, 6, 40), theme.cover[2], theme.cover_ink, 0.8
            )
            c.add(*(move(vine, x, 15) for x in (46, 97, 168)))
    stones = []
    for left, right in divide(c.rng, PERIOD, 9):
        x, top_y, low = (left + right) / 2, c.between(1, 4), c.between(17, 21 if theme is SNOW else 24)
        corners = [
            (left - 1, 7),
            (x, top_y - 1),
            (right + 1, 6),
            (right + 1, 16),
            (x + c.between(-3, 3), low + 2),
            (left - 1, 16),
        ]
        stones.append((rounded(corners, 0.35 if theme is SNOW else 0.5), x))
    edge = "".join(d for d, _ in stones)
    c.add(c.wash((2, theme.earth, 0), (7, theme.earth, 1), (15, theme.earth, 1), (15.5, theme.earth, 0)))
    c.add(line("M-5 15.5H185", INK, 2), c.clip(box(0, 14, PERIOD, 18), c.wrapped(line(edge, INK, 3.2))))
    c.add_wrapped(*(stone(c, theme, d, x, 11) for d, x in stones))
    c.add_wrapped(fill(edge, c.ramp((3, "#28122c", 0), (22, "#28122c", 0.5))))
    return c


def side(theme: Theme) -> Canvas:
    c = Canvas(24, 120, 6)
    stones = []
    for high, low in divide(c.rng, 120, 6):
        y, left, right = (high + low) / 2, c.between(2, 4), c.between(18, 23)
        corners = [
            (left + 1.5, high),
            (right - 4, high - 1),
            (right, y),
            (right - 4, low + 1),
            (left + 2, low + 1),
            (left, y),
        ]
        stones.append((rounded(corners, 0.35 if theme is SNOW else 0.5), y))
    edge = "".join(d for d, _ in stones)
    c.add(fill(box(6, 0, 7, 120), theme.earth), line("M6-5V125", INK, 2))
    c.add(c.clip(box(0, 0, 7.5, 120), c.wrapped(line(edge, INK, 3.2), vertical=True)))
    c.add(c.wrapped("".join(stone(c, theme, d, 14, y) for d, y in stones), vertical=True))
    return c
