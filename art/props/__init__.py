"""Props, effects, loot, lettering and skill icons."""

from . import climbing, effects, fixtures, hazards, icons, lettering, loot, missiles, moves, portal, water


def generate() -> None:
    for module in (climbing, effects, fixtures, hazards, icons, lettering, loot, missiles, moves, portal, water):
        module.generate()
