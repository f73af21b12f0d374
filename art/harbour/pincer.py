"""The boss: a hermit crab in a ship's lantern. Parts move by whole pixels, so that the frames compress together."""

from characters.paint import INK, WHITE, Tones, dot, fill, inked, line, oval, place

from .brushes import BRASS, CREAM, SEA, box, cel, eye, limb, star
from .output import sheet

PLUM = Tones("#dba0e0", "#a862bd", "#773f96")
GLASS = Tones(WHITE, BRASS.light, BRASS.base)
# The wrist's place, and the claw's angle.
Claw = tuple[int, int, int]
REST: Claw = (39, -27, 0)


def lantern() -> str:
    flame = fill("M-4-62C10-48 11-30-4-29C-18-30-15-45-4-62Z", "#f7913c") + fill(oval(-4, -38, 4.5, 7), WHITE)
    hole = inked("M34-74H8L16-62L10-55L21-51L19-41L34-35Z", INK)
    glass = cel("M-27-72H27Q40-43 29-14H-29Q-40-43-27-72Z", GLASS, flame + hole + line("M11-55L4-58L1-66"), 6, 2.4)
    bars = limb("M-16-70Q-24-43-17-16M14-16Q17-28 17-35L23-41", BRASS.shade, 3)
    roof = cel(
        "M-29-75Q-24-93-10-96V-102H10V-96L16-93L16-87L23-86L29-75Z", SEA, line("M-18-83L-11-89", SEA.light, 3), 4
    )
    rims = cel(box(-35, -78, 70, 9, 4), BRASS) + cel(box(-36, -18, 72, 15, 4), BRASS, depth=5)
    weed = inked("M-34-78H-15Q-13-68-19-66Q-21-72-24-68Q-22-52-29-50Q-35-56-31-66Q-38-68-34-78Z", SEA.shade, 2)
    barnacle = inked("M-6 0L-3-8H3L6 0Z", CREAM.base, 2)
    ring = limb(oval(0, -109, 8, 8), BRASS.base, 3)
    return place(ring + glass + bars + roof + rims + weed + place(barnacle, (-25, -17)), (-33, -16), -14)


def claw(angle: int) -> str:
    thumb = cel("M12 6Q28 6 45 7Q38 23 14 17Z", PLUM, fill("M36 0H50V24H32Z", CREAM.base), 3, 2.4)
    marks = fill("M39-30H55V5H35Z", CREAM.base) + line("M2-10Q6-18 16-19", PLUM.light, 4)
    palm = cel("M-6 0C-7-33 46-34 49 0L40-4L36 1L31-4L26 2Q23 19 10 18Q-5 17-6 0Z", PLUM, marks, 5, 2.4)
    barnacles = inked(oval(13, 5, 4, 4) + oval(5, 0, 2.8, 2.8), CREAM.shade, 1.5) + dot(13, 5, 1.4, INK)
    return place(thumb + palm + barnacles, angle=angle)


def head(mood: str) -> str:
    mouths = {
        "open": line("M12-48Q24-55 37-49", INK, 2.4) + inked("M16-50l3-6l3 4ZM28-52l3-5l3 7Z", WHITE, 1.4),
        "roar": inked(box(12, -57, 24, 15, 6), INK) + fill("M16-56l3 6l3-6ZM26-56l3 6l3-6Z", WHITE),
        "hurt": inked(oval(24, -49, 6, 6), INK),
    }
    marks = fill(oval(18, -17, 27, 14), CREAM.shade) + line("M-8-50Q-5-59 2-62", PLUM.light, 4)
    body = cel("M-16-36C-20-78 48-82 47-42C47-6-14-6-16-36Z", PLUM, marks, 5, 2.4)
    look = "hurt" if mood == "hurt" else "open"
    eyes = eye(15, -83, 8.5, look) + eye(37, -81, 8, look)
    brows = inked("M3-98Q15-97 25-87Q10-86 1-92L5-94ZM49-96Q37-94 29-85Q42-85 51-90L47-92Z", CREAM.base, 2)
    lift = -5 if mood == "hurt" else 0
    return limb("M13-64L15-80M32-64L37-80", PLUM.base, 5, 2.2) + body + mouths[mood] + eyes + place(brows, (0, lift))


def legs(step: int | None) -> str:
    leg = cel("M6-33C-14-38-20-18-13-1Q-9-19 5-22Z", PLUM, "", 0, 2.4)
    drawn = ""
    for index, x in enumerate((-27, -10, 7)):
        slide, lift = (0, 0) if step is None else ((4, 0), (0, 0), (-4, 0), (0, 5))[(step + 2 * index) % 4]
        drawn += place(leg, (x + slide, -lift))
    return drawn


def pincer(bob: int = 0, hand: Claw = REST, step: int | None = None, mood: str = "open", lean: int = 0) -> str:
    x, y, angle = hand
    far = place(cel("M-6-30C14-36 20-18 14-1Q8-17-5-19Z", PLUM, "", 9, 2.4), (20 + (0, 4, 0, -4)[step or 0], 0))
    arm = limb(f"M30-30Q{x + 4}-30 {x + 2} {y}", PLUM.shade, 10, 2.4)
    # A raised claw goes behind the head, to leave the face in view.
    grip = arm + place(claw(angle), (x, y))
    trunk = place(head(mood), (lean, bob))
    return far + place(lantern(), (lean, bob)) + (grip + trunk if y < -50 else trunk + grip) + legs(step)


def splash(spread: int) -> str:
    drops = ((83, -52, 4), (68, -57, 3), (89, -41, 3))
    return "".join(
        inked(oval(x, y - spread, size, size), SEA.light, 1.5) + dot(x, y - spread, 1) for x, y, size in drops
    )


def generate() -> None:
    stand = [pincer(bob, (39, -27 + bob, 0)) for bob in (0, 1, 2, 1)]
    walk = [pincer(-2 * (step % 2), (39, -27 - 2 * (step % 2), 0), step) for step in range(4)]
    hurt = [
        pincer(3, (39 + lean, -24, 0), mood="hurt", lean=lean)
        + star(8 + 3 * index, -119, 7)
        + star(60, -99 - 4 * index, 6)
        for index, lean in enumerate((-6, -2, -5, -1))
    ]
    attack = [
        pincer(0, (57, -60, -70), lean=-3),
        pincer(0, (61, -92, -70), mood="roar", lean=-7),
        pincer(5, (42, -20, 0), mood="roar", lean=4)
        + line("M62-112Q84-96 86-66M62-94Q72-84 74-68", WHITE, 3)
        + splash(0),
        pincer(5, (42, -20, 0), lean=2) + splash(10),
    ]
    sheet("old-pincer", (192, 160), [stand, walk, hurt, attack], 48)
