"""What the player works or picks up. Each stands on the origin."""

from ..draw import INK, box, cord, dot, group, inked, line, oval, place, shape, twinkle
from .materials import (
    BRASS,
    IRON,
    OAK,
    RED,
    STONE,
    TEAL,
    WOOD,
    Tones,
    ball,
    bar,
    clipped,
    cog,
    slab,
    stud,
)

# Quickest in the middle, so that the lever snaps over.
LEANS: tuple[float, ...] = (-36, -24, -2, 26, 36)
DULL: Tones = Tones("#9aaab8", "#66768c", "#4a5470")
# Pale, so that a tint sets the key's colour.
PALE: Tones = Tones("#ffffff", "#ffe9a0", "#e0b458")
KEY_FRAMES: int = 6


def lever(frame: int) -> str:
    on = frame == len(LEANS) - 1
    handle = bar(0, -29, 0, 3.8, WOOD) + slab(-3, -27.5, 6, 3, BRASS, edge=1)
    handle += place(ball(0, 0, 5, RED), 0, -31.5, -LEANS[frame])
    dome = "M-12-4C-12-21 12-21 12-4Z"
    art = place(inked(cog(14.6, 14, 2.4), BRASS.middle, 1.1), 0, -6.5, LEANS[frame])
    art = clipped("M-20-30H20V-3H-20Z", art) + place(handle, 0, -7, LEANS[frame])
    art += shape(dome, IRON.dark) + clipped(dome, oval(-2, -6, 11.4, 11.4, IRON.middle))
    art += line("M-9-9.4Q-8-13-5-14.4", IRON.light, 1) + line(dome, INK, 1.3)
    art += slab(-17, -4.5, 34, 5, STONE, corner=1.6, edge=1.4) + stud(-13, -2, IRON, 1) + stud(13, -2, IRON, 1)
    if on:
        art += dot(0, -9.5, 13, "url(#aura)")
    art += ball(0, -9.5, 4.3, TEAL if on else DULL)
    if on:
        art += dot(-0.3, -9.9, 2.1, "#fff") + twinkle(
            -11, -23, 4, stroke=TEAL.dark, stroke_width=1, paint_order="stroke"
        )
    return art


def plate(pressed: bool) -> str:
    art = ""
    if pressed:
        art += shape("M-17-4-20-22H20L17-4Z", "url(#beam)")
        for x, y, size in ((-11, -13, 3), (3, -18, 2.2), (13, -11, 2.6)):
            art += twinkle(x, y, size, stroke=TEAL.dark, stroke_width=0.9, paint_order="stroke")
        art += slab(-17, -6.5, 34, 6, TEAL._replace(middle="#7cfce4"), corner=2, edge=1, ink="#0c6470")
    else:
        art += bar(-9, -7, -2, 5, IRON) + bar(9, -7, -2, 5, IRON) + slab(-17, -11, 34, 5.5, RED, corner=2)
    base = "M-21.4.5-19-3.5H19L21.4.5Z"
    art += shape(base, IRON.middle) + box(-20.4, -1, 40.8, 1.5, IRON.dark) + line("M-17.6-2.3H17.6", IRON.light, 0.7)
    lamp = TEAL.middle if pressed else BRASS.middle
    return (
        art + "".join(shape(f"M{x - 2.4}-3H{x + 2.4}L{x} 0Z", lamp) for x in (-12, -6, 0, 6, 12)) + line(base, INK, 1.2)
    )


def key(frame: int) -> str:
    bow = "M-4-2.2C-2-9-12-11.4-12.4-4.6C-19.6-5.6-19.6 5.6-12.4 4.6C-12 11.4-2 9-4 2.2"
    outline = bow + "H5V8H8.4V5.6H10.6V8H14V2.2Q16.6 2.2 16.6 0T14-2.2Z"
    hole = "M-12.4 0a2.8 2.8 0 1 0 5.6 0a2.8 2.8 0 1 0-5.6 0Z"
    body = shape(outline + hole, PALE.dark, fill_rule="evenodd")
    light = place(shape(outline, PALE.middle), 0.2, -1.6) + line(
        "M-10.4-6Q-9-7.6-7-6.8M1-.8H13M-16-.6q0-1.8 1.8-2", "#fff", 1
    )
    if 0 < frame < 4:
        light += place(box(-2, -14, 4, 28, "#fff"), frame * 10.5 - 20.5, 0, 24)
    body += clipped(outline + hole, light) + line(outline + hole, INK, 1.3)
    body += box(-3.4, -3.6, 3, 7.2, PALE.middle, rx=1.4, stroke=INK, stroke_width=1.1)
    art = dot(0, 0, 19, "url(#halo)") + place(body, 0, 0, 35, 0.9)
    for x, y, sizes in ((9, -6, (0, 0, 2.6, 5.6, 3.6, 0)), (-8, 9, (3.4, 2, 0, 0, 0, 2))):
        if sizes[frame]:
            art += twinkle(x, y, sizes[frame], stroke=PALE.dark, stroke_width=0.9, paint_order="stroke")
    # Whole texels, so that the frames compress as copies.
    return place(art, 0, -21 + (0, -1, -1.5, -1, 0, 0.5)[frame])


def padlock() -> str:
    """Centred on the origin."""
    body = "M-7.4-3H7.4Q9.6-3 9.6-.8V5Q9.6 11.4 0 11.4T-9.6 5V-.8Q-9.6-3-7.4-3Z"
    return group(
        cord("M-5.4-2V-5A5.4 5.4 0 0 1 5.4-5V-2", IRON.light, 2.6),
        line("M-4.6-3V-5A4.6 4.6 0 0 1 4.6-5V-3", IRON.middle, 1),
        shape(body, BRASS.dark),
        clipped(body, place(shape(body, BRASS.middle), -1.6, -2)),
        line("M-7.4 3.4V0Q-7.4-1-6.4-1H-3.6", BRASS.light, 1.2),
        line(body, INK, 1.4),
        dot(0, 2.4, 2.1, INK),
        shape("M-.8 3H.8L1.6 7.8H-1.6Z", INK),
    )


def hourglass() -> str:
    """Centred on the origin."""
    glass = "M-5.6-9C-6.6-3-1.3-2.2-1.3 0S-6.6 3-5.6 9H5.6C6.6 3 1.3 2.2 1.3 0S6.6-3 5.6-9Z"
    sand = "M-7-5Q0-4 7-5L.5 0V4L7 8V9H-7V8L-.5 4V0Z"
    return group(
        *(cord(f"M{x}-9V9", WOOD.middle, 1.1, 0.9) for x in (-8, 8)),
        shape(glass, "#dcf6ff"),
        clipped(glass, shape(sand, "#ffa828")),
        line("M-3.8-7q0 2 1.2 3.2", "#fff", 0.9),
        line(glass, INK, 1.1),
        *(slab(-10, y, 20, 3.6, BRASS, corner=1.6) for y in (-11.6, 8)),
    )


def door() -> str:
    arch = "M-21.3 0V-38A21.3 21.3 0 0 1 21.3-38V0Z"
    leaf = "M-15.5 0V-38A15.5 15.5 0 0 1 15.5-38V0Z"
    joints = "".join(place(line("M15.5 0H21", INK, 1), 0, -38, angle) for angle in (0, -27, -54, -126, -153, -180))
    joints += "".join(line(f"M-21 {y}H21", INK, 1) for y in (-28.5, -19, -9.5))
    planks = "".join(bar(x, -56, 2, 7.75, OAK) for x in (-11.6, -3.9, 3.9, 11.6))
    planks += line("M-4.6-50q.8 2 0 5M11-33q-.8 2 0 4M-12-17q.8 2 0 3M3.4-6q.6 2 0 3", OAK.dark, 0.7)
    for y in (-41.5, -11.5):
        planks += slab(-18, y, 36, 4, IRON, edge=1) + "".join(
            stud(x, y + 2, radius=1) for x in (-11.6, -3.9, 3.9, 11.6)
        )
    keystone = "M-4.6-59.3H4.6L3.2-51.4H-3.2Z"
    return group(
        shape(arch, STONE.middle),
        line("M-19.8-1V-38A19.8 19.8 0 0 1 8-56.1", STONE.light, 1.2),
        line(leaf.removesuffix("Z"), STONE.dark, 3.6, stroke_linecap="butt"),
        joints,
        clipped(leaf, planks, line(leaf, INK, 5, opacity=0.3)),
        line(leaf, INK, 1.2),
        line(arch, INK, 1.4),
        inked(keystone, STONE.light, 1.2),
        slab(-21.3, -31, 42.6, 7, WOOD, corner=1.4, edge=1.3),
        *(slab(x - 2, -33, 4, 11, IRON, edge=1.1) + stud(x, -27.5, radius=1) for x in (-15.5, 15.5)),
        place(padlock(), 0, -23.5, scale=0.8),
    )
