"""The stolen lanterns, and their flames."""

from ..paint import INK, LEAF, RED, WHITE, Tones, fill, inked, line, oval, part, place
from .brush import form

TEAL = Tones("#78e1d2", "#2db4a5", "#1e7887")
PLUM = Tones("#d2a5ff", "#9669d2", "#694ba5")
FRAMES: tuple[Tones, ...] = (RED, TEAL, LEAF, PLUM)
FLAME: str = "M0-7C1-3 4.5-2 4.5 2A4.5 4.5 0 0 1-4.5 2Q-4.5-1-2.5-3L-1.5-1.5Q-1.5-5 0-7Z"


def _halo(radius: float) -> str:
    return "".join(fill(oval(0, 0, radius * share, radius * share), "#ffd25a", 0.2) for share in (1, 0.78))


def free_flame() -> str:
    core = place(fill(FLAME, "#fff096"), (0, 1.8), scale=0.6)
    return part(_halo(11), inked(FLAME, "#ffa52d", 0.9, "#c33c1e"), core)


def lantern(frame: Tones, is_lit: bool) -> str:
    """Hangs from the origin."""
    glass = "M-7 9H7Q11 16 6 25H-6Q-11 16-7 9Z"
    light = fill(glass, "#ffd24b") + fill(oval(0, 17, 6, 7), "#fff0b4")
    light += place(fill(FLAME, "#ff871e") + fill(oval(0, 3, 2, 2.6), WHITE), (0, 17.5), scale=0.85)
    return part(
        place(_halo(19), (0, 16)) if is_lit else "",
        line(oval(0, 1.5, 2.4, 2.6), INK, 1.5),
        light if is_lit else fill(glass, "#69789f"),
        line(glass, INK, 1.4),
        form("M-10 10Q-5 7-3 3.5H3Q5 7 10 10Z", frame, depth=1.4, ink=1.3),
        form("M-7 24H7L6 28H-6Z", frame, depth=1.2, ink=1.3),
    )
