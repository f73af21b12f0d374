"""The sheet of icons, in the order of assets/props/skills.ron."""

from itertools import count

from characters.paint import RED, solid

from ..draw import box, inked, line, linear, place, tag
from ..growth import claws
from ..growth.sheet import save_painted
from ..icons import tile
from . import magician, thief, warrior
from .emblems import SKIN, flash, sword

Colours = tuple[str, str]

# A class has a bright tile for its attacks and a deep one for the rest.
PLAIN: Colours = ("#fcecc4", "#c09c64")
WARRIOR: tuple[Colours, Colours] = (("#ff9058", "#c83424"), ("#e85448", "#841824"))
MAGICIAN: tuple[Colours, Colours] = (("#58a8ff", "#1c48b8"), ("#4870e0", "#182470"))
THIEF: tuple[Colours, Colours] = (("#c880f8", "#6c28b0"), ("#9458d0", "#3c1870"))

DEFS: str = linear("bevel", "#fff/.8", "#fff/.15", "#000/.25", towards=(0.6, 1)) + tag(
    "clipPath", box(2, 2, 36, 36, "#000", rx=8), id="inside"
)


def _punch() -> str:
    fingers = line("M4-4.6H12M4 0H12M5 4.6H12", "#a8683c", 1)
    fist = solid(
        "M-9-5Q-6-9.6 0-9.4H7Q11.6-9 10.6-4.6Q12.4-2.4 11 0Q12.4 2.4 10.6 4.6Q11 9 6.6 9H-1Q-6 9-9 5Z",
        SKIN,
        fingers,
        1.4,
        1.4,
    )
    thumb = inked("M-5-3Q-1-4.6 3-3.4Q5.6-2 5 2.6Q3.4 5.4 1 2.6L.4 1Q-2 2-4.6 1.4", SKIN.light, 1.1)
    cuff = solid("M-14-6.6H-8Q-6.6 0-8 6.6H-14Z", RED, depth=1, ink=1.3)
    return flash(7, -3, 14, "#ff9c3c") + place(fist + thumb + cuff, -1, 1, -18)


def _throw() -> str:
    return line("M-15 6L-9 0M-14 14L-7 7M-6 15L0 9", "#fff", 1.8) + place(claws.star(), 2.5, -2.5, 10, 1.25)


def generate() -> None:
    plain = [sword(size=0.98), _punch(), _throw(), warrior.hp_boost(), magician.mp_boost()]
    rows = [
        [(motif, PLAIN) for motif in plain],
        [(draw(), WARRIOR[0]) for draw in (warrior.power_strike, warrior.slash_blast, warrior.final_attack)]
        + [
            (draw(), WARRIOR[1])
            for draw in (
                warrior.iron_body,
                warrior.sword_mastery,
                warrior.sword_booster,
                warrior.rage,
                warrior.power_guard,
                warrior.hyper_body,
            )
        ],
        [
            (draw(), MAGICIAN[0])
            for draw in (
                magician.magic_claw,
                magician.fire_arrow,
                magician.poison_breath,
                magician.cold_beam,
                magician.thunderbolt,
            )
        ]
        + [(draw(), MAGICIAN[1]) for draw in (magician.magic_guard, magician.teleport, magician.heal)],
        [
            (draw(), THIEF[0])
            for draw in (thief.lucky_seven, thief.double_stab, thief.disorder, thief.drain, thief.savage_blow)
        ]
        + [
            (draw(), THIEF[1])
            for draw in (
                thief.dark_sight,
                thief.keen_eyes,
                thief.critical_throw,
                thief.haste,
                thief.claw_mastery,
                thief.claw_booster,
            )
        ],
    ]
    numbers = count()
    tiles = [[tile(next(numbers), motif, *colours) for motif, colours in row] for row in rows]
    save_painted("skills", (40, 40), (0, 0), tiles, DEFS)
