"""Bubbles over people's heads. Each is drawn about the origin."""

from characters.paint import (
    CREAM,
    GOLD,
    INK,
    LEAF,
    LEATHER,
    WHITE,
    Tones,
    line,
    oval,
    place,
    solid,
)
from stand_ins.figure import band

from .sheet import save_painted

GREEN = Tones("#a8ec6c", "#54c048", "#2c9440")


def _bubble(tones: Tones, motif: str) -> str:
    outline = "M-4 10.2C-17.6 7-16.6-14.4 0-14.4S17.6 7 4 10.2L0 14.8Z"
    return solid(outline, tones, line("M-10-4Q-9.4-9-5-11", WHITE, 1.4, 0.85), 1.8, 1.6) + motif


def _offer() -> str:
    mark = "M-3.2-9.6Q0-12 3.2-9.6L1.7 0Q0 1.2-1.7 0Z" + oval(0, 5.2, 2.3, 2.3)
    return _bubble(GOLD, line(mark, INK, 2.4) + solid(mark, CREAM, depth=0.6, ink=0))


def _done() -> str:
    tick = "M-6-1.6L-1.6 3.2L6.4-6.6"
    return _bubble(GREEN, line(tick, INK, 6.2) + line(tick, WHITE, 3.8))


def _shop() -> str:
    coin = solid(oval(0, 0, 3.6, 3.6), GOLD, line(oval(0, 0, 1.8, 1.8), GOLD.shade, 0.7), 0.6, 1)
    purse = solid(
        "M-3-5.6L-5.4-10Q-2-11.4 0-9.6Q2-11.4 5.4-10L3-5.6C10-2 10 6.6 0 6.6S-10-2-3-5.6Z", LEATHER, depth=1.4, ink=1.2
    )
    return _bubble(CREAM, place(purse + band("M-3.2-5.4H3.2", LEAF.base, 1.3), (-0.6, 0)) + place(coin, (4, 3)))


def generate() -> None:
    save_painted("marks", (32, 32), (16, 16), [[_offer(), _done(), _shop()]])
