"""The thief's animations. `weapon_angle` turns the claw on his near hand."""

from dataclasses import replace

from ..archer_head import Face
from ..sheet import Point, Rows
from .moves import Manner, sheet, sink
from .rig import Hand, Layer, Pose
from .thief import COSTUME

BRACED = Pose(hip=(0, -12.5), near_foot=(-7.5, 0, 0), far_foot=(7, 0, 0), face=Face.AIM, far_hand=(13, -21))
COILED = replace(BRACED, hip=(-3, -12), lean=-11, nod=-5, near_foot=(-9, 0, 0), far_foot=(6, -1.4, -20), tail=2)
LUNGING = replace(BRACED, hip=(5, -11.5), lean=21, nod=3, near_foot=(-8, -3.8, 36), far_foot=(12, 0, 0), tail=46)


def _claw(pose: Pose, at: Point, angle: float) -> Pose:
    return replace(pose, near_hand=at, weapon_angle=angle)


def _stand(pose: Pose) -> Pose:
    ready = replace(pose, lean=4, near_foot=(-6, 0, 0), far_foot=(5.5, 0, 0), far_hand=(13, -20 + sink(pose)))
    return _claw(replace(ready, tail=pose.tail * 1.6 + 6), (-9, -17 + sink(pose)), 74)


def _walk(pose: Pose) -> Pose:
    swing = pose.near_hand[0] + 6
    running = replace(pose, lean=12, nod=3, far_hand=(13 - swing * 0.6, -19 + sink(pose)), tail=pose.tail + 18)
    return _claw(running, (swing * 0.8 - 5, -17.5 + sink(pose)), 95 - swing * 8)


MANNER = Manner(
    stand=_stand,
    walk=_walk,
    swim=lambda pose: replace(pose, weapon_angle=100 - pose.near_hand[0] * 8, tail=pose.tail + 4),
    leap=lambda pose: replace(pose, far_hand=(16, -25), weapon_angle=140 + pose.tail, tail=pose.tail * 1.1 + 8),
    hurt=lambda pose: replace(pose, far_hand=(13, -25), weapon_angle=165, tail=44),
    prone=lambda pose: _claw(replace(pose, far_hand=(27, -4), tail=66), (-6, -4), 0),
    die=lambda pose: replace(pose, far_hand=(27, -3), weapon_angle=180, tail=56),
)


def _shoot() -> list[Pose]:
    thrown = replace(LUNGING, twist=0.9, far_hand=(-7, -21))
    return [
        _claw(replace(BRACED, lean=3, near_holds=Hand.STAR, far_hand=(9, -22), tail=8), (7, -18), -8),
        _claw(replace(COILED, near_holds=Hand.STAR, far_hand=(11, -25), tail=-10), (-25, -26), -160),
        _claw(replace(thrown, face=Face.SHOUT), (27, -25), -6),
        _claw(replace(thrown, lean=15, hip=(4, -12), face=Face.SMILE, tail=28), (18, -16), 38),
    ]


def _swing() -> list[Pose]:
    rake = replace(LUNGING, twist=0.9, far_hand=(-6, -19))
    return [
        _claw(replace(BRACED, hip=(-1, -11.5), lean=6, tail=10), (-12, -17), 130),
        _claw(replace(BRACED, hip=(-2, -10), lean=17, nod=7, far_hand=(14, -17), tail=32), (-14, -17), 140),
        _claw(replace(rake, hip=(8, -12.5), far_foot=(14, 0, 0), face=Face.SHOUT), (30, -24), -20),
        _claw(replace(rake, hip=(8, -15), lean=2, nod=-9, near_foot=(-1, -4, 40), tail=14), (27, -36), -66),
    ]


def _stab() -> list[Pose]:
    def knife(pose: Pose, at: Point, angle: float) -> Pose:
        return replace(pose, far_holds=Hand.DAGGER, far_hand=at, far_angle=angle)

    thrust = replace(LUNGING, hip=(8, -11), near_foot=(-6, -4.2, 42), far_foot=(15, 0, 0))
    return [
        _claw(knife(replace(BRACED, tail=8), (15, -21), -44), (-11, -17), 110),
        _claw(knife(COILED, (1, -18), -6), (-17, -20), 150),
        _claw(knife(replace(thrust, face=Face.SHOUT), (32, -23), 0), (-5, -20), 170),
        _claw(knife(replace(thrust, hip=(5, -12), lean=11, tail=26), (22, -21), -16), (-7, -18), 135),
    ]


def _cast() -> list[Pose]:
    sign = replace(BRACED, far_holds=Hand.SIGN, layer=Layer.IN_FRONT)
    focus = replace(sign, hip=(0, -11), lean=6, nod=7, eyes_shut=True, far_hand=(19, -20), far_angle=8, tail=4)
    return [
        _claw(replace(sign, far_hand=(14, -21), far_angle=20, tail=10), (-5, -17), 30),
        _claw(focus, (4, -15.5), 0),
        _claw(
            replace(sign, hip=(0, -14), lean=-4, nod=-4, face=Face.SHOUT, far_hand=(21, -30), tail=64), (-16, -22), 160
        ),
        _claw(replace(sign, face=Face.SMILE, far_hand=(19, -25), far_angle=14, tail=36), (-12, -18), 120),
    ]


def rows() -> Rows:
    return sheet(COSTUME, MANNER, [_shoot(), _swing(), _stab(), _cast()])
