"""A plump frog, so fond of sitting that moss has grown on it, under a lily pad in flower."""

from enum import Enum, auto

from ..mob import Mood, Motion, animate, eye
from ..paint import (
    CREAM,
    GOLD,
    INK,
    WHITE,
    Tones,
    dot,
    fill,
    inked,
    line,
    oval,
    part,
    place,
    scalloped,
    solid,
    tube,
)
from ..sheet import Rows
from .features import blush, gasp, grin

SKIN = Tones("#e6f58c", "#b4d750", "#78aa3c")
FAR_SKIN = Tones("#a5c84b", "#87b43c", "#5f8f36")
MOSS = Tones("#87be4b", "#5a963c", "#3f7836")
PAD = Tones("#87e1a5", "#3cb482", "#28876e")
PETAL = Tones("#fff0f5", "#ffb4d2", "#f078aa")
BELLY: str = "#fffad2"


class Leap(Enum):
    NONE = auto()
    RISING = auto()
    FALLING = auto()


def _petal() -> str:
    return solid("M0 0C-3.8-2-3-6.4 0-9C3-6.4 3.8-2 0 0Z", PETAL, depth=1, ink=0.9)


def _hat(sway: float) -> str:
    edge = "M-21 1C-21.6-4-11-7.4 0-7.4S20.6-5 20.6-1.4C20.6 1.4 12 3.2 2 3.6Q-3 4-7 4.6L-6-.6L-13 4.2Q-20.4 4-21 1Z"
    veins = line("M-2-3L-17-1.4M-2-3L-12-5.4M-2-3L8-6M-2-3L17-2.4M-2-3L10 1.2M-2-3L0 2M-2-3L-6-.6", "#b4f0c3", 0.6)
    dew = inked("M9.6-3C9.4-6.6 14.6-6.6 14.4-3Q12-1.6 9.6-3Z", "#c3f0ff", 0.6, "#1e6e69") + dot(11.2, -4.4, 0.7)
    back = "".join(place(_petal(), angle=angle, scale=0.95) for angle in (-32, 32, 0))
    front = "".join(place(_petal(), (0, 0.6), angle, 0.85) for angle in (-72, 72))
    flower = part(back, inked(scalloped(0, -2.4, 2.3, 1.7, 6), GOLD.base, 0.6), front)
    return solid(edge, PAD, veins, 1.5, 1.3) + dew + place(flower, (-3.4, -3.6), sway * 5 - 4)


def _moss(x: float, y: float, across: float, down: float) -> str:
    clump = inked(scalloped(0, 0, across, down, 9), MOSS.base, 0.6, MOSS.shade)
    return place(clump + fill(scalloped(-0.8, -0.9, across * 0.6, down * 0.5, 7), MOSS.light), (x, y))


def _toes(tones: Tones) -> str:
    return solid(
        "M-3.4-.7Q-4.6-4.2-.6-4.2Q3-4.4 4.6-3.4C7.6-4 8-.7 5.6-.7Z",
        tones,
        line("M3.8-.7q.2-1.2-.6-1.7M.8-.7q.2-1.2-.6-1.7", INK, 0.7),
        0.9,
        1.15,
    )


def _foreleg(tones: Tones, angle: float = 0) -> str:
    """Swings from the shoulder, which is left open so that it grows out of the body."""
    edge = "M-2.6-1Q-3 4-1.6 7.4Q-4 8.6-2.8 10.3H4.2C6 9.6 5 7.2 2.2 7.2Q2 3 2.8 0"
    leg = part(
        fill(edge, tones.base),
        line("M1.6 1Q1 4 1.4 7M-2 9.7H4", tones.shade, 1.1),
        line(edge, INK, 1.15),
        line("M-.4 10.2v-1.3M2.2 10.2l-.2-1.3", INK, 0.7),
    )
    return place(leg, (0, -11), angle)


def _body(mood: Mood, throat: float) -> str:
    markings = fill(oval(10, -7, 13, 10.6), CREAM.shade) + fill(oval(8.8, -9, 11.4, 8.6), BELLY)
    markings += _moss(-13, -22, 7, 5) + _moss(-6, -26, 4, 2.6) + blush(-0.6, -17.4) + blush(18.6, -18.4, 2.8)
    markings += dot(-6.4, -17.4, 1, SKIN.shade) + dot(-4.6, -21, 0.7, SKIN.shade)
    body = solid(
        "M-2.6-26.6C-2-32.4 7-32.6 8.4-27.4H10.2C12-32 19.4-31 18.8-23.6C22.6-20 21.6-15.6 20-13C20-5 12-2.4 1-2.4"
        "C-12-2.4-19-5-19-13C-19-21-11-26.6-2.6-26.6Z",
        SKIN,
        markings,
        2.2,
        1.4,
    )
    face = eye((3, -24.4), (2.8, 3.4), mood, "#e1a028") + eye((14.6, -24.4), (2.3, 3.1), mood, "#e1a028", far=True)
    face += dot(8.6, -21, 0.45, INK) + dot(11.2, -21, 0.45, INK)
    if mood is not Mood.CALM:
        return body + face + gasp(10, -15.8, 2.6)
    # The throat has no line along its top, or it would look like an open mouth.
    sac = f"M5-14C{3 - throat:g} {-8 + throat * 3:g} {23 + throat * 5:g} {-4 + throat * 3:g} {19.6 + throat:g}-16"
    if throat > 0:
        face += fill(sac + "Q12-14 5-14Z", BELLY) + line(sac, INK, 1) + line("M16.4-11q1.6-.6 2-2", WHITE, 1.2)
    return body + face + line("M2.6-18.4Q10-14 17.6-18.8M2-17.8l1-1.2", INK, 1)


def _draw(motion: Motion, leap: Leap = Leap.NONE, throat: float = 0) -> str:
    thigh = solid(oval(0, 0, 8, 6.8), SKIN, _moss(-3.4, -5, 4.4, 2.6) + dot(2, -0.6, 1, SKIN.shade), 1.8, 1.25)
    body = _body(motion.mood, throat)
    popped = 4.5 if leap is Leap.FALLING or motion.mood is not Mood.CALM else 0
    hat = place(_hat(motion.sway), (-0.4, -30.8 - popped), -14 + motion.sway * 2.5)
    if leap is Leap.NONE:
        far = motion.foot(_foreleg(FAR_SKIN), 16, -1, 2)
        near = motion.foot(_toes(SKIN), -10.6, -1, 2.4) + motion.foot(_foreleg(SKIN), 0.6, 1, 2)
        return far + motion.body(body + place(thigh, (-12.4, -9)) + hat) + near
    rising = leap is Leap.RISING
    shin, toes = ("M0 0Q-3 5-8 6", (-7.4, 4.6)) if rising else ("M0 0Q-5 3-8-1", (-7.6, 0))
    far, near = (
        place(tube(shin, tones, 4.4) + place(_toes(tones), toes, 140 if rising else 170, (1, -1)), hip)
        for tones, hip in ((FAR_SKIN, (-2, -5)), (SKIN, (-14, -7)))
    )
    reach = 38 if rising else -42
    figure = far + place(_foreleg(FAR_SKIN, reach - 20), (16, 1)) + body + near + place(thigh, (-12, -9.6), -30)
    figure += place(_foreleg(SKIN, reach), (2.4, 1)) + hat
    return motion.body(figure + ("" if rising else grin((10, -16.6), 1.15)))


def rows() -> Rows:
    jump = [_draw(Motion(-0.07, -17, 9, sway=-1.6), Leap.RISING), _draw(Motion(-0.02, 11, 3, sway=-2), Leap.FALLING)]
    croak = ((0, -0.5, 0), (0.02, 0, 0), (-0.02, 0.6, 1), (0.01, 0.2, 0.4))
    stand = [_draw(Motion(squash, sway=sway), throat=throat) for squash, sway, throat in croak]
    _, *others = animate(_draw, (44, 40), place(_petal(), (0, 5), scale=1.2), waddle=3.5)
    return [stand, *others, jump]
