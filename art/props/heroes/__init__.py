"""The icons and effects of the warrior, the magician and the thief."""

from . import skills, spells


def generate() -> None:
    for module in (skills, spells):
        module.generate()
