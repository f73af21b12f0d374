"""How a pose assembles a hero from a costume. Pose coordinates are relative to the feet."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from .. import archer_rig
from ..archer_rig import ARM_LENGTH, LEG_LENGTH, NECK, Foot, _limb
from ..paint import Tones, line, place, solid, tube, turn
from ..sheet import Point


class Layer(Enum):
    """Where the weapon is drawn."""

    BEHIND_BODY = auto()
    BEHIND_HEAD = auto()
    IN_FRONT = auto()


class Hand(Enum):
    FIST = auto()
    OPEN = auto()
    SIGN = auto()
    STAR = auto()
    DAGGER = auto()


@dataclass(frozen=True)
class Pose(archer_rig.Pose):
    """`tail` swings whatever hangs from the head, and `cape` whatever hangs from the shoulders."""

    layer: Layer = Layer.BEHIND_HEAD
    near_holds: Hand = Hand.FIST
    far_holds: Hand = Hand.FIST
    far_angle: float = 0
    twist: float = 0  # At 1 the shoulders have changed places, so that the short near arm can reach ahead.
    eyes_shut: bool = False


@dataclass(frozen=True)
class Costume:
    """Parts of the head have their origin at the neck, and parts of the body at the hip."""

    head: Callable[[Pose], str]
    behind_head: Callable[[Pose], str]
    torso: Callable[[Pose], str]
    behind_torso: Callable[[Pose], str]
    collar: str
    sleeve: Tones
    cuff: str  # It points right, and ends at the origin.
    hand: Callable[[Pose, bool], str]  # The flag is set for the near hand.
    trousers: Tones
    boot: str
    weapon: str  # It points right, with the grip at the origin.
    head_from_behind: Callable[[int], str]
    torso_from_behind: Callable[[int], str]
    boot_from_behind: str
    slung: str
    build: float = 1  # Broadens the shoulders and thickens the limbs.


def fist(tones: Tones, size: float = 1) -> str:
    return place(solid("M-2.5 0C-2.5-3.2 2.4-3.4 2.7-.4C3 3.2-2.5 3.4-2.5 0Z", tones, depth=0.8, ink=1), scale=size)


def open_hand(tones: Tones) -> str:
    """The fingers point up."""
    outline = "M-2.4 1.4L-4.4-1.4Q-4-3-2.2-1.8L-2-4.6Q.6-6.4 3-4.2L2.9 .6C2.6 3.2-1.2 3.4-2.4 1.4Z"
    return solid(outline, tones, line("M-.3-5V-2.8M1.4-5V-2.8", tones.shade, 0.6), 0.7, 1)


def _arm(costume: Costume, shoulder: Point, hand: Point) -> str:
    heading = math.degrees(math.atan2(hand[1] - shoulder[1], hand[0] - shoulder[0]))
    sleeve = tube(_limb(shoulder, hand, ARM_LENGTH, 1), costume.sleeve, 3.7 * costume.build)
    return sleeve + place(costume.cuff, hand, heading)


def _leg(costume: Costume, hip: Point, foot: Foot) -> str:
    ankle = turn((0, -7), foot[2], foot[:2])
    thigh = tube(_limb(hip, ankle, LEG_LENGTH, -1), costume.trousers, 3.8 * costume.build)
    return thigh + place(costume.boot, foot[:2], foot[2])


def draw(costume: Costume, pose: Pose) -> str:
    def joint(point: Point) -> Point:
        return turn(point, pose.lean, pose.hip)

    def on_torso(markup: str) -> str:
        return place(markup, pose.hip, pose.lean)

    def on_neck(markup: str) -> str:
        # On whole texels, the face stays equally crisp from frame to frame.
        x, y = joint(NECK)
        return place(place(markup, (round(x * 2) / 2, round(y * 2) / 2), pose.nod, pose.head_scale), pose.head_offset)

    def weapon(layer: Layer) -> str:
        grip = pose.dropped_at or (pose.near_hand if pose.clubbing else pose.far_hand)
        return place(costume.weapon, grip, pose.weapon_angle) if layer is pose.layer else ""

    shoulder = 5 * costume.build * (1 - 2 * pose.twist)
    near_arm = _arm(costume, joint((-shoulder, -11.4)), pose.near_hand)
    far_hand = place(costume.hand(pose, False), pose.far_hand)
    in_front = pose.layer is Layer.IN_FRONT
    return "".join(
        (
            on_neck(costume.behind_head(pose)),
            on_torso(costume.behind_torso(pose)),
            weapon(Layer.BEHIND_BODY),
            _arm(costume, joint((shoulder * 0.9, -11.4)), pose.far_hand),
            _leg(costume, joint((3.2, -0.5)), pose.far_foot),
            _leg(costume, joint((-3.4, -0.5)), pose.near_foot),
            on_torso(costume.torso(pose)),
            near_arm,
            on_torso(costume.collar),
            weapon(Layer.BEHIND_HEAD),
            "" if in_front else far_hand,
            on_neck(costume.head(pose)),
            weapon(Layer.IN_FRONT),
            far_hand if in_front else "",
            place(costume.hand(pose, True), pose.near_hand),
        )
    )


def draw_climbing(costume: Costume, side: int) -> str:
    """Seen from behind, reaching up with the hand on `side` (-1 or 1)."""
    legs = "".join(
        tube(f"M{x * 0.8:g} -15L{x:g} {y - 7}", costume.trousers, 3.8 * costume.build)
        + place(costume.boot_from_behind, (x, y))
        for x, y in ((4.4 * side, 0), (-5 * side, -5))
    )
    arms = "".join(
        _arm(costume, (math.copysign(6, hand[0]), -26), hand) + place(costume.hand(Pose(), False), hand)
        for hand in ((21.5 * side, -32), (-17.5 * side, -23))
    )
    torso, slung = (place(markup, (0, -14), -3 * side) for markup in (costume.torso_from_behind(side), costume.slung))
    return legs + arms + torso + place(costume.head_from_behind(side), (0, -29.5), 3 * side) + slung
