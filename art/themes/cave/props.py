"""Stalagmites, a rope barrier and a miner's lamp."""

from ..canvas import Canvas, cord, line, move
from ..parts import lantern
from .crystals import cluster
from .dripstone import spike
from .fungi import TEAL, mushroom
from .gear import ROPE, beam, pick, strap
from .paint import AMBER, INK, ROCK, ROSE, WOOD, dim, form, rubble


def stalagmites() -> Canvas:
    c = Canvas(64, 44, 2)
    for x, half, height, colour in ((44, 13, 30, dim(ROCK, 0.12)), (27, 17, 42, ROCK), (13, 9, 20, ROCK)):
        rings = "".join(f"M{x - 9} {44 - height * share:.1f}q5 3 11 1" for share in (0.25, 0.48, 0.7))
        c.add(form(c, spike(c.rng, x, 44, half, -height, 3), colour, 2.6, line(rings, dim(colour), 0.9)))
    c.add(move(cluster(AMBER, 1.6), 41, 43, 0.55), rubble(c, (54, 5), (33, 3.5)))
    return c


def fence() -> Canvas:
    c = Canvas(120, 50, 2)
    c.add(beam(c, (4, 35), (64, 37), 7, dim(WOOD, 0.15)), beam(c, (56, 38), (116, 33), 7, dim(WOOD, 0.15)))
    c.add(cord("M14 15Q37 30 60 16Q83 30 106 15", ROPE, 2, INK))
    for x, lean in ((14, -1), (60, 0.5), (106, 1.5)):
        c.add(beam(c, (x, 52), (x + lean, 6), 10), cord(f"M{x - 5} 15l11-1M{x - 5} 18.5l11-1", ROPE, 1.6, INK))
    c.add(pick(c, 76, 50, 16), rubble(c, (21, 5), (54, 4), (111, 5)), mushroom(c, 31, 50, 0.5, 8, TEAL))
    return c


def lamp() -> Canvas:
    c = Canvas(48, 130, 3)
    c.add(beam(c, (11, 36), (28, 14), 4.5, dim(WOOD, 0.25)))
    c.add(beam(c, (20, 132), (9, 4), 9), beam(c, (2, 14), (42, 12), 8), strap(c, 16, 82, 12))
    c.add(line("M30 17v12", INK, 1.4), lantern(c, 30, 28, 0.88))
    c.add(rubble(c, (13, 9), (27, 8)), mushroom(c, 36, 130, 0.55, 12, ROSE))
    return c
