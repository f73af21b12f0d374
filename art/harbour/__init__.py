"""Draws the pictures of examples/harbour. Their descriptions are not generated."""

from . import crab, folk, gull, items, pincer, quay


def generate() -> None:
    for part in (crab, gull, pincer, folk, items, quay):
        part.generate()
