"""Props, effects, loot, lettering and skill icons."""

from . import climbing, effects, fixtures, icons, lettering, loot, missiles, portal, water


def generate() -> None:
    for module in (climbing, effects, fixtures, icons, lettering, loot, missiles, portal, water):
        module.generate()
