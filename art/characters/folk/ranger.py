"""A scout in a fur-trimmed cloak that the wind tugs at, with a bird on her glove."""

from stand_ins.figure import (
    Beat,
    band,
    buckle,
    eyes,
    face,
    hand,
    legs,
    on_chest,
    on_neck,
)
from stand_ins.guard import BLUE
from stand_ins.traveller import SLATE

from ..paint import (
    GOLD,
    INK,
    LEATHER,
    WHITE,
    WOOD,
    Tones,
    dot,
    fill,
    inked,
    line,
    oval,
    place,
    scalloped,
    solid,
    tube,
)

SKIN = Tones("#f0c090", "#e2a878", "#c08458")
HAIR = Tones("#586890", "#384064", "#262a48")
PINE = Tones("#58a080", "#347860", "#20544c")
FUR = Tones("#ffffff", "#f4f2e4", "#c4b8a8")

FRINGE: str = (
    "M-14-9C-19-22-11-30 2-30C13-30 19-23 17-13Q14-17 12.6-22Q7-16.6-1-17.6Q1.6-19.6 2-22Q-4-17-9-16.6Q-9.6-11-11.6-6Z"
)


def _head(beat: Beat) -> list[str]:
    tip = -27 - beat.head
    hood = f"M14-32C6-42-8-43-17-36Q-24-30-33 {tip:g}Q-30-20-23-19Q-25-4-12 1H10Z"
    tufts = "M-17-20l2 1M-18-12l2 .2M-15-5l1.6-.8M-12-28l1.4 1.6M-4-33l.6 1.8M5-33.6v1.8M14-30l-1 1.6"
    return [
        solid(hood, PINE, line("M-23-19Q-22-26-17-31", PINE.shade, 0.9), 2, 1.4),
        solid(scalloped(1, -16, 20.4, 18.4, 17), FUR, line(tufts, FUR.shade, 0.8), 1.6),
        face(SKIN, FRINGE, "#f0706c"),
        eyes(beat, "#40b8d0", lashes=True, size=0.9),
        line("M2.6-3.8Q5.6-2 8-4.6", "#7a3226", 1.1) + line("M5.6-7.6q.8.6 1.6 0", "#9c6038", 0.7),
        solid(FRINGE, HAIR, line("M-9-22Q-5-26.6 1-27M5-24Q8-25 9.6-27", HAIR.light, 1), 1, 1),
        "".join(
            solid(oval(-11.6 + step * 0.5, -4 + step * 3.6, 2.5, 2.5), HAIR, depth=0.8, ink=0.9) for step in (2, 1, 0)
        ),
        inked("M-10.4 6Q-7.6 9-10 11.6Q-13 9-10.4 6Z", HAIR.base, 0.9) + band("M-11.4 6h2", GOLD.base, 1.1),
    ]


def _cloak(beat: Beat) -> str:
    corner, lift = -25 - beat.head * 1.6, -9 - beat.head * 1.6
    hem = [(corner + (10 - corner) * step / 9, -5 + (lift + 5) * (1 - step / 9) ** 2) for step in range(10)]
    puffs = "".join(oval(x, y, 2.6, 2.4) for x, y in hem)
    folds = line(f"M-9-24Q-12-16 {corner + 8:g} {lift:g}M-7-20L-9-7", PINE.shade, 0.9)
    return (
        solid(f"M-8-30H7Q12-20 11-5Q-10-3 {corner:g} {lift:g}Q-15-18-8-30Z", PINE, folds, 2)
        + line(puffs, INK, 2.2)
        + fill(puffs, FUR.shade)
        + "".join(dot(x - 0.3, y - 0.5, 2.1, FUR.base) for x, y in hem)
    )


def _bird(beat: Beat) -> str:
    """It perches on the origin, and bobs."""
    coat = fill("M-6-9H6V-5.6Q1-7-1-3.6L-6-1Z", BLUE.base) + fill(oval(2.4, -4.8, 2.2, 1.5), WHITE)
    bird = (
        inked("M-2.6-3.6L-7.4-6.6L-7.6-4L-3-1.4Z", BLUE.shade, 0.9)
        + inked("M4-6.2L6.6-5.2L4-4.2Z", "#f89c3c", 0.7)
        + solid("M-4-3.6C-3-10 4.6-10.4 4.6-4.6C4.6 1-4 1.4-4-3.6Z", GOLD, coat, 0.8, 1)
        + dot(2.3, -5.6, 0.8, INK)
    )
    return place(bird, angle=(-10, -4, 8, 22)[round(beat.head * 2)])


def draw(beat: Beat) -> str:
    belt = band("M-9-17.6Q0-16 9-17.6", LEATHER.shade, 2) + buckle(3.4, -16.8) + line("M3-26V-19", WOOD.shade, 0.8)
    flap = f"M-1-29Q-1-18-6-9Q-11-9 {-15 - beat.head:g}-12Q-12-21-8-29Z"
    return (
        _cloak(beat)
        + legs(SLATE, LEATHER, FUR)
        + on_chest(
            beat,
            tube("M6-24Q13-17 20-21", SLATE, 3.7),
            solid("M-6-29H6Q8.6-23 7.6-17L9-11Q0-8-9-11Z", WOOD, belt, 1.6),
            solid(flap, PINE, line("M-1-29Q-1-18-6-9", GOLD.base, 2.6), 1.4, 1.1),
            solid(scalloped(0, -26.4, 10, 3, 10), FUR, depth=1, ink=1.1),
            solid(oval(3.4, -23.6, 1.8, 1.8), GOLD, depth=0.5, ink=0.8),
            solid(scalloped(19, -20.4, 1.4, 2.8, 6), FUR, depth=0.6, ink=0.9),
            place(hand(LEATHER, (0, 0)), (23.8, -21.4), scale=(1.3, 1)),
        )
        + on_neck(beat, *_head(beat), height=29)
        + place(_bird(beat), (25, -23.5 - beat.chest))
    )
