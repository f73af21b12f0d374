"""The people of the quay."""

from characters.paint import INK, WHITE, Tones, dot, fill, inked, line, oval, place

from .brushes import BRASS, CREAM, FEATHER, NAVY, RED, SEA, SLATE, WOOD, cel, limb
from .output import sheet

FAIR = Tones("#ffe6cc", "#ffd5b0", "#e8a982")
TANNED = Tones("#e8b084", "#d79a6a", "#b5734b")
HAIR: str = "#5c3524"


def boots(colour: str, *places: int) -> str:
    return "".join(inked(f"M{x}-18h11v10q6 1 6 7h-17Z", colour, 2) for x in places)


def eyes(y: int, *places: int) -> str:
    return "".join(fill(oval(x, y, 2.6, 3.6), INK) + dot(x - 0.7, y - 1.3, 1.1) for x in places)


def harbour_master() -> str:
    trim = line("M5-60V-14", INK, 1.5) + line("M-24-19H24", BRASS.base, 2)
    trim += "".join(dot(x, y, 1.9, BRASS.base) for x in (0, 10) for y in (-45, -37, -29))
    coat = cel("M-13-62H14Q20-40 22-14Q0-10-22-14Q-20-42-13-62Z", NAVY, trim, 4)
    bell = limb("M29-50V-38", WOOD.base, 2.5, 1.4) + inked(oval(29, -23, 2.2, 2.2), BRASS.shade, 1.4)
    bell += cel("M21-24Q24-27 24-32C24-39 34-39 34-32Q34-27 37-24Z", BRASS, "", 2, 1.6)
    far = limb("M13-54Q19-42 26-43", NAVY.shade, 8) + bell + inked(oval(29, -43, 4.5, 4.5), FAIR.base, 1.6)
    near = limb("M-13-54Q-31-43-18-35", NAVY.base, 8) + inked(oval(-14, -34, 4.3, 4.3), FAIR.base, 1.6)
    scarf = inked("M-11-62H14Q13-54 6-54L11-48L4-49L1-54Q-9-54-11-62Z", RED.base, 1.6)
    hair = cel(oval(-26, -78, 9, 9), FEATHER) + cel(oval(0, -83, 26, 19), FEATHER)
    cheeks = fill(oval(-7, -70, 4, 2.4) + oval(19, -70, 3, 2.4), RED.light)
    fringe = inked("M-24-100H28V-84Q12-87 6-94Q-2-85-14-84Q-14-76-24-73Z", WHITE, 1.5)
    face = cel(oval(2, -79, 22, 20), FAIR, cheeks + fringe, 2.5) + eyes(-78, -2, 14)
    face += line(oval(-2, -78, 6, 6) + oval(15, -78, 6, 6) + "M4-79H9M-8-79L-15-81", WOOD.shade, 1.4)
    face += line("M1-67Q7-62 12-67", INK, 1.6) + line("M6-73q3 2 0 3", FAIR.shade, 1.5)
    cap = cel("M-21-99C-38-116 20-126 27-109L22-99Z", NAVY, line("M-17-109Q-11-113-3-114", NAVY.light, 2.4))
    cap += inked("M-22-101Q0-105 23-101V-95Q0-98-22-93Z", NAVY.shade, 1.8) + inked(
        "M-4-96Q22-102 32-92Q16-89-4-96Z", INK
    )
    anchor = line("M10-114V-105M7-111H13M5-107Q10-102 15-107", BRASS.base, 1.7)
    return boots(HAIR, -14, 3) + far + coat + near + hair + scarf + face + cap + anchor


def fish() -> str:
    belly = fill(oval(-7, 22, 7, 20), SEA.light) + line("M-7 27Q0 23 7 27M2 13h4M2 18h5", SEA.shade, 1.4)
    body = cel("M0 2C10 12 10 30 0 38C-10 30-10 12 0 2Z", SEA, belly, 2, 1.7)
    return inked("M0 5L-7-10L0-7L7-10Z", SEA.shade, 1.7) + body + dot(1, 30.5, 2.4) + dot(1, 30.5, 1.3, INK)


def fishmonger() -> str:
    stripes = "".join(line(f"M-34 {y}Q0 {y + 5} 30 {y}", RED.base, 3.5) for y in range(-69, -20, 8))
    shirt = cel("M-20-73H14C28-62 28-30 18-20H-24C-34-30-34-62-20-73Z", CREAM, stripes)
    pocket = inked("M-10-39H10V-32Q0-23-10-32Z", SLATE.light, 1.4) + line("M-30-46Q0-42 26-46", SLATE.base, 2)
    apron = limb("M-12-60L-14-71M11-60V-71", WHITE, 2, 1.3)
    apron += cel("M-14-62H13Q14-51 21-47Q24-28 19-14Q-2-10-22-14Q-26-30-23-47Q-15-51-14-62Z", FEATHER, pocket)
    near = limb("M-24-62Q-37-48-26-41", TANNED.base, 9) + inked(oval(-23, -40, 5.5, 5.5), TANNED.base, 1.8)
    near += cel("M-19-71Q-31-70-35-57L-24-53Q-16-60-19-71Z", RED, "", 2, 1.8)
    far = (
        limb("M16-63Q23-54 28-64", TANNED.base, 9)
        + place(fish(), (29, -65))
        + inked(oval(29, -65, 5.5, 4.5), TANNED.base, 1.8)
    )
    cheeks = fill(oval(-11, -83, 4, 2.5) + oval(16, -83, 3, 2.5), RED.light)
    face = cel("M-21-98C-20-114 18-114 19-98C27-60-29-60-21-98Z", TANNED, cheeks, 2.5)
    face += inked(oval(-22, -87, 3.6, 4.6), TANNED.base, 1.7) + eyes(-90, -5, 11)
    face += line("M-9-96q4-2 7 0M8-96q3-2 7 0", HAIR, 2.2) + inked("M-2-78H10C9-70-1-70-2-78Z", WHITE, 1.3)
    face += inked("M4-83Q-3-86-7-81Q-10-79-13-81Q-9-72 4-79Q16-72 20-81Q17-79 14-81Q11-86 4-83Z", HAIR, 1.2)
    face += inked(oval(4, -85, 3.8, 3), TANNED.light, 1.3)
    hat = cel("M-20-105C-19-124 17-124 18-105Z", BRASS)
    hat += cel("M-20-108Q0-112 18-108L25-101Q-4-104-29-96Z", BRASS, "", 2)
    return boots(SEA.shade, -19, 2) + shirt + apron + far + near + face + hat


def generate() -> None:
    sheet("harbour-master", (80, 124), [[harbour_master()]], 64)
    sheet("fishmonger", (80, 124), [[fishmonger()]], 64)
