"""Sprite sheets for the creatures of the fields, the pond, the snow and the caves."""

from ..sheet import write_sheet
from . import duskmoth, geodeback, lilyhop, pelter, turniplet


def generate() -> None:
    for name, rows in (
        ("turniplet", turniplet.rows()),
        ("lilyhop", lilyhop.rows()),
        ("pelter", pelter.rows()),
        ("duskmoth", duskmoth.rows()),
        ("geodeback", geodeback.rows()),
    ):
        write_sheet(name, rows, cell=(96, 96), feet=(48, 88))
