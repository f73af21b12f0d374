"""The people of The Last Lantern, built on the villagers' figure."""

from stand_ins.figure import IDLE

from ..sheet import write_sheet
from . import fletcher, herbalist, lampwright, miner, ranger


def generate() -> None:
    for name, draw in (
        ("lampwright", lampwright.draw),
        ("fletcher", fletcher.draw),
        ("herbalist", herbalist.draw),
        ("ranger", ranger.draw),
        ("miner", miner.draw),
    ):
        write_sheet(name, [[draw(beat) for beat in IDLE]], cell=(72, 80), feet=(36, 76))
