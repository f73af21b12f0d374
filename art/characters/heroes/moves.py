"""What every hero does as the archer does. Each carries a weapon through these poses in their own way."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from .. import archer_poses, archer_rig
from ..paint import star
from ..sheet import Rows
from ..weapons import Weapon
from .rig import Costume, Pose, draw, draw_climbing

Restyle = Callable[[Pose], Pose]


@dataclass(frozen=True)
class Manner:
    """How a hero changes each of the archer's poses."""

    stand: Restyle
    walk: Restyle
    swim: Restyle
    leap: Restyle
    hurt: Restyle
    prone: Restyle
    die: Restyle


def sink(pose: Pose) -> float:
    """How far the hip is below its rest, for hands to bob with it."""
    return pose.hip[1] + 13.8


def sheet(costume: Costume, manner: Manner, attacks: list[list[Pose]]) -> Rows:
    """Stand; walk; swim; jump, fall, hurt and die; climb and prone; and then a row for each attack."""

    def frames(restyle: Restyle, poses: list[archer_rig.Pose]) -> list[str]:
        return [draw(costume, restyle(Pose(**vars(pose)))) for pose in poses]

    flinch, fallen = archer_poses._hurt(Weapon.BOW)
    hurt = frames(manner.hurt, [flinch])[0] + star(22, -74, 4, 15)
    dizzy = star(-32, -34, 3.2, -10) + star(24, -52, 4, 14) + star(41, -37, 2.8, 30)
    die = frames(manner.die, [replace(fallen, dropped_at=None)])[0] + dizzy
    return [
        frames(manner.stand, archer_poses._stand(Weapon.BOW)),
        frames(manner.walk, archer_poses._walk(Weapon.BOW)),
        frames(manner.swim, archer_poses._swim(Weapon.BOW)),
        [*frames(manner.leap, archer_poses._jump()), hurt, die],
        [
            draw_climbing(costume, 1),
            draw_climbing(costume, -1),
            *frames(manner.prone, [archer_poses._prone(Weapon.BOW)]),
        ],
        *([draw(costume, pose) for pose in attack] for attack in attacks),
    ]
