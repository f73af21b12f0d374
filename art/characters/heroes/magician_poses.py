"""The magician's animations."""

from dataclasses import replace

from ..archer_head import Face
from ..paint import turn
from ..sheet import Point, Rows
from .magician import COSTUME
from .moves import Manner, sheet, sink
from .rig import Hand, Layer, Pose

BRACED = Pose(near_foot=(-6.5, 0, 0), far_foot=(6.5, 0, 0), face=Face.AIM, layer=Layer.IN_FRONT)


def _hold(pose: Pose, grip: Point, angle: float) -> Pose:
    """The staff is in front, or the brim would hide its head."""
    return replace(pose, far_hand=grip, weapon_angle=angle, layer=Layer.IN_FRONT)


def _wield(pose: Pose, grip: Point, angle: float) -> Pose:
    return replace(pose, far_hand=grip, near_hand=turn((-7, 0), angle, grip), weapon_angle=angle)


MANNER = Manner(
    stand=lambda pose: _hold(replace(pose, near_hand=(-10, -16 + sink(pose))), (19, -19.5 + sink(pose) * 0.3), -70),
    walk=lambda pose: _hold(pose, (pose.far_hand[0], -21 + sink(pose)), pose.weapon_angle * 0.6 - 80),
    swim=lambda pose: _hold(pose, (22, pose.far_hand[1] + 3), pose.weapon_angle - 92),
    leap=lambda pose: _hold(replace(pose, near_holds=Hand.OPEN), (21, -25), pose.weapon_angle - 86),
    hurt=lambda pose: _hold(replace(pose, near_holds=Hand.OPEN), (16, -24), -58),
    prone=lambda pose: replace(pose, far_hand=(24, -5), dropped_at=(17, -5), weapon_angle=-7, nod=-6, tail=112),
    die=lambda pose: replace(pose, dropped_at=(16, -4), weapon_angle=-8, nod=9, tail=84, layer=Layer.BEHIND_BODY),
)


def _shoot() -> list[Pose]:
    gather = replace(BRACED, hip=(-3, -13), lean=-9, nod=-7, far_foot=(6, -0.8, -14), near_holds=Hand.OPEN, tail=-8)
    release = replace(BRACED, hip=(-1, -12.5), lean=12, nod=0, near_foot=(-9, -1.8, 20), near_holds=Hand.OPEN)
    return [
        _hold(replace(BRACED, nod=4, eyes_shut=True, near_hand=(5, -21)), (19, -22), -78),
        _hold(replace(gather, near_hand=(-19, -23)), (15, -30), -88),
        _hold(replace(release, face=Face.SHOUT, near_hand=(-13, -23), tail=52, cape=56), (19, -24), -10),
        _hold(replace(release, lean=5, face=Face.SMILE, near_hand=(-12, -19), tail=20, cape=22), (18, -22), -36),
    ]


def _swing() -> list[Pose]:
    back = replace(BRACED, hip=(-1, -13), lean=-7, nod=-4, tail=-6, layer=Layer.BEHIND_HEAD)
    blow = replace(BRACED, hip=(1, -12.5), lean=16, nod=7, near_foot=(-8, -2.2, 24), far_foot=(8, 0, 0), twist=0.4)
    return [
        _wield(replace(back, layer=Layer.IN_FRONT, lean=-3, nod=-2), (18, -27), -76),
        _wield(replace(back, lean=-12, nod=-9, far_foot=(7, -2.6, -22), layer=Layer.IN_FRONT), (-19, -25), -152),
        _wield(replace(blow, face=Face.SHOUT, tail=50, cape=54), (19, -21), -4),
        _wield(replace(blow, lean=19, nod=11, tail=24, cape=24), (16, -17), 14),
    ]


def _cast() -> list[Pose]:
    calm = replace(BRACED, near_foot=(-4.5, 0, 0), far_foot=(4, 0, 0), eyes_shut=True, face=Face.SMILE)
    lifted = replace(calm, hip=(0, -16), lean=-6, nod=-10, face=Face.CHEER, near_holds=Hand.OPEN, eyes_shut=False)
    lifted = replace(lifted, near_foot=(-5, -2.6, 28), far_foot=(3, -2.4, 26), near_hand=(-19, -28))
    return [
        _hold(replace(calm, nod=3, near_hand=(4, -21)), (20, -21), -80),
        _hold(replace(calm, hip=(0, -12), lean=7, nod=9, near_hand=(7, -19), tail=6), (22, -19), -76),
        _hold(replace(lifted, tail=44, cape=50), (22, -42), -74),
        _hold(replace(calm, face=Face.CHEER, lean=-3, nod=-5, near_hand=(-15, -22), tail=20, cape=24), (22, -33), -76),
    ]


def rows() -> Rows:
    return sheet(COSTUME, MANNER, [_shoot(), _swing(), _cast()])
