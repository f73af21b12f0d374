"""Ladders and ropes. The sections tile top to bottom, and the end pieces match their width."""

from .draw import INK, box, cord, dot, group, inked, line, linear, oval, place, save, use

WOOD: str = linear("post", "#e6ad62", "#c98643", "#99592c", towards=(1, 0)) + linear(
    "rung", "#f7cf8a", "#dda055", "#b06e34"
)
HEMP: str = linear("hemp", "#fbe7b0", "#e6bd74", "#b47c3e", towards=(1, 0.4))
POSTS: tuple[int, int] = (7, 37)
TWIST: int = 6


def rung(y: float, turn: float) -> str:
    plank = group(
        inked("M-18.5-2.8Q0-3.8 18.5-2.8Q21.2 0 18.5 2.8Q0 3.6-18.5 2.8Q-21.2 0-18.5-2.8Z", "url(#rung)", 1.4),
        line("M-10-1.6Q-4-2 3-1.7", "#fff0c8", 0.9),
        line("M-7 1.1q4-.8 7-.2M4 .2q3 .6 6 0", "#a2622e", 0.6),
        *(dot(x, 0, 1.2, "#6b452c") + dot(x - 0.3, -0.4, 0.45, "#ffeccb") for x in (-15, 15)),
    )
    return place(plank, 22, y, turn)


def ladder() -> None:
    body = ""
    for x in POSTS:
        body += box(x - 3.5, -4, 7, 38, "url(#post)", stroke=INK, stroke_width=1.5)
        body += place(line("M.6-2V2q-1 4 0 9t-.4 8Q.6 24 .6 28V32", "#8a4e26", 0.6, opacity=0.7), x)
        body += "".join(box(x - 3, y, 6, 3.5, "#5c3018", opacity=0.35) for y in (9, 24))
    save("ladder", 44, 30, body + rung(7.5, -1.2) + rung(22.5, 1), WOOD)


def ladder_top() -> None:
    post = group(
        inked("M-3.5 24V10Q-4.6 7-4.4 4.5H4.4Q4.6 7 3.5 10V24Z", "url(#post)"),
        oval(0, 4.4, 4.4, 2.4, "#f9daa0", stroke=INK, stroke_width=1.3),
        oval(0, 4.4, 1.9, 0.8, "none", stroke="#c68a48", stroke_width=0.6),
        line("M.6 22V17M1 7.5V10", "#8a4e26", 0.6),
        *(cord(f"M-3.6 {y}q3.6 1.6 7.2-.4", "#f1d596", 1.5, 0.85) for y in (14.4, 11.8)),
        id="end",
    )
    leaf = inked("M0 0Q1-6 8-6Q8 0 0 0Z", "#86cc4a", 1.1) + line("M1-.6 5.4-4", "#4c9434", 0.7)
    body = place(leaf, 10, 10) + "".join(use("end", x=x) for x in POSTS)
    save("ladder_top", 44, 20, body, WOOD + post)


def strands(x: float, first: int, last: int) -> str:
    """Twists of rope, numbered from y = 0 so that every piece lines up with the tile."""
    twist = group(
        inked("M-3.2 2.2Q-1-.4 2.8-3Q4.4-.4 3.2 2.8Q1 5.6-2.8 8Q-4.4 5.2-3.2 2.2Z", "url(#hemp)", 1.1, "#5a3820"),
        line("M-2.2 3.2Q-.8 1.4 1.2 0", "#fff7dc", 0.8),
        line("M-1.4 5.2Q.8 3.4 2.4 1", "#b98444", 0.5),
    )
    core = line(f"M{x} {first * TWIST + 3}V{last * TWIST + 2}", INK, 8.4, stroke_linecap="butt")
    return core + "".join(place(twist, x, index * TWIST) for index in range(first, last + 1))


def coil(x: float, y: float, half: float) -> str:
    """One turn of a knot."""
    turn = cord(f"M{-half} 0Q0 1.4 {half}-.6", "#e9c47e", 2.4, 1.1)
    return place(turn + line(f"M{-half}-.4Q-1 .2 0 0", "#fff3d0", 0.8), x, y)


def rope_top() -> None:
    body = group(
        inked("M3.5 3.5Q12 2.6 20.5 3.5Q23.4 7 20.5 10.5Q12 11.4 3.5 10.5Z", "url(#rung)"),
        oval(3.8, 7, 2.1, 3.5, "#f9daa0", stroke=INK, stroke_width=1.2),
        dot(3.8, 7, 0.6, "#c68a48"),
        line("M17.5 5.4h2.4", "#fff0c8", 0.8),
        place(strands(12, -2, 1), 0, 20),
        place(coil(0, 0, 3.3), 10.4, 6.8, 86),
        place(coil(0, 0, 3.3), 14.2, 6.8, 100),
        coil(12, 15.2, 3.2),
        coil(12, 12, 3.8),
    )
    save("rope_top", 24, 20, body, WOOD + HEMP)


def rope_end() -> None:
    body = group(
        strands(7, -2, 0),
        inked("M4.2 7Q2.4 10 2 13.2L4 12.6 4.8 14.4 6.2 13.2 7.4 14.4 8.6 13 10 14.2 10.4 12.4 12 13Q11.6 10 9.8 7Z", "url(#hemp)", 1.1),
        line("M5.2 9 4.4 12M7 9 6.6 12.4M8.6 9 9.2 12", "#a8723a", 0.6),
        coil(7, 6.6, 3),
        coil(7, 3.6, 3.5),
    )
    save("rope_end", 14, 16, body, HEMP)


def generate() -> None:
    ladder()
    ladder_top()
    save("rope", 14, 30, strands(7, -2, 6), HEMP)
    rope_top()
    rope_end()
