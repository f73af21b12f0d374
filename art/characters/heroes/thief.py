"""The thief: a magpie of a boy, black and white with a long yellow scarf."""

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
    solid,
    turn,
    xy,
)
from ..weapons import STEEL
from .face import LIP, Features, brows, face, open_mouth
from .rig import Costume, Hand, Pose, fist

SKIN = Tones("#ffdcb4", "#f7cda0", "#e1a578")
HAIR = Tones("#5a6996", "#3f4673", "#2d2d4f")
STREAK = Tones("#ffffff", "#f0f5ff", "#b4c3e1")
SCARF = Tones("#fff08c", "#ffcd37", "#e6911e")
CLOTH = Tones("#5f6982", "#464b64", "#2d3246")
JADE = Tones("#87f0b4", "#37b982", "#1e7869")
SHEEN: str = "#69b4dc"

FEATURES = Features(
    skin=SKIN,
    blush="#ff9b82",
    iris=Tones("#fff5a0", "#ffb428", "#b45a1e"),
    lid="M-4.6-2.4C-2.6-5 2-4.8 4.2-1.8",
    fierce_lid="M-4.6-2.6C-2.6-3.8 1-3 4.2-1",
    lashes="M-2.6-3.8L-6.4-3.8L-4.2 .2Z",
    smile=line("M2.8-3.4Q5.8-2 8.2-4.4M7.6-5l1.2 1", LIP, 0.9),
    shout=open_mouth("M2.4-4.6Q5-5.2 8-4.9C8.2 0 2.4 0 2.4-4.6Z", "M5.6-6L6.8-2.8L8-6Z"),
    brow=line("M-3.4 0Q0-.8 3 .4", HAIR.shade, 1),
    iris_size=0.92,
)

# Swept back in points, like a wing.
MOP: str = (
    "M17.4-7C17.4-12 16.6-16 14.6-20Q14.4-17.6 13-16Q10.6-19 10-23L-4-23Q-4.4-19.6-3.4-17.4Q-7-19-7.8-22"
    "C-10.4-17-10.4-11-8.8-5.6C-11.6-8-12.4-11-12.6-15Q-16-13-17-7Q-19-9-19.4-12Q-22.6-10.4-26.6-11.6"
    "Q-23-14.6-22-18.4Q-25-18.6-27.4-20.6Q-22-22-19.6-26.6Q-22.6-28.6-24-32Q-18-31-13.6-33Q-9-35.6-4-36.2"
    "Q-6-38-7-41.4Q0-40.4 5-36C14-34.6 20-29 20.6-21Q21.4-18 23.6-16Q21.4-15.4 20.2-16.2Q20-11 17.4-7Z"
)
FORELOCK: str = (
    "M-3.4-34C7-35.6 13-26 10-17Q9-20 7.4-22Q7.6-16 3-12.6Q3.8-16.6 2.4-20Q1.4-18-.8-17.4C1.6-23 2.4-29-3.4-34Z"
)


def _crest(pose: Pose) -> str:
    """Two long locks, which bob behind the rest."""
    lock = solid("M0-5Q12-7.4 20 1.6Q10 1 0 5Z", HAIR, fill("M5-2.6Q11-4.4 15.6-1Q10-2 5-1Z", SHEEN, 0.9), 1, 1.2)
    return "".join(
        place(lock, at, angle + pose.tail * 0.2, (1, -1)) for at, angle in (((-8, -30), -152), ((-14, -24), -178))
    )


def _head(pose: Pose) -> str:
    nape = solid("M-17-16Q-17-7-20-3Q-16-2.6-14.4-4.6Q-13-1-9-.6L12-3L16-16Z", HAIR, depth=2.4)
    ear = solid(oval(-14, -10, 2.6, 3.2), SKIN, line("M-14-11.4q-1.4 1-.2 2.6", SKIN.shade, 0.7), 0.8, 1)
    earring = line(oval(-14.6, -5.8, 1.5, 1.7), INK, 1.9) + line(oval(-14.6, -5.8, 1.5, 1.7), GOLD.base, 0.8)
    strands = line(
        "M-7.8-22Q-7-27-4-30M-12.6-15Q-13-20-11-25M-22-18.4Q-18-19-15-22M-21-26.6Q-17-26-13-28M14.6-20Q15-25 13-29",
        HAIR.shade,
        0.9,
    ) + fill(
        "M-17-27.6Q-9-33.6 0-33Q12-33 17-25.6L14.6-27L14-24.8L11-28.6L-2-29.4L-5-27L-5.4-29.4L-10-26L-10-28.6L-14-25.6Z",
        SHEEN,
        0.9,
    )
    return part(
        nape,
        face(FEATURES, pose, MOP, dot(-4.4, -3.6, 0.5, LIP)),
        brows(FEATURES, pose),
        ear,
        earring,
        solid(MOP, HAIR, strands, 1.4, 1.2),
        solid(FORELOCK, STREAK, line("M2.4-20Q4-25 2.6-29M7.4-22Q7.4-26 5-29.6", STREAK.shade, 0.7), 0.9, 0.8),
    )


def _streamer(length: float, angle: float, wave: float) -> str:
    """An end of the scarf. It ripples by `wave`, and runs left from the knot before it is turned."""

    def at(along: float, across: float) -> str:
        return xy((-along * length, across))

    outline = (
        f"M0-2C{at(0.35, -3 - wave)} {at(0.6, -3 + wave)} {at(1, -3.8)}L{at(0.88, 0)}L{at(1, 3.6)}"
        f"C{at(0.6, 3 + wave)} {at(0.35, 3 - wave)} 0 2Z"
    )
    stripes = line(f"M{at(0.78, -8)}V8M{at(0.67, -8)}V8", CLOTH.base, 1.4)
    return place(solid(outline, SCARF, stripes, 1.3, 1.15), angle=angle)


def _scarf_ends(pose: Pose) -> str:
    # The wind lifts them, whichever way he leans.
    lift = min(pose.tail, 44) - 38 - pose.lean
    wave = 4 + pose.cape % 7 * 0.5
    return place(_streamer(25, lift - 15, -wave) + _streamer(31, lift + 9, wave), (-6, -14.6))


def _star() -> str:
    points = "L".join(xy(turn((0, -2 if index % 2 else -6), index * 45 + index % 2 * 14)) for index in range(8))
    return part(solid(f"M{points}Z", STEEL, depth=0.8, ink=0.9), dot(0, 0, 0.9, INK))


def _dagger(sheathed: bool = False) -> str:
    outline = "M3.6-2.2Q12-3.4 19.6-2Q14 3.4 3.6 2.2Z"
    blade = (
        solid(outline, LEATHER, "", 1, 1) if sheathed else solid(outline, STEEL, line("M5-.4H14", WHITE, 0.7), 1.6, 1)
    )
    hilt = solid("M-4.6-1.3H3V1.3H-4.6Z", JADE, depth=0.6, ink=0.9) + inked(oval(-5, 0, 1.5, 1.5), GOLD.base, 0.8)
    return part(blade, hilt, solid("M2.4-3.8Q4-4.6 4.6-3.4V3.4Q4 4.6 2.4 3.8Z", GOLD, depth=0.6, ink=0.9))


def _claw() -> str:
    talon = solid("M0-1.2Q6-2.2 10.4 1.2Q5 .6 0 1.3Z", STEEL, depth=0.6, ink=0.85)
    talons = "".join(place(talon, (2, y), y * 6) for y in (2.3, 0, -2.3))
    glove = solid(
        "M-4.4-3Q0-4.6 3.2-3.4Q4.8 0 3.2 3.4Q0 4.6-4.4 3Z", JADE, line("M3-4Q4.4 0 3 4", GOLD.base, 2.6), 1, 1
    )
    return part(talons, glove, inked(oval(-0.8, 0, 1.3, 1.3), GOLD.base, 0.6))


def _hand(pose: Pose, near: bool) -> str:
    if near:
        held = place(_star(), (13, 0), 20, 1.25) if pose.near_holds is Hand.STAR else ""
        return place(_claw() + held, angle=pose.weapon_angle)
    if pose.far_holds is Hand.SIGN:
        finger = solid("M-1.1 0V-7Q0-8.6 1.1-7V0Z", SKIN, depth=0.4, ink=0.9)
        fingers = place(finger, (-0.6, 0), -17) + place(finger, (0.8, 0), 17)
        return place(fingers + fist(SKIN, 1.05), angle=pose.far_angle)
    return (place(_dagger(), angle=pose.far_angle) if pose.far_holds is Hand.DAGGER else "") + fist(SKIN)


def _jerkin(front: bool = True) -> str:
    bib = inked("M-1.6-16H6L4.6-5H1.4Z", STREAK.base, 0.7) if front else ""
    sash = line("M-7-3.8Q0-2 7-3.8", INK, 4) + line("M-7-3.8Q0-2 7-3.8", JADE.base, 2.6)
    outline = "M-4.8-16H4.8C6.2-12 6-8 5.4-4L7.4 1.6L3.4 2.6L2 0L0 2.8L-7.6 1.6L-5.4-4C-6-8-6.2-12-4.8-16Z"
    return part(solid(outline, CLOTH, bib + sash, 1.3, 1.2), place(_star(), (3, -3.2), 10, 0.5) if front else "")


def _scarf() -> str:
    folds = line("M-6.6-15Q0-11.6 8-14.8", SCARF.shade, 0.9)
    return solid("M-8-18.6H9Q11-14 7.6-12Q2-9.4-5.4-11.4Q-10.4-13.4-8-18.6Z", SCARF, folds, 1.1, 1.15)


def _boot() -> str:
    shoe = solid(
        "M-2.6-5H2.2V-4.2Q6-3.6 6.2-.6H-2.8Q-3.4-2.6-2.6-5Z", CLOTH, line("M-4-1H7", JADE.base, 1.4), 0.8, 1.15
    )
    return part(shoe, _wraps())


def _wraps() -> str:
    return solid("M-3-8.6H2.8L2.4-4.2H-2.6Z", CREAM, line("M-3-7.4L3-6.4M-3-5.2L3-6.4", CREAM.shade, 0.7), 0.7, 1)


def _head_from_behind(side: int) -> str:
    outline = (
        "M0 .4Q3-1.4 4-4Q6.4-1.6 10.4-1.4Q10-4 11.4-6Q14.6-3.6 19-4.4Q17-8 17.6-12Q20.6-11 24-12.4Q20.6-16 20.2-20"
        "Q23-21 25-24Q20.4-25 18-28Q14-34 6-35.4Q4-39.6-2.6-41.4Q-1.6-38-2.6-35.8Q-13-35.4-18-28Q-20.4-25-25-24"
        "Q-23-21-20.2-20Q-20.6-16-24-12.4Q-20.6-11-17.6-12Q-17-8-19-4.4Q-14.6-3.6-11.4-6Q-10-4-10.4-1.4"
        "Q-6.4-1.6-4-4Q-3-1.4 0 .4Z"
    )
    strands = line(
        "M-7-20Q-11-14-11.4-6M7-20Q11-14 11.4-6M-2-17L-4-4M2-17L4-4M-14-21L-17.6-12M14-21L17.6-12", HAIR.shade, 0.9
    )
    sheen = fill("M-16-24Q-11-32 0-32T16-24L12-26.6L11-24L8-28H-8L-11-24L-12-26.6Z", SHEEN, 0.9)
    ears = "".join(solid(oval(x, -9.6, 2.4, 3), SKIN, depth=0.8, ink=1) for x in (-18.4, 18.4))
    ends = _streamer(17, -66 + 9 * side, 3) + _streamer(21, -108 + 9 * side, -3)
    knot = place(ends + solid(oval(0, 0, 3.2, 2.6), SCARF, depth=0.9, ink=1.1), (0, 3))
    return ears + solid(outline, HAIR, strands + sheen, 2.6) + knot


COSTUME = Costume(
    head=_head,
    behind_head=_crest,
    torso=lambda _: _jerkin(),
    behind_torso=_scarf_ends,
    collar=_scarf(),
    sleeve=SKIN,
    cuff=solid("M-5.6-2.4L-1.4-2V2L-5.6 2.4Z", CLOTH, line("M-4.8-3V3", STREAK.base, 1), 0.8, 1),
    hand=_hand,
    trousers=CLOTH,
    boot=_boot(),
    weapon="",  # The claw is his near hand.
    head_from_behind=_head_from_behind,
    torso_from_behind=lambda _: _jerkin(front=False) + place(_dagger(sheathed=True), (7, -3), 170, 0.9) + _scarf(),
    boot_from_behind=solid("M-2.6-5H2.6Q3.6-3 3-1.4Q0 .2-3-1.4Q-3.6-3-2.6-5Z", CLOTH, depth=0.8, ink=1.15) + _wraps(),
    slung="",
    build=0.92,
)
