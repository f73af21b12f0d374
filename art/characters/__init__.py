"""Sprite sheets for the heroes and the mobs. Everyone faces right; the game mirrors them."""

from . import acornling, archer_poses, boss, dummy, folk, frostram, heroes, lanternowl, thistlehog, wildlife
from .sheet import write_sheet
from .weapons import Weapon


def generate() -> None:
    for weapon in Weapon:
        write_sheet(f"archer_{weapon.value}", archer_poses.rows(weapon), cell=(112, 96), feet=(56, 88))
    for name, rows in (
        ("acornling", acornling.rows()),
        ("thistlehog", thistlehog.rows()),
        ("lanternowl", lanternowl.rows()),
        ("frostram", frostram.rows()),
        ("dummy", dummy.rows()),
    ):
        write_sheet(name, rows, cell=(96, 96), feet=(48, 88))
    for package in (wildlife, boss, folk, heroes):
        package.generate()
