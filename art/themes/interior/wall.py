"""The far wall: papered bays under timber arches, with curtained windows and pictures."""

from ..canvas import Canvas, darker, fill, inked, lighter, line, mix, move
from ..landscape import WIDTH
from ..shapes import arch, box, leaf, oval, sparkle
from .colours import LIGHT, PAPER, RAFTER, ROSE

BAY = 320
GILT, FRAME = "#dcb97e", "#c5a282"
VAULT = "M-160 128C-150 54-70 30 0 12C70 30 150 54 160 128"


def _paper(c: Canvas) -> str:
    tone = mix(PAPER, "#c89a70", 0.26)
    sprig = c.symbol(fill(leaf(0, 4, 12, -90) + leaf(0, 6, 9, -145) + leaf(0, 6, 9, -35) + oval(0, 9, 1.5), tone))
    stripe = fill(box(-12, 0, 24, 560), lighter(PAPER, 0.2)) + line("M-20 0V560", tone, 1, 0.6)
    column = c.symbol(stripe + "".join(move(sprig, 0, y) for y in range(20, 560, 56)))
    return "".join(move(column, x, i % 2 * -28) for i, x in enumerate(range(-160, 161, 40)))


def _window(c: Canvas) -> str:
    """Frosted, leaded glass, which shows nothing of outside."""
    d = arch(0, 290, 112, 206)
    leads = "".join(f"M-60 {y}l120 160M60 {y}l-120 160" for y in range(-64, 300, 32))
    panes = "".join(
        f"M{x} {y}l12 16-12 16-12-16Z" for x, y in ((-24, 176), (36, 224), (24, 144), (-36, 256), (-12, 96))
    )
    glass = fill(box(-60, 80, 120, 220), LIGHT) + fill(panes, "#fadfa8") + line(leads, "#ecd5a6", 1.2)
    out = line(d, darker(PAPER, 0.1), 20) + c.clip(d, glass + line("M0 80V290M-60 144H60M-60 216H60", FRAME, 4))
    out += line(d, FRAME, 10) + line(arch(0, 290, 118, 209), lighter(FRAME, 0.3), 2)
    drape = "M-84 112H-22Q-28 192-66 230Q-54 270-56 312Q-64 320-71 313Q-80 320-88 312Q-90 266-80 230Q-90 170-84 112Z"
    folds = line("M-40 114Q-44 186-71 228M-64 114Q-62 180-75 228M-73 236Q-70 280-71 312", darker(ROSE, 0.1), 3)
    folds += line("M-30 116Q-35 170-54 206M-52 116Q-53 160-62 196M-76 116Q-77 160-76 196", lighter(ROSE, 0.22), 3)
    curtain = c.symbol(inked(drape, ROSE, darker(ROSE, 0.12)) + folds + line("M-81 229q8 5 16 1", GILT, 5))
    out += curtain + f'<g transform="scale(-1 1)">{curtain}</g>'
    swags = "M-88 106" + "q29.3 7 58.7 0" * 3 + "v12" + "q-29.3 34-58.7 0" * 3 + "Z"
    out += inked(swags, mix(ROSE, LIGHT, 0.1), darker(ROSE, 0.12)) + line("M-88 118" + "q29.3 34 58.7 0" * 3, GILT, 2.5)
    return out + fill("".join(oval(x, 111, 5) for x in (-88, -29, 29, 88)), GILT)


def _picture(c: Canvas, d: str, scene: str) -> str:
    return move(line(d, darker(PAPER, 0.12), 9), 2, 3) + c.clip(d, scene) + line(d, FRAME, 9) + line(d, GILT, 5)


def _ship(c: Canvas) -> str:
    scene = fill(box(-60, -50, 120, 100), "#d2d6bc") + fill("M-60 20" + "q10 7 20 0" * 6 + "V50H-60Z", "#a9c0b2")
    scene += fill("M-26 12H28L18 26H-18Z", RAFTER) + fill("M2 9V-30Q24-12 24 9ZM-2 9V-22Q-16-8-22 9Z", LIGHT)
    return line("M-34-42L0-66 34-42", FRAME, 1.5) + _picture(c, oval(0, 0, 58, 44), scene)


def _stars(c: Canvas) -> str:
    points = ((-24, 16), (-10, -4), (10, 4), (24, -18), (20, 26), (-18, -26))
    scene = fill(box(-50, -50, 100, 100), "#b9b2b4") + line("M-24 16L-10-4 10 4 24-18M10 4L20 26", LIGHT, 1, 0.6)
    scene += fill("".join(sparkle(x, y, 6) for x, y in points), LIGHT)
    return line("M-24-40L0-68 24-40", FRAME, 1.5) + _picture(c, oval(0, 0, 46), scene)


def _sconce() -> str:
    halo = fill(oval(0, -22, 26), LIGHT, 0.2) + fill(oval(0, -22, 16), LIGHT, 0.3)
    arm = fill(leaf(0, 0, 26, 90, 0.4) + "M-9-2H9Q0 10-9-2Z", FRAME)
    return halo + arm + fill(box(-3, -17, 6, 15), LIGHT) + fill(leaf(0, -17, 13, -90, 0.6), "#fbd384")


def wall() -> Canvas:
    c = Canvas(WIDTH, 560)
    face = VAULT + "V570H-160Z"
    paper = c.symbol(fill(face, PAPER) + c.clip(face, _paper(c) + line(VAULT, darker(PAPER, 0.3), 44, 0.2)))
    window, sconces = c.symbol(_window(c)), move(_sconce(), -104, 196) + move(_sconce(), 104, 196)
    bays = (window, move(_ship(c), 0, 166) + sconces, window, move(_stars(c), 0, 166) + sconces)
    c.add_wrapped(*(move(paper + bay, i * BAY + BAY / 2, 0) for i, bay in enumerate(bays)))
    rib = line(VAULT, darker(RAFTER, 0.12), 19) + line(VAULT, RAFTER, 15) + line(VAULT, lighter(RAFTER, 0.2), 3)
    rib += inked("M0 1l13 14-13 18-13-18Z", FRAME, darker(RAFTER, 0.12)) + fill(sparkle(0, 16, 7), GILT)
    c.add_wrapped(*(move(rib, x + BAY / 2, 0) for x in range(0, WIDTH, BAY)))
    post = fill(box(-19, 130, 40, 440), darker(PAPER, 0.3), 0.2) + inked(box(-13, 130, 26, 440), FRAME, RAFTER, 2)
    post += line("M-5 160V560M5 160V560", RAFTER, 2) + line("M-9 160V560", lighter(FRAME, 0.2), 2)
    post += inked("M-21 124Q0 108 21 124Q24 140 13 150H-13Q-24 140-21 124Z", FRAME, darker(RAFTER, 0.1), 2)
    post += fill("".join(leaf(0, 146, 21, turn, 0.3) for turn in (-125, -90, -55)), GILT)
    c.add_wrapped(*(move(post, x, 0) for x in range(0, WIDTH, BAY)))
    return c
