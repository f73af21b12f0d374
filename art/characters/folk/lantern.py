"""The town's lantern, which the lampwright holds dark and the player finds alight."""

from ..paint import GOLD, WHITE, Tones, fill, inked, line, oval, place, solid, tube

BRASS = Tones("#ffe9a0", "#e2ac48", "#a8702c")
COLD = Tones("#b4c4e0", "#8494c0", "#5c6898")
WARM = Tones("#fffbd8", "#ffe488", "#ffc050")

PANE: str = "M-6 7H6L4.8 17.6H-4.8Z"


def lantern(lit: bool) -> str:
    """Twenty pixels tall, hanging from the origin."""
    if lit:
        inside = inked(
            "M.6 7.8C.6 10 3.8 11.4 3.6 14.2C3.4 18-3.6 18-3.6 14.2Q-3.6 12.4-2.2 11L-1.4 12Q-1.8 9.4.6 7.8Z",
            "#ff7a24",
            0.5,
            "#d83c1c",
        )
        inside += fill("M.2 12C3.4 15 1.6 16.8 0 16.8S-3 15 .2 12Z", GOLD.light)
        inside = place(inside, (0, 2), scale=0.86)
    else:
        inside = fill("M-1.7 18V14.4H1.7V18Z", "#fff4e0") + line("M0 14.2Q-.2 13 .7 12.6", "#1c1828", 0.9)
        inside += line("M.6 11.4Q-1.2 10.2.2 9.2T.2 7.4", "#e4e8f8", 0.7)
    inside += line("M-3.6 11.4L-2.4 9", WHITE, 0.8, 0.8) + line("M-5.4 7L-4.2 18M5.4 7L4.2 18", BRASS.base, 1.2)
    return (
        tube(oval(0, 1.6, 2, 1.9), BRASS, 0.8, 0.6)
        + solid(PANE, WARM if lit else COLD, inside, 1, 1)
        + solid("M-7.4 7.6Q-3.6 5.6-2 3H2Q3.6 5.6 7.4 7.6Z", BRASS, depth=0.8, ink=1)
        + solid("M-5 17.2H5L6 20H-6Z", BRASS, depth=0.8, ink=1)
    )
