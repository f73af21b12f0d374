"""Draws the pixel art of examples/pixel-quest, and writes its sounds. Its RON files are not generated."""

from . import backdrop, ground, mobs, plants, player, props, ruins, sound


def generate() -> None:
    for part in (player, mobs, ground, backdrop, props, plants, ruins, sound):
        part.generate()
