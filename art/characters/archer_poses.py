"""The archer's animations, in the order of the sheet's rows."""

from dataclasses import replace

from .archer_head import Face
from .archer_rig import Pose, draw, draw_climbing
from .paint import fade, fill, gradient, line, sparkle, star
from .sheet import Rows
from .weapons import BOLT_HEIGHT, BOW_DRAW, String, Weapon

ARROW_Y: float = -28


def _stand(weapon: Weapon) -> list[Pose]:
    reach, height, angle = (19, -19.5, 30) if weapon is Weapon.BOW else (14, -18, 8)
    return [
        Pose(
            hip=(0, -13.8 + sink),
            near_hand=(-8.5 - sink * 0.5, -16 + sink),
            far_hand=(reach, height + sink * 0.6),
            tail=lag * 5,
            cape=lag * 5,
            weapon_angle=angle + lag * 2,
        )
        for sink, lag in ((0, 0.4), (0.6, 0), (1.2, 0.6), (0.6, 1))
    ]


def _walk(weapon: Weapon) -> list[Pose]:
    reach, height, angle = (20, -20, 32) if weapon is Weapon.BOW else (15, -18.5, 8)
    steps = (
        (-13, (7, -0.8, -16), (-8.5, -3.3, 32), (-11.5, -18), 1, 10),
        (-14.8, (-1, 0, 0), (-0.5, -4.2, 24), (-6.5, -17), 0, 2),
        (-13, (-9.5, -3.3, 32), (8, -0.8, -16), (1, -17), -1, 12),
        (-14.8, (-4, -4.2, 24), (2, 0, 0), (-6, -17), 0, 3),
    )
    return [
        Pose(
            hip=(0, hip),
            lean=5,
            nod=2,
            near_foot=near,
            far_foot=far,
            near_hand=hand,
            tail=8 + flutter,
            cape=12 + flutter,
            far_hand=(reach + swing, height + hip + 13.5),
            weapon_angle=angle - swing * 5,
        )
        for hip, near, far, hand, swing, flutter in steps
    ]


def _jump() -> list[Pose]:
    return [
        Pose(
            hip=(0, -15),
            lean=4,
            nod=-6,
            face=Face.CHEER,
            near_foot=(-8, -3.6, 36),
            far_foot=(6, -6.5, 8),
            near_hand=(-13, -21),
            far_hand=(21, -24),
            weapon_angle=20,
            tail=-6,
            cape=-4,
        ),
        Pose(
            hip=(0, -15),
            lean=-3,
            nod=4,
            face=Face.WONDER,
            near_foot=(-6, -3, 20),
            far_foot=(6.5, -1.5, -10),
            near_hand=(-16, -28),
            far_hand=(21, -23),
            weapon_angle=28,
            tail=52,
            cape=56,
        ),
    ]


def _prone(weapon: Weapon) -> Pose:
    return Pose(
        hip=(-14, -8.6),
        lean=90,
        nod=3,
        head_offset=(11, 7.6),
        head_scale=0.84,
        near_hand=(5, -3),
        far_hand=(30, -9),
        near_foot=(-30, -6.6, 92),
        far_foot=(-26, -16, 140),
        weapon_angle=-86 if weapon is Weapon.BOW else -10,
        tail=48,
        cape=-24,
    )


def _swim(weapon: Weapon) -> list[Pose]:
    strokes = (((12, -17), 1), ((3, -11), 0), ((-7, -15), -1), ((2, -17), 0))
    return [
        Pose(
            hip=(-8, -19 + kick * 0.7),
            lean=54,
            nod=7,
            face=Face.WONDER,
            head_offset=(1, 1.5),
            near_hand=hand,
            far_hand=(23, -17 - kick),
            weapon_angle=(48 if weapon is Weapon.BOW else 4) - kick * 4,
            near_foot=(-20 + kick * 3, -12 + kick * 5, 84 - kick * 24),
            far_foot=(-18 - kick * 3, -10 - kick * 6, 80 + kick * 24),
            tail=42 + sway,
            cape=6 + sway,
        )
        for (hand, kick), sway in zip(strokes, (0, 9, 4, -6))
    ]


def _shoot(weapon: Weapon) -> list[Pose]:
    braced = Pose(near_foot=(-7, 0, 0), far_foot=(6.5, 0, 0), face=Face.AIM, weapon_angle=0, head_offset=(-1, 0))
    if weapon is Weapon.BOW:
        aim = replace(braced, hip=(1, -13.5), far_hand=(24, ARROW_Y), head_offset=(-2, 0))
        return [
            replace(aim, far_hand=(21, -22), near_hand=(10, -25), weapon_angle=16, string=String.NOCKED, nod=2),
            replace(aim, near_hand=(24 - BOW_DRAW, ARROW_Y + 0.6), string=String.DRAWN, lean=-5, nod=-6, tail=-3),
            replace(aim, near_hand=(-13, -27), string=String.LOOSED, lean=2, nod=-3, face=Face.SHOUT, tail=26, cape=28),
            replace(aim, near_hand=(-10, -20), far_hand=(21, -23), weapon_angle=18, face=Face.SMILE, tail=10, cape=12),
        ]
    height = ARROW_Y + BOLT_HEIGHT
    return [
        replace(braced, far_hand=(13, -20), near_hand=(5, -20), weapon_angle=9, string=String.NOCKED, nod=2),
        replace(braced, far_hand=(15, height), near_hand=(6, -22.5), string=String.DRAWN, lean=2, nod=-2, tail=-3),
        replace(
            braced,
            hip=(-1.5, -13.5),
            far_hand=(12.5, height),
            near_hand=(3.5, -22),
            weapon_angle=-5,
            string=String.LOOSED,
            lean=-7,
            nod=-7,
            face=Face.SHOUT,
            tail=26,
            cape=28,
        ),
        replace(braced, far_hand=(13, -21), near_hand=(3, -20), weapon_angle=3, face=Face.SMILE, tail=10, cape=12),
    ]


def _swing() -> list[Pose]:
    lunge = Pose(clubbing=True, near_foot=(-7, 0, 0), far_foot=(9, 0, 0), face=Face.SHOUT, far_hand=(10, -19))
    return [
        replace(
            lunge,
            hip=(-2, -13),
            lean=-10,
            nod=-7,
            near_hand=(-21, -25),
            weapon_angle=-152,
            face=Face.AIM,
            tail=-16,
            far_foot=(6, -0.8, -14),
            far_hand=(8, -23),
        ),
        replace(
            lunge,
            hip=(3, -12.5),
            lean=13,
            nod=4,
            near_hand=(16, -24),
            weapon_angle=-14,
            tail=30,
            cape=34,
            near_foot=(-7, -1.8, 20),
        ),
        replace(
            lunge,
            hip=(4, -11.5),
            lean=20,
            nod=10,
            near_hand=(15, -17),
            weapon_angle=17,
            tail=44,
            cape=44,
            near_foot=(-7, -2.4, 26),
        ),
        replace(
            lunge,
            hip=(1, -13),
            lean=6,
            nod=3,
            near_hand=(6, -18),
            weapon_angle=8,
            face=Face.SMILE,
            tail=12,
            cape=12,
            far_foot=(6, 0, 0),
        ),
    ]


def _hurt(weapon: Weapon) -> list[Pose]:
    return [
        Pose(
            hip=(0, -13.5),
            lean=-14,
            nod=-13,
            face=Face.WINCE,
            near_hand=(-16, -23),
            far_hand=(16, -25),
            near_foot=(-4, 0, 0),
            far_foot=(9, -3.6, -32),
            weapon_angle=12,
            tail=32,
            cape=22,
        ),
        Pose(
            hip=(-15, -8.6),
            lean=90,
            nod=14,
            head_offset=(8, 5.4),
            head_scale=0.92,
            face=Face.DAZED,
            near_hand=(-11, -3),
            far_hand=(22, -3),
            near_foot=(-30, -6.6, 92),
            far_foot=(-32, -9, 106),
            tail=-6,
            cape=-26,
            dropped_at=(30, -9 if weapon is Weapon.BOW else -8),
            weapon_angle=-90 if weapon is Weapon.BOW else -14,
        ),
    ]


def rows(weapon: Weapon) -> Rows:
    def frames(poses: list[Pose]) -> list[str]:
        return [draw(pose, weapon) for pose in poses]

    shoot, swing, hurt = frames(_shoot(weapon)), frames(_swing()), frames(_hurt(weapon))
    shoot[2] += line("M37-36Q42-28 37-20M43-33Q46-28 43-23", "#fffbe0", 1.2, 0.8) + sparkle(35, -28, 4)
    trail = gradient("#ffffff", "#fff6c4", "#ffd970")
    swing[1] = fade(fill("M4-74C32-76 54-56 51-28L40-28C43-50 28-68 4-74Z", trail), 0.85) + swing[1]
    swing[2] = fade(fill("M42-55C55-40 55-20 47-5L40-10C49-22 50-40 42-55Z", trail), 0.65) + swing[2]
    hurt[0] += star(19, -60, 4, 15)
    hurt[1] += star(-15, -42, 3.2, -10) + star(17, -47, 4, 14) + star(32, -35, 2.8, 30)
    return [
        frames(_stand(weapon)),
        frames(_walk(weapon)),
        frames(_jump()),
        frames([_prone(weapon)]),
        [draw_climbing(weapon, side) for side in (1, -1)],
        frames(_swim(weapon)),
        shoot,
        swing,
        hurt,
    ]
