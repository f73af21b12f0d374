"""The warrior's animations."""

from dataclasses import replace

from ..archer_head import Face
from ..paint import turn
from ..sheet import Point, Rows
from .moves import Manner, sheet, sink
from .rig import Layer, Pose
from .warrior import COSTUME, GRIP

BRACED = Pose(near_foot=(-8, 0, 0), far_foot=(8, 0, 0), face=Face.AIM)


def _wield(pose: Pose, grip: Point, angle: float) -> Pose:
    """Both hands are on the hilt, the far one next to the guard."""
    return replace(pose, far_hand=grip, near_hand=turn((-GRIP, 0), angle, grip), weapon_angle=angle)


def _stand(pose: Pose) -> Pose:
    planted = replace(pose, near_foot=(-6, 0, 0), far_foot=(5.5, 0, 0))
    return _wield(planted, (15, -18.5 + sink(pose) * 0.8), -42 + pose.tail * 0.4)


def _walk(pose: Pose) -> Pose:
    return _wield(pose, (17, -19 + sink(pose)), -38 + sink(pose) * 2)


MANNER = Manner(
    stand=_stand,
    walk=_walk,
    swim=lambda pose: replace(pose, far_hand=(26, pose.far_hand[1]), weapon_angle=pose.weapon_angle - 66),
    leap=lambda pose: replace(pose, weapon_angle=-30 - pose.tail * 0.5, far_hand=(20, -24)),
    hurt=lambda pose: replace(pose, weapon_angle=-44, far_hand=(16, -24)),
    prone=lambda pose: replace(pose, weapon_angle=-3, far_hand=(28, -8), tail=-14),
    die=lambda pose: replace(pose, weapon_angle=3, dropped_at=(28, -7), tail=-30, layer=Layer.BEHIND_BODY),
)


def _swing() -> list[Pose]:
    heave = replace(BRACED, hip=(-3, -12), lean=-8, nod=-3, tail=-8, cape=-4, far_foot=(8, -0.8, -14))
    rise = replace(BRACED, hip=(0, -16), lean=-15, nod=-16, near_foot=(-5, -2.2, 24), far_foot=(8, -6.5, -8), tail=-20)
    strike = replace(BRACED, hip=(6, -11.5), lean=22, nod=9, face=Face.SHOUT, tail=62, cape=50, twist=0.5)
    strike = replace(strike, near_foot=(-7, -3.4, 28), far_foot=(13, 0, 0))
    return [
        _wield(heave, (-19, -24), -156),
        _wield(replace(rise, twist=0.7), (17, -47), -108),
        _wield(strike, (27, -21), 4),
        _wield(replace(strike, hip=(6, -10.5), lean=26, nod=15, face=Face.AIM, tail=26, cape=22), (23, -15), 19),
    ]


def _stab() -> list[Pose]:
    coil = replace(BRACED, hip=(-5, -11.5), lean=-9, nod=2, near_foot=(-11, 0, 0), far_foot=(6, -0.8, -14), tail=-10)
    lunge = replace(BRACED, hip=(10, -11), lean=24, nod=3, near_foot=(-5, -4.4, 40), far_foot=(18, 0, 0), twist=0.6)
    return [
        _wield(replace(BRACED, hip=(-2, -12.5), lean=-3), (4, -19), -9),
        _wield(coil, (-11, -18), -3),
        _wield(replace(lunge, face=Face.SHOUT, tail=64, cape=56), (34, -22), 0),
        _wield(replace(lunge, hip=(7, -12), lean=13, far_foot=(15, 0, 0), tail=24, cape=24), (24, -20), -7),
    ]


def _cast() -> list[Pose]:
    crouch = replace(BRACED, hip=(0, -11), lean=12, nod=11, eyes_shut=True, tail=10)
    cry = replace(BRACED, hip=(0, -14.5), lean=-9, nod=-14, face=Face.SHOUT, near_hand=(-19, -25), tail=56, cape=58)
    return [
        _wield(replace(BRACED, hip=(0, -12.5), lean=4, nod=4), (19, -21), -62),
        _wield(crouch, (22, -16), -58),
        replace(cry, far_hand=(21, -43), weapon_angle=-82),
        replace(
            cry,
            hip=(0, -13.5),
            lean=-4,
            nod=-7,
            face=Face.SMILE,
            near_hand=(-15, -20),
            tail=22,
            cape=26,
            far_hand=(22, -35),
            weapon_angle=-76,
        ),
    ]


def rows() -> Rows:
    return sheet(COSTUME, MANNER, [_swing(), _stab(), _cast()])
