"""A straw training dummy on a post, with a target painted on its sacking."""

from .mob import Mood, eye
from .paint import (
    CREAM,
    INK,
    RED,
    WOOD,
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
    star,
    tube,
    turn,
)
from .sheet import Rows

SACK = Tones("#fbe6b8", "#e6c48a", "#bf9560")
STRAW = Tones("#fff3a8", "#f7d158", "#d9a030")
ROPE = Tones("#d9a868", "#b9803f", "#8a5a2c")
SCARF = Tones("#8cc8f5", "#4f97dc", "#3568ad")

Placement = tuple[float, float, float]  # x, y and angle.


def _tuft() -> str:
    """Straw bursting to the right."""
    return solid(
        "M0-2.4L5.6-5.4L4.6-2.8L8.4-2.6L5.8-.4L8.8 1.6L5 2L6.2 5.2L0 2.4Z",
        STRAW,
        line("M1-1L5-2.4M1 .2L5.4.4M1 1.4L4.4 3", STRAW.shade, 0.6),
        0.8,
        1,
    )


def _post() -> str:
    grain = line("M-.8-16q-.8 5 0 8M1.2-10v5", WOOD.shade, 0.6)
    return solid("M-2.8-22L-.6-20L1-23L2.8-21V-3H-2.8Z", WOOD, grain, 1.6)


def _base() -> str:
    details = line("M-8-2.4q3-1 6 0M2-2.8h5", WOOD.shade, 0.6) + dot(-8.4, -3, 0.7, INK) + dot(8.4, -3, 0.7, INK)
    return solid("M-11.4-.7Q-12-4.4-9-5Q0-6.4 9-5Q12-4.4 11.4-.7Z", WOOD, details, 1.4)


def _arm() -> str:
    return part(place(_tuft(), (5, 0), scale=0.85), tube("M-2 0H4", SACK, 4.6), tube("M5-2.4V2.4", ROPE, 1.2, 0.8))


def _torso() -> str:
    rings = "".join(
        fill(oval(2, 0.4, radius * 0.95, radius), colour)
        for radius, colour in ((8.2, RED.base), (6.1, CREAM.base), (4.1, RED.base), (1.7, STRAW.base))
    )
    wear = line("M-3-4.6l2-1.6M5 6l2.4-1", SACK.light, 0.7, 0.8) + line(
        "M-8.4-6Q-10 0-8 7M-10.2-3h2.4M-10.4 0h2.4M-10 3.4h2.4", ROPE.shade, 0.6
    )
    sack = solid(
        "M-6-10.4Q0-12 6-10.4C12-8 13.6 6 7 10.4Q0 12 -7 10.4C-13.6 6-12-8-6-10.4Z", SACK, rings + wear, 2.2, 1.4
    )
    skirt = (place(_tuft(), (x, 9), 90 - x * 5, 0.85) for x in (-4.6, 4.6, 0))
    return part(*skirt, sack, tube("M-6.4 10.4Q0 12 6.4 10.4", ROPE, 1.3, 0.8))


def _head(mood: Mood) -> str:
    patch = inked("M-9.4-5.6l4.4-1.2l1 4.2l-4.4 1.2Z", "#d98c62", 0.6) + line(
        "M-7.4-7l.4 1.6M-5.4-4.4l1.8-.4", INK, 0.5
    )
    cheeks = glow(-3.6, 3, 3, 2, "#ff8070", 0.7) + glow(8.4, 2.8, 2.6, 2, "#ff8070", 0.7)
    sack = solid(
        "M-3-8C-9-8-11.4-3-10.8 1.6C-10 7-5 8.4 0 8.4S10.4 7 10.8 1.4C11.2-3.4 9-8 3-8Z", SACK, patch + cheeks, 1.8, 1.4
    )
    if mood is Mood.CALM:
        face = "".join(inked(oval(x, -0.8, 2, 2.2), "#4a3028", 0.7) + dot(x - 0.6, -1.5, 0.75) for x in (-1, 6.2))
        face += line("M.4 3.2Q2.8 6 5.2 3.1", INK, 0.9)
    else:
        face = eye((-1, -0.8), (2, 2.8), mood, INK) + eye((6.2, -0.8), (1.8, 2.8), mood, INK, far=True)
        face += line("M0 5l1.4-1.2l1.4 1.2l1.4-1.2l1.4 1.2", INK, 0.8)
    return part(place(_tuft(), (0, -7), -98, (0.8, 1.1)), sack, tube("M-2.8-8h5.4", ROPE, 1.1, 0.8), face)


def _scarf(flutter: float) -> str:
    ends = solid("M0 0Q-4-4.4-8.4-2.6Q-6-.6-3 0Q-6.4 1-7 4.4Q-2 4 0 0Z", SCARF, depth=1, ink=1)
    return place(ends, (-6, -35), 14 + flutter) + solid(
        "M-7.4-36.6H7.4Q8.4-33.6 6-32.6Q0-31-6-32.6Q-8.4-33.6-7.4-36.6Z", SCARF, depth=1.2, ink=1.1
    )


def _whole(rock: float, mood: Mood = Mood.CALM) -> str:
    arms = place(_arm(), (8.5, -29), -6 + rock) + place(_arm(), (-8.5, -29), 6 + rock, (-1, 1))
    figure = _post() + arms + place(_torso(), (0, -24)) + _scarf(rock * 3) + place(_head(mood), (0.4, -43), rock * 0.9)
    return place(place(figure, (0, 3)), (0, -3), rock) + _base()


def _chaff(radius: float, height: float) -> str:
    stalk = part(tube("M-2.4 0Q0-1 2.4 0", STRAW, 1, 0.55))
    return "".join(
        place(
            stalk, turn((radius * (1 - index % 3 * 0.14), 0), -190 + index * 29, (0, -height)), index * 67 + radius * 9
        )
        for index in range(8)
    )


def _pieces(head: Placement, torso: Placement, left: Placement, right: Placement) -> str:
    pieces = ((_arm(), left), (_arm(), right), (_torso(), torso), (_head(Mood.OUT), head))
    return _post() + _base() + "".join(place(piece, (x, y), angle) for piece, (x, y, angle) in pieces)


def rows() -> Rows:
    fallen = _pieces((-23, -9.4, -24), (9, -11.6, 82), (-10, -4.4, 176), (24, -4.4, -4))
    return [
        [_whole(rock) for rock in (0, 0.9, 0, -0.9)],
        [_whole(rock) for rock in (0, 1.6, 0, -1.6)],
        [_whole(-15, Mood.HURT) + _chaff(27, 32) + star(15, -50, 4, 14)],
        [
            _pieces((-6, -52, -20), (0, -27, 10), (-15, -35, 205), (15, -35, -30)) + _chaff(25, 32),
            _pieces((-18, -37, -48), (6, -19, 46), (-21, -19, 140), (23, -24, 36)) + _chaff(35, 27),
            fade(fallen + _chaff(32, 12), 0.85),
            fade(fallen, 0.22),
        ],
    ]
