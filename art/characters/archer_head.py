"""The archer's head, from the front and from behind. The origin is the neck."""

from enum import Enum, auto

from .paint import (
    LEAF,
    WHITE,
    Tones,
    dot,
    fill,
    glow,
    gradient,
    inked,
    line,
    oval,
    part,
    place,
    solid,
    within,
)

SKIN = Tones("#ffe1d2", "#ffe0c8", "#f5bf9c")
HAIR = Tones("#ffb062", "#ee7c3c", "#c4502c")
DEEP_HAIR: str = "#9a3a26"
SHINE: str = "#ffe3a8"
LASH: str = "#2e1a16"

FACE: str = "M-14-22C-15-14-14-7-10-3.5C-6-.3 0 .6 5 .4C11 0 16.4-2.4 16.8-7.5C16.4-12 17.4-18 16-24C10-34-10-34-14-22Z"
CROWN: str = "M-18.8-7C-20-11-19.6-15-19.4-19C-19.5-29-11-35.6 0-35.4C12-35.6 20.6-29 20.2-18C20.2-13 19.4-9 16.6-5.6"
FRINGE: str = CROWN + (
    "C16.8-11 16-16.5 13.6-21Q13.4-18.6 12.2-17.4Q9.6-19.6 8.2-24.4"
    "C8.2-20.4 7-17 4.4-14.4Q4.6-16 4.2-17.6L3-16.2C.6-18.4-.6-21-.8-24.4Q-2.8-21-2.8-18"
    "Q-5.6-19.6-6.4-23C-9.4-18-10.4-10-7.6-2.4C-11-4-12.4-9-12.6-15.6Q-16.6-13.6-18.8-7Z"
)


class Face(Enum):
    SMILE = auto()
    CHEER = auto()
    WONDER = auto()
    AIM = auto()
    SHOUT = auto()
    WINCE = auto()
    DAZED = auto()


def _open_eye(fierce: bool) -> str:
    """The nearer eye: its outer corner is on the left."""
    lid = "M-4.4-2C-3.4-5.2 1-4 4.2-1.8" if fierce else "M-4.4-1.2C-3.6-6 2.8-6.6 4.1-2.8"
    white = lid + "C4.6 2 3.6 4.9 .4 4.9C-3 4.9-4.6 2.4-4.4-1.6Z"
    inside = fill(white, WHITE) + line(lid, "#d5d2e6", 3.6) + place(_iris(), (0.7, 0))
    flick = "M-3-3.8L-6-2.8Q-5.4-1.8-4.8-1.6L-4.2 .4Z"
    return part(
        within(white, inside),
        line(lid, LASH, 1.6),
        fill(flick, LASH),
        line("M-1.8 5Q.4 5.5 2.4 4.8", "#a5634a", 0.55),
    )


def _eyes(face: Face) -> str:
    near, far = (-2.6, -10.6), (11.2, -10.6)
    if face is Face.WINCE:
        shut = line("M-3.6-3.2Q1-2 3.4.6Q0 .6-3.4 3", LASH, 1.6)
        tear = inked("M-8-8.5Q-12.5-8-11.6-5.4Q-8.6-3.6-8-8.5Z", "#bfeeff", 0.6, "#3f8cc0")
        return place(shut, near) + place(shut, far, scale=(-0.85, 1)) + tear
    if face is Face.DAZED:
        swirl = line("M.2.2a.9.9 0 0 1-1.4-1a1.9 1.9 0 0 1 3.4 1.4a2.9 2.9 0 0 1-5.6-.6a3.7 3.7 0 0 1 6-3", LASH, 1.05)
        return place(swirl, near) + place(swirl, far, scale=(0.85, 1))
    fierce = face in (Face.AIM, Face.SHOUT)
    eye = _open_eye(fierce)
    # Only the far eye's lids are mirrored: both pupils look ahead, and both glints face the light.
    lid = "M-3.2-1.8C-1-4 2.6-5 3.4-2" if fierce else "M-3.3-2.8C-2-6.4 3-6 3.5-1.4"
    white = lid + "C3.8 2.4 2.8 4.9 0 4.9C-2.8 4.9-3.8 2-3.2-2.4Z"
    far_eye = within(white, fill(white, WHITE) + place(_iris(), (0.4, 0), scale=(0.84, 1)))
    far_eye += line(lid, LASH, 1.6) + fill("M2-4L5-3Q4.6-1.8 3.4-.4Z", LASH)
    glints = dot(-0.7, -1.1 if fierce else -1.9, 1.45) + dot(2.2, 1.9, 0.7)
    return place(eye + glints, near) + place(far_eye + place(glints, scale=(0.84, 1)), far)


def _iris() -> str:
    return part(
        inked(oval(0, 0, 3.2, 4.8), gradient("#10303a", "#14666a", "#2cc49c"), 0.6, "#14343a"),
        fill(oval(0, 3.1, 2.1, 1.3), "#b4f7b8"),
        fill(oval(0.2, -0.3, 1.5, 2.3), "#10242c"),
    )


def _mouth(face: Face) -> str:
    if face is Face.SMILE:
        return line("M3.2-4Q5 -2.2 6.9-4.1", "#8a3a2c", 0.95)
    if face is Face.AIM:
        return line("M3.8-3.3Q5.2-3.8 6.6-3.4", "#8a3a2c", 0.95)
    shape = {
        Face.CHEER: "M2.8-4.6Q5-4 7.3-4.7C7.2-.6 3.2-.6 2.8-4.6Z",
        Face.SHOUT: "M2.8-4.6Q5-5.4 7.3-4.7C7.8-.4 2.4-.4 2.8-4.6Z",
        Face.WINCE: "M2.2-2C2-6.4 7.8-6.4 7.6-2Q5-2.8 2.2-2Z",
    }.get(face, oval(5, -3.2, 1.3, 1.5))
    return fill(shape, "#a83238") + within(shape, dot(5, -1.2, 1.9, "#ff8f8c")) + line(shape, "#6e2a22", 0.7)


def _samara() -> str:
    """A pair of winged maple seeds, worn like a ribbon."""
    outline = (
        "M0-1.6C2-3 4-2.6 5.6-2.4C10-3.4 14.6-2.8 17-.4C18.4 2.6 15 6 11.4 5.2C8.6 4.6 7 2.2 5.4 1.8C3.4 3 1 2.6 0 1.6Z"
    )
    blade = (
        fill(outline, gradient("#8fd04a", "#d8ec6c", "#fff09a", "#ffc878", towards=(1, 0)))
        + line("M6-1.4Q12-1.4 15.6 2M6.6-1Q11 0 13 4M6.4-.4Q9 1 10 3.6", "#d9a23c", 0.55)
        + line("M5.6-1.7C10-2.6 14-2 16.4 0", "#8ab83c", 1.1)
        + glow(3, 0.6, 3, 2.2, LEAF.shade, 0.7)
        + line("M2-1h1.8", LEAF.light, 0.9)
    )
    return part(
        *(
            place(layer, angle=angle, scale=(0.92, 0.92 * side))
            for layer in (line(outline, width=2.3), blade)
            for angle, side in ((-166, 1), (-52, -1))
        )
    )


def _ponytail() -> str:
    """Hangs down and to the left of the knot."""
    strands = (
        fill("M2 2C-4 4-3 12-4 17Q-4 21-7 25L4 22Z", HAIR.shade)
        + line("M-3 1C-8 5-6 13-8.4 19M-8.4 4Q-11 9-10.4 14", HAIR.shade, 0.8)
        + fill("M-3.4-2.2Q-9-1.6-10.6 5L-8.8 2.8L-8.6 5.4L-6.8 1.4L-5.8 2.8Q-5.4 0-3.4-2.2Z", SHINE)
    )
    return solid(
        "M2-1C-2-6.5-11-4.6-13 3.6C-14.2 9-11.6 13.6-15.6 17.6Q-12.6 18.6-10.6 16.8"
        "Q-10.4 22-13 25C-7 25.4-3.8 21.6-3 18.4Q-2 20-2.2 22C2.6 16 0 9 3 4Z",
        HAIR,
        strands,
        1.4,
    )


def _cowlick() -> str:
    return inked("M1-34C0-39.4 6-42 10.4-38.8C6.6-39.4 4.2-37.6 4.6-34Z", HAIR.light, 1.1)


def ponytail(swing: float) -> str:
    """Drawn apart from the head, because it hangs behind the body."""
    return place(_ponytail(), (-15.5, -28), swing)


def head(face: Face) -> str:
    nape = solid(
        "M-18.4-22C-20.6-14-18.6-8-19.8-3.6Q-17-3.2-15.4-5.4Q-14.4-1.4-10-.6L13-2Q16.6-.6 19.6-2.6Q18.4-4 19-7L19-20Z",
        Tones(HAIR.base, HAIR.shade, DEEP_HAIR),
        line("M-16.4-14Q-16.6-9-15.4-5.4", DEEP_HAIR, 0.8),
    )
    cheeks = glow(-5, -4.6, 4.6, 2.7, "#ff8f88", 0.7) + glow(13.4, -4.8, 3.6, 2.5, "#ff8f88", 0.7)
    cheeks += line("M-6.4-3.8l.7-1.3M-4.5-3.6l.7-1.3M12.4-3.8l.6-1.2", "#ec7468", 0.45)
    skin = solid(FACE, SKIN, place(fill(FRINGE, SKIN.shade), (0.3, 1.7)) + cheeks, 0.9)
    ear = solid(oval(-14, -10.4, 2.6, 3.2), SKIN, line("M-14-11.8q-1.4 1-.2 2.6", "#e0987a", 0.7), 0.8, 1)
    strands = (
        fill("M-20-23Q-10-19-6.4-25L-3-22.5L-.8-26Q4-21 8.2-26Q12-22 14-23L22-20V0H-20Z", HAIR.shade, 0.3)
        + line(
            "M-6.4-23Q-5-28-1.6-31.4M-.8-24.4Q-.4-28 1.6-31M8.2-24.4Q7.6-28.6 5.4-31.4"
            "M13.6-21Q12.8-27 9-31M-12.6-15.6Q-12.4-23-8-29.4M-17-15Q-17-20-15.4-23",
            HAIR.shade,
            0.8,
        )
        + fill(
            "M-14.6-25Q-9-31.6 1-31.4Q10-31.4 15.8-26.4L15.6-24.2L13-27L12-25.2L9.8-28.4L6.6-28.6"
            "L5.4-25.8L4-28.4L2.6-26.4L1.4-28.8L-2-28.4L-4-25.2L-4.4-28L-7.4-26.6L-9.8-23.4"
            "L-9.8-26.2L-13-22.6L-12.8-25.4Z",
            SHINE,
            0.9,
        )
        + line("M-9.6-28.4q1.6-1.1 3.4-1.5M-3.8-30.3h1", WHITE, 1)
    )
    return part(
        nape,
        skin,
        ear,
        _eyes(face),
        _mouth(face),
        dot(6.2, -6.8, 0.45, "#e0987a"),
        _cowlick(),
        solid(FRINGE, HAIR, strands, 1.1, 0.8),
        line(CROWN, width=1.4),
        place(_samara(), (-12.6, -29), -4),
    )


def head_from_behind(swing: float) -> str:
    strands = line(
        "M-3-22Q-12-15-12-4M3-22Q12-15 12-4M-2-20Q-6-12-5.6-3M2-20Q6-12 5.6-3M-5-25Q-14-24-17-16M5-25Q14-24 17-16",
        HAIR.shade,
        0.8,
    ) + fill("M-16-23Q-11-32 0-32T16-23L13-26L12-23.4L9-28H-9L-11.6-23L-12.6-26Z", SHINE, 0.9)
    hair = solid(
        "M0-35.4C12-35.4 20-28 19.6-17C19.4-11 17.6-7.6 18.4-3.8Q15.6-3.6 14-5.6Q12.6-2 8.6-1.2L7-3.2"
        "Q4-.6 0-.6T-7-3.2L-8.6-1.2Q-12.6-2-14-5.6Q-15.6-3.6-18.4-3.8C-17.6-7.6-19.4-11-19.6-17"
        "C-20-28-12-35.4 0-35.4Z",
        HAIR,
        strands,
        3,
    )
    tail = solid(
        "M0-2C7-2 9 5 7.4 11Q6.4 15 8 18Q5 18.4 3.8 16.4Q3 21.4-1.6 23.4Q-.6 20.4-2.4 17.4Q-4 19-6.4 18.6"
        "C-5 15-8.6 11-8 5.4C-7.6 1-4.6-2 0-2Z",
        HAIR,
        line("M-2 3Q-4.4 10-2.4 17.4M2.4 3Q4.6 9 3.8 16.4", HAIR.shade, 0.8)
        + fill("M-6 6Q-5 1.6 0 1.6T5.4 6L3.4 4.6L2 7.4L.2 4.6L-1.8 7.6L-3.2 4.6Z", SHINE),
        1.6,
        1.2,
    )
    ears = "".join(solid(oval(x, -11, 2.4, 3), SKIN, depth=0.8, ink=1) for x in (-18.6, 18.6))
    return ears + _cowlick() + hair + place(tail, (0, -25), swing) + place(_samara(), (0, -26.4), 19)
