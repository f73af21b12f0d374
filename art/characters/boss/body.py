"""His trunk and limbs."""

import math

from ..paint import INK, WOOD, fill, line, part, place, turn, xy
from ..sheet import Point
from .brush import BELLY, FAR_FUR, FAR_SKIN, FUR, IVORY, SKIN, form, shaded

# Where the lanterns hang, about the trunk's middle: the first from the stick, and the rest from the rope.
HOOKS: tuple[Point, ...] = ((-58, -76), (-26, -49), (-47, -30), (-56, -3))


def _cord(path: str, colour: str, width: float) -> str:
    return line(path, INK, width + 2.8) + line(path, colour, width)


def trunk() -> str:
    """About its middle, and 100 pixels across."""
    outline = (
        "M10-52Q-4-56-16-52L-23-55L-24-49Q-36-44-42-32L-49-31L-46-24Q-54-6-53 14L-58 20L-52 22"
        "Q-51 30-47 35L-50 41L-41 41Q-26 50 0 50C32 50 52 38 52 10C52-20 40-46 10-52Z"
    )
    bib = "M30-26C10-22 0-6-1 14Q0 44 28 46L60 40V-20Z"
    coat = line("M-34 20l2 6l3-4l3 6M-22 34l2 5l3-3l3 4M-30-8l2 6l3-4", FUR.shade, 1.4)
    belly = shaded(bib, BELLY, fill("M0 34Q40 44 50 4L62 10V50H0Z", BELLY.shade))
    stick = _cord("M-24-40L-35-66Q-40-80-60-77M-35-66l4-9", WOOD.base, 3.6)
    rope = "M4-50Q-10-40-26-49Q-30-32-47-30Q-42-12-56-3"
    return part(stick, form(outline, FUR, coat + belly, 7, 1.9), _cord(rope, "#e1c387", 2.4))


def tail() -> str:
    return form("M2-7Q-16 4-28-8Q-27 12 5 6Z", SKIN, depth=2.4)


def paw(is_far: bool) -> str:
    """A spade of a hand, which points right from its wrist."""
    claw = form("M-2-4.6C8-7 19-4 26 5C17 2 8 4-2 4.6Z", IVORY, depth=2, ink=1.4)
    claws = "".join(
        place(claw, turn((17, 0), angle * 1.9, (7, 0)), angle * 0.8 - 6, size)
        for angle, size in ((27, 0.82), (9, 1), (-9, 1.05), (-27, 0.92))
    )
    skin = FAR_SKIN if is_far else SKIN
    palm = "M-2-10Q6-18 16-18Q24-18 23-10Q29-7 26-1Q30 5 24 9Q25 18 15 18Q5 17-2 10Z"
    return part(claws, form(palm, skin, line("M23-10l-7 2M26-1h-8M24 9l-7-2", skin.shade, 1.4)))


def arm(shoulder: Point, wrist: Point, wrist_angle: float, is_far: bool) -> str:
    """It bows so as to arrive along the paw, and has no outline at the shoulder."""
    fur = FAR_FUR if is_far else FUR
    elbow = turn((-math.dist(shoulder, wrist) * 0.42, 0), wrist_angle, wrist)
    start = math.degrees(math.atan2(elbow[1] - shoulder[1], elbow[0] - shoulder[0]))
    middle = math.degrees(math.atan2(wrist[1] - shoulder[1], wrist[0] - shoulder[0]))
    cuff = "L".join(
        xy(turn(point, wrist_angle, wrist)) for point in ((5, -13), (1, -7), (8, -4), (2, 1), (7, 6), (1, 8), (3, 13))
    )
    edge = (
        f"M{xy(turn((0, -14), start, shoulder))}Q{xy(turn((0, -16), middle, elbow))} {cuff}"
        f"Q{xy(turn((0, 16), middle, elbow))} {xy(turn((0, 14), start, shoulder))}"
    )
    whole = f"{edge}A14 14 0 0 1 {xy(turn((0, -14), start, shoulder))}Z"
    return place(paw(is_far), wrist, wrist_angle) + shaded(whole, fur, depth=3.5) + line(edge, INK, 1.6)


def foot(is_far: bool) -> str:
    """Stands on the origin."""
    nail = form("M0-3Q6-4 9 2H0Z", IVORY, depth=1, ink=1.2)
    sole = form("M-14-1Q-17-14-4-15Q14-15 18-5Q19-1 15-1Z", FAR_SKIN if is_far else SKIN, depth=2.4)
    return part(place(nail, (16, -4)), sole, place(nail, (10, -3)), place(nail, (2, -3)))
