"""What mobs drop. Everything rests on y = 30 of its cell."""

from .draw import INK, box, cord, dot, group, inked, line, linear, oval, place, radial, save_sheet, shape, twinkle
from .missiles import arrow


def winged_seed(fill: str, ink: str) -> str:
    """The game's emblem, a seed between two samara wings, about 17 px across."""
    wing = inked("M.6 .6Q2.4-4.6 7-5.6Q9.4-5.6 8.6-2.6Q8.4-.4 6.4 0Q5.8 2 3.8 1.8Q2.8 3.2 1 3Z", fill, 0.8, ink)
    wing += line("M2 1Q4-2.2 6.8-3.6M3.4 .2 6-1", ink, 0.5)
    return wing + place(wing, scale=(-1, 1)) + inked("M0-1.4C3.6 1.4 3.4 5.8 0 5.8S-3.6 1.4 0-1.4Z", fill, 0.8, ink)


def coin(width: float, lean: float) -> str:
    """The face is squeezed to `width`; the rim shows `lean` px to one side of it."""
    rx = 11.5 * width
    rim = f"M{-abs(lean) / 2} -11.5h{abs(lean)}a{rx:.2f} 11.5 0 0 1 0 23h{-abs(lean)}a{rx:.2f} 11.5 0 0 1 0-23Z"
    face = group(
        dot(0, 0, 10.8, "url(#gold)"),
        dot(0, 0, 8.5, "#f7b428", stroke="#cf8414", stroke_width=0.9),
        place(winged_seed("#fff3a8", "#b86c10"), 0, 0.4, scale=0.86),
        line("M-9.2-3Q-7.6-7.8-3-9.2", "#fff", 1.3),
    )
    body = inked(rim, "#d88a18")
    if width > 0.3:
        body += place(face, lean / 2, scale=(width, 1))
    else:
        body += box(-2.4, -10.4, 4.8, 20.8, "url(#gold)", rx=2)
        body += line("".join(f"M-1.8 {y}h3.6" for y in range(-6, 9, 3)), "#c07614", 0.8) + twinkle(-1, -8, 5.5)
    return place(body, 16, 17.8)


def arrows() -> str:
    bundle = "".join(place(arrow(31), 0, side * 1.4, side * 24) for side in (-1, 1)) + arrow(33)
    return place(bundle + cord("M-1.6-3.6q1 3.6 0 7.2M.8-3.6q1 3.6 0 7.2", "#58b858", 1.8, 1), 16, 16, -50, 0.86)


def potion(flask: str, liquid: str, level: float, fill: str) -> str:
    return group(
        shape(flask, "#e4f4fa"),
        shape(liquid, f"url(#{fill})"),
        line(f"M10.5 {level}Q16 {level + 1.6} 21.5 {level}", "#fff", 0.9, opacity=0.55),
        inked(flask, "none"),
        inked("M13.4 7.5 12.8 3.2Q16 2 19.2 3.2L18.6 7.5Z", "#d49a58", 1.2),
        box(11.4, 6.8, 9.2, 3, "#f2fbff", rx=1.5, stroke=INK, stroke_width=1.2),
        line("M9.4 22Q9.4 18.4 12 15.6", "#fff", 1.6, opacity=0.9),
        dot(19.5, 22, 1.2, "#fff", opacity=0.6),
        dot(16.5, 25, 0.8, "#fff", opacity=0.6),
        oval(19, 27, 2.4, 0.7, "#fff", opacity=0.3),
    )


def generate() -> None:
    red = potion(
        "M13 9V12C3 15 4 29.3 16 29.3S29 15 19 12V9Z",
        "M7.6 16.4C4 22 7.5 29.3 16 29.3S28 22 24.4 16.4Q16 14.6 7.6 16.4Z",
        16.8,
        "red",
    )
    blue = potion(
        "M13 9V12Q8 17 6 25Q5.4 29.3 11 29.3H21Q26.6 29.3 26 25Q24 17 19 12V9Z",
        "M9.2 17Q7 21 6 25Q5.4 29.3 11 29.3H21Q26.6 29.3 26 25Q25 21 22.8 17Q16 15.4 9.2 17Z",
        17.6,
        "blue",
    )
    defs = (
        linear("gold", "#fff6a8", "#ffd43a", "#f0a01e", towards=(0.8, 1))
        + radial("red", "#ff8a78", "#f43c44", "#b01434", cx=0.4, cy=0.3, r=0.75)
        + radial("blue", "#7cdcff", "#3490f4", "#2048c0", cx=0.4, cy=0.3, r=0.75)
    )
    coins = [coin(1, 0), coin(0.62, -3), coin(0.14, 3), coin(0.62, 3)]
    save_sheet("loot", 32, 32, [coins, [arrows(), red, blue]], defs)
