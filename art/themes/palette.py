"""The colours of each theme's play layer."""

from dataclasses import dataclass

from .canvas import mix

# Deepest shade to brightest highlight.
Tones = tuple[str, str, str, str, str]


@dataclass(frozen=True)
class Theme:
    name: str
    earth: str
    stones: tuple[str, ...]
    stone_light: str
    cave: str
    cover: Tones
    cover_ink: str
    leaves: Tones
    leaf_ink: str
    wood: str
    rock: str
    petals: tuple[str, ...]


MEADOW = Theme(
    name="meadow",
    earth="#7d4a2b",
    stones=("#c98d4e", "#bd7e44", "#d39b5a", "#b87846", "#c4884f"),
    stone_light="#f8d898",
    cave="#54362e",
    cover=("#2f7a34", "#4ea534", "#7ccb3a", "#a9e24c", "#dcf582"),
    cover_ink="#2f3d18",
    leaves=("#2d7444", "#459a42", "#6fbe44", "#a2da54", "#d8f080"),
    leaf_ink="#33441f",
    wood="#a8703f",
    rock="#b4aca4",
    petals=("#ff8fb0", "#fffdf2", "#ffd23e", "#ff7058", "#a99bff"),
)
FOREST = Theme(
    name="forest",
    earth="#412a2c",
    stones=("#7f5a46", "#735044", "#88644a", "#6e5050", "#7a5746"),
    stone_light="#b99572",
    cave="#1f3a42",
    cover=("#175c48", "#268a4c", "#4db64e", "#8cd955", "#d2f57e"),
    cover_ink="#1e3020",
    leaves=("#17564f", "#207a59", "#36a35f", "#72cc68", "#c2ef86"),
    leaf_ink="#1e3428",
    wood="#8c5f40",
    rock="#8d98a8",
    petals=("#7fe3ff", "#d79bff", "#ff9fd2"),
)
SNOW = Theme(
    name="snow",
    earth="#434c70",
    stones=("#8496b8", "#788aaf", "#90a3c2", "#7683aa", "#8092b4"),
    stone_light="#d8e8f8",
    cave="#333c60",
    cover=("#8ba8dc", "#b4cef2", "#dfeeff", "#f7fcff", "#ffffff"),
    cover_ink="#3f4068",
    leaves=("#1d4f58", "#276a66", "#388874", "#5aa785", "#92cca0"),
    leaf_ink="#33384e",
    wood="#9c6844",
    rock="#8e9bb8",
    petals=("#9fd4ff", "#ffffff", "#cdb4ff"),
)


def hazed(tones: Tones, haze: str, amount: float) -> Tones:
    """The same tones seen through that much air."""
    a, b, c, d, e = (mix(tone, haze, amount) for tone in tones)
    return a, b, c, d, e
