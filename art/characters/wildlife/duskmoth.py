"""A fluffy moth with a sunset on its wings. It is pale and warm, to stand out from the dark of the caves."""

from ..mob import Mood, Motion, animate, eye
from ..paint import (
    GOLD,
    INK,
    Tones,
    dot,
    glow,
    inked,
    line,
    oval,
    part,
    place,
    scalloped,
    solid,
    sparkle,
)
from ..sheet import Rows
from .features import blush, gasp

FLUFF = Tones("#ffffff", "#fff5e1", "#e6c3c3")
VELVET = Tones("#dcbefa", "#b991e6", "#9669c8")
FOREWING = Tones("#ffc896", "#f5879b", "#c85f96")
HINDWING = Tones("#e69be1", "#b473dc", "#8755b9")
LIGHT: str = "#8cffe6"
# Each frame of a beat: the wings' angle, their spread, and how far the body has risen.
BEAT: tuple[tuple[float, float, float], ...] = ((24, 0.86, 0), (2, 1, 1), (-30, 0.84, 2.6), (-6, 0.68, 1.6))


def _spot(x: float, y: float, size: float, lit: bool) -> str:
    rings = dot(0, 0, 4.6, "#50327d") + dot(0, 0, 3.6, "#3cf0d2" if lit else "#9687aa")
    if lit:
        rings = glow(0, 0, 8, 8, "#fffad2", 0.9) + rings + glow(0, 0, 2.8, 2.8, "#f0fff5") + dot(0, 0, 1.3)
    return place(part(rings), (x, y), scale=size)


def _wings(angle: float, lit: bool) -> str:
    """One side's pair, spread to the left of their root. The hind one moves less."""
    fore = "M0 1C-2-9-12-18-23-18C-28-17.6-27.6-13-26.4-11Q-27.6-7-24.6-5Q-24.6-.6-20.4-.2C-15 4-6 3.6 0 1Z"
    fringe = line("M-24-19Q-29-14-26.4-11Q-27.6-7-24.6-5Q-24.6-.6-20.4-.2l2 2", "#fff0c8", 4.6)
    veins = line("M-2 0Q-7-9-16-14.6M-2 0Q-8 0-16 .6M-2 0L-12-5", FOREWING.shade, 0.7)
    hind = "M0-1C-7-3-17-1-19 5Q-20.4 9.4-17 11Q-17 14-18.4 17.6Q-14 17-12 13.4C-5 14-1 7 0-1Z"
    hem = line("M-19 3Q-20.4 9.4-17 11L-18 17L-12 13.4Q-8 14-5 11", "#ffe1f0", 3.8)
    return place(solid(hind, HINDWING, hem, 1.4, 1.25) + _spot(-11, 6, 0.66, lit), angle=angle * 0.6) + place(
        solid(fore, FOREWING, veins + fringe, 1.6, 1.3) + _spot(-16.4, -8, 1, lit), angle=angle
    )


def _antenna() -> str:
    barbs = line("M0-2Q.4-8 3.6-12M.4-5l-2-1.8M1.2-8l-1.4-2.2M.4-5l2.8-.6M1.4-8l3-.2", "#c8782d", 0.6)
    plume = "M0-2.4Q-3.2-4-2.2-6.4Q-2.8-9-.8-10.2Q0-13 2-12.8Q4-14.6 5.4-13.6Q6.4-11 5.4-9.6Q6-7 4-6Q3.6-3 0-2.4Z"
    return part(line("M0 2V-3", INK, 1.3), solid(plume, GOLD, barbs, 1, 1))


def _draw(motion: Motion, angle: float | None = None, spread: float = 0.9) -> str:
    mood = motion.mood
    lit = mood is not Mood.OUT
    pair = _wings((28 if lit else -22) if angle is None else angle, lit)
    wings = place(pair, (6, -21), scale=(-0.82 * spread, 0.94)) + place(pair, (-2, -21), scale=(spread, 1))
    bands = line("M-7 2Q0 6 7 2M-6 6.4Q0 10 6 6.4", FLUFF.base, 1.7)
    belly = solid("M-6-3C-8 5-4 10.4 0 12C4 10.4 8 5 6-3Z", VELVET, bands, 1.6, 1.3)
    ruff = solid(
        scalloped(2.4, -17.8, 10.6, 4.8, 10, 0.54), FLUFF, line("M-3-16l1 2M2.6-15v2M8-16l-1 2", FLUFF.shade, 0.7)
    )
    paws = "".join(inked(oval(x, -11, 1.8, 2.2), VELVET.base, 1) for x in (0.4, 6.4))
    cheeks = blush(-2.4, -22.6, 3.4) + blush(11.6, -23, 2.6)
    head = solid(
        scalloped(3.4, -27, 10, 8, 12, 0.6),
        FLUFF,
        cheeks + line("M2-34q1.4 .6 1.4 2.4M5.4-34l.2 1.6", FLUFF.shade, 0.8),
        1.7,
        1.3,
    )
    face = eye((0.8, -26.6), (2.7, 3.4), mood, "#3cd2c8") + eye((9.4, -26.8), (2.2, 3.2), mood, "#3cd2c8", far=True)
    face += line("M3.6-22.6q1 1.5 2 .2q1 1.3 1.9-.3", INK, 0.8) if mood is Mood.CALM else gasp(5.4, -21.6, 1.6)
    droop = motion.sway * 5 + (0 if lit else 22)
    antennae = place(_antenna(), (0, -34), -14 - droop, (-0.9, 0.9)) + place(_antenna(), (7, -34), 10 + droop, 0.85)
    return motion.body(wings + place(belly, (1.4, -13), 26 + motion.sway * 5) + paws + ruff + antennae + head + face)


def _flutter(lean: float) -> list[str]:
    frames = []
    for index, (angle, spread, lift) in enumerate(BEAT):
        # Each mote takes two beats to fall, starting where the one above it ends, so that the loop has no seam.
        falls = ((x, (index + 4 * lap) / 8) for x in (-15, 17) for lap in (0, 1))
        dust = "".join(sparkle(x - fall * lean, -12 + fall * 13, 2.6 - fall * 1.6, LIGHT) for x, fall in falls)
        frames.append(dust + _draw(Motion(0, lean, lift, sway=-angle / 24), angle, spread))
    return frames


def rows() -> Rows:
    _, _, hurt, die = animate(_draw, (50, 44), sparkle(0, 0, 6, LIGHT), waddle=0)
    return [_flutter(0), _flutter(9), hurt, die]
