"""The roof above the far wall, and the panelling before it. No top edge is level, so none looks like a floor."""

from ..canvas import Canvas, darker, fill, inked, lighter, line, mix, move
from ..landscape import WIDTH
from ..shapes import arch, box, leaf, oval, sparkle
from .colours import LIGHT, PAPER, RAFTER, ROOF, ROSE, SAGE
from .wall import FRAME, GILT


def ceiling() -> Canvas:
    c = Canvas(16, 720)
    c.add(c.wash((0, darker(ROOF, 0.22), 1), (220, ROOF, 1), (400, RAFTER, 1)))
    c.add(fill(box(7, 0, 1, 720), "#381c3c", 0.08), fill(box(8, 0, 1, 720), LIGHT, 0.04))
    return c


def _chandelier() -> str:
    out = fill(oval(0, 92, 66, 50), LIGHT, 0.06) + fill(oval(0, 92, 50, 36), LIGHT, 0.08)
    out += line("M0-5V118M-38 104Q-32 128 0 112Q32 128 38 104M-17 100Q-14 116 0 112Q14 116 17 100", GILT, 2.5)
    out += fill(leaf(0, 108, 24, 90, 0.5) + oval(0, 80, 4, 7), GILT)
    for x, y in ((-38, 104), (-17, 100), (17, 100), (38, 104)):
        out += fill(oval(x, y - 19, 9), LIGHT, 0.2) + fill(box(x - 2.5, y - 13, 5, 13), lighter(PAPER))
        out += fill(oval(x, y, 6, 2), GILT) + fill(leaf(x, y - 14, 10, -90, 0.6), LIGHT)
    return out


def _bunting() -> str:
    out = line("M-160 76Q0 180 160 76", FRAME, 1.5)
    for i in range(2, 11):
        t = i / 12
        colour = mix((ROSE, PAPER, SAGE)[i % 3], ROOF, 0.3)
        out += move(fill("M-10 0H10L0 22Z", colour), 320 * t - 160, 76 + 208 * t * (1 - t), turn=33 - 66 * t)
    return out


def rafters() -> Canvas:
    """Roof trusses. They are part of the building, so they should not drift as clouds do."""
    c = Canvas(WIDTH, 300)
    wood = mix(ROOF, RAFTER, 0.35)
    braces = "M0 200C-6 100-70 30-160 8M0 200C6 100 70 30 160 8"
    truss = ""
    for d, width in ((oval(-36, 44, 25) + oval(36, 44, 25), 6), (braces, 15), ("M0-9V310", 20)):
        truss += line(d, darker(ROOF, 0.24), width + 4) + line(d, wood, width)
        truss += move(line(d, lighter(wood, 0.1), width / 5), -width / 4, 0)
    c.add_wrapped(*(move(truss, x, 0) for x in range(160, WIDTH, 320)))
    boss = inked(leaf(0, -14, 48, 90, 0.5), wood, darker(ROOF, 0.24), 2)
    c.add_wrapped(*(move((_bunting(), _chandelier())[i % 2] + boss, i * 320, 0) for i in range(4)))
    return c


def _panel(d: str, colour: str) -> str:
    return move(line(d, lighter(colour, 0.2), 3), 1, 1.5) + inked(d, darker(colour, 0.04), darker(colour, 0.11), 2)


def _palm(colour: str) -> str:
    out = ""
    for i, turn in enumerate((-66, 66, -42, 42, -18, 16)):
        blade = fill(leaf(0, -18, 62 + i * 5, -90, 0.26), darker(colour, 0.08 - i // 2 * 0.04))
        out += move(blade + line("M0 0V-68", lighter(colour, 0.2), 1.5), 0, 0, turn=turn)
    return out


def screen() -> Canvas:
    """A carved screen, with lamps and ferns on its posts."""
    c = Canvas(WIDTH, 420)
    colour = mix(SAGE, PAPER, 0.25)
    crest = "M-128 196C-84 214-62 160 0 156C62 160 84 214 128 196"
    bay = (
        fill(crest + "V430H-128Z", colour)
        + line(crest, darker(colour, 0.12), 13)
        + line(crest, lighter(colour, 0.15), 9)
    )
    for x, top in ((-84, 218), (-28, 188), (28, 188), (84, 218)):
        bay += _panel(arch(x, 400, 40, 400 - top), colour) + fill(sparkle(x, top + 26, 8), lighter(colour, 0.3))
    c.add_wrapped(*(move(c.symbol(bay), x, 0) for x in range(128, WIDTH, 256)))
    post = inked(box(-11, 170, 22, 260), lighter(colour, 0.08), darker(colour, 0.12), 2)
    post += line("M0 190V420", darker(colour, 0.08), 3)
    urn = inked("M-17 142H17Q20 164 7 170H-7Q-20 164-17 142Z", mix(ROSE, PAPER, 0.4), FRAME, 2)
    fern = move(_palm(mix("#8fae84", PAPER, 0.25)), 0, 152, 0.8) + urn
    lamp = fill(oval(0, 136, 34), LIGHT, 0.25) + fill("M-9 170L-4 150H4L9 170Z", FRAME)
    lamp += inked(oval(0, 136, 17), LIGHT, GILT, 2) + fill(leaf(0, 121, 10, -90, 0.8), FRAME)
    knob = inked(oval(0, 160, 11), lighter(colour, 0.12), darker(colour, 0.12), 2)
    c.add_wrapped(*(move(post + head, i * 256, 0) for i, head in enumerate((lamp, fern, knob, fern, knob))))
    return c


def panelling() -> Canvas:
    c = Canvas(WIDTH, 280)
    colour = mix(SAGE, "#5f8a80", 0.38)
    crest = "M-80 118Q0 166 80 118"
    bay = (
        fill(crest + "V290H-80Z", colour)
        + line(crest, darker(colour, 0.12), 14)
        + line(crest, lighter(colour, 0.14), 10)
    )
    bay += _panel("M-56 150Q0 172 56 150V258H-56Z", colour)
    petals = "".join(leaf(0, 210, 24 if turn % 90 == 0 else 16, turn, 0.4) for turn in range(0, 360, 45))
    bay += fill(petals, lighter(colour, 0.12)) + fill(oval(0, 210, 4), mix(colour, GILT, 0.6))
    c.add_wrapped(*(move(c.symbol(bay), x, 0) for x in range(80, WIDTH, 160)))
    edge = darker(colour, 0.13)
    post = inked(box(-11, 108, 22, 180), lighter(colour, 0.07), edge, 2) + line("M-4 126V280M4 126V280", edge, 1.5, 0.6)
    post += inked("M-7 107C-22 92-4 86 0 76C4 86 22 92 7 107Z", mix(colour, GILT, 0.4), edge, 2)
    post += inked(oval(0, 109, 15, 4), lighter(colour, 0.14), edge, 2)
    c.add_wrapped(*(move(post, x, 0) for x in range(0, WIDTH, 160)))
    return c
