"""The warrior, the magician and the thief, who share the archer's skeleton."""

from ..sheet import write_sheet
from . import magician_poses, thief_poses, warrior_poses


def generate() -> None:
    # The sword needs more room than the archer's frame has.
    write_sheet("warrior", warrior_poses.rows(), cell=(168, 112), feet=(84, 104))
    write_sheet("magician", magician_poses.rows(), cell=(112, 96), feet=(56, 88))
    write_sheet("thief", thief_poses.rows(), cell=(112, 96), feet=(56, 88))
