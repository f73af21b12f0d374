"""Every frame. Each wind-up has its own silhouette: tall to slam, leaning back to roar, and low to charge."""

from dataclasses import replace

from ..paint import place, star
from ..sheet import Point, Rows
from .flourishes import bellow, clods, dust, impact, molehill, streaks
from .head import Face, helmet
from .lanterns import free_flame
from .rig import Pose, Spot, draw

REST = Pose()


def _lowered(spot: Spot, by: float, forward: float = 0) -> Spot:
    return Spot(spot.x + forward, spot.y + by, spot.angle)


def _bobbed(down: float, nod: float, reach: float = 0) -> Pose:
    return Pose(
        _lowered(REST.trunk, down),
        _lowered(REST.head, nod),
        _lowered(REST.near_paw, nod, -reach),
        _lowered(REST.far_paw, nod, reach),
    )


def _stand() -> list[str]:
    return [draw(_bobbed(down, nod)) for down, nod in ((0, 0), (0, 1), (1, 3), (1, 2))]


def _walk() -> list[str]:
    steps = (
        (_bobbed(1, 3, 6), Spot(-14, 0), Spot(10, 0), 9),
        (_bobbed(-3, -2), Spot(-25, 0), Spot(20, -7, -14), 0),
        (_bobbed(1, 3, -6), Spot(-37, 0), Spot(28, 0), 9),
        (_bobbed(-3, -2), Spot(-24, -7, -14), Spot(16, 0), 0),
    )
    return [draw(replace(pose, near_foot=near, far_foot=far, swing=swing)) for pose, near, far, swing in steps]


REELING = Pose(
    Spot(-14, -57, -10),
    Spot(4, -94, -16),
    Spot(0, -54, 0),
    Spot(46, -78, -20),
    far_foot=Spot(22, -7, -24),
    helmet=Spot(-4, -28, -16),
    face=Face.SHUT,
    gape=20,
    swing=-20,
)


def _flames(*spots: Point) -> str:
    return "".join(place(free_flame(), at, scale=1.5) for at in spots)


def _die() -> list[str]:
    """The flames fly home, and he goes to ground."""
    struck = replace(REELING, helmet=Spot(0, -42, 14), face=Face.OUT, gape=34, swing=24)
    seated = Pose(
        Spot(-12, -44, -6),
        Spot(12, -72, 8),
        Spot(-24, -40, 110),
        Spot(46, -34, 30),
        Spot(10, -12, -60),
        Spot(46, -12, -56),
        Spot(-8, -20, -30),
        squash=0.12,
        face=Face.OUT,
        gape=14,
        is_lit=False,
    )
    sinking = place(draw(replace(seated, far_paw=Spot(30, -20, 80))), (0, 24))
    return [
        draw(struck) + star(58, -132, 7, 14),
        draw(seated) + star(30, -120, 6, -12) + star(56, -106, 5, 16) + _flames((-84, -132), (-44, -128), (-100, -90)),
        sinking + molehill() + clods((-94, -30), (88, -26), (96, -52)) + _flames((-70, -148), (-24, -134), (-84, -104)),
        molehill()
        + place(helmet(), (2, -38), 12)
        + dust((-86, -9, 1.3), (74, -8, 1.2))
        + _flames((-52, -168), (4, -156), (-66, -130)),
    ]


def _slam() -> list[str]:
    rising = Pose(
        Spot(-10, -59, -6),
        Spot(14, -96, -8),
        Spot(-46, -108, -116),
        Spot(52, -114, -62),
        squash=-0.06,
        face=Face.FURIOUS,
        swing=10,
    )
    reared = replace(
        rising,
        trunk=Spot(-10, -64, -8),
        head=Spot(12, -104, -12),
        near_paw=Spot(-44, -132, -100),
        far_paw=Spot(52, -134, -76),
        squash=-0.14,
        gape=22,
        swing=18,
    )
    blow = Pose(
        Spot(-14, -54, 26),
        Spot(28, -74, 14),
        Spot(10, -22, 10),
        Spot(56, -22, 10),
        Spot(-40, -3, 16),
        Spot(0, 0),
        Spot(-2, -26, -2),
        face=Face.SHUT,
        gape=14,
        swing=48,
    )
    spent = replace(
        blow,
        trunk=Spot(-10, -52, 18),
        head=Spot(30, -74, 8),
        near_paw=Spot(8, -26, 18),
        far_paw=Spot(54, -26, 18),
        near_foot=Spot(-34, 0),
        helmet=REST.helmet,
        face=Face.GRUMPY,
        gape=0,
        swing=-12,
    )
    return [
        draw(rising),
        draw(reared),
        impact(68) + draw(blow) + dust((-4, -7, 1.1), (106, -7, 1)) + clods((106, -58), (96, -88), (110, -36)),
        draw(spent) + dust((-8, -6, 0.7), (108, -14, 0.7)),
    ]


def _roar() -> list[str]:
    breath = Pose(
        Spot(-10, -56, -14),
        Spot(-8, -104, -48),
        Spot(-14, -48, 16),
        Spot(26, -58, 60),
        helmet=Spot(-5, -22, -16),
        face=Face.SHUT,
        swing=-6,
    )
    full = replace(breath, trunk=Spot(-8, -57, -22), head=Spot(-20, -110, -76), squash=-0.04, gape=24, swing=-12)
    roar = replace(
        full,
        head=Spot(-4, -110, -66),
        near_paw=Spot(-44, -48, 150),
        far_paw=Spot(52, -70, 0),
        helmet=Spot(-7, -27, -18),
        face=Face.FURIOUS,
        gape=58,
        swing=22,
    )
    panting = replace(_bobbed(1, 0), head=Spot(12, -92, -16), gape=20, swing=-8)
    return [
        draw(breath),
        draw(full),
        draw(roar) + bellow((20, -120), -46, 38, 52, 66),
        draw(panting) + dust((78, -82, 0.7)),
    ]


def _charge() -> list[str]:
    crouch = Pose(
        Spot(-22, -40, 10),
        Spot(32, -50, 40),
        Spot(-22, -22, 16),
        Spot(20, -18, 10),
        Spot(-62, 0),
        Spot(-30, 0),
        Spot(10, -24, 42),
        squash=0.22,
        face=Face.FURIOUS,
    )
    scrape = replace(
        crouch,
        trunk=Spot(-24, -39, 14),
        head=Spot(28, -47, 44),
        near_paw=Spot(-40, -22, 150),
        near_foot=Spot(-78, -14, 40),
        swing=-10,
    )
    leap = replace(
        crouch,
        trunk=Spot(-16, -50, 18),
        head=Spot(36, -60, 44),
        near_paw=Spot(-34, -36, 160),
        far_paw=Spot(30, -22, 10),
        near_foot=Spot(-74, -24, 56),
        far_foot=Spot(-12, 0),
        swing=56,
    )
    land = replace(
        leap,
        trunk=Spot(-16, -46, 18),
        head=Spot(36, -56, 44),
        near_paw=Spot(-8, -24, 20),
        far_paw=Spot(-4, -22, 160),
        near_foot=Spot(-44, 0),
        far_foot=Spot(-72, -20, 50),
        swing=40,
    )
    return [
        draw(crouch) + dust((-90, -6, 0.8)),
        draw(scrape) + dust((-100, -10, 1.3)) + clods((-102, -62), (-112, -30), (-110, -48)),
        streaks("M-116-96h20M-117-80h14M-112-30h18") + dust((-96, -11, 1.3)) + draw(leap),
        streaks("M-112-90h20M-117-76h12M-117-30h18") + dust((-104, -14, 0.9), (-80, -7, 0.8)) + draw(land),
    ]


def rows() -> Rows:
    return [_stand(), _walk(), [draw(REELING) + star(60, -128, 7, 14)], _die(), _slam(), _roar(), _charge()]
