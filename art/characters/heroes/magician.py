"""The magician: a stargazer under a wide hat that is lined with the night sky."""

from ..paint import (
    CREAM,
    GOLD,
    INK,
    WHITE,
    WOOD,
    Tones,
    dot,
    fill,
    inked,
    line,
    oval,
    part,
    place,
    solid,
    sparkle,
    star,
    tube,
)
from .face import LIP, Features, face
from .rig import Costume, Hand, Pose, fist, open_hand

SKIN = Tones("#fff0e1", "#ffe6d7", "#f5c3b4")
HAIR = Tones("#ffe1e6", "#ffb4c8", "#e682a5")
DEEP_HAIR = Tones(HAIR.base, "#f09bb9", "#c36996")
VIOLET = Tones("#a587f0", "#785ad2", "#5a3ca5")
NIGHT = Tones("#4b3c96", "#3c2d78", "#2d1e5a")
ROSE = Tones("#f07896", "#d24b78", "#96325f")
ORB = Tones("#f0ffff", "#78e1ff", "#3c9be6")

FEATURES = Features(
    skin=SKIN,
    blush="#ff8f9b",
    iris=Tones("#f0d2ff", "#b478f0", "#5a3ca5"),
    lid="M-4.5-.4C-3.6-5.6 2.8-6 4.1-2.8",
    fierce_lid="M-4.5-1.6C-3.4-4.6 1-4 4.2-2.2",
    lashes="M-2.6-3.8L-5.6-4L-4.6-2.4L-6.6-1.2L-4.2 .6Z",
    smile=line("M3.6-3.8Q5-2.4 6.6-3.9", LIP, 0.9),
)

FRINGE: str = (
    "M-18-27H19C21-19 20.6-9 18.6-3Q17.6 1 14.4 2.4C17-4 16.6-12 14.6-18.4Q12-16.6 9-16.8L7.8-21L6.6-16.6Q3.6-16 1-16.6"
    "L-.2-21L-1.6-16.8Q-5-16.4-8.2-17.6C-10.4-11-10-3-6.6 3.4C-13 2.6-17.6-4-18.6-12Q-19.4-20-18-27Z"
)
BRIM: str = "M-33-16C-29-26-14-33 1-34C15-35 28-32 32-25C24-27 14-26.8 2-25.4C-12-24-24-20.6-33-16Z"


def _crown(sway: float) -> str:
    """The tip flops backwards, and a star hangs from it."""
    x, y = -27 - sway * 0.06, -42 - sway * 0.13
    outline = f"M-16.6-26.4Q-13-34-11.4-41.6Q-18-45 {x:.1f} {y:.1f}Q-21-52.6-9-53C3-52.6 9-42 16.4-31Q0-31.6-16.6-26.4Z"
    ribbon = "M-17-28.6Q0-34.6 17-33"
    details = line(ribbon, INK, 6) + line(ribbon, GOLD.base, 4.4) + line("M-11.4-41.6Q-8-41.6-5-43.6", VIOLET.shade, 1)
    details += line("M-17-48.6Q-12-51.4-7-50.4", "#d2c3ff", 1.1) + sparkle(1, -42, 2.4, GOLD.light)
    charm = place(line("M0 0V4", INK, 0.9) + star(0, 6.4, 3.6), (x, y), sway * 0.9)
    return charm + solid(outline, VIOLET, details, 2, 1.4)


def _crescent() -> str:
    return solid("M2-4.6A4.8 4.8 0 1 0 4.6 2A4 4 0 0 1 2-4.6Z", CREAM, depth=0.8, ink=1)


def _long_hair(pose: Pose) -> str:
    hair = solid(
        "M-4-4C-9 4-6 10-10 16C-12.6 21-10 26-14 29Q-9 31-6.6 28Q-6 32-2.6 33.4Q-2.6 30.6 0 29.6Q3 32 7 31"
        "C13 26 17 14 14-4Z",
        DEEP_HAIR,
        line("M-3 8Q-3 15-6 20T-6.6 28M3 10Q3 18 .6 22T0 29.6", DEEP_HAIR.shade, 0.8),
        1.6,
    )
    stars = sparkle(-24.6, -16.6, 1.9, GOLD.light) + sparkle(24.6, -22.4, 1.9, GOLD.light) + dot(22, -18.8, 0.5)
    lining = solid("M-33-16C-24-7 26-10 32-25L0-31Z", NIGHT, stars + dot(-21.4, -14, 0.5), 0.1)
    return lining + place(hair, (-13, -19), pose.tail * 0.7)


def _head(pose: Pose) -> str:
    freckles = "".join(
        dot(x, y, 0.38, "#d2876e") for x, y in ((-6, -4), (-4.4, -3.2), (-3, -4.2), (12, -3.8), (13.6, -4.4))
    )
    strands = (
        fill("M-20-28H22V-24Q0-25-20-16Z", HAIR.shade, 0.6)
        + line("M-8.2-17.6L-7.4-23M14.6-18.4L13.6-24M-13.6-17Q-14.6-7-11-1", HAIR.shade, 0.8)
        + line("M-5.4-19.6l.2-1.4M-3.4-19.8v-1.4M2.6-19.6v-1.8M4.8-19.8v-1.6M11-20l-.2-1.6M-16-13l.2 3", WHITE, 0.9)
    )
    edge = line("M32-25C24-27 14-26.8 2-25.4C-12-24-24-20.6-33-16", GOLD.base, 2.8)
    front = part(
        face(FEATURES, pose, FRINGE, freckles),
        solid(FRINGE, HAIR, strands, 1.1, 0.95),
        solid(BRIM, VIOLET, edge, 1.2, 1.4),
    )
    return front + _crown(min(pose.tail, 50)) + place(_crescent(), (7, -34.4), -8)


def _robe(pose: Pose, front: bool = True) -> str:
    """The hem trails with the cape, and lies flat when she does."""
    flare = 12.4 - 3.4 * min(abs(pose.lean) / 90, 1)
    back = flare + max(pose.cape, 0) * 0.07
    hem = f"M{flare:.1f} 6.6Q0 11.4 {-back:.1f} 6.6"
    panel = inked("M1.4-14H4Q5-2 8.4 11H-2.4Q1-2 1.4-14Z", CREAM.base, 0.8) if front else ""
    spangles = sparkle(-6, 3, 2, GOLD.light) + line("M-3-3L-3.6 1", VIOLET.shade, 0.8)
    sash = line("M-7-5.4Q0-3.6 7-5.4", INK, 3.3) + line("M-7-5.4Q0-3.6 7-5.4", GOLD.base, 2)
    details = panel + spangles + line(hem, GOLD.base, 3) + sash
    return solid(
        f"{hem}Q-8.6 0-6-5.4C-6.4-8-6.6-12-5-16H5C6.6-12 6.4-8 6-5.4Q9 0 {flare:.1f} 6.6Z", VIOLET, details, 1.6, 1.2
    )


def _collar() -> str:
    outline = "M-5.4-17.4H5.6Q8.6-15 9-11.6Q5 -9.6 2.6-13.4Q.6-9.6-3-10.6Q-6.4-9.2-9.6-11.4Q-8.6-15.4-5.4-17.4Z"
    return part(solid(outline, CREAM, depth=1, ink=1.1), inked("M2.6-15.2l2 2.4l-2 2.6l-2-2.6Z", ORB.base, 0.8))


def _staff() -> str:
    shaft = tube("M-17 0Q-6 .8 4 0T21 0", WOOD, 2.1, 1) + solid("M-19.6 0L-15.6-1.8V1.8Z", GOLD, depth=0.6, ink=0.9)
    cradle = solid("M35-5C31-11 20.4-8.6 20.4 0S31 11 35 5C30 8 24.4 5.4 24.4 0S30-8 35-5Z", GOLD, depth=0.9, ink=1.1)
    orb = solid(oval(30.4, 0, 4.4, 4.4), ORB, sparkle(31.2, -0.8, 2.8), 1.2, 1)
    return part(shaft, solid("M17-2.2H21V2.2H17Z", VIOLET, depth=0.8, ink=0.9), cradle, orb)


def _hand(pose: Pose, near: bool) -> str:
    if near and pose.near_holds is Hand.OPEN:
        return place(open_hand(SKIN), angle=-35 if pose.near_hand[0] < 0 else 25)
    return fist(SKIN, 0.95)


def _head_from_behind(side: int) -> str:
    sway = side * 1.4
    hair = solid(
        f"M-18-22C-20-12-17-6-13.6-1Q-11 4 {-12.6 + sway:g} 9q3.6 1 5.6-1.4q2.4 4 7 4.6q4.6-.6 7-4.6q2 2.4 5.6 1.4"
        "Q11 4 13.6-1C17-6 20-12 18-22Z",
        HAIR,
        line(f"M-11-16Q-11-6-7-1T{-7 + sway:g} 7.6M11-16Q11-6 7-1T{7 + sway:g} 7.6M0-14V4", HAIR.shade, 0.8)
        + fill(oval(0, -18, 24, 7), HAIR.shade, 0.7),
        2,
    )
    brim = solid(oval(0, -24.6, 31, 9.6), VIOLET, line(oval(0, -24.6, 31, 9.6), GOLD.base, 2.8), 1.6, 1.4)
    ribbon = "M-17-29Q0-22 17-29"
    crown = solid(
        "M-16-26.6Q0-19.6 16-26.6C11-36 9-51 0-51S-11-36-16-26.6Z",
        VIOLET,
        line(ribbon, INK, 6) + line(ribbon, GOLD.base, 4.4),
        2.4,
        1.4,
    )
    tip = star(0, 15, 3.4) + solid("M-6 1Q-5-4 0-4T6 1Q4 6 0 11.6Q-4 6-6 1Z", VIOLET, depth=1.4, ink=1.1)
    return hair + brim + crown + place(tip, (0, -48), -10 * side)


COSTUME = Costume(
    head=_head,
    behind_head=_long_hair,
    torso=_robe,
    behind_torso=lambda _: "",
    collar=_collar(),
    sleeve=VIOLET,
    cuff=solid(
        "M-8-2.3Q-4-2.6-1.6-4.2Q-.4 0-1.6 4.6Q-4 2.8-8 2.3", VIOLET, line("M-2-5Q-.8 0-2 5", GOLD.base, 2.8), 1, 1
    ),
    hand=_hand,
    trousers=CREAM,
    boot=solid(
        "M-2.8-7H2.4V-4.2Q5.4-3.4 7.4-5Q7.8-1.4 4.6-.6H-3Q-3.6-3-2.8-7Z", ROSE, dot(2.4, -3, 0.9, GOLD.base), 0.8, 1.2
    ),
    weapon=_staff(),
    head_from_behind=_head_from_behind,
    torso_from_behind=lambda _: _robe(Pose(), front=False),
    boot_from_behind=solid("M-2.8-7H2.8Q3.8-3 3.2-1.4Q0 .2-3.2-1.4Q-3.8-3-2.8-7Z", ROSE, depth=1, ink=1.2),
    slung=place(_staff(), (-1, -3), -148, 0.88),
)
