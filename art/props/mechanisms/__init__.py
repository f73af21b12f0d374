"""Switches, things to break, and the gates and bridges that they work."""

from . import gates, switches


def generate() -> None:
    for module in (gates, switches):
        module.generate()
