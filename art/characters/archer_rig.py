"""The archer's body, and how a pose assembles it. Pose coordinates are relative to her feet."""

import math
from dataclasses import dataclass

from .archer_head import SKIN, Face, head, head_from_behind, ponytail
from .paint import (
    CREAM,
    GOLD,
    INK,
    LEATHER,
    RED,
    Tones,
    dot,
    fill,
    inked,
    line,
    oval,
    part,
    place,
    solid,
    tube,
    turn,
    xy,
)
from .sheet import Point
from .weapons import String, Weapon, draw_ammunition, draw_weapon, fletching

TEAL = Tones("#6fe0cc", "#25b0a6", "#157a82")
DEEP_TEAL = Tones("#25b0a6", "#178a8c", "#105c6a")
TIGHTS = Tones("#6d5a74", "#5a4660", "#40304a")
NECK: Point = (0, -16)
ARM_LENGTH: float = 10.5
LEG_LENGTH: float = 7.5

Foot = tuple[float, float, float]  # The middle of the sole, and how far the toe points down.


@dataclass(frozen=True)
class Pose:
    hip: Point = (0, -13.5)
    lean: float = 0
    nod: float = 0
    face: Face = Face.SMILE
    near_hand: Point = (-8.5, -16)
    far_hand: Point = (15, -20)
    near_foot: Foot = (-4.5, 0, 0)
    far_foot: Foot = (4, 0, 0)
    tail: float = 0
    cape: float = 0
    weapon_angle: float = 20
    string: String = String.SLACK
    clubbing: bool = False  # She holds the weapon by its end, in her near hand.
    dropped_at: Point | None = None
    head_offset: Point = (0, 0)
    head_scale: float = 1


def _limb(root: Point, end: Point, length: float, bend: float) -> str:
    """Path data for a limb that bows sideways by as much slack as it has."""
    reach = max(math.dist(root, end), 0.1)
    slack = bend * math.sqrt(max(length**2 - reach**2, 1)) * 0.6 / reach
    joint = (
        (root[0] + end[0]) / 2 - (end[1] - root[1]) * slack,
        (root[1] + end[1]) / 2 + (end[0] - root[0]) * slack,
    )
    return f"M{xy(root)}Q{xy(joint)} {xy(end)}"


def _arm(shoulder: Point, hand: Point) -> str:
    heading = math.degrees(math.atan2(hand[1] - shoulder[1], hand[0] - shoulder[0]))
    bracer = solid("M-5.4-2.5Q-3.4-2.5-1.4-2V2Q-3.4 2.5-5.4 2.5Z", LEATHER, depth=0.9, ink=1)
    return tube(_limb(shoulder, hand, ARM_LENGTH, 1), CREAM, 3.7) + place(bracer, hand, heading)


def _hand(at: Point) -> str:
    return place(solid("M-2.5 0C-2.5-3.2 2.4-3.4 2.7-.4C3 3.2-2.5 3.4-2.5 0Z", SKIN, depth=0.8, ink=1), at)


def _boot() -> str:
    shoe = solid(
        "M-3-7.4H2.6L2.6-4.6C5.6-4.6 6.4-2.4 5.8-.6H-3.2Q-3.8-3-3-7.4Z",
        LEATHER,
        line("M-4-1.1H7", "#54301e", 1.2) + line("M2.6-3.5q1.2-.1 1.8.6", "#f0c08a", 0.8),
        1,
        1.2,
    )
    return part(shoe, solid("M-3.8-8.6Q0-9.4 3.4-8.6L3.6-6.2Q0-5.2-4-6.2Z", CREAM, depth=0.9, ink=1))


def _leg(hip: Point, foot: Foot) -> str:
    ankle = turn((0, -7), foot[2], foot[:2])
    return tube(_limb(hip, ankle, LEG_LENGTH, -1), TIGHTS, 3.8) + place(_boot(), foot[:2], foot[2])


def _tunic(buckle: bool = True) -> str:
    trim = line("M-10 .4Q0 4.4 10 .4", TEAL.base, 2.6) + line("M-3.4-3L-4.6.6M3.6-3L4.8.6", CREAM.shade, 0.7)
    belt = line("M-7-5Q0-3.2 7-5", INK, 3.3) + line("M-7-5Q0-3.2 7-5", LEATHER.base, 2)
    if buckle:
        belt += inked("M1-5.8h3.2v3.2h-3.2Z", GOLD.base, 0.7)
    return solid(
        "M-5-16H5C6.6-12 6.4-8 6-5Q8.4-2.4 9 1Q0 4.6-9 1Q-8.4-2.4-6-5C-6.4-8-6.6-12-5-16Z", CREAM, trim + belt, 1.5, 1.2
    )


def _capelet() -> str:
    hem = "M10-9.6Q6.6-7.8 4.2-9.4L2.4-13Q.6-8.6-3-8.2Q-7.6-7.6-10.6-9.6"
    shoulders = solid(
        f"{hem}Q-9.6-15-5-17.4H5.6Q9-14.6 10-9.6Z",
        TEAL,
        line(hem, GOLD.base, 2.7) + fill(oval(1, -17, 9, 3), TEAL.shade),
        0.8,
        1.15,
    )
    return part(shoulders, solid(oval(2.6, -13, 1.8, 1.8), RED, dot(2.1, -13.5, 0.55), 0.6, 0.8))


def _hood() -> str:
    return solid(
        "M-2-19C-8-22-15-19.6-15.4-15.4Q-15.4-13-17.4-11.4C-12-9.6-5-12-1-15Z",
        TEAL,
        line("M-12.6-16.4Q-9-13.6-4-15.4", TEAL.shade, 0.9),
        1.4,
        1.15,
    )


def _cape() -> str:
    hem = "M3 12Q-2 15.4-5 13.4Q-9 14.6-12.4 11"
    return solid(f"{hem}C-10.6 6-8 1-3-1L4 0Z", DEEP_TEAL, line(hem, GOLD.shade, 2.7), 1, 1.15)


def _quiver() -> str:
    arrows = "".join(
        line(f"M{x * 0.5} -5L{x} {y + 4}", INK, 1.3) + place(fletching(), (x * 1.2, y), 90 + x * 4, 0.85)
        for x, y in ((-2.2, -14), (2.2, -14.5), (0, -16.5))
    )
    case = solid(
        "M-3.8-7.4Q0-8.4 3.8-7.4L3 7Q0 10-3 7Z",
        LEATHER,
        line("M-4-5.6Q0-6.4 4-5.6M-4 4.4Q0 5.4 4 4.4", GOLD.base, 1.4),
        1.4,
        1.1,
    )
    return part(arrows, case)


def draw(pose: Pose, weapon: Weapon) -> str:
    def joint(point: Point) -> Point:
        return turn(point, pose.lean, pose.hip)

    def on_torso(markup: str) -> str:
        return place(markup, pose.hip, pose.lean)

    def on_neck(markup: str) -> str:
        # On whole texels, the face stays equally crisp from frame to frame.
        x, y = joint(NECK)
        return place(place(markup, (round(x * 2) / 2, round(y * 2) / 2), pose.nod, pose.head_scale), pose.head_offset)

    held = draw_weapon(weapon, pose.string)
    if pose.clubbing:
        held = place(held, (13, -3), -90) if weapon is Weapon.BOW else place(held, (7, 1))
    grip = pose.dropped_at or (pose.near_hand if pose.clubbing else pose.far_hand)
    held = place(held, grip, pose.weapon_angle)
    far_hand = _hand(pose.far_hand)
    near_arm = _arm(joint((-5, -11.4)), pose.near_hand)
    # A hanging arm comes out from under the capelet; one that reaches across lies over it.
    reaching = turn((pose.near_hand[0] - pose.hip[0], pose.near_hand[1] - pose.hip[1]), -pose.lean)[1] < -9
    return "".join(
        (
            on_neck(ponytail(pose.tail)),
            on_torso(place(_cape(), (-3, -15), pose.cape) + place(_quiver(), (-10, -6), -52)),
            _arm(joint((4.5, -11.4)), pose.far_hand),
            _leg(joint((3.2, -0.5)), pose.far_foot),
            _leg(joint((-3.4, -0.5)), pose.near_foot),
            on_torso(_tunic()),
            "" if reaching else near_arm,
            on_torso(_capelet() + _hood()),
            "" if pose.clubbing else held,
            far_hand,
            near_arm if reaching else "",
            on_neck(head(pose.face)),
            held if pose.clubbing else "",
            place(draw_ammunition(weapon, pose.string), grip, pose.weapon_angle),
            _hand(pose.near_hand),
        )
    )


def draw_climbing(weapon: Weapon, side: int) -> str:
    """Seen from behind, reaching up with the hand on `side` (-1 or 1)."""
    boot = part(
        solid(
            "M-3-7H3Q4-3 3.4-1.4Q0 .2-3.4-1.4Q-4-3-3-7Z", LEATHER, line("M-4-1.8Q0-.6 4-1.8", "#54301e", 1.3), 1, 1.2
        ),
        solid("M-3.7-8.6Q0-9.4 3.7-8.6V-6.2Q0-5.2-3.7-6.2Z", CREAM, depth=0.9, ink=1),
    )
    legs = "".join(
        tube(f"M{x * 0.8:g} -15L{x:g} {y - 7}", TIGHTS, 3.8) + place(boot, (x, y))
        for x, y in ((4.2 * side, 0), (-5 * side, -5))
    )
    arms = "".join(
        _arm((math.copysign(6, hand[0]), -26), hand) + _hand(hand) for hand in ((20.5 * side, -32), (-15.5 * side, -23))
    )
    hem = "M11.4-7Q6-3.6 0-5Q-6-3.6-11.4-7"
    cape = solid(f"{hem}Q-10.4-14.6-5-17.4H5Q10.4-14.6 11.4-7Z", TEAL, line(hem, GOLD.base, 2.7), 1.4, 1.15)
    hood = solid("M-8-17Q-8-11 0-8.4Q8-11 8-17Z", TEAL, line("M-5-15Q0-11.6 5-15", TEAL.shade, 0.9), 1.4, 1.1)
    slung = draw_weapon(weapon)
    slung = place(slung, (2.5, -4.5), 56, 0.88) if weapon is Weapon.BOW else place(slung, (-1, -6), 42, 0.9)
    torso = _tunic(buckle=False) + cape + hood + place(_quiver(), (-6, -5), -58)
    skull = place(head_from_behind(-9 * side), (0, -29.5), 3 * side)
    return legs + arms + place(torso, (0, -14), -3 * side) + skull + place(slung, (0, -14), -3 * side)
