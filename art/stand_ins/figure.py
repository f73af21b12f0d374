"""What the townsfolk share. A body's origin is between the feet, and a head's is the neck."""

from typing import NamedTuple

from characters.archer_head import FACE, LASH
from characters.paint import (
    INK,
    WHITE,
    Tones,
    dot,
    fill,
    glow,
    gradient,
    inked,
    line,
    oval,
    part,
    place,
    solid,
    tube,
    within,
)
from characters.sheet import Point


class Beat(NamedTuple):
    """How far the chest and the head have risen. Whole texels keep the frames crisp and the PNG small."""

    chest: float
    head: float
    blink: bool = False


# Played there and back, so that the eyes are shut for one beat in six.
IDLE: tuple[Beat, ...] = (Beat(0, 0), Beat(0.5, 0.5), Beat(1, 1), Beat(1, 1.5, blink=True))


def on_chest(beat: Beat, *layers: str) -> str:
    return place(part(*layers), (0, -beat.chest))


def on_neck(beat: Beat, *layers: str, height: float = 27) -> str:
    """Heads are a little smaller than the archer's, to leave room for hats."""
    return place(part(*layers), (0, -height - beat.head), scale=0.9)


def face(skin: Tones, shadow: str, blush: str = "#ff8f88") -> str:
    """`shadow` is the outline of the hair or hat that shades the brow."""
    cheeks = glow(-5.6, -4.8, 4.4, 2.7, blush, 0.7) + glow(13.6, -5, 3.4, 2.5, blush, 0.7)
    return solid(FACE, skin, place(fill(shadow, skin.shade), (0.3, 1.8)) + cheeks, 0.9, 1.4)


def ear(skin: Tones) -> str:
    return solid(oval(-14, -10.4, 2.8, 3.3), skin, line("M-13.8-11.8q-1.4 1-.2 2.6", INK, 0.6, 0.5), 0.8, 1.1)


def eyes(beat: Beat, iris: str, lashes: bool = False, size: float = 1) -> str:
    if beat.blink:
        eye = line("M-3.2.8Q0 3.8 3.2.8", LASH, 1.6)
    else:
        white = oval(0, 0, 3.7, 4.4)
        ball = fill(oval(0.6, 0.1, 3, 4.3), gradient(LASH, LASH, iris, iris)) + fill(oval(0.7, -0.2, 1.5, 2.2), LASH)
        eye = fill(white, WHITE) + within(white, ball) + line("M-3.7-1C-3.2-5.6 3-5.6 3.6-1.6", LASH, 1.5)
        eye += dot(-0.5, -1.7, 1.35) + dot(1.9, 1.9, 0.65)
    flick = place(line("M-3.3 0L-5.2-1", LASH, 1.3), (0, 0.9 if beat.blink else -2.2)) if lashes else ""
    near = place(eye + flick, (-2.4, -11), scale=size)
    return near + place(eye + place(flick, scale=(-1, 1)), (11, -11), scale=(0.86 * size, size))


def grin() -> str:
    shape = "M2-5Q5-4.2 7.8-5.1C7.8-.4 2.4-.4 2-5Z"
    return fill(shape, "#a83238") + within(shape, dot(5, -1.2, 2, "#ff8f8c")) + line(shape, "#5a241c", 0.8)


def hand(skin: Tones, at: Point) -> str:
    return place(solid("M-2.5 0C-2.5-3.2 2.4-3.4 2.7-.4C3 3.2-2.5 3.4-2.5 0Z", skin, depth=0.8, ink=1), at)


def legs(hose: Tones, shoes: Tones, cuffs: Tones | None = None) -> str:
    gleam = line("M2.4-3.6q1.2-.1 1.8.6", WHITE, 0.8, 0.5)
    leg = tube("M0-14V-5", hose, 4)
    leg += solid("M-3-5.6H2.4V-4.8C5.6-4.8 6.4-2.4 5.8-.6H-3.2Q-3.8-3-3-5.6Z", shoes, gleam, 1.2, 1.2)
    if cuffs:
        leg += solid("M-3.7-7.6Q0-8.4 3.3-7.6L3.5-5.4Q0-4.4-3.9-5.4Z", cuffs, depth=0.9, ink=1)
    return place(part(leg), (3.5, 0)) + place(part(leg), (-4.5, 0))


def band(path: str, colour: str, width: float) -> str:
    """An outlined strap with no shading, for what is too thin to show any."""
    return line(path, INK, width + 1.4) + line(path, colour, width)


def buckle(x: float, y: float) -> str:
    return place(inked("M-1.5-1.5h3v3h-3Z", "#ffd24d", 0.7), (x, y))
