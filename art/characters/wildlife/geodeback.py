"""A stout cave crab that lives in a split geode, and fires its crystals."""

from ..mob import Mood, Motion, animate, eye
from ..paint import (
    CREAM,
    INK,
    WHITE,
    Tones,
    dot,
    fade,
    fill,
    glow,
    inked,
    line,
    oval,
    part,
    place,
    solid,
    sparkle,
    turn,
    within,
    xy,
)
from ..sheet import Rows
from .features import blush, brows, gasp, grin

STONE = Tones("#d2c8c3", "#a0969b", "#706882")
SHELL = Tones("#ffb478", "#f57d4b", "#cd503c")
CARAPACE = Tones("#ffdca5", "#ffaf69", "#e17d4b")
FAR_SHELL = Tones("#e6824b", "#cd5f3c", "#a04637")
AMETHYST = Tones("#fae1ff", "#cd8cfa", "#9655dc")
CHARGED = Tones("#ffffff", "#ffe1ff", "#f5a0f5")
LIGHT: str = "#ffaaff"


def _crystal(tones: Tones, ink: float = 1) -> str:
    outline = "M-2.4 0L-3.4-9.4L0-14L3.4-9.4L2.4 0Q0 1.2-2.4 0Z"
    return part(
        fill(outline, tones.base),
        fill("M0-14L3.4-9.4L2.4 0L.8.6L1.2-8.8Z", tones.shade),
        fill("M0-14L-3.4-9.4L-1.2-8.6L1.2-8.8Z", tones.light),
        line("M-1.7-7.4L-1.3-3", WHITE, 0.7, 0.85),
        line(outline, INK, ink),
    )


def _geode(charge: float) -> str:
    tones = CHARGED if charge >= 1 else AMETHYST
    pits = "".join(
        fill(oval(x, y, r, r * 0.7), STONE.shade) for x, y, r in ((-17, 7, 1.8), (-12, 11, 1.1), (2, 12, 1.6))
    )
    cracks = line("M-7 6l1.6 4l-2 3l1 4M-5.4 10l3 .6M-22 1l3.4 1.4", "#554b64", 0.8)
    rock = solid(
        "M-21-6L-15-13L-3-17L10-16L19-10L22-1L20 9L12 16L-2 18L-14 15.6L-21 9L-23 1Z", STONE, pits + cracks, 3, 1.5
    )
    rim = "M-19.6-1L-16-7.4L-7-11L5-11.4L15-8L19.6-1.4L16.6 6L7 10.4L-5 10.6L-15 7Z"
    bands = inked(rim, "#f5ebe6", 1.1) + place(fill(rim, "#87d2e6"), scale=(0.9, 0.86))
    bands += place(fill(rim, WHITE), scale=(0.82, 0.75))
    hollow = oval(0, -0.4, 14.6, 7.2)
    druse = ""
    for index in range(16):
        x, y = turn((1, 0), index * 22.5)
        druse += place(_crystal(tones, 0.8), (x * 15.6, y * 8.4 - 0.4), index * 22.5 - 90, (0.7, 0.4))
    bands += fill(hollow, "#55288c") + within(hollow, druse) + line(hollow, "#55288c", 0.7)
    spires = "".join(
        place(_crystal(tones, round(1.05 / size, 1)), at, angle, size * (1 + charge * 0.12))
        for at, angle, size in (
            ((-6, 2), -26, 1.1),
            ((5.4, 2), 34, 1.15),
            ((-0.6, 2.6), 6, 1.55),
            ((-4.6, 4.6), -40, 0.6),
            ((3, 5), 28, 0.66),
        )
    )
    shine = glow(0, -7, 17, 15, WHITE, round(charge * 0.45, 2)) if charge else ""
    return rock + place(bands + spires + shine, (-1, -6), -9)


def _claw(tones: Tones, gape: float) -> str:
    """Points right, from its wrist."""
    thumb = solid("M2 1Q7 4.6 12.6 2.6Q10.6 8.4 2.6 6.4Z", tones, fill("M9.4 0h5v8H8Z", CREAM.base), 1, 1.2)
    shine = line("M-2.4-1.6q1.2-2.2 3.8-2.6", WHITE, 1.1, 0.8) + fill("M10.4-7l5 3v6H9Z", CREAM.base)
    hand = solid("M-5 1.6C-5.6-8 10-9.6 13.6-.4Q8-2.4 5.4.6Q4.4 2.6 5 5.6C1 8.4-4.6 6.6-5 1.6Z", tones, shine, 1.6, 1.3)
    return place(thumb, angle=gape) + hand


def _leg(tones: Tones, splay: int) -> str:
    joint = line("M-9-7.4Q-5-8.6-1-6", INK, 0.7) + fill("M-9-3.4L0-4V0H-9Z", CREAM.shade)
    leg = solid("M4-15C-4-17-10-10-5-.7Q-2.4-2.4-1.4-6.4L4-8Z", tones, joint, 1.3)
    return place(leg, scale=(splay, 1))


def _head(mood: Mood, charge: float) -> str:
    marks = fill(oval(16, -4.4, 12, 4.6), CREAM.base) + blush(6.6, -16.4, 3.6) + blush(25, -16.8, 2.8)
    marks += dot(8, -26.6, 0.9, SHELL.shade) + dot(5.4, -24, 0.7, SHELL.shade) + dot(16.6, -27.2, 0.8, SHELL.shade)
    head = solid(
        "M1-17L-1.6-21.6L2.6-22.6L2-27.4L6.6-27.4C12-31 20-30.6 23.4-27L27.4-27.4L26.6-23.4L29.6-21.6L27.4-18"
        "C27.6-9 22-5.6 14.6-5.6S1-9 1-17Z",
        CARAPACE,
        marks,
        2,
        1.4,
    )
    face = eye((11.6, -20.4), (2.8, 3.5), mood, "#b464e6") + eye((22, -20.6), (2.3, 3.3), mood, "#b464e6", far=True)
    if mood is not Mood.CALM:
        return head + face + gasp(17.4, -14.2)
    face += brows((11.6, -25.4), (21.8, -25.4), 26 if charge else 10)
    return head + face + (grin((17.2, -16)) if charge else line("M14.6-15.6Q17.2-12.8 19.8-15.8", INK, 1))


def _draw(motion: Motion, charge: float = 0) -> str:
    legs = "".join(
        motion.foot(_leg(tones, splay), x, side, 2)
        for tones, splay, x, side in (
            (FAR_SHELL, -1, 13, -1),
            (FAR_SHELL, 1, -13, -1),
            (FAR_SHELL, 1, -1, 1),
            (SHELL, 1, -20, 1),
            (SHELL, 1, -7, -1),
        )
    )
    calm = motion.mood is Mood.CALM
    raised = charge if calm else 0.7
    gape = raised * 22 if raised else 4 + motion.sway * 9
    halo = glow(-8, -36, 27, 23, LIGHT, round(charge * 0.8, 2)) if charge > 0.5 else ""
    figure = place(_geode(charge), (-8, -25.4 + motion.sway * 0.4), -4)
    figure += place(_claw(FAR_SHELL, gape), (25, -9.4 - raised * 3), -24 - raised * 26, 0.76)
    figure += _head(motion.mood, charge) + place(_claw(SHELL, gape), (1.4, -8.2), -raised * 14, 0.9)
    glint = sparkle(-16, -44, 2.8 + motion.sway) if calm else ""
    return halo + legs + motion.body(figure + glint)


def _attack() -> list[str]:
    def gathering(radius: float, size: float) -> str:
        return "".join(
            sparkle(*turn((radius, 0), angle, (-8, -38)), size, "#ffe6ff") for angle in (-165, -120, -70, -25)
        )

    rays = "L".join(xy(turn((3.4 if index % 2 else 10 - index % 4 * 1.5, 0), index * 22.5)) for index in range(16))
    flash = glow(0, 0, 12, 12, LIGHT, 0.8) + inked(f"M{rays}Z", WHITE, 0.8, AMETHYST.base)
    return [
        _draw(Motion(0.04, -2, sway=-0.6), 0.6) + gathering(29, 2.8),
        _draw(Motion(0.07, -5, stride=0.5, sway=-1), 1) + gathering(24, 4.4),
        _draw(Motion(-0.04, 8, 1, stride=-0.8, sway=2), 0.8) + place(flash, (13, -43), -10),
        _draw(Motion(0.04, 2, sway=1), 0.2) + fade(sparkle(21, -45, 3.4, LIGHT) + dot(15, -50, 1.1, LIGHT), 0.85),
    ]


def rows() -> Rows:
    return [*animate(_draw, (62, 48), place(_crystal(AMETHYST), (0, 6)), waddle=2), _attack()]
