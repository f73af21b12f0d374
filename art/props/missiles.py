"""Things in flight, all heading right."""

from .draw import blur, cord, dot, group, inked, line, linear, oval, place, radial, save, shape, twinkle


def arrow(length: float, head: str = "#dfe9f2", feather: str = "#f0584a", shaft: str = "#e9b56c") -> str:
    """An arrow centred on the origin. The head and fletching keep their size at any length."""
    half = length / 2
    fletching = group(
        inked("M12 0Q9.5-4 6-4H.4L3 0 .4 4H6Q9.5 4 12 0Z", feather, 1.1),
        shape("M4-3.4H6L8.4 0 6 3.4H4L6.4 0Z", "#fff4e0"),
        line("M3 0H12", "#7a3a22", 0.9),
    )
    point = group(
        inked("M0 0Q-4-3.2-10-4L-8 0-10 4Q-4 3.2 0 0Z", head, 1.2),
        shape("M-1.6 .1H-7.4L-8.9 3.2Q-4.6 2.5-1.6 .1Z", "#3c5478", opacity=0.35),
        line("M-7.6-2.3-4.4-1.3", "#fff", 0.8),
    )
    return cord(f"M{4 - half} 0H{half - 7}", shaft, 1.7, 1) + place(fletching, -half) + place(point, half)


BOLT_DEFS: str = (
    linear("tail", "#3a5cff/.1", "#2f7bff/.9", "#2c8cff", towards=(1, 0))
    + linear("wisp", "#8fe4ff/0", "#8fe4ff", "#c8f6ff", towards=(1, 0))
    + radial("orb", "#fff", "#fff", "#a8efff", "#3fb0ff")
    + radial("halo", "#58b8ff", "#58b8ff/.8", "#3a7cff/0")
)


def bolt() -> str:
    """A comet of blue flame with its head at the origin."""
    return group(
        dot(0, 0, 14, "url(#halo)"),
        shape("M0-10Q-10-11-22-10Q-16-8-14-5.6Q-22-5-31 0Q-22 1-17 4Q-20 7-27 9Q-12 11 0 10A10 10 0 0 0 0-10Z", "url(#tail)"),
        shape("M0-7Q-8-7.5-14-7L-9-3.6Q-17-3-25-.4Q-15 1-10 3.4L-17 6.6Q-8 7.6 0 7Z", "url(#wisp)"),
        dot(0.6, 0, 8, "url(#orb)"),
        line("M-5 5.5Q-8-3 0-6.5", "#fff", 1, opacity=0.8),
        twinkle(1, 0, 12),
        twinkle(-21, -5.5, 2.8, "#dff8ff"),
        twinkle(-25, 5, 2.2, "#dff8ff"),
        dot(-14, 11.5, 1, "#9fe0ff"),
        dot(-11, -12.5, 0.9, "#9fe0ff"),
    )


def glow() -> None:
    body = group(
        oval(64, 16, 30, 14.5, "url(#aura)"),
        shape("M4 16Q50 7 74 8Q86 10 90 16Q86 22 74 24Q50 25 4 16Z", "url(#streak)", filter="url(#soft)", opacity=0.75),
        shape("M2 16Q56 11.5 78 12.5Q87 13.5 92 16Q87 18.5 78 19.5Q56 20.5 2 16Z", "url(#streak)"),
        shape("M93 16Q82 3 44 4Q76 6 88 16Q76 26 44 28Q82 29 93 16Z", "url(#streak)"),
        shape("M14 9 60 7.4V9ZM22 23.5 62 23V24.6Z", "url(#streak)"),
        twinkle(34, 6, 3.2),
        twinkle(19, 22, 2.6, opacity=0.8),
        dot(38, 27, 1, "#fff"),
        dot(9, 11, 0.9, "#fff", opacity=0.6),
    )
    defs = linear("streak", "#fff/0", "#fff/.75", "#fff", towards=(1, 0)) + radial("aura", "#fff/.6", "#fff/0")
    save("glow", 96, 32, body, defs + blur("soft", 1.6))


def generate() -> None:
    save("arrow", 48, 12, place(arrow(44.5), 23.8, 6))
    save("bolt", 48, 32, place(bolt(), 32.5, 16), BOLT_DEFS)
    glow()
