"""Puts the parts together in a pose."""

from dataclasses import dataclass

from ..paint import place, turn
from ..sheet import Point
from .body import HOOKS, arm, foot, tail, trunk
from .head import Face, head, helmet
from .lanterns import FRAMES, lantern


@dataclass(frozen=True)
class Spot:
    """A place from the point between his feet, and a clockwise turn."""

    x: float
    y: float
    angle: float = 0

    @property
    def at(self) -> Point:
        return self.x, self.y

    def put(self, markup: str) -> str:
        return place(markup, self.at, self.angle)


@dataclass(frozen=True)
class Pose:
    trunk: Spot = Spot(-10, -55)
    head: Spot = Spot(16, -89)
    near_paw: Spot = Spot(-10, -46, 42)
    far_paw: Spot = Spot(48, -56, 44)
    near_foot: Spot = Spot(-26, 0)
    far_foot: Spot = Spot(16, 0)
    helmet: Spot = Spot(-3, -22, -10)  # From the middle of the head.
    squash: float = 0  # Positive is wider and shorter.
    face: Face = Face.GRUMPY
    gape: float = 0
    swing: float = 0  # Of the lanterns, in degrees. Positive trails behind.
    is_lit: bool = True

    def on_trunk(self, point: Point) -> Point:
        squashed = point[0] * (1 + self.squash), point[1] * (1 - self.squash)
        x, y = turn(squashed, self.trunk.angle, self.trunk.at)
        # On whole texels a part repeats exactly from frame to frame, and compresses.
        return round(x), round(y)


def draw(pose: Pose) -> str:
    far_arm = arm(pose.on_trunk((26, -22)), pose.far_paw.at, pose.far_paw.angle, is_far=True)
    near_arm = arm(pose.on_trunk((-10, -18)), pose.near_paw.at, pose.near_paw.angle, is_far=False)
    body = place(tail(), pose.on_trunk((-43, 33)), abs(pose.trunk.angle))
    body += pose.trunk.put(place(trunk(), scale=(1 + pose.squash, 1 - pose.squash)))
    lanterns = "".join(
        place(lantern(frame, pose.is_lit), pose.on_trunk(hook), pose.swing)
        for frame, hook in zip(FRAMES, HOOKS, strict=True)
    )
    face = pose.head.put(head(pose.face, pose.gape, pose.helmet.put(helmet())))
    far_foot, near_foot = pose.far_foot.put(foot(is_far=True)), pose.near_foot.put(foot(is_far=False))
    return far_arm + far_foot + body + near_foot + lanterns + near_arm + face
