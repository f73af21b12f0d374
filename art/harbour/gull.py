"""A fat gull with a stolen sprat."""

from characters.paint import INK, dot, fill, inked, line, oval, place

from .brushes import BRASS, FEATHER, RED, SEA, SLATE, cel, eye, limb, star
from .output import sheet

BODY: str = "M-12-56C-13-84 25-86 25-58C25-50 30-46 30-34C30-4-24-2-31-30L-41-43L-34-43L-37-50Q-15-40-12-56Z"
WING: str = "M2-5C-6-13-22-5-34-4Q-33 1-28 2Q-29 8-22 8C-14 19 10 11 2-5Z"
FOOT: str = "#f79a3c"


def foot(hip: int, slide: int, lift: int) -> str:
    web = place(inked("M-4-1Q-3-7 2-6L11-1Z", FOOT, 1.8), (hip + slide, -lift))
    return limb(f"M{hip}-16L{hip + slide} {-5 - lift}", FOOT, 2.6) + web


def face(mood: str) -> str:
    if mood == "hurt":
        jaw = inked("M18-57L37-48Q25-45 17-52Z", BRASS.shade, 1.8)
        return jaw + inked("M17-57Q18-66 30-68Q38-69 40-63Z", BRASS.base, 1.8) + eye(8, -64, 6, mood)
    jaw = inked("M17-56H37Q35-48 19-51Z", BRASS.base, 1.8) + dot(32, -53, 1.6, RED.base)
    sprat = inked("M25-56Q23-48 28-43L26-37L32-40L37-39L33-44Q35-50 33-56Z", SEA.base, 1.5)
    beak = cel("M15-57Q19-65 31-63Q42-62 41-53Q30-57 15-57Z", BRASS, "", 1.5, 1.8)
    brow = line("M1-72L14-69", INK, 2.6) if mood == "open" else ""
    return fill(oval(5, -54, 4, 2.3), RED.light) + jaw + sprat + beak + eye(8, -64, 5.6, mood) + brow


def gull(bob: int, flap: int = 0, step: int | None = None, mood: str = "open") -> str:
    gait = ((6, 0), (0, 0), (-6, 0), (0, 4))
    far, near = ((0, 0), (0, 0)) if step is None else (gait[step], gait[step - 2])
    tuft = inked("M1-75Q-8-77-9-84Q-3-83 1-80Q0-85 2-87Q8-83 8-76Z", FEATHER.base, 1.8)
    tip = fill("M-40-12H-24L-19 16H-40Z", "#434a63") + dot(-27, -1, 1.4) + line("M-15 2Q-9 4-5 1", SLATE.shade, 1.5)
    body = tuft + cel(BODY, FEATHER, line("M16-35q2 3 4 0q2 3 4 0", FEATHER.shade, 1.5), 5)
    body += place(cel(WING, SLATE, tip), (-1, -36), flap) + face(mood)
    return foot(8, *far) + foot(-8, *near) + place(body, (0, bob))


def generate() -> None:
    stand = [gull(0), gull(1), gull(2, 12, mood="happy"), gull(1)]
    walk = [gull(1 - step % 2 * 3, step % 2 * 12, step) for step in range(4)]
    hurt = [
        place(gull(bob, flap, mood="hurt"), (x, 0)) + star(-22 - 2 * index, -77 - index, 5) + star(30, -82 + index, 4)
        for index, (x, bob, flap) in enumerate(((-4, 4, 55), (-1, 2, 25), (-3, 3, 55), (0, 1, 25)))
    ]
    sheet("gull", (96, 96), [stand, walk, hurt], 40)
