"""Writes a strip of frames with JSON in the layout that Aseprite documents."""

import json

from .canvas import Canvas, sheet
from .output import destination


def save(folder: str, name: str, tags: dict[str, tuple[int, list[Canvas]]]) -> None:
    """Each tag has its frames' duration in milliseconds, and its frames."""
    strip = sheet([[picture for _, pictures in tags.values() for picture in pictures]])
    strip.save(f"{folder}/{name}")
    frames: list[dict[str, object]] = []
    frame_tags: list[dict[str, object]] = []
    for tag, (duration, pictures) in tags.items():
        first = len(frames)
        frame_tags.append({"name": tag, "from": first, "to": first + len(pictures) - 1, "direction": "forward"})
        for index, picture in enumerate(pictures, first):
            size = {"w": picture.width, "h": picture.height}
            frames.append(
                {
                    "filename": f"{name} {index}",
                    "frame": {"x": index * picture.width, "y": 0, **size},
                    "rotated": False,
                    "trimmed": False,
                    "spriteSourceSize": {"x": 0, "y": 0, **size},
                    "sourceSize": size,
                    "duration": duration,
                }
            )
    meta = {"image": f"{name}.png", "size": {"w": strip.width, "h": strip.height}, "frameTags": frame_tags}
    text = json.dumps({"frames": frames, "meta": meta}, indent=1)
    destination(f"{folder}/{name}.json").write_text(text + "\n", encoding="utf-8")
