"""The sheet of items, in the order of assets/props/items.ron."""

from characters.paint import place

from . import armours, bows, claws, finds, staffs, swords
from .potions import AZURE, CHERRY, DROP, HEART, POINTED, ROUND, big, small
from .sheet import save_painted


def _leaning(size: float, *weapons: str) -> list[str]:
    """Turns upright weapons on to the diagonal, as the bows are."""
    return [place(weapon, (0, -14.4), 45, size) for weapon in weapons]


def generate() -> None:
    potions = [small(ROUND, CHERRY), big(ROUND, CHERRY, HEART), small(POINTED, AZURE), big(POINTED, AZURE, DROP)]
    # On the diagonal a bow can be longest. Each is lowered until its tip meets the ground.
    weapons = [
        place(draw(), at, -45, size)
        for draw, at, size in (
            (bows.twig, (0.5, -12.6), 0.9),
            (bows.ash, (1, -15.4), 0.96),
            (bows.horn, (0.5, -14.6), 0.92),
            (bows.frost, (1.5, -15.6), 0.86),
            (bows.ember, (0.6, -14.6), 0.81),
        )
    ]
    things = [finds.turnip_top(), finds.lily_pad(), finds.scarf(), finds.moth_dust(), finds.crystal(), finds.flame()]
    gear = [
        _leaning(1, swords.wooden(), swords.iron(), swords.horn(), swords.frost(), swords.ember()),
        _leaning(0.93, staffs.twig(), staffs.ash(), staffs.horn(), staffs.frost(), staffs.ember()),
        _leaning(0.87, claws.cloth(), claws.iron(), claws.horn(), claws.frost(), claws.ember()),
        [claws.stars(), armours.padded_vest(), armours.chain_coat(), armours.crystal_mail()],
    ]
    save_painted("items", (32, 32), (16, 30), [potions, weapons, things, *gear])
