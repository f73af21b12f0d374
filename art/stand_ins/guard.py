"""A cheerful guard in a kettle hat, with a pennant on a pole and a small shield."""

from characters.paint import (
    CREAM,
    GOLD,
    LEATHER,
    RED,
    WHITE,
    WOOD,
    Tones,
    dot,
    fill,
    line,
    oval,
    place,
    solid,
    tube,
)

from .figure import Beat, band, buckle, ear, eyes, face, hand, legs, on_chest, on_neck

SKIN = Tones("#f8cfa4", "#efbb8c", "#d49868")
HAIR = Tones("#96603c", "#71422c", "#4e2c20")
STEEL = Tones("#f4f8ff", "#bccadf", "#8290b4")
BLUE = Tones("#7cb4f8", "#4680e0", "#3056ac")

FRINGE: str = "M-16-25H17V-18L13-21L10-19.6L7-21.6L3.6-18.6L1-21.4L-8-20.4Q-9.6-16-9.6-11L-13-14L-16-13Z"


def _head(beat: Beat) -> list[str]:
    ridge = band("M2-37Q6.4-32 6-24", GOLD.base, 2) + line("M-10-29.6Q-8-33.4-3.6-34.4", WHITE, 1.5)
    ridge += "".join(dot(x, y, 0.75, STEEL.shade) for x, y in ((-11, -26), (-5.6, -27.2), (0, -27.6), (11.4, -27.2)))
    plume = "M2-36C3-43-6-46-13-42Q-18-39-19-33.6L-15.6-35.4L-15-32.4Q-9-39-1-35Z"
    brim = "M-22.4-19.4Q-19-23.6-15-24.6Q1-28.6 16-25.4Q19.6-24.4 22.4-20.8Q1-25-22.4-19.4Z"
    return [
        solid("M-17-22Q-20.6-12-17.6-4.4L-15.4-6Q-13.6-2-9-2H10L18.6-13V-22Z", HAIR, depth=1.6),
        face(SKIN, FRINGE),
        eyes(beat, "#4c8cdc", size=0.9),
        line("M-5.4-17.2Q-2.6-18.6.2-17.6M8.8-17.6Q11-18.6 13.4-17.4", HAIR.shade, 1.3),
        line("M1.6-4.4Q5-1.4 8.4-4.6", "#7a3226", 1.1) + line("M5.4-8.4q2 1.2 0 2", "#b87848", 0.8),
        solid(FRINGE, HAIR, depth=0.9, ink=0.9),
        ear(SKIN),
        solid(plume, RED, line("M0-37Q-6-43-14-38", RED.shade, 0.8), 1.2, 1.2),
        solid("M-16-23C-17-33-8-37.6 1-37.6S17.6-33 17-23Z", STEEL, ridge, 2.4, 1.4),
        solid(brim, STEEL, depth=0.9, ink=1.3),
    ]


def _spear(beat: Beat) -> str:
    wave = beat.head - 0.5
    pennant = f"M0 0Q5 {1 - wave} 10.6 {0.5 + wave}L7.4 {4 + wave}L10.6 {7.5 + wave}Q5 {8 - wave} 0 8Z"
    return (
        place(solid(pennant, BLUE, dot(4, 4.2, 1.6, GOLD.base), 1.2, 1.1), (23, -54))
        + tube("M22.5-2V-57", WOOD, 1.9)
        + solid("M22.5-68.6Q28.4-60 22.5-56.6Q16.6-60 22.5-68.6Z", STEEL, line("M22.5-65v7", STEEL.shade, 0.7), 1, 1.1)
        + band("M21-56.4h3", GOLD.base, 1.3)
    )


def _shield() -> str:
    outline = "M-6.4-6Q0-8.4 6.4-6C7 1 4.6 5.6 0 8.4C-4.6 5.6-7 1-6.4-6Z"
    tower = fill("M-2.8-3.8h1.4v1.2h.7v-1.2h1.4v1.2h.7v-1.2h1.4v2.6l-.8.6V3.4h-4V-.6l-.8-.6Z", CREAM.base)
    door = fill("M-.8 3.5V1.6q.8-1.2 1.6 0V3.5Z", RED.shade)
    return solid(outline, RED, tower + door + line(outline, GOLD.base, 3.2), 1.6, 1.2)


def draw(beat: Beat) -> str:
    trim = line("M-10-11.6Q0-8.4 10-11.6", GOLD.base, 2) + fill("M2.4-24.6l2.2 2.8l-2.2 2.8l-2.2-2.8Z", GOLD.base)
    trim += band("M-9-17Q0-15.4 9-17", LEATHER.base, 2) + buckle(2.6, -16.2)
    body = on_chest(
        beat,
        tube("M6-23Q12-17 20-20", STEEL, 3.7),
        band("M17-19.2l2.4-.6", LEATHER.base, 4),
        solid(oval(7.6, -23.6, 3.8, 3), STEEL, depth=1, ink=1.1),
        solid("M-6-28H6Q8.6-23 7.6-17L9.4-10.4Q0-7-9.4-10.4L-7.6-17Q-8.6-23-6-28Z", BLUE, trim, 1.6),
        solid(oval(-7, -24, 4.2, 3.2), STEEL, depth=1, ink=1.1),
        place(_shield(), (-10, -16)),
    )
    boots = legs(BLUE, LEATHER, STEEL)
    return boots + _spear(beat) + body + hand(SKIN, (22, -21)) + on_neck(beat, *_head(beat))
