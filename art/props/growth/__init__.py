"""What goes with levels and quests: items, the marks over people's heads, and the effects of growing."""

from . import auras, items, marks


def generate() -> None:
    for module in (auras, items, marks):
        module.generate()
