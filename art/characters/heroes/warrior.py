"""The warrior: a stocky squire in a plumed helm, whose sword is as long as he is."""

from ..paint import (
    CREAM,
    GOLD,
    INK,
    LEATHER,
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
    within,
)
from .face import Features, brows, face, open_mouth
from .rig import Costume, Pose, fist

SKIN = Tones("#e1a578", "#d29164", "#b46e4b")
HAIR = Tones("#874b3c", "#5a2d2d", "#3c1e1e")
PLATE = Tones("#f0ffff", "#b4c9de", "#7887b4")
DARK_PLATE = Tones("#b4c9de", "#8796b4", "#5a6996")
CRIMSON = Tones("#ff7869", "#e13c4b", "#a51e3c")
MAIL = Tones("#8787a5", "#696987", "#4b4b69")
GRIP: float = 5.4  # From one hand to the other.

FEATURES = Features(
    skin=SKIN,
    blush="#e1695a",
    iris=Tones("#c3f0ff", "#4ba5f0", "#2d5aa5"),
    lid="M-4.4-1C-4-5.4 3-5.6 4.1-2",
    fierce_lid="M-4.4-2.2C-3.4-4.6 1-3.4 4.2-1.4",
    lashes="M-3.6-3L-5.4-1L-4.2 .4Z",
    smile=open_mouth("M1.6-4.6Q5-3.8 8.6-4.9C8.2-.6 2.4-.4 1.6-4.6Z", "M0-6H10V-2.8Q5-1.8 0-2.8Z"),
    shout=open_mouth("M1.4-5Q5-6.4 8.8-5.2C10 1.2 .4 1.4 1.4-5Z", "M0-7H10V-4.4Q5-4.6 0-4Z"),
    brow=inked("M-4.4 .6Q-2-1.8 3.4-1.2L3.6 .9Q-1 0-4.4 .6Z", HAIR.shade, 0.7, HAIR.shade),
    iris_size=0.9,
)

HELM: str = (
    "M-19.8-13C-22-28-12-37.4 1-37.4C13-37.4 21.4-29 20.4-17L19.8-8Q17-8 16.6-11L16-22.6Q2-26.4-10-22"
    "L-10.4-9Q-10-4-7.6-1.6Q-16 .4-23.6-3.6Q-20.2-7-19.8-13Z"
)
CURLS: str = "M-12-26H18V-17Q15-18 14.6-22Q11-21 8.6-23Q7.6-19 3.6-18.6Q5-21 3.6-23Q-3-21-7.6-21Q-6.6-15-11-11Z"


def _plume(pose: Pose) -> str:
    barbs = line("M-2-3Q-12-8-19 1Q-21 5-21 11M-4-.6Q-12-3-14.4 10", CRIMSON.shade, 0.9)
    shine = fill("M-1.6-6Q-9-11.6-17.6-6L-13.6-6.4L-15-4.2L-10-6.4L-9.6-4.6L-6-6.4Z", "#ffb4a5")
    plume = solid(
        "M2.6 1C4-7-3-12-11-10.6C-20-10-25-3-25 5Q-25 10-29 13Q-24 14-21 11Q-21 16-23 19.6Q-16 17.6-14.4 10"
        "Q-13 12-13 14C-9 9-10 3-4 2Z",
        CRIMSON,
        barbs + shine,
        1.8,
    )
    return place(plume, (-7, -36), pose.tail * 0.5 - 6)


def _head(pose: Pose) -> str:
    plaster = part(inked("M-3-1.2H3V1.2H-3Z", CREAM.base, 0.5, SKIN.shade) + line("M-1-1V1M1-1V1", CREAM.shade, 0.5))
    trim = line("M-7.6-2Q-16 0-23.6-4", GOLD.base, 3.4) + line("M-9-3.9Q-16-2.4-22-5.4", GOLD.shade, 0.6)
    shine = line("M-16.6-25Q-14-31.4-8-33.8", WHITE, 1.5) + dot(-14, -7.4, 0.7, PLATE.shade)
    slits = line("M3-31.4l-.4 3.6M7.6-32l-.2 3.8M12.2-31.8v3.8M16.6-31l.2 3.4", "#3c3c5a", 1.5)
    visor = solid(
        "M-14.6-22.6Q-8-33.4 5-35.4Q16-36 25.6-30.4Q24-25 19.6-22.4Q3-27.4-12-18Z",
        DARK_PLATE,
        slits + line("M20-22.6Q3-27.6-12-18.2", GOLD.base, 3.2) + line("M-6.6-28Q-2-32.6 4-33.6", PLATE.light, 0.9),
        1,
        1.2,
    )
    hinge = solid(oval(-14.6, -18.6, 4.2, 4.4), GOLD, inked(oval(-14.6, -18.6, 1.7, 1.8), CRIMSON.base, 0.7), 1, 1.1)
    return part(
        face(FEATURES, pose, CURLS, place(plaster, (-5.4, -3.8), 14, 0.9)),
        solid(CURLS, HAIR, depth=0.6, ink=0.8),
        brows(FEATURES, pose),
        place(solid("M-3.4 2L-2.6-3Q0-4 2.6-3L3.4 2Z", GOLD, depth=0.8, ink=1), (-7, -36), -24),
        solid(HELM, PLATE, trim + shine, 1.8, 1.4),
        visor,
        hinge,
    )


def _acorn() -> str:
    nut = inked("M-2-.6Q-2.2 2.6 0 3.4Q2.2 2.6 2-.6Z", GOLD.base, 0.6)
    return nut + inked("M-2.7-.3Q-2.4-2.6 0-2.6T2.7-.3Z", GOLD.shade, 0.6)


def _torso(front: bool = True) -> str:
    skirt = solid(
        "M-7.6-5H7.6Q10.4-2 11 2.4Q0 6-11 2.4Q-10.4-2-7.6-5Z",
        CRIMSON,
        line("M-12 1.8Q0 5.6 12 1.8", GOLD.base, 2.6) + line("M-3.4-2L-4.4 2M5-2L6 2", CRIMSON.shade, 0.8),
        1.2,
        1.2,
    )
    crest = place(_acorn(), (2.6, -9.6)) if front else ""
    cuirass = solid("M-7-17H7C10.4-13 9.6-7 7.6-4H-7.6C-9.6-7-10-13-7-17Z", PLATE, crest, 1.6, 1.2)
    belt = line("M-7.6-4.2Q0-2.4 7.6-4.2", INK, 3.8) + line("M-7.6-4.2Q0-2.4 7.6-4.2", LEATHER.base, 2.3)
    return part(skirt, cuirass, belt, inked("M.8-5.2h3.8v3.6h-3.8Z", GOLD.base, 0.8) if front else "")


def _pauldron() -> str:
    rim = "M-5.6 2.6Q0 4.6 4.6 1"
    return solid(f"{rim}C5-5.4-6.4-6.4-5.6 2.6Z", PLATE, line(rim, GOLD.base, 3) + dot(-2, -1.6, 0.8), 1, 1.15)


def _far_pauldron(pose: Pose) -> str:
    """Lying down, it would stick into the floor."""
    return place(_pauldron(), (8.6, -12.8), scale=(-0.85, 0.9)) if pose.lean < 90 else ""


def _cape(pose: Pose) -> str:
    hem = "M4 20Q-2 23-6.4 20.4Q-11 21.6-15.4 17.6"
    cloth = Tones(CRIMSON.base, "#b42d3c", "#871e3c")
    folds = line("M-4 5Q-6 12-6.4 20", cloth.shade, 0.9) + line(hem, GOLD.shade, 2.8)
    return place(solid(f"{hem}C-13 10-10 2-4-1L4 0Z", cloth, folds, 1.2, 1.2), (-4, -15), pose.cape * 0.9)


def _boot() -> str:
    shoe = solid(
        "M-3.6-7.4H3L3-5C6.6-5 7.4-2.4 6.8-.6H-3.8Q-4.4-3-3.6-7.4Z",
        PLATE,
        line("M-5-1H8", MAIL.shade, 1.4) + line("M2.6-5Q1-3.6 1.4-1.6", PLATE.shade, 0.8),
        1.2,
        1.2,
    )
    return part(shoe, solid("M-4.2-8.6Q0-9.6 3.8-8.6L4-6.4Q0-5.4-4.4-6.4Z", GOLD, depth=0.8, ink=1))


def _sword() -> str:
    outline = "M5-4.4L36-5.8Q42-4.6 47 0Q42 4.6 36 5.8L5 4.4Z"
    faces = (
        fill(outline, "#e1f0ff")
        + fill("M5 0H48V7H5Z", "#96b4d2")
        + fill("M5-2.4L35.6-3.2L41.6 0L35.6 3.2L5 2.4Z", "#bdd2e9")
        + line("M8 0H30", PLATE.shade, 1.3)
        + line("M25-6l-3.4 5M29.6-6l-3.4 5", WHITE, 1.5)
    )
    blade = within(outline, faces) + line(outline, width=1.3)
    hilt = solid("M-9-1.6H4V1.6H-9Z", CRIMSON, depth=0.8, ink=1) + solid(oval(-10, 0, 2.5, 2.5), GOLD, "", 0.8, 1)
    guard = solid(
        "M3-3Q2.6-7 5.6-9.4Q9-10.4 8.6-7.4Q7-5.4 7.6-3L10.6 0L7.6 3Q7 5.4 8.6 7.4Q9 10.4 5.6 9.4Q2.6 7 3 3Z",
        GOLD,
        "",
        1,
        1.1,
    )
    return part(blade, hilt, guard, inked(oval(6, 0, 1.7, 1.7), CRIMSON.base, 0.7), dot(5.5, -0.6, 0.55))


def _head_from_behind(side: int) -> str:
    rim = "M22-4Q0 2.6-22-4"
    seams = line(rim, GOLD.base, 3.6) + line("M-20-14Q0-8 20-14", PLATE.shade, 1)
    rivets = "".join(dot(x, -7.4 - x * x / 90, 0.8, PLATE.shade) for x in (-15, -9, 9, 15))
    helm = solid(
        f"{rim}Q-19.4-8-19.6-14C-21-29-12-37 0-37S21-29 19.6-14Q19.4-8 22-4Z",
        PLATE,
        seams + rivets + line("M-15.6-24Q-14-30-9-32.6", WHITE, 1.5),
        2.6,
        1.4,
    )
    hinges = "".join(solid(oval(x, -19, 2.6, 4.2), GOLD, depth=0.8, ink=1.1) for x in (-20, 20))
    plume = solid(
        "M0-9C7-9 9.4-1 8 6Q7 11 8.6 15Q5.4 15.4 4 13Q3 18-1 21Q-.6 17-2.6 14Q-4 16-7 16"
        "C-5.4 12-9 7-8.4 0C-8-6-4.6-9 0-9Z",
        CRIMSON,
        line("M-2-2Q-4.4 6-2.6 14M2.4-2Q4.6 6 4 13", CRIMSON.shade, 0.9) + line("M-5.4-2Q-4-6.4 0-6.4", "#ffb4a5", 1.3),
        1.6,
    )
    return hinges + helm + place(plume, (0, -36), -8 * side)


def _torso_from_behind(side: int) -> str:
    hem = "M11.6 3Q6 6.4 0 4.6Q-6 6.4-11.6 3"
    folds = line("M-3-10L-4.6 4M3-10L4.6 4", CRIMSON.shade, 0.9) + line(hem, GOLD.base, 2.8)
    cape = solid(f"{hem}Q-10-8-6-17H6Q10-8 11.6 3Z", CRIMSON, folds, 1.6, 1.2)
    shoulders = "".join(place(_pauldron(), (9 * x, -12.6), scale=(-x, 1)) for x in (-1, 1))
    return _torso(front=False) + place(cape, angle=-3 * side) + shoulders


COSTUME = Costume(
    head=_head,
    behind_head=_plume,
    torso=lambda pose: _far_pauldron(pose) + _torso(),
    behind_torso=_cape,
    collar=solid(scalloped(0.6, -16, 7.4, 2.4, 8), CREAM, depth=0.8, ink=1)
    + place(_pauldron(), (-7.6, -12.4), -8, 1.1),
    sleeve=MAIL,
    cuff=solid("M-6.2-3.4Q-3.6-3.2-1.4-2.4V2.4Q-3.6 3.2-6.2 3.4Z", PLATE, line("M-5.6-4V4", GOLD.base, 1.6), 1, 1),
    hand=lambda _pose, _near: fist(LEATHER, 1.15),
    trousers=MAIL,
    boot=_boot(),
    weapon=_sword(),
    head_from_behind=_head_from_behind,
    torso_from_behind=_torso_from_behind,
    boot_from_behind=part(
        solid("M-3.4-7H3.4Q4.4-3 3.8-1.4Q0 .2-3.8-1.4Q-4.4-3-3.4-7Z", PLATE, line("M-4-1.4Q0-.2 4-1.4", MAIL.shade), 1),
        solid("M-4-8.6Q0-9.4 4-8.6V-6.4Q0-5.4-4-6.4Z", GOLD, depth=0.8, ink=1),
    ),
    slung=place(_sword(), (13, -19), 138, 0.88),
    build=1.25,
)
