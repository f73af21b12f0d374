"""A cheerful shore crab."""

from characters.paint import INK, dot, fill, inked, line, oval, place

from .brushes import CREAM, RED, cel, eye, limb, star
from .output import sheet

CLAW: str = "M0 3C-12 2-13-14-3-20Q-3-12 0-8Q4-11 5-17C13-11 11 3 0 3Z"
SHELL: str = "M-25-23C-25-45 25-45 25-23C25-4-25-4-25-23Z"


def legs(step: int | None) -> str:
    drawn = ""
    for index, (side, reach) in enumerate((side, reach) for side in (-1, 1) for reach in (30, 22, 13)):
        slide, lift = (0, 0) if step is None else ((3, 0), (0, 0), (-3, 0), (0, 4))[(step + 2 * index) % 4]
        x = side * reach + slide
        path = f"M{side * (reach - 13)} -18Q{x + side * 2} {-18 - lift} {x} {-3 - lift}"
        drawn += limb(path, RED.base if reach == 22 else RED.shade, 3)
    return drawn


def crab(bob: int, wave: int, step: int | None = None, mood: str = "open") -> str:
    claw = cel(CLAW, RED, line("M-7-6Q-8-10-6-13", RED.light, 2), 2.5)
    arms = limb(f"M-20-24Q-32-24-33 {-32 - wave}M20-24Q32-24 33 {-32 + wave}", RED.shade, 4)
    arms += place(claw, (-33, -31 - wave), -8, 0.85) + place(claw, (33, -31 + wave), 8, (-1, 1))
    mouth = (
        inked(oval(6, -22, 3.5, 4), INK)
        if mood == "hurt"
        else inked("M-1-26Q6-24 13-26C12-16 0-16-1-26Z", INK) + fill(oval(6, -20.5, 3.2, 1.8), RED.light)
    )
    marks = fill(oval(4, -8, 22, 8), CREAM.base) + line("M-19-28Q-17-33-11-34", RED.light, 3)
    marks += fill(oval(-7, -24, 3.6, 2.2) + oval(19, -25, 2.8, 2.2), RED.light) + dot(-17, -21, 1.3, RED.shade)
    body = arms + limb("M-3-36L-4-46M12-36L13-46", RED.base, 3) + cel(SHELL, RED, marks) + mouth
    return legs(step) + place(body + eye(-4, -48, 6.5, mood) + eye(13, -48, 6.5, mood), (0, bob))


def generate() -> None:
    stand = [crab(0, 0), crab(1, 2), crab(2, 0, mood="happy"), crab(1, -2)]
    walk = [crab(-(step % 2) * 2, wave, step) for step, wave in enumerate((3, 0, -3, 0))]
    hurt = [
        place(crab(bob, wave, mood="hurt"), (x, 0)) + star(-17 - index, -56 - 2 * index, 5) + star(25, -62 + index, 4)
        for index, (x, bob, wave) in enumerate(((-2, 5, 4), (1, 3, -3), (-1, 4, 2), (0, 2, 0)))
    ]
    sheet("crab", (96, 72), [stand, walk, hurt], 40)
