"""An elder with spectacles and a long beard, who leans on a staff with a lantern."""

from characters.paint import (
    GOLD,
    INK,
    LEATHER,
    WOOD,
    Tones,
    fill,
    inked,
    leaf,
    line,
    oval,
    place,
    solid,
    tube,
)

from .figure import Beat, ear, eyes, face, hand, legs, on_chest, on_neck

SKIN = Tones("#ffe6d2", "#fcd6b8", "#eab08c")
NOSE = Tones("#ffd8c4", "#ffb8a0", "#e88c78")
SNOW = Tones("#ffffff", "#f4f2fa", "#c4c0dc")
PLUM = Tones("#b894e6", "#8c64c8", "#62429c")

CAP: str = "M-17-20.6C-19-31-10-37.6 0-37.6S18-32 17.6-23.6Q0-29.6-17-20.6Z"


def _head(beat: Beat) -> list[str]:
    tuft = "M-12-23Q-19-24-22.6-18.6L-20-18Q-24-14-23-9.4L-20.6-11Q-21-5-16-3L-10-8Z"
    beard = (
        "M-12.6-9Q-9-3.4-2-3.6L5-6L12-4Q15.6-5 17-8.6C19.6-2 17 4 13.4 7L13 5Q12 12 5.6 17"
        "Q5.6 14.6 4 13.4L2.6 14.6Q-2.6 11-4 6L-5.4 8C-11 4.6-14.4-2-12.6-9Z"
    )
    whisker = solid("M0-1.6C-3-3.6-5 .6-10-.2C-8 4.4-1.6 4 0 1Z", SNOW, depth=0.9, ink=0.9)
    brow = solid("M3.6.6C4-2.8-2.6-3.4-6 2Q-2 1.4 3.6.6Z", SNOW, depth=0.6, ink=0.8)
    rims = oval(-2.4, -12.4, 5, 4.8) + oval(11.2, -12.4, 4.4, 4.8)
    trim = line("M-18-22.4Q0-31.4 18-25.4", GOLD.base, 2.4) + line("M0-38Q-7-34-8-28M0-38Q7-35 8-29", PLUM.shade, 0.8)
    return [
        solid(tuft, SNOW, line("M-15-19Q-19-15-18-9", SNOW.shade, 0.8), 1.4),
        solid("M14-23Q20-23 21.4-17.6L19.8-17.8Q21.6-13 18-8H14Z", SNOW, depth=1.2),
        face(SKIN, CAP),
        fill(rims, "#ffffff", 0.45),
        place(eyes(beat, "#5c88b8", size=0.7), (0, -1.4)),
        line(rims + "M2.6-13Q4.6-14.4 6.8-13M-7.4-13L-13-13.6", "#a86a1c", 1),
        solid(beard, SNOW, line("M-7 0Q-6 4-4 6M1 4Q1.4 10 4 13.4M8.6 4Q8.6 9 7 12M14 0L13 5", SNOW.shade, 0.8), 1.5),
        ear(SKIN),
        inked("M2.4-2.6H7.8C7.4 2 2.8 2 2.4-2.6Z", "#d0585c", 0.7),
        place(whisker, (5, -5)) + place(whisker, (5, -5), scale=(-0.9, 1)),
        solid(oval(5.2, -7.4, 2.6, 2.1), NOSE, depth=0.7, ink=0.8),
        solid(oval(0, -38.6, 2.4, 2.3), GOLD, depth=0.8, ink=1.1),
        solid(CAP, PLUM, trim, 1.6, 1.4),
        place(brow, (-2.6, -19.6)) + place(brow, (11.4, -19.8), scale=(-0.9, 1)),
    ]


def _staff() -> str:
    glass = solid("M-2.6 2H2.6Q4 5.6 2.4 8.6H-2.4Q-4 5.6-2.6 2Z", GOLD, fill(oval(0, 5.4, 1.3, 2), "#ffffff"), 0.7, 1)
    lantern = line("M0-3V0", INK, 1) + glass + inked("M-3.2 2.4Q0-2.4 3.2 2.4ZM-2.6 8.4h5.2v1.2h-5.2Z", WOOD.shade, 0.9)
    return (
        place(lantern, (29.5, -48))
        + place(leaf(), (22.6, -54), -108, 0.65)
        + tube("M21-2.2C20-16 22.6-28 21.6-42C20.6-52 22.6-57 26.6-56.4Q30-55.6 29.6-52", WOOD, 2.2)
    )


def draw(beat: Beat) -> str:
    trim = line("M-13-5.4Q0-2.4 13-5.4", GOLD.base, 1.8) + line("M3-20L4-4", GOLD.base, 1.6)
    robe = solid("M-6-27H6Q11-17 11.6-3.8Q0-.8-12.4-3.8C-12.4-13-12-22-6-27Z", PLUM, trim, 2)
    far = solid("M5-24Q11-21 17.6-22.4L17.4-12.6Q10-12.6 5-17Z", PLUM, line("M16.6-23V-12", GOLD.base, 2), 1.4, 1.1)
    near = solid(
        "M-6-24Q-12-23-14-13.4Q-10-10.6-5-12.6Z", PLUM, line("M-15-14.6Q-10-11.4-4-13.6", GOLD.base, 2), 1.2, 1.1
    )
    return (
        legs(PLUM, LEATHER)
        + _staff()
        + on_chest(beat, far, robe, hand(SKIN, (-9.2, -10.6)), near)
        + hand(SKIN, (20.5, -19.5))
        + on_neck(beat, *_head(beat), height=25)
    )
