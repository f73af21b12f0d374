"""Props, effects, loot, lettering and skill icons."""

from . import climbing, lettering, missiles


def generate() -> None:
    for module in (climbing, lettering, missiles):
        module.generate()
