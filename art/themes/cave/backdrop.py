"""The cavern: a toothed ceiling, pillars in the gloom, old workings and glowing hollows."""

from ..canvas import Canvas, fill, line, mix, move, num
from ..landscape import WIDTH, sky, skyline
from ..shapes import Point, divide, leaf, oval, ring, rounded
from .crystals import cluster
from .dripstone import column, mass, spike, teeth
from .paint import AMBER, AMETHYST, JADE, ROSE, beyond, crisp, halo

GLOW: str = "#8fe0dc"


def _spots(c: Canvas, count: int, shortest: float, longest: float) -> list[Point]:
    return [((a + b) / 2, c.between(shortest, longest)) for a, b in divide(c.rng, WIDTH, count, 0.45)]


def gloom() -> Canvas:
    return sky((0, "#3c4c7c"), (150, "#405c8a"), (320, "#467896"), (470, "#579ca6"), (720, "#4a8496"))


def ceiling() -> Canvas:
    c = Canvas(WIDTH, 300, 3)
    for edge, colour, spots in (
        (skyline(128, (3, 24, 1), (7, 10, 0), (19, 4, 2)), "#39487a", _spots(c, 7, 60, 125)),
        (skyline(72, (2, 22, 3), (5, 14, 1), (17, 5, 0)), "#343a68", _spots(c, 7, 60, 135)),
        (skyline(24, (3, 12, 5), (8, 8, 2), (21, 3, 1)), "#2c2c56", _spots(c, 6, 55, 140)),
    ):
        c.add(teeth(c, edge, spots, colour, "#88a8dc"), mass(c, edge, colour, "#88a8dc", hanging=True))
    for x in (150, 520, 790, 1130):
        # Glow-worms on their threads.
        for dx in (-26, -9, 6, 24):
            y = c.between(70, 170)
            c.add(line(f"M{x + dx} {num(y - 50)}v50", GLOW, 1, 0.13), halo(x + dx, y, 7, GLOW, 0.06))
            c.add(fill(oval(x + dx, y, 1.5, 2), GLOW, 0.75))
    return c


def _wall(c: Canvas, colour: str, shrink: float) -> str:
    """The cavern's far wall, pierced by toothed hollows that the glow comes through."""
    holes, fangs = "", ""
    for x, y, rx, ry in ((270, 300, 165, 185), (725, 320, 190, 185), (1135, 310, 122, 165)):
        holes += rounded(ring(c.rng, x, y, rx * shrink, ry * shrink, 17, 0.1), 0.35)
        for share in (-0.58, -0.36, -0.08, 0.24, 0.52):
            roof = y - ry * shrink * (1.1 - share * share * 0.55)
            fangs += fill(spike(c.rng, x + share * rx * shrink, roof, 17 * shrink, c.between(50, 105) * shrink), colour)
    return beyond(holes, colour) + fangs


def far() -> Canvas:
    c = Canvas(WIDTH, 560, 5)
    thin = "".join(column(c, x, y, 8, "#467a97", GLOW) for x, y in ((335, 290), (660, 300)))
    stout = "".join(column(c, *p, "#3c5a86", GLOW) for p in ((60, 210, 22), (490, 235, 18), (965, 200, 24)))
    beds = "".join(
        leaf(a, c.between(70, 125), c.between(40, 110), c.between(-7, 3), 0.07) for a, _ in divide(c.rng, 1200, 16, 0.5)
    )
    wall = _wall(c, "#41688d", 1) + crisp(fill(beds, "#467094"))
    # The layer sinks as the camera climbs, so its rock dissolves instead of meeting the ceiling.
    c.add(c.fade(crisp(_wall(c, "#4a849c", 0.74) + thin) + wall, (10, 0), (130, 1)))
    c.add(c.fade(c.wrapped(stout), (0, 0), (90, 1)))
    edge = skyline(395, (3, 22, 0), (7, 12, 2), (16, 5, 1))
    c.add(crisp(teeth(c, edge, _spots(c, 7, -70, -140), "#437090", GLOW) + mass(c, edge, "#437090", GLOW)))
    return c


def _toadstool(x: float, y: float, scale: float, turn: float, colour: str, rock: str) -> str:
    stem = fill("M-9 20Q-2-30-5-62H5Q5-30 10 20Z", mix(rock, GLOW, 0.1))
    gills = fill(oval(0, -61, 33, 7), mix(rock, GLOW, 0.38))
    cap = fill("M-37-60C-34-98 34-98 37-60Q0-69-37-60Z", mix(rock, colour, 0.3))
    spots = fill(oval(-16, -75, 5, 3) + oval(4, -81, 4, 2.4) + oval(19, -72, 4, 2.6), mix(rock, colour, 0.52))
    return move(gills + stem + cap + spots, x, y, scale, turn)


def _derrick(x: float, y: float, rock: str) -> str:
    """A leaning tower of pit props with a lantern."""
    wood = mix(rock, "#6a5a70", 0.3)
    legs = line("M-34 30L-9-150M34 30L9-150M-14-128L52-162", wood, 6)
    braces = line("M-30 0L23-48-17-92 12-128M30 0L-23-48 17-92-12-128M12-108L34-152", wood, 3.5)
    lamp = line("M47-158v20", wood, 1.5) + halo(47, -131, 26, AMBER, 0.06)
    lamp += fill("M42-137h10l-1 12h-8Z", mix(rock, AMBER, 0.7)) + fill("M39-136l8-6 8 6Z", wood)
    return move(legs + braces + lamp, x, y, turn=-2)


def _gems(x: float, y: float, scale: float, colour: str, rock: str) -> str:
    return move(halo(0, -11, 27, colour, 0.035) + cluster(colour, haze=rock), x, y, scale)


def mid() -> Canvas:
    c = Canvas(WIDTH, 420, 9)
    rock, edge = "#3a5680", skyline(250, (2, 34, 1), (5, 20, 0), (13, 7, 2))
    c.add(_derrick(390, edge(390), rock), move(_derrick(0, 0, rock), 1075, edge(1075), 0.8))
    for x, scale, turn, colour in ((690, 1.5, -6, ROSE), (748, 0.9, 12, ROSE), (150, 1.1, 7, JADE)):
        c.add(_toadstool(x, edge(x), scale, turn, colour, rock))
    spots = ((40, -190), (255, -120), (565, -170), (880, -215), (1190, -110))
    c.add(teeth(c, edge, spots, rock, GLOW))
    c.add(*(_gems(x, edge(x) + 9, s, tone, rock) for x, s, tone in ((470, 2.2, AMETHYST), (985, 2.7, JADE))))
    c.add(mass(c, edge, rock, GLOW))
    return c


def near() -> Canvas:
    c = Canvas(WIDTH, 280, 12)
    rock, edge = "#34426e", skyline(178, (3, 22, 2), (7, 13, 1), (17, 6, 0))
    for x, scale, turn in ((330, 0.7, -9), (362, 0.45, 14), (1010, 0.6, 8)):
        c.add(_toadstool(x, edge(x), scale, turn, JADE, rock))
    c.add(teeth(c, edge, ((190, -135), (480, -75), (770, -105), (920, -60), (1150, -140)), rock, GLOW))
    for x, scale, colour in ((70, 2.0, AMETHYST), (630, 2.3, AMETHYST), (845, 1.3, ROSE)):
        c.add(_gems(x, edge(x) + 9, scale, colour, rock))
    c.add(mass(c, edge, rock, GLOW))
    low = skyline(262, (4, 8, 0), (11, 7, 1))
    c.add(crisp(teeth(c, low, _spots(c, 6, -45, -85), "#2e3862", GLOW) + mass(c, low, "#2e3862", GLOW)))
    return c
