"""Props, effects, loot, lettering and skill icons."""

from . import climbing, effects, fights, fixtures, growth, hazards, icons, lettering, loot, missiles, moves, portal
from . import heroes, mechanisms, title, water


def generate() -> None:
    for module in (climbing, effects, fixtures, hazards, icons, lettering, loot, missiles, moves, portal, water):
        module.generate()
    for module in (fights, growth, heroes, mechanisms, title):
        module.generate()
